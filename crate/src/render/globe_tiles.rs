//! Picks the tiles of a cube sphere that a view needs. Lengths are in the planet's radii, along its axes.

use super::quadtree::{MAX_TILES, Selection, Tile};
use crate::constants::FLAT;
use crate::terrain::cube_direction;
use glam::{DVec2, DVec3};

/// Four along a face, so that their parent chunk is the face.
const LARGEST_SIDE: f64 = 0.5;
/// Smaller tiles would show the steps of f32.
const LEAST_SIDE: f64 = 1.0 / 16384.0;

pub struct GlobeView {
    pub eye: DVec3,
    /// The eye as far as detail is concerned: lower by the height of the land under it.
    pub detail_eye: DVec3,
    /// Unit normals of the picture's edges.
    pub inward: [DVec3; 4],
    /// The least and the greatest distance of the surface from the centre.
    pub radii: [f64; 2],
}

impl GlobeView {
    pub fn select(&self, selection: &mut Selection, detail: f64) {
        for index in 0..16 * FLAT {
            let corner = DVec2::new(f64::from(index % 4), f64::from(index / 4 % 4)) * LARGEST_SIDE;
            self.visit(selection, detail, index / 16, corner, LARGEST_SIDE);
        }
    }

    fn sees(&self, middle: DVec3, reach: f64) -> bool {
        let [least, most] = self.radii;
        let to_horizon = |radius: f64| (radius * radius - least * least).max(0.0).sqrt();
        let is_hidden =
            self.eye.distance(middle * most) - reach * most > to_horizon(self.eye.length()) + to_horizon(most);
        let is_inside =
            |inward: &DVec3| self.radii.iter().any(|radius| inward.dot(middle * radius - self.eye) > -reach * radius);
        !is_hidden && self.inward.iter().all(is_inside)
    }

    fn visit(&self, selection: &mut Selection, detail: f64, face: u32, corner: DVec2, side: f64) {
        // The sphere only ever shrinks a face's distances.
        let (middle, reach) = (cube_direction(face, corner + side / 2.0), 0.7072 * side);
        if selection.tiles.len() > MAX_TILES || !self.sees(middle, reach) {
            return;
        }
        if side > LEAST_SIDE && self.detail_eye.distance(middle) - reach < detail * side {
            for quarter in 0..4 {
                let offset = DVec2::new(f64::from(quarter & 1), f64::from(quarter >> 1)) * side / 2.0;
                self.visit(selection, detail, face, corner + offset, side / 2.0);
            }
        } else {
            selection.tiles.push(Tile {
                corner: corner.as_vec2(),
                side: side as f32,
                body: face,
                detail: detail as f32,
                morphs: f32::from(u8::from(side < LARGEST_SIDE)),
                ..Tile::default()
            });
        }
    }
}
