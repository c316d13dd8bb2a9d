//! Mass, inertia and displacement of an object.

use super::substance;
use crate::scene::{Material, Object, Shape};
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    pub size: DVec3,
    pub mass: f64,
    /// Principal moments about the centre of mass, taken to be those of the uniform solid.
    pub inertia: DVec3,
    /// Effective volume over the shape's volume: the share of the shape that keeps water out.
    pub solidity: f64,
}

impl MassProperties {
    pub fn of(object: &Object) -> Self {
        let Shape::Box(shape) = &object.shape;
        let size = DVec3::from(shape.size);
        let volume = size.element_product();
        let density = object.density.or(object.material.map(|material| substance(material).density));
        let (mass, solidity) = match (object.mass, density) {
            (Some(mass), Some(density)) => (mass, mass / density / volume),
            (Some(mass), None) => (mass, 1.0),
            (None, density) => (density.unwrap_or(substance(Material::Pine).density) * volume, 1.0),
        };
        let inertia = mass / 12.0 * (DVec3::splat(size.length_squared()) - size * size);
        Self { size, mass, inertia, solidity }
    }
}
