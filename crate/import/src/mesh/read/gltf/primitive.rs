//! The triangles of one primitive: morphed, then skinned, then placed.

use glam::{DAffine3, DVec3};
use serde_json::Value;
use spindrift_model::{Morph, RigVertex};

use super::accessor::Accessor;
use super::container::{Container, list, whole};
use super::draco::Draco;
use super::materials;
use super::skin::Binding;
use crate::ImportError;
use crate::mesh::Distinct;
use crate::mesh::rigging::MAX_MORPHS;
use crate::mesh::soup::{Corner, NONE, Soup, Triangle, check_count};

const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

pub struct Primitive<'a> {
    json: &'a Value,
    draco: Option<Draco<'a>>,
    mode: usize,
    /// Of triangles.
    pub count: usize,
    pub joint_sets: usize,
}

#[derive(Clone, Copy)]
pub struct Pose<'a> {
    /// Of the morph targets.
    pub weights: &'a [Value],
    pub joints: Option<&'a [DAffine3]>,
    /// Where its targets' weights start among the rig's, if a clip changes them.
    pub animated_weights: Option<usize>,
}

/// One copy of a primitive.
pub struct Placing {
    pub transform: DAffine3,
    /// Among the rig's, if it is animated.
    pub first_joint: Option<usize>,
}

/// An attribute, and the morph targets that move it with their weights.
struct Morphed<'a, const N: usize> {
    base: Accessor<'a, N>,
    targets: Vec<(f64, Accessor<'a, N>)>,
}

impl<const N: usize> Morphed<'_, N> {
    fn get(&self, vertex: usize) -> Option<[f64; N]> {
        self.targets.iter().try_fold(self.base.get(vertex)?, |sum, (weight, target)| {
            let step = target.get(vertex)?;
            Some(std::array::from_fn(|part| sum[part] + weight * step[part]))
        })
    }
}

impl<'a> Primitive<'a> {
    pub fn all_of(gltf: &'a Container, mesh: &'a Value) -> Result<Vec<Self>, ImportError> {
        let (mut primitives, mut total) = (Vec::new(), 0_u64);
        for json in list(&mesh["primitives"]) {
            let primitive = Self::new(gltf, json)?;
            total = total.saturating_add(primitive.count.max(1) as u64);
            check_count(gltf.name, total)?;
            primitives.push(primitive);
        }
        Ok(primitives)
    }

