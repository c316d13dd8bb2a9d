//! Picks the tiles of land that a view needs, nearest first.

use super::view::View;
use crate::constants::FLAT;
use glam::{DVec2, DVec3, UVec2, Vec2, Vec3Swizzles};

records! {
    in "render/mesh";
    Tile {
        corner: Vec2,
        side: f32,
        body: u32,
        detail: f32,
        eye_height: f32,
        morphs: f32,
        packed: u32,
        edges: UVec2,
    }
}

/// Bounds a frame's work and memory, whatever the field of view.
pub const MAX_TILES: usize = 6144;

pub struct LandTree<'a> {
    pub area: [DVec2; 2],
    /// Nothing farther than this is drawn.
    pub range: f64,
    pub detail: f64,
    pub eye_height: f64,
    pub least_side: f64,
    /// Land this far out of view is kept, for what stands on it.
    pub margin: f64,
    /// What this sees is kept too.
    pub mirror: Option<&'a View>,
    /// Lowest and highest point over a rectangle, or `None` where there is nothing to draw.
    pub heights: &'a dyn Fn(DVec2, DVec2) -> Option<[f64; 2]>,
}

#[derive(Default)]
pub struct Selection {
    pub tiles: Vec<Tile>,
}

impl Selection {
    pub fn clear(&mut self) {
        self.tiles.clear();
    }

    pub fn add(&mut self, tree: &LandTree, view: &View) {
        let (low, high) = (tree.area[0].max(view.eye.xz() - tree.range), tree.area[1].min(view.eye.xz() + tree.range));
        // The largest tiles are a fraction of a small area, so that its outline keeps its shape from afar.
        let side = ((tree.area[1] - tree.area[0]).max_element() / 3.0).min(4.0 * tree.range).max(tree.least_side);
        let side = side.log2().ceil().exp2();
        let (first, last) = ((low / side).floor().as_i64vec2(), (high / side).floor().as_i64vec2());
        for z in first.y..=last.y {
            for x in first.x..=last.x {
                self.visit(tree, view, DVec2::new(x as f64, z as f64) * side, side, 0.0);
            }
        }
    }

    fn visit(&mut self, tree: &LandTree, view: &View, corner: DVec2, side: f64, morphs: f32) {
        if self.tiles.len() > MAX_TILES {
            return;
        }
        let (eye, far_corner) = (view.eye.xz(), corner + side);
        let level_distance = eye.distance(eye.clamp(corner, far_corner));
        let is_outside = corner.cmpgt(tree.area[1]).any() || far_corner.cmplt(tree.area[0]).any();
        let Some([bottom, top]) =
            (tree.heights)(corner, far_corner).filter(|_| !is_outside && level_distance < tree.range)
        else {
            return;
        };
        let (low, high) = (DVec3::new(corner.x, bottom, corner.y), DVec3::new(far_corner.x, top, far_corner.y));
        let (low, high) = (low - DVec3::new(1.0, 0.0, 1.0) * tree.margin, high + tree.margin);
        // A mirror lies half way between the two eyes, and sees only what is over it.
        let is_mirrored = |mirror: &View| 2.0 * high.y > view.eye.y + mirror.eye.y && mirror.sees(low, high);
        if !view.sees(low, high) && !tree.mirror.is_some_and(is_mirrored) {
            return;
        }
        if side > tree.least_side && level_distance.hypot(tree.eye_height) < tree.detail * side {
            let nearest = eye.cmpgt(corner + side / 2.0).bitmask();
            for quarter in (0..4).map(|quarter| quarter ^ nearest) {
                let offset = DVec2::new(f64::from(quarter & 1), f64::from(quarter >> 1)) * side / 2.0;
                self.visit(tree, view, corner + offset, side / 2.0, 1.0);
            }
        } else {
            self.tiles.push(Tile {
                corner: (corner - view.place.origin()).as_vec2(),
                side: side as f32,
                body: FLAT,
                detail: tree.detail as f32,
                eye_height: tree.eye_height as f32,
                morphs,
                edges: [bottom as f32, top as f32].map(f32::to_bits).into(),
                ..Tile::default()
            });
        }
    }
}
