//! Real materials: density, and how each looks.

use crate::scene::Material;

#[derive(Clone, Copy)]
pub enum Finish {
    Planks,
    Rough,
    Smooth,
    Metal,
    /// Metal under weathered paint.
    Painted,
}

pub struct Substance {
    /// kg/m³; woods are air dried.
    pub density: f64,
    /// Linear reflectance.
    pub color: [f32; 3],
    pub finish: Finish,
}

pub fn substance(material: Material) -> Substance {
    let (density, color, finish) = match material {
        Material::Pine => (500.0, [0.34, 0.22, 0.115], Finish::Planks),
        Material::Oak => (750.0, [0.22, 0.125, 0.06], Finish::Planks),
        Material::Balsa => (160.0, [0.6, 0.48, 0.32], Finish::Planks),
        Material::Cork => (240.0, [0.36, 0.21, 0.1], Finish::Rough),
        Material::Foam => (30.0, [0.75, 0.75, 0.72], Finish::Rough),
        Material::Ice => (917.0, [0.62, 0.76, 0.82], Finish::Smooth),
        Material::Plastic => (950.0, [0.7, 0.13, 0.02], Finish::Smooth),
        Material::Rubber => (1100.0, [0.03, 0.03, 0.03], Finish::Rough),
        Material::Concrete => (2400.0, [0.36, 0.35, 0.33], Finish::Rough),
        Material::Granite => (2700.0, [0.26, 0.22, 0.21], Finish::Rough),
        Material::Aluminium => (2700.0, [0.7, 0.71, 0.72], Finish::Metal),
        Material::Steel => (7850.0, [0.36, 0.37, 0.38], Finish::Metal),
        Material::Lead => (11_340.0, [0.18, 0.19, 0.21], Finish::Metal),
    };
    Substance { density, color, finish }
}
