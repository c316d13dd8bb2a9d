//! Mass, inertia and displacement of an object.

use super::polyhedron::{Moments, outer_product};
use super::{Build, substance};
use crate::scene::{Material, Object, Shape};
use glam::{DMat3, DVec3};

/// The motorboat's usual mass over its length cubed: 900 kg at 5.5 m.
const BOAT_MASS: f64 = 5.4;
/// How far abaft amidships the motorboat's weight lies, in lengths: over its centre of buoyancy on an even keel.
const BOAT_BALANCE: f64 = 0.17;
/// The spread in height that the sailboat's mast and ballast add, over that of its hull in length.
const RIG_SPREAD: f64 = 0.4;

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
        let centroid = first / volume;
        let stock = match &object.shape {
            _ if density.is_some() => None,
            Shape::Motorboat(boat) => {
                Some((BOAT_MASS * boat.length.powi(3), centroid.with_z(BOAT_BALANCE * boat.length)))
            }
            Shape::Sailboat(boat) => Some(super::sailboat::loading(build, boat.length)),
            _ => None,
        };
        let pine = substance(Material::Pine).density;
        let (usual_mass, usual_center) = stock.unwrap_or((density.unwrap_or(pine) * volume, centroid));
        let own_mass = object.mass.unwrap_or(usual_mass);
        let solidity = object.mass.zip(density).map_or(1.0, |(mass, density)| mass / density / volume);
        let own = (own_mass, object.center_of_mass.map_or(usual_center, DVec3::from));
        let loads = || std::iter::once(own).chain(object.ballast.iter().map(|load| (load.mass, load.position.into())));
        let mass: f64 = loads().map(|(mass, _)| mass).sum();
        let center = loads().map(|(mass, position)| position * mass).sum::<DVec3>() / mass;

        let own_spread = (second / volume - outer_product(centroid)) * own_mass;
        let has_rig = stock.is_some() && matches!(object.shape, Shape::Sailboat(_));
        let own_spread =
            own_spread + DMat3::from_diagonal(DVec3::Y * own_spread.z_axis.z * RIG_SPREAD * f64::from(has_rig));
        let spread =
            loads().fold(own_spread, |spread, (mass, position)| spread + outer_product(position - center) * mass);
        let inertia = DMat3::IDENTITY * (spread.x_axis.x + spread.y_axis.y + spread.z_axis.z) - spread;
        let given = object.gyration.map(|radii| DMat3::from_diagonal(DVec3::from(radii).powf(2.0) * mass));
        let inertia = given.unwrap_or(inertia);
        Self { mass, center, inertia, solidity }
    }
}
