//! A model's animations: its nodes, the clips that move them, and the vertices that follow (glTF 2.0, section 3.11).

use crate::Point;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec3, Vec4};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rig {
    /// Each node's parent, which comes before it, or `Rig::ROOT`.
    pub parents: Vec<u32>,
    /// What each node has between its parent and the transform that its numbers give.
    pub fixed: Vec<[f32; 16]>,
    /// The numbers that clips may change, at rest: `NODE_NUMBERS` for each node, and then the morph targets' weights.
    pub rest: Vec<f32>,
    pub clips: Vec<Clip>,
    /// The times and values of all channels.
    pub keys: Vec<f32>,
    pub joints: Vec<Joint>,
    pub vertices: Vec<RigVertex>,
    pub morphs: Vec<Morph>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

/// Keys for `width` numbers from `target` on.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Channel {
    pub target: u32,
    pub width: u32,
    pub interpolation: u32,
    /// Where in `Rig::keys` its `count` times start, and its values.
    pub times: u32,
    pub values: u32,
    pub count: u32,
}

/// A vertex goes through `before`, the node's transform, and `after`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Joint {
    pub before: [f32; 16],
    pub node: u32,
    pub after: [f32; 16],
}

/// This and `Morph` are laid out as in `shaders/render/posing.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct RigVertex {
    /// Before any joint has moved it.
    pub position: Point,
    /// Its index in the model.
    pub vertex: u32,
    pub normal: Point,
    pub first_morph: u32,
    pub weights: [f32; 4],
    pub joints: [u16; 4],
    pub morph_count: u32,
    pub padding: u32,
}

/// What one morph target adds to one vertex.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Morph {
    pub position: Point,
    /// Index in `Pose::weights`.
    pub weight: u32,
    pub normal: Point,
    pub padding: u32,
}

pub struct Pose {
    pub joints: Vec<Mat4>,
    /// How far each is from its rest.
    pub weights: Vec<f32>,
}

impl Rig {
    pub const ROOT: u32 = u32::MAX;
    /// A translation, a quaternion and a scale.
    pub const NODE_NUMBERS: usize = 10;

    pub fn duration(&self, clip: &Clip) -> f32 {
        clip.channels.iter().map(|channel| self.keys[(channel.times + channel.count) as usize - 1]).fold(0.0, f32::max)
    }

    /// The one of this name; or with none, each that moves nothing that an earlier one does.
    pub fn playing(&self, name: Option<&str>) -> Vec<&Clip> {
        let mut is_taken = vec![false; self.rest.len()];
        let plays = |clip: &&Clip| {
            let targets = || clip.channels.iter().map(|channel| channel.target as usize);
            let plays = name.is_none_or(|name| name == clip.name) && targets().all(|target| !is_taken[target]);
            targets().for_each(|target| is_taken[target] |= plays);
            plays
        };
        self.clips.iter().filter(plays).collect()
    }

    /// With each of these clips at its time.
    pub fn pose(&self, clips: &[(&Clip, f32)]) -> Pose {
        let (mut numbers, first_weight) = (self.rest.clone(), Self::NODE_NUMBERS * self.parents.len());
        for (clip, time) in clips {
            for channel in &clip.channels {
                let target = channel.target as usize;
                let is_rotation = target < first_weight && channel.width == 4;
                self.sample(channel, *time, is_rotation, &mut numbers[target..][..channel.width as usize]);
            }
        }
        let mut nodes: Vec<Mat4> = Vec::new();
        for ((parent, fixed), own) in self.parents.iter().zip(&self.fixed).zip(numbers.chunks(Self::NODE_NUMBERS)) {
            let (translation, rotation) = (Vec3::from_slice(own), quaternion(&own[3..]));
            let own = Mat4::from_scale_rotation_translation(Vec3::from_slice(&own[7..]), rotation, translation);
            nodes.push(nodes.get(*parent as usize).unwrap_or(&Mat4::IDENTITY) * Mat4::from_cols_array(fixed) * own);
        }
        let joint = |Joint { before, node, after }: &Joint| {
            Mat4::from_cols_array(after) * nodes[*node as usize] * Mat4::from_cols_array(before)
        };
        Pose {
            joints: self.joints.iter().map(joint).collect(),
            weights: numbers.iter().zip(&self.rest).skip(first_weight).map(|(now, rest)| now - rest).collect(),
        }
    }

    /// By the formulas of glTF 2.0, appendix C.
    fn sample(&self, channel: &Channel, time: f32, is_rotation: bool, numbers: &mut [f32]) {
        let times = &self.keys[channel.times as usize..][..channel.count as usize];
        let next = times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(times.len() - 1));
        let span = times[to] - times[from];
        let is_moving = span > 0.0 && channel.interpolation != Interpolation::Step as u32;
        let t = if is_moving { (time - times[from]) / span } else { 0.0 };
        let width = numbers.len();
        let row = |row: usize| &self.keys[channel.values as usize + row * width..];
        if channel.interpolation == Interpolation::CubicSpline as u32 {
            // Each key has a tangent, its value and another tangent.
            let eased = t * t * (3.0 - 2.0 * t);
            let [leaving, arriving] = [t * (1.0 - t) * (1.0 - t) * span, t * t * (t - 1.0) * span];
            for (at, number) in numbers.iter_mut().enumerate() {
                let values = (1.0 - eased) * row(3 * from + 1)[at] + eased * row(3 * to + 1)[at];
                *number = values + leaving * row(3 * from + 2)[at] + arriving * row(3 * to)[at];
            }
        } else if is_rotation {
            quaternion(row(from)).slerp(quaternion(row(to)), t).write_to_slice(numbers);
        } else {
            for (at, number) in numbers.iter_mut().enumerate() {
                *number = (1.0 - t) * row(from)[at] + t * row(to)[at];
            }
        }
    }
}

impl Pose {
    pub fn transform(&self, vertex: &RigVertex) -> Mat4 {
        vertex.joints.iter().zip(vertex.weights).map(|(&joint, weight)| self.joints[joint as usize] * weight).sum()
    }
}

fn quaternion(numbers: &[f32]) -> Quat {
    Quat::from_vec4(Vec4::from_slice(numbers).normalize_or(Vec4::W))
}