    fn new(gltf: &'a Container, json: &'a Value) -> Result<Self, ImportError> {
        let (attributes, mode) = (&json["attributes"], whole(&json["mode"]).unwrap_or(TRIANGLES));
        let has = |name: &str, set: usize| attributes.get(format!("{name}_{set}")).is_some();
        let joint_sets = (0..).take_while(|&set| has("JOINTS", set) && has("WEIGHTS", set)).count();
        let positions = attributes.get("POSITION").filter(|_| (TRIANGLES..=FAN).contains(&mode));
        let Some(positions) = positions else { return Ok(Self { json, draco: None, mode, count: 0, joint_sets }) };
        if let Some(draco) = Draco::of(gltf, json)? {
            return Ok(Self { json, count: draco.triangles, draco: Some(draco), mode: TRIANGLES, joint_sets });
        }
        let accessor = gltf.item("accessors", json.get("indices").unwrap_or(positions));
        // An accessor that is not there is refused when it is read.
        let corners = accessor.ok().and_then(|accessor| whole(&accessor["count"])).unwrap_or(3);
        let count = if mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) };
        Ok(Self { json, draco: None, mode, count, joint_sets })
    }

    /// The work of posing `triangles` of it.
    pub fn moves(&self, triangles: u64, weights: &[Value], is_skinned: bool) -> u64 {
        let steps = self.targets(weights).count() + if is_skinned { self.joint_sets } else { 0 };
        weights.len() as u64 + triangles * steps as u64
    }

    pub fn target_count(&self) -> usize {
        list(&self.json["targets"]).len()
    }

    fn targets(&self, weights: &[Value]) -> impl Iterator<Item = (f64, &'a Value)> {
        let weights = weights.iter().map(|weight| weight.as_f64().unwrap_or(0.0));
        weights.zip(list(&self.json["targets"])).filter(|(weight, _)| *weight != 0.0)
    }

    fn attribute<const N: usize>(
        &'a self,
        gltf: &'a Container,
        name: &str,
    ) -> Result<Option<Accessor<'a, N>>, ImportError> {
        match self.draco.as_ref().and_then(|draco| draco.attribute(name)) {
            None => Accessor::at(gltf, &self.json["attributes"][name]),
            unpacked => Ok(unpacked),
        }
    }

    fn morphed<const N: usize>(
        &'a self,
        gltf: &'a Container,
        name: &str,
        pose: Pose,
    ) -> Result<Option<Morphed<'a, N>>, ImportError> {
        let Some(base) = self.attribute(gltf, name)? else { return Ok(None) };
        let mut targets = Vec::new();
        for (weight, target) in self.targets(pose.weights) {
            targets.extend(Accessor::at(gltf, &target[name])?.map(|target| (weight, target)));
        }
        Ok(Some(Morphed { base, targets }))
    }

    fn binding(&'a self, gltf: &'a Container, joints: &'a [DAffine3]) -> Result<Binding<'a>, ImportError> {
        let mut sets = Vec::new();
        for set in 0..self.joint_sets {
            let [joints, weights] = ["JOINTS", "WEIGHTS"].map(|name| self.attribute(gltf, &format!("{name}_{set}")));
            sets.extend(joints?.zip(weights?).map(<[_; 2]>::from));
        }
        Ok(Binding { joints, sets })
    }

    /// What each morph target adds to positions and to normals.
    fn all_targets(&self, gltf: &'a Container) -> Vec<[Option<Accessor<'a, 3>>; 2]> {
        let steps =
            |target: &Value| ["POSITION", "NORMAL"].map(|name| Accessor::at(gltf, &target[name]).ok().flatten());
        list(&self.json["targets"]).iter().map(steps).collect()
    }

    /// Adds a copy for each of `placings`.
    pub fn add(&self, gltf: &Container, pose: Pose, placings: &[Placing], soup: &mut Soup) -> Result<(), ImportError> {
        let material = whole(&self.json["material"]).filter(|&index| index < soup.materials.len());
        let (mapping, second) = material.map(|index| materials::mappings(&gltf.json["materials"][index])).unzip();
        let second = second.flatten();
        let indices = match &self.draco {
            Some(draco) => Some(draco.indices()),
            None => Accessor::<1>::at(gltf, &self.json["indices"])?,
        };
        let [positions, normals, colors] = ["POSITION", "NORMAL", "COLOR_0"].map(|name| self.morphed(gltf, name, pose));
        let (positions, normals, colors) = (positions?, normals?, colors?);
        let uvs = self.morphed::<2>(gltf, mapping.as_ref().map_or("", |mapping| &mapping.attribute), pose)?;
        let second_uvs = second.as_ref().and_then(|it| self.morphed::<2>(gltf, &it.attribute, pose).ok().flatten());
        let targets = pose.animated_weights.map_or(Vec::new(), |_| self.all_targets(gltf));
        let binding = pose.joints.map(|joints| self.binding(gltf, joints)).transpose()?;

        let missing = || gltf.damaged("a triangle names a vertex that its mesh does not have");
        let unbound = || gltf.damaged("a vertex names a joint that its skin does not have");
        for &Placing { transform: placing, first_joint } in placings {
            let transform_at = |vertex: usize| match &binding {
                Some(binding) => Ok(placing * binding.transform(vertex).ok_or_else(unbound)?),
                None => Ok(placing),
            };
            // Primitives may share one long list of vertices, so only those that this one uses are taken.
            let mut used = Distinct::default();
            let first = [soup.points.len(), soup.normals.len(), soup.uvs.len()];
            for at in 0..self.count {
                let [a, b, c] = self.corners(at).map(|corner| {
                    indices.as_ref().and_then(|indices| indices.get(corner)).map_or(corner, |[index]| index as usize)
                });
                let is_mirrored = transform_at(a)?.matrix3.determinant() < 0.0;
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|vertex| {
                    let (rank, _) = used.insert_full(vertex);
                    let index = |list: usize, is_given: bool| if is_given { (first[list] + rank) as u32 } else { NONE };
                    Corner { point: index(0, true), normal: index(1, normals.is_some()), uv: index(2, uvs.is_some()) }
                });
                soup.triangles.push(Triangle { corners, material: material.map_or(NONE, |index| index as u32) });
            }
            for vertex in used {
                let vector = |attribute: &Morphed<3>| attribute.get(vertex).map(DVec3::from);
                let (position, transform) = (positions.as_ref().and_then(vector), transform_at(vertex)?);
                let color = colors.as_ref().and_then(vector).map(DVec3::as_vec3);
                let position = position.ok_or_else(missing)?;
                soup.add_point(transform.transform_point3(position).as_vec3(), color);
                if let Some(first_joint) = first_joint {
                    let rigid = [(0, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)];
                    let shares = binding.as_ref().map_or(rigid, |binding| binding.strongest(vertex));
                    let morphs = &mut soup.rigging.rig.morphs;
                    let first_morph = morphs.len();
                    add_morphs(&targets, pose.animated_weights.unwrap_or(0), vertex, morphs);
                    let own = RigVertex {
                        position: position.as_vec3().into(),
                        normal: normals
                            .as_ref()
                            .and_then(vector)
                            .unwrap_or_default()
                            .normalize_or_zero()
                            .as_vec3()
                            .into(),
                        joints: shares.map(|(joint, _)| (first_joint + joint) as u16),
                        weights: shares.map(|(_, weight)| weight as f32),
                        first_morph: first_morph as u32,
                        morph_count: (morphs.len() - first_morph) as u32,
                        ..RigVertex::default()
                    };
                    soup.rigging.bind(soup.points.len() - 1, own);
                }
                if let Some(normals) = &normals {
                    let normal = transform.matrix3.inverse().transpose() * vector(normals).unwrap_or_default();
                    soup.normals.push(normal.normalize_or_zero().as_vec3());
                }
                if let Some((uvs, mapping)) = uvs.as_ref().zip(mapping.as_ref()) {
                    let uv = uvs.get(vertex).unwrap_or_default();
                    if let Some(second) = &second {
                        let uv = second_uvs.as_ref().and_then(|uvs| uvs.get(vertex)).unwrap_or(uv);
                        soup.second_uvs.resize(soup.uvs.len(), Default::default());
                        soup.second_uvs.push(second.transform.transform_point2(uv.into()).as_vec2());
                    }
                    soup.uvs.push(mapping.transform.transform_point2(uv.into()).as_vec2());
                }
            }
        }
        Ok(())
    }

    fn corners(&self, at: usize) -> [usize; 3] {
        match self.mode {
            STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
            FAN => [at + 1, at + 2, 0],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        }
    }
}

/// Those that move this vertex at all. Past the limit it keeps one too many, and no more.
fn add_morphs(targets: &[[Option<Accessor<3>>; 2]], first_weight: usize, vertex: usize, morphs: &mut Vec<Morph>) {
    for (weight, steps) in (first_weight as u32..).zip(targets) {
        let step = |steps: &Option<Accessor<3>>| steps.as_ref()?.get(vertex).map(|step| DVec3::from(step).as_vec3());
        let [position, normal] =
            steps.each_ref().map(|steps| step(steps).filter(|step| step.is_finite()).unwrap_or_default().into());
        if [position, normal] != [[0.0; 3]; 2] && morphs.len() <= MAX_MORPHS {
            morphs.push(Morph { position, weight, normal, padding: 0 });
        }
    }
}
