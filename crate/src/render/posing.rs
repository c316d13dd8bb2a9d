//! Plays a model's animations: the CPU poses its joints, and a kernel moves its vertices.

use crate::gpu::shaders::render::posing;
use crate::gpu::{Buffer, Gpu, Recorder};
use crate::scene::Object;
use spindrift_model::{Pose, Rig};

/// What an object plays.
#[derive(Clone, Default, PartialEq)]
pub struct Playback {
    clip: Option<String>,
    speed: f64,
}

impl Playback {
    /// Objects that have no animations all play alike.
    pub fn of(object: &Object, rig: &Rig) -> Self {
        if rig.clips.is_empty() {
            Self::default()
        } else {
            Self { clip: object.animation.clone(), speed: object.animation_speed }
        }
    }

    /// In a scene that loops, each clip is played a whole number of times.
    fn pose(&self, rig: &Rig, time: f64, period: Option<f64>) -> Pose {
        let at = |clip| {
            let duration = f64::from(rig.duration(clip)).max(1e-6);
            let rate = self.speed / duration;
            let fitted = |period: f64| (rate * period).abs().round().max(1.0).copysign(rate) / period;
            let rate = period.filter(|_| rate != 0.0).map_or(rate, fitted);
            (clip, ((time * rate).rem_euclid(1.0) * duration) as f32)
        };
        rig.pose(&rig.playing(self.clip.as_deref()).into_iter().map(at).collect::<Vec<_>>())
    }
}

pub struct RigBuffers {
    vertices: Buffer,
    morphs: Buffer,
    joints: Buffer,
    weights: Buffer,
}

impl RigBuffers {
    pub fn new(gpu: &Gpu, rig: &Rig) -> Self {
        Self {
            vertices: gpu.buffer_of("rig", &rig.vertices, wgpu::BufferUsages::STORAGE),
            morphs: gpu.buffer_of("rig", &rig.morphs, wgpu::BufferUsages::STORAGE),
            joints: gpu.storage("pose", 2 * size_of::<glam::Mat4>() * rig.joints.len()),
            weights: gpu.storage("pose", 2 * size_of::<f32>() * rig.rest.len()),
        }
    }

    /// `times` are this frame's and that of the one before it.
    pub fn pose(&self, rig: &Rig, playback: &Playback, times: [f64; 2], period: Option<f64>) {
        let [now, before] = times.map(|time| playback.pose(rig, time, period));
        let joints =
            now.joints.iter().zip(before.joints).map(|(now, before)| [now.to_cols_array(), before.to_cols_array()]);
        self.joints.write(&joints.collect::<Vec<_>>());
        self.weights.write(&now.weights.into_iter().zip(before.weights).map(<[f32; 2]>::from).collect::<Vec<_>>());
    }

    pub fn apply(&self, rig: &Rig, recorder: &mut Recorder, posed_vertices: &Buffer) {
        let Self { vertices: rig_vertices, morphs, joints: joint_matrices, weights: morph_weights } = self;
        let bindings = posing::Bindings { rig_vertices, morphs, joint_matrices, morph_weights, posed_vertices };
        recorder.compute("solids").run_list(&posing::POSE_VERTICES, &bindings, rig.vertices.len());
    }
}

#[test]
fn a_models_records_are_laid_out_as_in_the_shaders() {
    use spindrift_model::{Material, Morph, RigVertex, Vertex};
    macro_rules! check {
        ($shader:literal, $name:literal, $record:ty: $($field:ident)+) => {
            let source = include_str!(concat!(env!("OUT_DIR"), "/render/", $shader, ".wgsl"));
            let fields = [$( (stringify!($field), std::mem::offset_of!($record, $field)) ),+];
            let fields = fields.map(|(field, offset)| (if field == "color" { "paint" } else { field }, offset));
            crate::gpu::assert_layout(source, $name, size_of::<$record>(), &fields);
        };
    }
    check!("posing", "RigVertex", RigVertex: position vertex normal first_morph weights joints morph_count);
    check!("posing", "Morph", Morph: position weight normal);
    check!("posing", "PosedVertex", Vertex: position u normal v color moved material);
    check!("solids", "Material", Material: emission alpha layers normal_scale occlusion_strength alpha_cutoff transmission second_uv is_blended is_translucent);
}
