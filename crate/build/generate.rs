//! Writes `gpu::shaders`: for each shader file, a struct of its variables and a static for each entry point.

use super::reflect::{Entry, Reflection, Variable};
use super::variants::JOINS_CODE;
use naga::{AddressSpace, ImageClass, ImageDimension, ScalarKind, StorageAccess, TypeInner};
use std::collections::BTreeMap;

/// The type of the variable's field, and its `wgpu::BindingType`.
fn types_of(variable: &Variable) -> (&'static str, String) {
    let buffer = |kind: &str, is_dynamic: bool, bytes: Option<u32>| {
        let bytes = bytes.unwrap_or(0);
        format!(
            "Buffer {{ ty: wgpu::BufferBindingType::{kind}, has_dynamic_offset: {is_dynamic}, \
             min_binding_size: wgpu::BufferSize::new({bytes}) }}"
        )
    };
    match (variable.space, &variable.kind) {
        (AddressSpace::Uniform, _) => ("Slot<'a>", buffer("Uniform", true, variable.bytes)),
        (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => {
            ("&'a Buffer", buffer("Storage { read_only: false }", false, None))
        }
        (AddressSpace::Storage { .. }, _) => (
            if variable.bytes.is_some() { "Slot<'a>" } else { "&'a Buffer" },
            buffer("Storage { read_only: true }", false, variable.bytes),
        ),
        (_, TypeInner::Sampler { comparison }) => {
            let kind = if *comparison { "Comparison" } else { "Filtering" };
            ("Sampler", format!("Sampler(wgpu::SamplerBindingType::{kind})"))
        }
        (_, TypeInner::Image { dim, arrayed, class }) => {
            let dimension = match (dim, arrayed) {
                (ImageDimension::D2, true) => "D2Array".into(),
                _ => format!("{dim:?}"),
            };
            let dimension = format!("view_dimension: wgpu::TextureViewDimension::{dimension}");
            let sampled = |kind: &str| {
                format!("Texture {{ sample_type: wgpu::TextureSampleType::{kind}, {dimension}, multisampled: false }}")
            };
            let binding = match class {
                ImageClass::Storage { format, .. } => format!(
                    "StorageTexture {{ access: wgpu::StorageTextureAccess::WriteOnly, \
                     format: wgpu::TextureFormat::{format:?}, {dimension} }}"
                ),
                ImageClass::Depth { .. } => sampled("Depth"),
                ImageClass::Sampled { kind: ScalarKind::Uint, .. } => sampled("Uint"),
                ImageClass::Sampled { kind: ScalarKind::Sint, .. } => sampled("Sint"),
                _ => sampled(&format!("Float {{ filterable: {} }}", variable.is_sampled)),
            };
            ("&'a TextureView", binding)
        }
        (_, kind) => panic!("nothing can be bound to {kind:?}"),
    }
}

/// `variables` are a module's own, each with its number and its field's type.
fn bindings_struct(variables: &[(usize, &str, &str)]) -> String {
    let fields: String = variables.iter().map(|(_, name, field)| format!("pub {name}: {field},\n")).collect();
    let arms: String = variables.iter().map(|(id, name, _)| format!("{id} => Some(self.{name}.into()),\n")).collect();
    format!(
        "#[derive(Clone, Copy)] pub struct Bindings<'a> {{\n{fields}}}\n\
         impl<'a> Bind<'a> for Bindings<'a> {{\n\
         fn resource(&self, variable: u16) -> Option<Resource<'a>> {{\nmatch variable {{\n{arms}_ => None,\n}}\n}}\n}}\n"
    )
}

fn entry_static(entry: &Entry, reflection: &Reflection) -> String {
    let Entry { name, workgroup, outputs, uses, .. } = entry;
    let ids = reflection.variables.keys().enumerate().filter(|(_, name)| uses.variables.contains(name));
    let ids: Vec<usize> = ids.map(|(id, _)| id).collect();
    format!(
        "pub static {}: Entry = Entry {{ shader: &SHADER, name: {name:?}, features: {}, variables: &{ids:?}, \
         outputs: {outputs}, workgroup: {workgroup:?} }};\n",
        name.to_uppercase(),
        uses.features,
    )
}

/// `modules` are by path, and those under `parent` are written.
fn nested(modules: &BTreeMap<&str, String>, parent: &str) -> String {
    let mut children: Vec<&str> =
        modules.keys().filter_map(|path| path.strip_prefix(parent)?.split('/').next()).collect();
    children.sort_unstable();
    children.dedup();
    let child = |name: &&str| {
        let path = format!("{parent}{name}");
        let own = modules.get(&*path).map_or(String::new(), |items| format!("use crate::gpu::*;\n{items}"));
        format!("pub mod {name} {{\n{own}{}}}\n", nested(modules, &format!("{path}/")))
    };
    children.iter().map(child).collect()
}

/// `choices` are those of `pack`, by module.
pub fn generate(reflection: &Reflection, choices: &BTreeMap<&str, &[Vec<u8>]>) -> String {
    let (mut table, mut declared) = (String::new(), BTreeMap::<&str, Vec<_>>::new());
    for (id, ((module, name), variable)) in reflection.variables.iter().enumerate() {
        let (Variable { group, binding, .. }, (field, kind)) = (variable, types_of(variable));
        table += &format!("Variable {{ group: {group}, binding: {binding}, kind: wgpu::BindingType::{kind} }},\n");
        declared.entry(module).or_default().push((id, &**name, field));
    }
    let mut modules: BTreeMap<&str, String> =
        declared.into_iter().map(|(module, variables)| (module, bindings_struct(&variables))).collect();
    let mut all = String::new();
    for entries in reflection.entries.chunk_by(|a, b| a.module == b.module) {
        let module = &*entries[0].module;
        let items = modules.entry(module).or_default();
        let choices: String = choices[module].iter().map(|bits| format!("&{bits:?},")).collect();
        *items += &format!("static SHADER: Shader = Shader {{ name: {module:?}, choices: [{choices}] }};\n");
        for entry in entries {
            *items += &entry_static(entry, reflection);
            all += &format!("&{}::{},\n", module.replace('/', "::"), entry.name.to_uppercase());
        }
    }
    format!(
        "pub(super) const JOINS_CODE: u32 = {JOINS_CODE};\n\
         pub(super) static VARIABLES: &[Variable] = &[\n{table}];\n\
         #[cfg(test)]\npub(super) static ENTRIES: &[&super::Entry] = &[\n{all}];\n{}",
        nested(&modules, "")
    )
}
