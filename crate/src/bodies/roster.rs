//! Turns the scene's objects into the list of bodies that the GPU steps.

use super::records::{Solid, State};
use crate::gpu::Place;
use crate::scene::{Material, Object, Scene};
use crate::sea::random::uniform;
use crate::shape::{MassProperties, substance};
use glam::{DQuat, DVec3, UVec3, Vec3, Vec3Swizzles};
use std::f64::consts::TAU;

/// A body is halved until its pieces are no longer than this, in metres, or it runs out of pieces.
const PIECE_LENGTH: f64 = 2.5;
const MOST_PIECES_EACH: usize = 64;
const MOST_PIECES: usize = 1 << 18;

#[derive(Default)]
pub struct Roster {
    pub ids: Vec<String>,
    pub solids: Vec<Solid>,
    /// How each body starts.
    pub starts: Vec<State>,
    /// The body that each piece belongs to.
    pub piece_owners: Vec<u32>,
}

impl Roster {
    pub fn new(scene: &Scene) -> Self {
        let mut roster = Self { ids: scene.objects.iter().flat_map(Object::body_ids).collect(), ..Self::default() };
        let pieces_each = (MOST_PIECES / roster.ids.len().max(1)).min(MOST_PIECES_EACH);
        for object in &scene.objects {
            let solid = solid(object, pieces_each);
            // Keyed to the id, so that adding another object does not move these.
            let key =
                object.id.bytes().fold(u64::from(scene.seed), |key, byte| key.wrapping_mul(257) ^ u64::from(byte));
            for copy in 0..object.scatter.as_ref().map_or(1, |scatter| scatter.count) {
                let first_piece = roster.piece_owners.len() as u32;
                let owner = roster.solids.len() as u32;
                roster.piece_owners.extend(std::iter::repeat_n(owner, solid.splits.element_product() as usize));
                roster.solids.push(Solid { first_piece, ..solid });
                roster.starts.push(start(object, |draw| uniform(&[key, u64::from(copy), draw])));
            }
        }
        roster
    }
}

fn solid(object: &Object, most_pieces: usize) -> Solid {
    let properties = MassProperties::of(object);
    let substance = substance(object.material.unwrap_or(Material::Pine));
    let mut splits = UVec3::ONE;
    while 2 * splits.element_product() as usize <= most_pieces {
        let lengths = properties.size / splits.as_dvec3();
        if lengths.max_element() <= PIECE_LENGTH {
            break;
        }
        splits[lengths.max_position()] *= 2;
    }
    Solid {
        half_size: (properties.size / 2.0).as_vec3(),
        mass: properties.mass as f32,
        inertia: properties.inertia.as_vec3(),
        solidity: properties.solidity as f32,
        center_of_mass: DVec3::from(object.center_of_mass).as_vec3(),
        is_fixed: u32::from(object.fixed),
        drag: object.drag as f32,
        added_mass: object.added_mass as f32,
        damping: object.damping as f32,
        splits,
        finish: substance.finish as u32,
        color: substance.color.into(),
        ..Solid::default()
    }
}

fn start(object: &Object, random: impl Fn(u64) -> f64) -> State {
    let (mut origin, mut rotation) = (DVec3::from(object.position), DQuat::from_array(object.rotation).normalize());
    if let Some([x0, z0, x1, z1]) = object.scatter.as_ref().map(|scatter| scatter.area) {
        origin = DVec3::new(x0 + (x1 - x0) * random(0), origin.y, z0 + (z1 - z0) * random(1));
        rotation = DQuat::from_rotation_y(TAU * random(2)) * rotation;
    }
    let arm = rotation * DVec3::from(object.center_of_mass);
    let place = Place::of((origin + arm).xz());
    let moves = f64::from(u8::from(!object.fixed));
    let spin = DVec3::from(object.angular_velocity.map(f64::to_radians)) * moves;
    State {
        position: Vec3::new(place.offset.x, (origin + arm).y as f32, place.offset.y),
        cell: place.cell,
        rotation: rotation.as_quat(),
        last_rotation: rotation.as_quat(),
        velocity: (DVec3::from(object.velocity) * moves).as_vec3(),
        spin: spin.as_vec3(),
        water_above: -1e6,
        ..State::default()
    }
}
