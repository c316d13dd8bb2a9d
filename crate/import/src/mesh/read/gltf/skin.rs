//! Skins, in the pose that their joints' nodes have (glTF 2.0, section 3.7.3).

use std::collections::BTreeMap;

use glam::DAffine3;
use serde_json::Value;

use super::accessor::Accessor;
use super::container::{Container, list, whole};
use super::nodes::{self, Placed};
use crate::ImportError;

/// Works out each skin once, when it is first used.
pub struct Skins<'a> {
    gltf: &'a Container<'a>,
    scene: &'a [Placed],
    nodes: BTreeMap<usize, DAffine3>,
    joints: BTreeMap<usize, Skin>,
}

pub struct Skin {
    /// Each joint's node and inverse bind matrix.
    pub bones: Vec<(usize, DAffine3)>,
    pub joints: Vec<DAffine3>,
}

impl<'a> Skins<'a> {
    pub fn new(gltf: &'a Container<'a>, scene: &'a [Placed]) -> Self {
        Self { gltf, scene, nodes: BTreeMap::new(), joints: BTreeMap::new() }
    }

    /// The one at `index`, if that is given.
    pub fn at(&mut self, index: &Value) -> Result<Option<&Skin>, ImportError> {
        let (gltf, Some(number)) = (self.gltf, whole(index)) else { return Ok(None) };
        if self.nodes.is_empty() {
            // Some exporters leave the skeleton out of the scene.
            self.nodes.extend(nodes::all(gltf)?.iter().chain(self.scene).copied());
        }
        if !self.joints.contains_key(&number) {
            let skin = gltf.item("skins", index)?;
            let inverse_binds = Accessor::<16>::at(gltf, &skin["inverseBindMatrices"])?;
            let bone = |(at, joint): (usize, &Value)| {
                let inverse_bind = match &inverse_binds {
                    Some(matrices) => nodes::of_matrix(matrices.get(at)?),
                    None => DAffine3::IDENTITY,
                };
                let node = whole(joint)?;
                Some(((node, inverse_bind), *self.nodes.get(&node)? * inverse_bind))
            };
            let found = list(&skin["joints"]).iter().enumerate().map(bone).collect::<Option<_>>();
            let (bones, joints) = found.ok_or_else(|| gltf.damaged("a skin lacks one of its joints"))?;
            self.joints.insert(number, Skin { bones, joints });
        }
        Ok(Some(&self.joints[&number]))
    }
}

/// What ties a primitive's vertices to the joints of a skin.
pub struct Binding<'a> {
    pub joints: &'a [DAffine3],
    /// Four joints and their weights in each.
    pub sets: Vec<[Accessor<'a, 4>; 2]>,
}

impl Binding<'_> {
    /// The four joints that weigh most on a vertex that has a `transform`, and their shares.
    pub fn strongest(&self, vertex: usize) -> [(usize, f64); 4] {
        let pairs =
            |[joints, weights]: &[Accessor<4>; 2]| Some(joints.get(vertex)?.into_iter().zip(weights.get(vertex)?));
        let mut all: Vec<_> = self.sets.iter().filter_map(pairs).flatten().collect();
        let first = all.first().map_or(0, |(joint, _)| *joint as usize);
        all.retain(|(_, weight)| *weight > 0.0);
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f64 = all.iter().take(4).map(|(_, weight)| weight).sum();
        let unweighted = |rank: usize| if all.is_empty() && rank == 0 { (first, 1.0) } else { (0, 0.0) };
        std::array::from_fn(|rank| {
            all.get(rank).map_or(unweighted(rank), |(joint, weight)| (*joint as usize, weight / total))
        })
    }

    /// `None` if the vertex or one of its joints is not there.
    pub fn transform(&self, vertex: usize) -> Option<DAffine3> {
        let (mut sum, mut total) = ([0.0; 12], 0.0);
        for [joints, weights] in &self.sets {
            for (joint, weight) in joints.get(vertex)?.into_iter().zip(weights.get(vertex)?) {
                if weight > 0.0 {
                    let matrix = self.joints.get(joint as usize)?.to_cols_array();
                    sum.iter_mut().zip(matrix).for_each(|(sum, part)| *sum += weight * part);
                    total += weight;
                }
            }
        }
        if total == 0.0 {
            // Viewers leave a vertex with no weights on its first joint.
            return self.joints.get(self.sets.first()?[0].get(vertex)?[0] as usize).copied();
        }
        // Quantized weights do not quite sum to 1.
        Some(DAffine3::from_cols_array(&sum.map(|part| part / total)))
    }
}
