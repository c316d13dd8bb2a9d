//! Mass, inertia and displacement of an object.

use super::polyhedron::{Moments, outer_product};
use super::{Build, substance};
use crate::scene::{Material, Object, Shape};
use glam::{DMat3, DVec3};

/// The motorboat's usual mass over its length cubed: 900 kg at 5.5 m.
const BOAT_MASS: f64 = 5.4;
/// How far abaft amidships the motorboat's weight lies, in lengths: over its centre of buoyancy on an even keel.
const BOAT_BALANCE: f64 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// Ballast included.
    pub mass: f64,
    /// In the object's frame.
    pub center: DVec3,
    /// About `center`. The object's own share is that of the uniform solid, wherever its centre of mass is put.
    pub inertia: DMat3,
    /// Effective volume over the shape's volume: the share of the shape that keeps water out.
    pub solidity: f64,
}

impl MassProperties {
    pub fn of(object: &Object, build: &Build) -> Self {
        let Moments { volume, first, second } = build.material;
        let density = object.density.or(object.material.map(|material| substance(material).density));
        let (own_mass, solidity) = match (object.mass, density) {
            (Some(mass), Some(density)) => (mass, mass / density / volume),
            (Some(mass), None) => (mass, 1.0),
            (None, None) if let Shape::Motorboat(boat) = &object.shape => (BOAT_MASS * boat.length.powi(3), 1.0),
            (None, density) => (density.unwrap_or(substance(Material::Pine).density) * volume, 1.0),
        };
        let centroid = first / volume;
        let usual_center = match &object.shape {
            Shape::Motorboat(boat) if density.is_none() => centroid.with_z(BOAT_BALANCE * boat.length),
            _ => centroid,
        };
        let own = (own_mass, object.center_of_mass.map_or(usual_center, DVec3::from));
        let loads = || std::iter::once(own).chain(object.ballast.iter().map(|load| (load.mass, load.position.into())));
        let mass: f64 = loads().map(|(mass, _)| mass).sum();
        let center = loads().map(|(mass, position)| position * mass).sum::<DVec3>() / mass;

        let own_spread = (second / volume - outer_product(centroid)) * own_mass;
        let spread =
            loads().fold(own_spread, |spread, (mass, position)| spread + outer_product(position - center) * mass);
        let inertia = DMat3::IDENTITY * (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) - spread;
        Self { mass, center, inertia, solidity }
    }
}
