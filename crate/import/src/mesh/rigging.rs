//! The rig of a soup, which knows its vertices by the soup's points until the model's own are made.

use glam::{Mat3, Mat4, Vec3};
use spindrift_model::{Joint, Rig, RigVertex};

use super::soup::NONE;

/// Half of what a vertex can name, so that a half hull can be mirrored.
pub const MAX_JOINTS: usize = 1 << 15;
/// Of an animated model, whose vertices must fit in the 128 MiB that WebGPU lets a kernel bind.
pub const MAX_VERTICES: usize = 1_000_000;
pub const MAX_MORPHS: usize = 2_000_000;

#[derive(Default)]
pub struct Rigging {
    pub rig: Rig,
    /// For each point, its index in the rig's vertices or `NONE`. It may end early.
    of_point: Vec<u32>,
}

impl Rigging {
    /// Past a limit it keeps one too many, and no more.
    pub fn bind(&mut self, point: usize, vertex: RigVertex) {
        if self.rig.vertices.len() <= MAX_VERTICES {
            self.of_point.resize(point, NONE);
            self.of_point.push(self.rig.vertices.len() as u32);
            self.rig.vertices.push(vertex);
        }
    }

    /// Its index in the rig's vertices.
    pub fn bound(&self, point: u32) -> Option<u32> {
        self.of_point.get(point as usize).copied().filter(|&index| index != NONE)
    }

    /// Whether the GPU would get only finite numbers, and no index that is out of range.
    pub fn is_sound(&self) -> bool {
        let Rig { joints, vertices, morphs, rest, parents, .. } = &self.rig;
        let of_joints = joints.iter().flat_map(|joint| joint.before.iter().chain(&joint.after));
        let of_vertices = vertices.iter().flat_map(|vertex| vertex.position.iter().chain(&vertex.weights));
        let weights = rest.len() - Rig::NODE_NUMBERS * parents.len();
        of_joints.chain(of_vertices).all(|number| number.is_finite())
            && morphs.iter().all(|morph| (morph.weight as usize) < weights)
    }

    pub fn transform(&mut self, transform: Mat4) {
        self.rig.joints.iter_mut().for_each(|joint| *joint = moved(joint, transform));
    }

    /// For a soup that has added a reflection of each of its `points`.
    pub fn mirror(&mut self, points: usize, reflection: Mat4) {
        let Rig { joints, vertices, .. } = &mut self.rig;
        let (joint_count, vertex_count) = (joints.len(), vertices.len());
        if vertex_count == 0 || joint_count > MAX_JOINTS {
            return;
        }
        joints.extend_from_within(..);
        joints[joint_count..].iter_mut().for_each(|joint| *joint = moved(joint, reflection));
        vertices.extend_from_within(..);
        vertices[vertex_count..]
            .iter_mut()
            .flat_map(|vertex| &mut vertex.joints)
            .for_each(|joint| *joint += joint_count as u16);
        self.of_point.resize(points, NONE);
        self.of_point.extend_from_within(..);
        self.of_point[points..].iter_mut().for_each(|index| *index = index.saturating_add(vertex_count as u32));
    }

    /// The rig of a model whose vertices each have this normal, and are bound so. `None` if it is over a limit.
    pub fn finish(self, vertices: impl ExactSizeIterator<Item = (Vec3, Option<u32>)>) -> Option<Rig> {
        let mut rig = self.rig;
        if rig.vertices.is_empty() {
            return Some(Rig::default());
        }
        let count = vertices.len().max(rig.vertices.len());
        if count > MAX_VERTICES || rig.morphs.len() > MAX_MORPHS {
            return None;
        }
        let rest = rig.pose(&[]);
        let finished = |(vertex, (normal, bound)): (u32, (Vec3, Option<u32>))| {
            let mut own = RigVertex { vertex, ..rig.vertices[bound? as usize] };
            if own.normal == [0.0; 3] {
                own.normal = (Mat3::from_mat4(rest.transform(&own)).transpose() * normal).normalize_or(normal).into();
            }
            Some(own)
        };
        rig.vertices = (0..).zip(vertices).filter_map(finished).collect();
        Some(rig)
    }
}

fn moved(joint: &Joint, transform: Mat4) -> Joint {
    Joint { after: (transform * Mat4::from_cols_array(&joint.after)).to_cols_array(), ..*joint }
}
