//! Sorts the scene's objects into instanced draws.

use super::convex;
use super::posing::Playback;
use crate::constants::{FINISH_UNSEEN, KIND_OTHER};
use crate::scene::{ConvexShape, Document, Material, MotorboatShape, Object, Part, SailboatShape, Shape};
use crate::shape::{Finish, Sketch, attitude, model_of, motorboat, sailboat, substance};
use glam::{DVec3, Quat, Vec3};
use spindrift_model::Model;
use std::ops::Range;
use std::sync::Arc;

/// Of a stock boat with neither a material nor a colour.
const BOAT_BLUE: [f64; 3] = [0.008, 0.035, 0.12];

records! {
    in "render/solids";
    /// One part of one body.
    DrawnPart {
        rotation: Quat,
        position: Vec3,
        body: u32,
        scale: Vec3,
        kind: u32,
        color: Vec3,
        finish: u32,
    }
}

#[derive(Default)]
pub struct Models {
    pub parts: Vec<DrawnPart>,
    /// The meshes of all convex parts; and ranges of its indices, each with the parts that use them.
    pub convex: Sketch,
    pub convex_draws: Vec<(Range<u32>, Range<u32>)>,
    /// Each model, with what it plays and the parts that show it.
    pub meshes: Vec<(Arc<Model>, Playback, Range<u32>)>,
}

impl Models {
    pub fn new(document: &Document) -> Self {
        let mut models = Self::default();
        // What shares a mesh is gathered, so that it is one draw.
        let mut shared: [(Option<ConvexShape>, Vec<DrawnPart>); KIND_OTHER as usize] = Default::default();
        let mut boats: [Vec<DrawnPart>; 2] = Default::default();
        let stock = [
            (MotorboatShape::default().length, motorboat as fn(f64) -> Model),
            (SailboatShape::default().length, sailboat),
        ];
        let mut first_body = 0;
        for object in &document.scene().objects {
            let bodies = first_body..first_body + object.copies() as u32;
            first_body = bodies.end;
            let copies = |part: DrawnPart| {
                let finish = if object.shadow_only { FINISH_UNSEEN } else { part.finish };
                bodies.clone().map(move |body| DrawnPart { body, finish, ..part })
            };
            let needs_model = matches!(object.shape, Shape::Mesh(_)) || !object.pontoons.is_empty();
            let model = needs_model.then(|| model_of(&object.shape, document)).flatten();
            for (shape, part) in convex_parts(object, model.as_deref()) {
                match shared.get_mut(part.kind as usize) {
                    Some((first, parts)) => {
                        parts.extend(copies(part));
                        first.get_or_insert(shape);
                    }
                    None => models.add_convex(&shape, copies(part).collect()),
                }
            }
            let boat = match &object.shape {
                Shape::Motorboat(boat) => Some((0, boat.length)),
                Shape::Sailboat(boat) => Some((1, boat.length)),
                _ => None,
            };
            if let Some((kind, length)) = boat {
                let color = object.color.or(object.material.is_none().then_some(BOAT_BLUE));
                let scale = Vec3::splat((length / stock[kind].0) as f32);
                boats[kind].extend(copies(DrawnPart {
                    scale,
                    ..made_of(object.material.unwrap_or(Material::Plastic), color)
                }));
            } else if let Some(model) = model {
                models.add_mesh(
                    Playback::of(object, &model.rig),
                    model,
                    copies(made_of(object.material.unwrap_or(Material::Pine), object.color)).collect(),
                );
            }
        }
        for (shape, parts) in shared {
            if let Some(shape) = shape {
                models.add_convex(&shape, parts);
            }
        }
        for (parts, (length, model)) in boats.into_iter().zip(stock).filter(|(parts, _)| !parts.is_empty()) {
            models.add_mesh(Playback::default(), Arc::new(model(length)), parts);
        }
        models
    }

    fn add_parts(&mut self, parts: Vec<DrawnPart>) -> Range<u32> {
        let first = self.parts.len() as u32;
        self.parts.extend(parts);
        first..self.parts.len() as u32
    }

    fn add_convex(&mut self, shape: &ConvexShape, parts: Vec<DrawnPart>) {
        let Some(&DrawnPart { kind, .. }) = parts.first() else { return };
        let first_index = self.convex.model.indices.len() as u32;
        convex::add_mesh(&mut self.convex, shape, kind);
        let parts = self.add_parts(parts);
        self.convex_draws.push((first_index..self.convex.model.indices.len() as u32, parts));
    }

    fn add_mesh(&mut self, playback: Playback, model: Arc<Model>, parts: Vec<DrawnPart>) {
        let parts = self.add_parts(parts);
        self.meshes.push((model, playback, parts));
    }
}

fn convex_parts(object: &Object, model: Option<&Model>) -> Vec<(ConvexShape, DrawnPart)> {
    let drawn = |part: Part, material: Material, color: Option<[f64; 3]>, is_whole: bool| {
        let (kind, scale) = convex::kind_and_scale(&part.shape, material, is_whole);
        let (rotation, position) = (attitude(part.rotation).as_quat(), DVec3::from(part.position).as_vec3());
        let made = made_of(material, part.color.or(color));
        (part.shape, DrawnPart { rotation, position, scale: scale.as_vec3(), kind, ..made })
    };
    let (material, is_whole) = (object.material.unwrap_or(Material::Pine), !matches!(object.shape, Shape::Compound(_)));
    let parts = object.shape.parts().into_iter().map(|part| drawn(part, material, object.color, is_whole));
    let pontoons = object.pontoons.iter().map(|pontoon| drawn(pontoon.as_part(model), Material::Plastic, None, false));
    parts.chain(pontoons).collect()
}

fn made_of(material: Material, color: Option<[f64; 3]>) -> DrawnPart {
    let substance = substance(material);
    let finish = match substance.finish {
        Finish::Metal if color.is_some() => Finish::Painted,
        finish => finish,
    };
    let color = color.map_or(substance.color.into(), |color| DVec3::from(color).as_vec3());
    DrawnPart { scale: Vec3::ONE, kind: KIND_OTHER, color, finish: finish as u32, ..DrawnPart::default() }
}
