//! 3MF: the triangles of a build, each where its item and components put it.

mod model;
mod package;

use std::collections::BTreeMap;

use glam::DAffine3;
use serde_json::{Value, json};

use super::{TOO_MANY_TRIANGLES, whole};
use model::{Key, MAX_PARTS, Model, Object, TOO_MANY_PARTS, TOO_MANY_VERTICES};
use package::Package;

const MAX_NESTING: usize = 32;
const PRUSA_SETTINGS: &str = "metadata/slic3r_pe_model.config";

/// Gives a line of JSON, the points as `f32`, and for each corner of each triangle its point as `u32` and its colour.
pub fn decode(request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let max_triangles = whole(&request["maxTriangles"]);
    let mut package = Package::open(bytes, whole(&request["maxBytes"]) as u64)?;
    let mut model = Model::read(&mut package, max_triangles)?;
    let mut build = Build { has_aids: drop_modifiers(&mut package, &mut model)?, ..Build::default() };
    for &(key, transform) in &model.build {
        build.place(&model, key, transform, 0)?;
    }
    let total = |count: fn(&Object) -> usize| build.placed.iter().map(|(object, _)| count(object) as u64).sum::<u64>();
    let (points, triangles) = (total(|object| object.points.len()), total(|object| object.triangles.len()));
    if triangles > max_triangles as u64 {
        return Err(TOO_MANY_TRIANGLES.into());
    }
    if points > 3 * max_triangles as u64 {
        return Err(TOO_MANY_VERTICES.into());
    }

    let head = json!({ "unit": model.unit, "points": points, "aids": build.has_aids, "textures": model.has_textures });
    let mut output = format!("{head}\n").into_bytes();
    output.reserve_exact((12 * points + 24 * triangles) as usize);
    for (object, transform) in &build.placed {
        let points = object.points.iter().map(|point| transform.transform_point3(point.as_dvec3()).as_vec3());
        output.extend(points.flat_map(|point| point.to_array()).flat_map(f32::to_le_bytes));
    }
    let mut first = 0;
    for (object, transform) in &build.placed {
        let order = if transform.matrix3.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        for triangle in &object.triangles {
            for at in order {
                output.extend((first + triangle.corners[at]).to_le_bytes());
                output.extend(triangle.colors[at]);
            }
        }
        first += object.points.len() as u32;
    }
    Ok(output)
}

#[derive(Default)]
struct Build<'a> {
    placed: Vec<(&'a Object, DAffine3)>,
    has_aids: bool,
    visits: usize,
}

impl<'a> Build<'a> {
    fn place(&mut self, model: &'a Model, key: Key, transform: DAffine3, depth: usize) -> Result<(), String> {
        let object = model.objects.get(&key).ok_or_else(|| format!("it lacks the object {} that it places", key.1))?;
        self.visits += 1;
        if self.visits > MAX_PARTS {
            return Err(TOO_MANY_PARTS.into());
        }
        if depth > MAX_NESTING {
            return Err(format!("it has more than the {MAX_NESTING} levels of components allowed"));
        }
        // Only a mesh has a type.
        if object.is_aid && object.components.is_empty() {
            self.has_aids = true;
            return Ok(());
        }
        self.placed.push((object, transform));
        object.components.iter().try_for_each(|&(key, own)| self.place(model, key, transform * own, depth + 1))
    }
}

/// PrusaSlicer puts an object's modifiers among its triangles, and lists them in its settings. True if there were any.
fn drop_modifiers(package: &mut Package, model: &mut Model) -> Result<bool, String> {
    if !package.has(PRUSA_SETTINGS) {
        return Ok(false);
    }
    // The last triangle of each, by its object and its first triangle.
    let (mut modifiers, mut object, mut range) = (BTreeMap::new(), None, [None; 2]);
    package.read(PRUSA_SETTINGS, &mut |element| {
        let is = |name: &str, value: &str| element.get(name).is_some_and(|found| found == value);
        match (element.name(), object, range) {
            ("object", ..) => [object] = element.indices(["id"]),
            ("volume", ..) => range = element.indices(["firstid", "lastid"]),
            ("metadata", Some(object), [Some(first), Some(last)])
                if is("key", "volume_type") && !is("value", "ModelPart") =>
            {
                modifiers.insert((object, first), last);
            }
            _ => {}
        }
        Ok(())
    })?;
    for (&(_, id), object) in model.objects.range_mut(..(1, 0)) {
        let mut next = 0;
        object.triangles.retain(|_| {
            let nearest = modifiers.range((id, 0)..=(id, next)).next_back();
            next += 1;
            nearest.is_none_or(|(_, &last)| last < next - 1)
        });
    }
    Ok(!modifiers.is_empty())
}
