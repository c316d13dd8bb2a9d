//! Turns the scene's objects into the list of bodies that the GPU steps.

use super::geometry::Geometry;
use super::records::{Solid, State};
use crate::gpu::Place;
use crate::scene::{MAX_PARTS, MAX_SHAPE_TRIANGLES, Object, Scene, Shape};
use crate::sea::random::uniform;
use crate::shape::{Ball, Form, MassProperties, attitude};
use glam::{DQuat, DVec3, Vec3, Vec3Swizzles};
use std::f64::consts::TAU;

/// One thread works through all of a body's pieces, so it gets no more of them or of their triangles than this.
const MOST_PIECES_EACH: usize = 64;
const MOST_TRIANGLES_EACH: usize = 8192;

#[derive(Default)]
pub struct Roster {
    pub ids: Vec<String>,
    pub solids: Vec<Solid>,
    /// How each body starts.
    pub starts: Vec<State>,
    /// The body that each probe belongs to: there is one for each piece.
    pub probe_owners: Vec<u32>,
    pub geometry: Geometry,
}

impl Roster {
    pub fn new(scene: &Scene) -> Self {
        let mut roster = Self { ids: scene.objects.iter().flat_map(Object::body_ids).collect(), ..Self::default() };
        let parts: usize = scene.objects.iter().map(|object| object.copies() * object.part_count()).sum();
        let triangles: usize = scene.objects.iter().map(Object::most_triangles).sum();
        // A piece has no more than about twice the triangles of the part that it was cut from.
        let room = (MAX_PARTS / parts.max(1)).min(MAX_SHAPE_TRIANGLES / (2 * triangles).max(1));
        for object in &scene.objects {
            let solid = roster.add_shape(object, room);
            // Keyed to the id, so that adding another object does not move these.
            let key =
                object.id.bytes().fold(u64::from(scene.seed), |key, byte| key.wrapping_mul(257) ^ u64::from(byte));
            for copy in 0..object.copies() as u64 {
                let (origin, rotation) = placement(object, |draw| uniform(&[key, copy, draw]));
                let (first_probe, owner) = (roster.probe_owners.len() as u32, roster.solids.len() as u32);
                roster.probe_owners.extend(std::iter::repeat_n(owner, solid.piece_count as usize));
                roster.solids.push(moored(Solid { first_probe, ..solid }, object, origin));
                roster.starts.push(start(object, origin + rotation * solid.center_of_mass.as_dvec3(), rotation));
            }
        }
        roster
    }

    /// `room` is the most pieces that the scene can spare for each part.
    fn add_shape(&mut self, object: &Object, room: usize) -> Solid {
        let parts = object.shape.parts();
        let forms: Vec<Form> = parts.iter().map(Form::of).collect();
        let properties = MassProperties::of(object, &forms);
        let pontoons =
            || object.pontoons.iter().map(|pontoon| Ball { center: pontoon.position.into(), radius: pontoon.radius });
        let supports: Vec<Ball> = forms.iter().zip(&parts).flat_map(|(form, part)| form.supports(part)).collect();
        let support_range = self.geometry.add_supports(&supports, properties.center);

        let has_pontoons = !object.pontoons.is_empty();
        let buoyant = if has_pontoons { pontoons().map(Form::Ball).collect() } else { forms };
        let most_each =
            room.min(MOST_PIECES_EACH / parts.len().max(1)).min(MOST_TRIANGLES_EACH / object.most_triangles().max(1));
        let (first_piece, piece_count) = self.geometry.add_pieces(buoyant, most_each, properties.center);
        let is_round = has_pontoons || matches!(object.shape, Shape::Sphere(_));
        Solid {
            inertia: properties.inertia.to_cols_array_2d().map(|column| DVec3::from(column).as_vec3().extend(0.0)),
            center_of_mass: properties.center.as_vec3(),
            mass: properties.mass as f32,
            solidity: if has_pontoons { 1.0 } else { properties.solidity as f32 },
            // Hoerner 1965: a sphere below the drag crisis, and a cube face on.
            drag: object.drag.unwrap_or(if is_round { 0.47 } else { 1.05 }) as f32,
            lift: object.lift as f32,
            added_mass: object.added_mass as f32,
            damping: object.damping as f32,
            radius: supports
                .iter()
                .map(|ball| ball.center.distance(properties.center) + ball.radius)
                .fold(0.0, f64::max) as f32,
            is_fixed: u32::from(object.fixed),
            first_piece,
            piece_count,
            first_support: support_range.start,
            end_support: support_range.end,
            ..Solid::default()
        }
    }
}

/// Where a body's origin starts, and its attitude.
fn placement(object: &Object, random: impl Fn(u64) -> f64) -> (DVec3, DQuat) {
    let (origin, rotation) = (DVec3::from(object.position), attitude(object.rotation));
    let Some([x0, z0, x1, z1]) = object.scatter.as_ref().map(|scatter| scatter.area) else { return (origin, rotation) };
    let origin = DVec3::new(x0 + (x1 - x0) * random(0), origin.y, z0 + (z1 - z0) * random(1));
    (origin, DQuat::from_rotation_y(TAU * random(2)) * rotation)
}

/// A scattered copy's anchor moves with it.
fn moored(solid: Solid, object: &Object, origin: DVec3) -> Solid {
    let Some(mooring) = &object.mooring else { return Solid { line_length: -1.0, ..solid } };
    let anchor = DVec3::from(mooring.anchor) + origin - DVec3::from(object.position);
    let place = Place::of(anchor.xz());
    Solid {
        anchor_cell: place.cell,
        anchor: Vec3::new(place.offset.x, anchor.y as f32, place.offset.y),
        line_length: mooring.length as f32,
        line_point: DVec3::from(mooring.point).as_vec3() - solid.center_of_mass,
        ..solid
    }
}

fn start(object: &Object, center: DVec3, rotation: DQuat) -> State {
    let place = Place::of(center.xz());
    let moves = f64::from(u8::from(!object.fixed));
    State {
        position: Vec3::new(place.offset.x, center.y as f32, place.offset.y),
        cell: place.cell,
        rotation: rotation.as_quat(),
        last_rotation: rotation.as_quat(),
        velocity: (DVec3::from(object.velocity) * moves).as_vec3(),
        spin: (DVec3::from(object.angular_velocity.map(f64::to_radians)) * moves).as_vec3(),
        water_above: -1e6,
        ..State::default()
    }
}
