//! Describes one body's quadtree to the GPU, and lists the nodes of it that a view can need.

use crate::render::view::View;
use crate::sorting::sort_by;
use crate::water::{WaterBody, Waters};
use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, Vec4};
use std::ops::RangeInclusive;

records! {
    in "render/tile_gather";
    TreeRecord {
        area: Vec4,
        side: f32,
        least_side: f32,
        range: f32,
        eye_height: f32,
        rise: f32,
        sway: f32,
        added_rise: f32,
        padding: u32,
    }

    Square {
        corner: Vec2,
        parent_corner: Vec2,
        side: f32,
        body: u32,
    }
}

const LEAST_SIDE: f64 = 0.125;
/// An outline is true enough on tiles that are this many pixels wide.
const OUTLINE_TILE_PIXELS: f64 = 48.0;
/// Keeps a bound good for the GPU's coarser numbers.
const SLACK: f64 = 1.001;

/// The eye's height over a body for the choice of detail. Crests come nearer than the mean level does.
pub fn eye_height(body: &WaterBody, view: &View) -> f64 {
    let height = body.statistics.height;
    ((view.eye.y - body.level_near(view.eye.xz())).abs() - 0.5 * height).max(1.2 + 0.35 * height)
}

pub struct WaterTree {
    /// All that it may draw, in the flat world.
    area: [DVec2; 2],
    heights: [f64; 2],
    /// A corner of its lattice, and the side of its largest tiles.
    anchor: DVec2,
    root_side: f64,
    range: f64,
    eye_height: f64,
    rise: f64,
    sway: f64,
    added_rise: f64,
}

/// A bound on what a tree needs at some detail.
pub struct Need {
    pub record: TreeRecord,
    pub tiles: u32,
    pub nodes: u32,
    roots: Vec<Row>,
    /// For each level from the roots down, the squares that may be split.
    splits: Vec<Vec<Row>>,
}

/// A run of squares along x, by their places in the lattice of their size.
struct Row {
    columns: RangeInclusive<i64>,
    row: i64,
}

fn squares_in(rows: &[Row]) -> u32 {
    rows.iter().map(|Row { columns, .. }| (columns.end() - columns.start() + 1) as u32).sum()
}

/// The corner and side of a square that holds a rectangle closely, so that a small body takes few tiles. Both have few
/// binary digits, and so every vertex in it is exact.
fn square_about(low: DVec2, high: DVec2) -> (DVec2, f64) {
    let unit = ((high - low).max_element().max(1.0) / 32.0).log2().floor().exp2();
    let corner = (low / unit).floor() * unit;
    (corner, (((high - corner).max_element() / unit).floor() + 1.0).max(1.0) * unit)
}

