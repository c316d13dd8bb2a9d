//! Each stage's use of WebGPU's default limits. `cargo test budgets -- --nocapture` prints the table.

use super::shader::portability::parsed;
use super::shaders::{ENTRIES, VARIABLES};
use super::{Entry, bindings::Variable};
use naga::{AddressSpace, ShaderStage, TypeInner};
use wgpu::{BindingType, BufferBindingType};

/// Each limit's name, what the entry point uses of it, and its default.
fn budget_of(entry: &Entry) -> [(&'static str, u32, u32); 10] {
    let module = parsed(format!("{}/{}.wgsl", env!("OUT_DIR"), entry.shader.name).as_ref());
    let index = module.entry_points.iter().position(|point| point.name == entry.name).unwrap();
    let point = &module.entry_points[index];
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::empty(), naga::valid::Capabilities::all());
    let info = validator.validate(&module).unwrap();
    let shared = module.global_variables.iter().filter(|(handle, global)| {
        global.space == AddressSpace::WorkGroup && !info.get_entry_point(index)[*handle].is_empty()
    });
    let shared_bytes =
        shared.map(|(_, global)| module.types[global.ty].inner.size(module.to_ctx()).next_multiple_of(16));
    let inputs = point.function.arguments.iter().flat_map(|argument| match &module.types[argument.ty].inner {
        TypeInner::Struct { members, .. } => members.iter().map(|member| &member.binding).collect(),
        _ => vec![&argument.binding],
    });
    let inputs = inputs.filter(|input| !matches!(input, Some(naga::Binding::BuiltIn(naga::BuiltIn::Position { .. }))));

    let variables: Vec<&Variable> = entry.variables.iter().map(|&id| &VARIABLES[usize::from(id)]).collect();
    let count =
        |is_one: fn(&BindingType) -> bool| variables.iter().filter(|variable| is_one(&variable.kind)).count() as u32;
    let limits = wgpu::Limits::default();
    let is_compute = point.stage == ShaderStage::Compute;
    [
        ("groups", variables.iter().map(|variable| variable.group + 1).max().unwrap_or(0), limits.max_bind_groups),
        (
            "textures",
            count(|kind| matches!(kind, BindingType::Texture { .. })),
            limits.max_sampled_textures_per_shader_stage,
        ),
        ("samplers", count(|kind| matches!(kind, BindingType::Sampler(_))), limits.max_samplers_per_shader_stage),
        (
            "storage",
            count(|kind| matches!(kind, BindingType::Buffer { ty: BufferBindingType::Storage { .. }, .. })),
            limits.max_storage_buffers_per_shader_stage,
        ),
        (
            "uniforms",
            count(|kind| matches!(kind, BindingType::Buffer { ty: BufferBindingType::Uniform, .. })),
            limits.max_dynamic_uniform_buffers_per_pipeline_layout,
        ),
        (
            "images",
            count(|kind| matches!(kind, BindingType::StorageTexture { .. })),
            limits.max_storage_textures_per_shader_stage,
        ),
        ("inputs", if is_compute { 0 } else { inputs.count() as u32 }, limits.max_inter_stage_shader_variables),
        ("targets", entry.outputs.count_ones(), limits.max_color_attachments),
        ("threads", entry.workgroup.iter().product(), limits.max_compute_invocations_per_workgroup),
        ("shared bytes", shared_bytes.sum(), limits.max_compute_workgroup_storage_size),
    ]
}

#[test]
fn every_stage_fits_and_the_water_and_the_step_leave_a_quarter_free() {
    let mut misses = Vec::new();
    for entry in ENTRIES {
        let (name, budget) = (format!("{} {}", entry.shader.name, entry.name), budget_of(entry));
        let used =
            budget.iter().filter(|(_, used, _)| *used > 0).map(|(limit, used, max)| format!("{limit} {used}/{max}"));
        println!("{name}: {}", used.collect::<Vec<_>>().join(", "));
        let needs_room = entry.shader.name == "render/water" || entry.shader.name.starts_with("bodies/");
        for (limit, used, max) in budget {
            let allowed = match limit {
                // lavapipe 22, which the tests run on, crashes on a fourth uniform buffer.
                "uniforms" => 3,
                _ if needs_room => max * 3 / 4,
                _ => max,
            };
            misses.extend((used > allowed).then(|| format!("{name} has {used} {limit}, and may have {allowed}")));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
