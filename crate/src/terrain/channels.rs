//! The rivers' keys on the GPU, each river with a grid that caches its nearest key.
//! `shaders/terrain/channels.wesl` reads them, and carves the land.

use super::course::{Course, Key};
use crate::constants::{BANK_REACH, CHANNEL_ROW, HAS_RIVERS};
use crate::gpu::{Gpu, Texture, TextureSetup};
use crate::scene::{RiverPoint, Scene};
use glam::{DVec2, IVec2};
use std::rc::Rc;

/// Along the longer side of a river's grid.
const MAX_CELLS: f64 = 160.0;
const HEAD_TEXELS: usize = 4;

pub struct Channels {
    /// Each river's index among the water bodies, and its line.
    pub courses: Vec<(usize, Rc<Course>)>,
    /// A texture, since the physics has no storage buffer to spare.
    pub texture: Texture,
}

fn paths(scene: &Scene) -> impl Iterator<Item = (usize, &[RiverPoint])> {
    let rivers = scene.water.iter().enumerate().filter(|(_, water)| water.is_river());
    rivers.map(|(body, water)| (body, &water.path[..]))
}

/// How far from a key the land may be carved.
fn carved_reach(key: &Key) -> f64 {
    3.0 * key.half_width + f64::from(BANK_REACH)
}

/// Row after row, by two sweeps that pass each cell's nearest key on to its neighbours (Danielsson 1980).
fn nearest_keys(course: &Course, middle_of: impl Fn(IVec2) -> DVec2, size: IVec2, cell: f64) -> Vec<usize> {
    let mut nearest = vec![0; size.element_product() as usize];
    let index_of = |at: IVec2| at.clamp(IVec2::ZERO, size - 1).dot(IVec2::new(1, size.x)) as usize;
    let offer = |nearest: &mut [usize], at: IVec2, key: usize| {
        let distance = |key: usize| course.keys[key].point.distance_squared(middle_of(at));
        if distance(key) < distance(nearest[index_of(at)]) {
            nearest[index_of(at)] = key;
        }
    };
    for (index, key) in course.keys.iter().enumerate() {
        offer(&mut nearest, ((key.point - middle_of(IVec2::ZERO)) / cell).round().as_ivec2(), index);
    }
    for way in [1, -1, 1] {
        for turn in 0..size.element_product() {
            let number = if way > 0 { turn } else { size.element_product() - 1 - turn };
            let at = IVec2::new(number % size.x, number / size.x);
            for [x, z] in [[-1, 0], [-1, -1], [0, -1], [1, -1]] {
                let key = nearest[index_of(at + way * IVec2::new(x, z))];
                offer(&mut nearest, at, key);
            }
        }
    }
    nearest
}

/// Appends a river's keys and grid, and returns its head.
fn write(texels: &mut Vec<[f64; 4]>, body: usize, course: &Course) -> [[f64; 4]; HEAD_TEXELS] {
    let [low, high] = course.bounds(carved_reach);
    let corner = low.floor();
    let cell = ((high - corner).max_element() / MAX_CELLS).max(course.spacing);
    let size = ((high - corner) / cell).ceil().as_ivec2();
    let first_key = texels.len();
    for key in &course.keys {
        let point = key.point - corner;
        texels.extend([
            [point.x, point.y, key.heading.x, key.heading.y],
            [key.level, key.half_width, key.depth, key.speed],
        ]);
    }

    let first_cell = texels.len();
    let middle_of = |at: IVec2| corner + (at.as_dvec2() + 0.5) * cell;
    // A cell that the river cannot touch holds minus one, minus its key.
    let entry = |(number, index): (i32, usize)| {
        let (key, middle) = (&course.keys[index], middle_of(IVec2::new(number % size.x, number / size.x)));
        let is_near = key.point.distance(middle) < 1.2 * carved_reach(key) + cell + course.spacing;
        if is_near { index as f64 } else { -1.0 - index as f64 }
    };
    let entries: Vec<f64> = (0..).zip(nearest_keys(course, middle_of, size, cell)).map(entry).collect();
    texels.extend(entries.chunks(4).map(|four| std::array::from_fn(|lane| four.get(lane).copied().unwrap_or(0.0))));

    let falls = course.keys.windows(2).map(|pair| (pair[1].level - pair[0].level).abs() / course.spacing);
    let widest = course.keys.iter().map(|key| key.half_width).fold(0.0, f64::max);
    let [lowest, highest] = course.level_range();
    [
        [corner.x, corner.y, cell * f64::from(size.x), cell * f64::from(size.y)],
        [cell, f64::from(size.x), first_cell as f64, body as f64],
        [first_key as f64, course.keys.len() as f64, course.spacing, 0.0],
        [lowest, highest, falls.fold(0.0, f64::max), widest],
    ]
}

impl Channels {
    pub fn new(gpu: &Gpu, courses: Vec<(usize, Rc<Course>)>) -> Self {
        let mut texels = vec![[courses.len() as f64; 4]; 1 + HEAD_TEXELS * courses.len()];
        for (number, (body, course)) in courses.iter().enumerate() {
            let head = write(&mut texels, *body, course);
            texels[1 + HEAD_TEXELS * number..][..HEAD_TEXELS].copy_from_slice(&head);
        }
        let rows = (texels.len() as u32).div_ceil(CHANNEL_ROW);
        texels.resize((rows * CHANNEL_ROW) as usize, [0.0; 4]);
        let (format, usage) = (wgpu::TextureFormat::Rgba32Float, wgpu::TextureUsages::COPY_DST);
        let texture =
            gpu.texture("channels", TextureSetup { format, usage, ..TextureSetup::computed(CHANNEL_ROW, rows) });
        texture.write(&texels.iter().map(|texel| texel.map(|number| number as f32)).collect::<Vec<_>>());
        Self { courses, texture }
    }

    pub fn is_same(a: &Scene, b: &Scene) -> bool {
        paths(a).eq(paths(b))
    }

    pub fn features(&self) -> u32 {
        if self.courses.is_empty() { 0 } else { HAS_RIVERS }
    }

    pub fn course_of(&self, body: usize) -> Option<&Rc<Course>> {
        self.courses.iter().find(|(river, _)| *river == body).map(|(_, course)| course)
    }

    /// Lowers a bound on the land's height in a rectangle to the deepest bed there.
    pub fn floor(&self, low: DVec2, high: DVec2, height: f64) -> f64 {
        let keys = self.courses.iter().flat_map(|(_, course)| course.keys_within(low, high, carved_reach));
        keys.map(|key| key.level - key.depth).fold(height, f64::min)
    }

    /// Lowers the land's height at a point to near that of the carved banks, which only the shaders know exactly.
    pub fn carved(&self, point: DVec2, height: f64) -> f64 {
        let bank = |key: &Key| {
            let beyond = key.point.distance(point) - key.half_width;
            if beyond < 0.0 { key.level - key.depth } else { key.level + beyond * (0.5 + 0.04 * beyond) }
        };
        let keys = self.courses.iter().map(|(_, course)| course.nearest_key(point));
        keys.filter(|key| key.point.distance(point) < 0.6 * carved_reach(key)).map(bank).fold(height, f64::min)
    }

    pub fn narrowest(&self) -> f64 {
        let keys = self.courses.iter().flat_map(|(_, course)| &course.keys);
        keys.map(|key| 2.0 * key.half_width).fold(f64::MAX, f64::min)
    }
}
