//! A breaker's cross-section, as `shaders/water/profile.wesl` reads it: splines in the table, or textures made from them.

mod drawn;
mod shapes;

use super::records::Table;
use crate::constants::{PROFILE_CREST, PROFILE_POINTS};
use crate::gpu::{Gpu, Texture, TextureSetup};
use crate::scene::{Profile, Surf};
use glam::{DVec2, DVec4, Vec4};
use std::array::from_fn;

const POINTS: usize = PROFILE_POINTS as usize;
const CREST: usize = PROFILE_CREST as usize;
/// For the face and the lip of each of three kinds, a row of projections and one of derivatives.
const BAKED_ROWS: usize = 12;

/// The control points of a closed quadratic B-spline.
type Curve = [[f32; 2]; POINTS];

/// One way of breaking.
#[derive(Clone, Copy)]
struct Shape {
    /// The lowest face as it breaks, and as a bore, from back to front. x is in wavelengths and must rise; y is in wave
    /// heights. Point `CREST` is the crest.
    face: [Curve; 2],
    /// The lip half thrown, and as it lands: from the crest, out over its top and back underneath, in wave heights.
    /// The first three points are 0, and point 8 is the tip.
    lip: [Curve; 2],
    /// Whether the lip's x is in wavelengths instead.
    is_lip_in_wavelengths: bool,
    /// From 0 to 1: how much of the lip shows, and how much white water there is.
    pitching: f64,
    white_water: f64,
}

/// The shapes for a spilling, a plunging and a surging wave's Iribarren number.
fn shapes_of(profile: &Profile) -> [Shape; 3] {
    match profile {
        Profile::Kind(kind) => shapes::named(*kind),
        Profile::Points(drawn) => [drawn::shape(&drawn.points); 3],
    }
}

/// The point at `u`, and its derivative. The twin of the shaders' `spline_at`.
fn spline_at(points: &[DVec4; POINTS], u: f64) -> [DVec4; 2] {
    let along = u * POINTS as f64 + 0.5;
    let (t, [a, b, c]) = (along.fract(), from_fn(|step| points[(along as usize + step + POINTS - 1) % POINTS]));
    [0.5 * (a + b) + t * ((b - a) + 0.5 * t * (a - 2.0 * b + c)), (b - a).lerp(c - b, t) * POINTS as f64]
}

fn point(curve: &Curve, index: usize) -> DVec2 {
    DVec2::new(curve[index][0].into(), curve[index][1].into())
}

/// Turns points into shifts from even spacing, and scales them to a wave of height 1 that moves no water on balance.
fn normalised(face: &Curve) -> [DVec2; POINTS] {
    const SAMPLES: usize = 8 * POINTS;
    let rest = |index: usize| point(face, CREST).x + (index as f64 - CREST as f64) / POINTS as f64;
    let points = from_fn(|index| (point(face, index) - DVec2::X * rest(index)).extend(0.0).extend(0.0));
    let (mut mean, mut low, mut high) = (0.0, f64::MAX, f64::MIN);
    for [at, derivative] in (0..SAMPLES).map(|sample| spline_at(&points, sample as f64 / SAMPLES as f64)) {
        mean += at.y * (1.0 + derivative.x) / SAMPLES as f64;
        (low, high) = (low.min(at.y), high.max(at.y));
    }
    points.map(|at| DVec2::new(at.x, (at.y - mean) / (high - low).max(0.01)))
}

/// A shape's face and lip, each with both its stages side by side.
fn curves(shape: &Shape) -> [[DVec4; POINTS]; 2] {
    let lip = shape.lip.map(|stage| from_fn(|index| point(&stage, index)));
    [shape.face.each_ref().map(normalised), lip].map(|[a, b]| from_fn(|index| (a[index], b[index]).into()))
}

pub struct Profiles {
    pub texture: Texture,
    /// What its rows hold, with the texels along each.
    baked: Vec<(Profile, u32)>,
}

fn texture(gpu: &Gpu, width: u32, rows: usize) -> Texture {
    let (format, usage) = (wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::COPY_DST);
    gpu.texture("baked profiles", TextureSetup { format, usage, ..TextureSetup::computed(width, rows as u32) })
}

impl Profiles {
    pub fn new(gpu: &Gpu) -> Self {
        Self { texture: texture(gpu, 1, 1), baked: Vec::new() }
    }

    /// Bakes the profiles of those who ask for it, and returns whether the texture was replaced.
    pub fn provide<'a>(&mut self, gpu: &Gpu, surfs: impl Iterator<Item = &'a Surf>) {
        let wanted: Vec<_> = surfs.filter_map(|surf| Some((surf.profile.clone(), surf.baked.0?))).collect();
        if wanted == self.baked {
            return;
        }
        let width = wanted.iter().map(|(_, texels)| *texels).max().unwrap_or(1);
        let mut texels: Vec<Vec4> = Vec::new();
        for (profile, length) in &wanted {
            for curve in shapes_of(profile).iter().flat_map(curves) {
                let at = |texel: u32| spline_at(&curve, f64::from(texel) / f64::from(length - 1));
                texels.extend((0..2 * width).map(|index| at(index % width)[(index / width) as usize].as_vec4()));
            }
        }
        self.texture = texture(gpu, width, (BAKED_ROWS * wanted.len()).max(1));
        if !texels.is_empty() {
            self.texture.write(&texels);
        }
        self.baked = wanted;
    }

    /// Appends a profile to the table, and returns where it starts.
    pub fn write(&self, table: &mut Table, surf: &Surf) -> u32 {
        let (start, shapes) = (table.next_index(), shapes_of(&surf.profile));
        let traits =
            shapes.map(|shape| [shape.white_water, shape.pitching, f64::from(u8::from(shape.is_lip_in_wavelengths))]);
        for ((spilling, plunging), surging) in traits[0].into_iter().zip(traits[1]).zip(traits[2]) {
            table.push_floats([spilling, plunging, surging, 0.0]);
        }
        let length = surf.baked.0.unwrap_or(0);
        let slot = self.baked.iter().position(|baked| baked.0 == surf.profile && baked.1 == length).unwrap_or(0);
        table.push_floats([(BAKED_ROWS * slot) as f64, f64::from(length), 0.0, 0.0]);
        shapes.iter().flat_map(curves).flatten().for_each(|point| table.push_floats(point.into()));
        start
    }
}