impl WaterTree {
    pub fn new(waters: &Waters, body: &WaterBody, view: &View, added_rise: f64) -> Self {
        let (eye, eye_height) = (view.eye.xz(), eye_height(body, view));
        let (rise, sway) = (body.rise(), body.sway().max(4.0 * body.surf_height()));
        let range = view.horizon(eye_height + rise, 0.0).max(3.0 * eye_height);
        let bounds = waters.bounds(body);
        let [low, high] = bounds.unwrap_or([DVec2::splat(-1e9), DVec2::splat(1e9)]);
        let (anchor, whole_side) = bounds.map_or((DVec2::ZERO, 1.0), |_| square_about(low - sway, high + sway));

        // The largest tiles are a fraction of a small body, so that its outline keeps its shape from afar; but they
        // need be no finer than the picture.
        let distance = eye.distance(eye.clamp(low.min(high), high)).hypot(eye_height);
        let seen = if body.course.is_some() { 0.0 } else { OUTLINE_TILE_PIXELS * view.pixel_angle * distance };
        let side = ((high - low).max_element() / 5.0).max(seen.min((high - low).min_element()));
        let side = side.min(4.0 * range).max(LEAST_SIDE);

        // Where a river mingles with a lake or an ocean, the blend lies between their levels.
        let rivers = waters.bodies.iter().filter(|other| other.course.is_some() && body.course.is_none());
        let merged = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].max(b[1])];
        let [bottom, top] = rivers.map(WaterBody::level_range).fold(body.level_range(), merged);
        Self {
            area: [(low - sway).max(eye - range), (high + sway).min(eye + range)],
            heights: [bottom - rise - added_rise, top + rise + added_rise],
            anchor,
            root_side: whole_side * (side / whole_side).log2().ceil().exp2(),
            range,
            eye_height,
            rise,
            sway,
            added_rise,
        }
    }

    pub fn need(&self, view: &View, detail: f64) -> Need {
        let ([low, high], origin) = (self.area, view.place.origin());
        let [first, last] = [low, high].map(|point| ((point - self.anchor) / self.root_side).floor().as_i64vec2());
        let roots = (first.y..=last.y).filter(|_| low.cmple(high).all());
        let roots: Vec<_> = roots.map(|row| Row { columns: first.x..=last.x, row }).collect();
        let sides = std::iter::successors(Some(self.root_side), |side| Some(side / 2.0));
        let splits = sides.take_while(|side| *side > LEAST_SIDE).map(|side| self.splits(view, detail, side));
        let splits: Vec<_> = splits.take_while(|rows| !rows.is_empty()).collect();
        let record = TreeRecord {
            area: Vec4::from(((low - origin).as_vec2(), (high - origin).as_vec2())),
            side: self.root_side as f32,
            least_side: (self.root_side / (splits.len() as f64).exp2()) as f32,
            range: self.range as f32,
            eye_height: self.eye_height as f32,
            rise: self.rise as f32,
            sway: self.sway as f32,
            added_rise: self.added_rise as f32,
            padding: 0,
        };
        let (root_count, split_count) = (squares_in(&roots), splits.iter().map(|rows| squares_in(rows)).sum::<u32>());
        Need { record, tiles: root_count + 3 * split_count, nodes: root_count + 4 * split_count, roots, splits }
    }

    /// Adds its nodes, the smallest and nearest first, since what is drawn first hides what lies behind it.
    pub fn list_squares(&self, view: &View, need: &Need, body: u32, squares: &mut Vec<Square>) {
        let (anchor, eye) = (self.anchor - view.place.origin(), view.eye.xz() - view.place.origin());
        let corners_of = |rows: &[Row], side: f64| {
            let places = rows.iter().flat_map(|Row { columns, row }| columns.clone().map(move |x| [x, *row]));
            let mut corners: Vec<_> = places.map(|[x, z]| anchor + side * DVec2::new(x as f64, z as f64)).collect();
            let distance = |corner: &DVec2| eye.distance_squared(corner + 0.5 * side);
            sort_by(&mut corners, |a, b| distance(a).total_cmp(&distance(b)));
            corners
        };
        let mut add = |corner: DVec2, parent: DVec2, side: f64| {
            squares.push(Square { corner: corner.as_vec2(), parent_corner: parent.as_vec2(), side: side as f32, body })
        };
        for (level, rows) in need.splits.iter().enumerate().rev() {
            let side = 0.5 * self.root_side / (level as f64).exp2();
            for parent in corners_of(rows, 2.0 * side) {
                let nearest = eye.cmpgt(parent + side).bitmask();
                for quarter in (0..4).map(|quarter| quarter ^ nearest) {
                    add(parent + side * DVec2::new((quarter % 2).into(), (quarter / 2).into()), parent, side);
                }
            }
        }
        corners_of(&need.roots, self.root_side).into_iter().for_each(|root| add(root, root, self.root_side));
    }

    /// The squares of one size that are in view and near enough to be split.
    fn splits(&self, view: &View, detail: f64, side: f64) -> Vec<Row> {
        let reach_squared = (SLACK * detail * side).powi(2) - self.eye_height.powi(2);
        if reach_squared <= 0.0 {
            return Vec::new();
        }
        let (eye, reach) = (view.eye.xz(), reach_squared.sqrt());
        // The middles of such squares, from the eye; and half the box about each.
        let grown = 0.5 * side * SLACK;
        let (low, high) =
            ((self.area[0] - eye).max(-DVec2::splat(reach)), (self.area[1] - eye).min(DVec2::splat(reach)));
        let farthest = low.abs().max(high.abs()) + side + self.sway + grown;
        let bottom = self.heights[0] - farthest.length_squared() / (2.0 * view.planet_radius);
        let middle_height = 0.5 * (bottom + self.heights[1]) - view.eye.y;
        let half = DVec3::new(grown + self.sway, 0.5 * (self.heights[1] - bottom) + 0.01, grown + self.sway);
        let on_lattice = eye - self.anchor;
        let indices = |from: f64, to: f64, eye: f64| {
            (((from + eye) / side - 0.5).ceil() as i64, ((to + eye) / side - 0.5).floor() as i64)
        };
        let (first_row, last_row) = indices(low.y - grown, high.y + grown, on_lattice.y);
        let planes = view.inward_normals();
        let in_row = |row: i64| {
            let z = (row as f64 + 0.5) * side - on_lattice.y;
            let chord = (reach_squared - (z.abs() - grown).max(0.0).powi(2)).max(0.0).sqrt();
            let (mut from, mut to) = (low.x.max(-chord) - grown, high.x.min(chord) + grown);
            for inward in planes {
                let depth = inward.y * middle_height + inward.z * z + inward.abs().dot(half);
                let limit = (-depth / inward.x.abs().max(1e-12)).clamp(-1e9, 1e9);
                (from, to) = if inward.x > 0.0 { (from.max(limit), to) } else { (from, to.min(-limit)) };
            }
            let (first, last) = indices(from, to, on_lattice.x);
            (first <= last).then_some(Row { columns: first..=last, row })
        };
        (first_row..=last_row).filter_map(in_row).collect()
    }
}
