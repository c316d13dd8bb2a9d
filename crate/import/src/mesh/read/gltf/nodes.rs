//! Where nodes are, and the copies that `EXT_mesh_gpu_instancing` makes of their meshes.

use glam::{DAffine3, DMat4, DQuat, DVec4};
use serde_json::Value;

use super::accessor::Accessor;
use super::container::{Container, list, numbers, whole};
use crate::ImportError;
use crate::mesh::Distinct;

/// A node's index, and its transform to the scene's frame.
pub type Placed = (usize, DAffine3);

pub const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

pub fn indices(value: &Value) -> impl DoubleEndedIterator<Item = usize> {
    list(value).iter().filter_map(whole)
}

/// The nodes of the default scene, parents first.
pub fn of_scene(gltf: &Container) -> Result<Vec<Placed>, ImportError> {
    match gltf.json["scenes"].get(whole(&gltf.json["scene"]).unwrap_or(0)) {
        Some(scene) => under(gltf, indices(&scene["nodes"])),
        None => all(gltf),
    }
}

pub fn all(gltf: &Container) -> Result<Vec<Placed>, ImportError> {
    let nodes = list(&gltf.json["nodes"]);
    let children: Distinct<usize> = nodes.iter().flat_map(|node| indices(&node["children"])).collect();
    under(gltf, (0..nodes.len()).filter(|index| !children.contains(index)))
}

fn under(gltf: &Container, roots: impl DoubleEndedIterator<Item = usize>) -> Result<Vec<Placed>, ImportError> {
    let mut waiting: Vec<_> = roots.rev().map(|root| (root, DAffine3::IDENTITY)).collect();
    let (mut placed, mut seen) = (Vec::new(), Distinct::default());
    while let Some((index, parent)) = waiting.pop() {
        let node = gltf.json["nodes"].get(index).filter(|_| seen.insert(index));
        let node = node.ok_or_else(|| gltf.damaged("its nodes do not form a tree"))?;
        let transform = parent * local_transform(node);
        waiting.extend(indices(&node["children"]).rev().map(|child| (child, transform)));
        placed.push((index, transform));
    }
    Ok(placed)
}

fn local_transform(node: &Value) -> DAffine3 {
    if let Some(matrix) = node.get("matrix") {
        return of_matrix(numbers(matrix, DMat4::IDENTITY.to_cols_array()));
    }
    let (translation, scale) = (numbers(&node["translation"], [0.0; 3]), numbers(&node["scale"], [1.0; 3]));
    composed(translation, numbers(&node["rotation"], NO_ROTATION), scale)
}

pub fn of_matrix(columns: [f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(&columns))
}

fn composed(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> DAffine3 {
    let rotation = DQuat::from_vec4(DVec4::from(rotation).normalize_or(DVec4::W));
    DAffine3::from_scale_rotation_translation(scale.into(), rotation, translation.into())
}

/// The copies of a node's mesh: one, in the node's own place, if it has no instances.
pub struct Instances<'a> {
    pub count: usize,
    /// Boxed, as most nodes have none.
    rows: Option<Box<Rows<'a>>>,
}

type Rows<'a> = (Option<Accessor<'a, 3>>, Option<Accessor<'a, 4>>, Option<Accessor<'a, 3>>);

impl<'a> Instances<'a> {
    pub fn of(gltf: &'a Container, extension: &Value) -> Result<Self, ImportError> {
        let attributes = &extension["attributes"];
        let mut count = None;
        for accessor in attributes.as_object().into_iter().flat_map(|attributes| attributes.values()) {
            let own = whole(&gltf.item("accessors", accessor)?["count"]).unwrap_or(0);
            if *count.get_or_insert(own) != own {
                return Err(gltf.damaged("the lists of a mesh's instances differ in length"));
            }
        }
        let Some(count) = count else { return Ok(Self { count: 1, rows: None }) };
        let vectors = |name: &str| Accessor::at(gltf, &attributes[name]);
        let rows = (vectors("TRANSLATION")?, Accessor::at(gltf, &attributes["ROTATION"])?, vectors("SCALE")?);
        Ok(Self { count, rows: Some(Box::new(rows)) })
    }

    /// The transform of each within its node.
    pub fn transforms(&self) -> impl Iterator<Item = DAffine3> {
        fn row<const N: usize>(accessor: &Option<Accessor<N>>, at: usize, default: [f64; N]) -> [f64; N] {
            accessor.as_ref().and_then(|accessor| accessor.get(at)).unwrap_or(default)
        }
        (0..self.count).map(move |at| match self.rows.as_deref() {
            Some((moves, turns, scales)) => {
                composed(row(moves, at, [0.0; 3]), row(turns, at, NO_ROTATION), row(scales, at, [1.0; 3]))
            }
            None => DAffine3::IDENTITY,
        })
    }
}
