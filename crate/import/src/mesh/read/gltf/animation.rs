//! glTF's animations, as the clips of a rig, and the joints by which a mesh follows them.

use std::collections::BTreeMap;

use glam::{DAffine3, DMat4};
use serde_json::Value;
use spindrift_model::{Channel, Clip, Interpolation, Joint, Rig};

use super::accessor::Accessor;
use super::container::{Container, list, numbers, whole};
use super::nodes::{self, NO_ROTATION};
use crate::mesh::rigging::MAX_JOINTS;

/// Times and values, over all clips; and nodes and morph targets' weights.
const MAX_KEYS: usize = 1 << 22;
const MAX_POSED: usize = 1 << 16;

/// What the rig has of one of the file's nodes.
#[derive(Clone, Copy)]
pub struct Node {
    index: usize,
    /// Whether a clip moves it or one that it hangs from.
    pub moves: bool,
    /// Where its morph targets' weights start among the rig's, if a clip changes them.
    pub weights: Option<usize>,
}

#[derive(Default)]
pub struct Animations {
    nodes: BTreeMap<usize, Node>,
}

fn single(transform: DAffine3) -> [f32; 16] {
    DMat4::from(transform).as_mat4().to_cols_array()
}

impl Animations {
    /// Fills in a rig's nodes and clips. `None` if they are damaged or over a limit. `weights_of` gives a node's at rest.
    pub fn read<'a>(gltf: &'a Container, weights_of: impl Fn(&'a Value) -> &'a [Value], rig: &mut Rig) -> Option<Self> {
        let (mut read, clips) = (Self::default(), list(&gltf.json["animations"]));
        if clips.is_empty() {
            return Some(read);
        }
        read.add_nodes(gltf, rig)?;
        for (number, json) in clips.iter().enumerate() {
            let mut channels = Vec::new();
            for channel in list(&json["channels"]) {
                // An extension's channel, such as one for a material, has no node.
                let Some(node) = whole(&channel["target"]["node"]) else { continue };
                let (own, node) = (read.nodes.get_mut(&node)?, &gltf.json["nodes"][node]);
                let first = Rig::NODE_NUMBERS * own.index;
                let (target, width) = match channel["target"]["path"].as_str()? {
                    "translation" => (first, 3),
                    "rotation" => (first + 3, 4),
                    "scale" => (first + 7, 3),
                    "weights" => own.add_weights(gltf, node, weights_of(node), rig)?,
                    _ => continue,
                };
                own.moves |= target < Rig::NODE_NUMBERS * rig.parents.len();
                let sampler = &json["samplers"][whole(&channel["sampler"])?];
                channels.push(add_keys(gltf, sampler, target, width, &mut rig.keys)?);
            }
            let name = json["name"].as_str().map_or_else(|| number.to_string(), Into::into);
            rig.clips.push(Clip { name, channels });
        }
        let mut moves = vec![false; rig.parents.len()];
        read.nodes.values().for_each(|node| moves[node.index] = node.moves);
        for (index, &parent) in rig.parents.iter().enumerate() {
            moves[index] |= moves.get(parent as usize) == Some(&true);
        }
        read.nodes.values_mut().for_each(|node| node.moves = moves[node.index]);
        rig.rest
            .iter()
            .chain(&rig.keys)
            .chain(rig.fixed.as_flattened())
            .all(|number| number.is_finite())
            .then_some(read)
    }

    fn add_nodes(&mut self, gltf: &Container, rig: &mut Rig) -> Option<()> {
        let mut parents = BTreeMap::new();
        for (index, (number, _)) in nodes::all(gltf).ok().filter(|all| all.len() <= MAX_POSED)?.into_iter().enumerate()
        {
            let json = &gltf.json["nodes"][number];
            parents.extend(nodes::indices(&json["children"]).map(|child| (child, index as u32)));
            self.nodes.insert(number, Node { index, moves: false, weights: None });
            rig.parents.push(parents.get(&number).copied().unwrap_or(Rig::ROOT));
            rig.fixed.push(numbers(&json["matrix"], DMat4::IDENTITY.to_cols_array()).map(|part| part as f32));
            let own = if json["matrix"].is_null() { json } else { &Value::Null };
            let (translation, scale) = (numbers(&own["translation"], [0.0; 3]), numbers(&own["scale"], [1.0; 3]));
            let parts = [&translation[..], &numbers(&own["rotation"], NO_ROTATION), &scale].concat();
            rig.rest.extend(parts.into_iter().map(|part| part as f32));
        }
        Some(())
    }

    pub fn node(&self, number: usize) -> Option<Node> {
        self.nodes.get(&number).copied()
    }

    /// Adds a joint for each node and the transform before it, and gives the first's index. `None` if there is no room.
    pub fn add_joints(&self, bones: &[(usize, DAffine3)], after: DAffine3, rig: &mut Rig) -> Option<usize> {
        let first = Some(rig.joints.len()).filter(|first| first + bones.len() <= MAX_JOINTS)?;
        for &(node, before) in bones {
            rig.joints.push(Joint {
                before: single(before),
                node: self.node(node)?.index as u32,
                after: single(after),
            });
        }
        Some(first)
    }
}

impl Node {
    /// Where its weights are among the rig's numbers, and how many.
    fn add_weights(&mut self, gltf: &Container, json: &Value, rest: &[Value], rig: &mut Rig) -> Option<(usize, usize)> {
        let count = list(&gltf.item("meshes", &json["mesh"]).ok()?["primitives"][0]["targets"]).len();
        let first_weight = Rig::NODE_NUMBERS * rig.parents.len();
        let first = *self.weights.get_or_insert_with(|| {
            let first = rig.rest.len() - first_weight;
            rig.rest.extend((0..count).map(|target| rest.get(target).and_then(Value::as_f64).unwrap_or(0.0) as f32));
            first
        });
        (count > 0 && first + count <= MAX_POSED).then_some((first_weight + first, count))
    }
}

fn add_keys(gltf: &Container, sampler: &Value, target: usize, width: usize, keys: &mut Vec<f32>) -> Option<Channel> {
    let interpolation = match sampler["interpolation"].as_str() {
        Some("STEP") => Interpolation::Step,
        Some("CUBICSPLINE") => Interpolation::CubicSpline,
        _ => Interpolation::Linear,
    };
    let times = keys.len();
    append::<1>(gltf, &sampler["input"], keys)?;
    let (values, output) = (keys.len(), &sampler["output"]);
    match super::accessor::width(gltf.item("accessors", output).ok()?)? {
        1 => append::<1>(gltf, output, keys),
        3 => append::<3>(gltf, output, keys),
        _ => append::<4>(gltf, output, keys),
    }?;
    let (count, rows) = (values - times, if interpolation == Interpolation::CubicSpline { 3 } else { 1 });
    let is_whole = count > 0 && (keys.len() - values) / (rows * width) >= count && keys[times..values].is_sorted();
    let [target, width, times, values, count] = [target, width, times, values, count].map(|number| number as u32);
    is_whole.then_some(Channel { target, width, interpolation: interpolation as u32, times, values, count })
}

fn append<const N: usize>(gltf: &Container, accessor: &Value, keys: &mut Vec<f32>) -> Option<()> {
    let rows = Accessor::<N>::at(gltf, accessor).ok()?.filter(|rows| rows.count <= (MAX_KEYS - keys.len()) / N)?;
    keys.extend((0..rows.count).filter_map(|row| rows.get(row)).flatten().map(|number| number as f32));
    Some(())
}
