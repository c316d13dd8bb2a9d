//! Lays out the zones' height fields.

use super::records::ZoneRecord;
use crate::constants::{COARSE_ZONE, HAS_FINE_BED};
use crate::scene::{Scene, Zone};
use crate::terrain::{Grid, Land};
use glam::DVec2;

/// Bounds on the texels along a zone's field.
const LEAST_TEXELS: f64 = 200.0;
const MAX_TEXELS: f64 = 512.0;
/// A default zone reaches out until the bed is about this far under the water.
const DEEP_ENOUGH: f64 = 30.0;

#[derive(Clone, Default, PartialEq)]
pub struct Zones {
    pub records: Vec<ZoneRecord>,
    /// Texels along every zone's field.
    pub texels: u32,
}

impl Zones {
    pub fn new(scene: &Scene, land: &Land) -> Self {
        let fitted = match (&land.graph, &land.grid) {
            (Some(graph), _) => graph.rings.default_zone(),
            (_, Some(grid)) => fit(grid, scene.lowest_level()),
            _ => (DVec2::splat(-512.0), 1024.0, 2),
        };
        let record = |zone: &Zone| {
            let (origin, size) = match zone.area {
                Some([x0, z0, x1, z1]) => (DVec2::new(x0, z0), DVec2::new(x1 - x0, z1 - z0)),
                None => (fitted.0, DVec2::splat(fitted.1)),
            };
            ZoneRecord {
                origin: origin.as_vec2(),
                size: size.as_vec2(),
                height_range: DVec2::from(zone.height_range).as_vec2(),
                ground_minimum: zone.ground_minimum as f32,
                local_only: u32::from(zone.local_only),
            }
        };
        let default = [Zone::default()];
        let zones = if scene.zones.is_empty() { &default[..] } else { &scene.zones };
        Self { records: zones.iter().map(record).collect(), texels: fitted.2 }
    }

    pub fn features(&self, land: &Land) -> u32 {
        self.records.iter().fold(0, |features, zone| features | zone.features(land, self.texels))
    }
}

impl ZoneRecord {
    /// `HAS_FINE_BED` if so many texels are too few for all that the land's grid holds.
    pub(super) fn features(&self, land: &Land, texels: u32) -> u32 {
        let spacing = f64::from(self.size.max_element()) / f64::from(texels - 1);
        u32::from(land.grid.as_ref().is_some_and(|grid| spacing > f64::from(COARSE_ZONE) * grid.cell)) * HAS_FINE_BED
    }
}

/// Corner, side and texels of a square about the grid whose texels fall on its samples, so that both give one bed.
fn fit(grid: &Grid, level: f64) -> (DVec2, f64, u32) {
    let longest = grid.size().max_element();
    // Breakers are laid out from the corner, so an edit of the ocean's depth must not move it.
    let side = longest + 2.0 * (grid.bottomless_skirt_reach(level - DEEP_ENOUGH).min(longest) + 0.06 * longest);
    let samples = side / grid.cell;
    let spacing = if samples > MAX_TEXELS - 2.0 {
        grid.cell * (samples / (MAX_TEXELS - 2.0)).ceil()
    } else {
        grid.cell / (LEAST_TEXELS / samples).ceil()
    };
    let cells = (side / spacing).ceil();
    let corner = grid.origin - ((cells * spacing - grid.size()) / (2.0 * spacing)).floor() * spacing;
    (corner, cells * spacing, cells as u32 + 1)
}
