//! A body of water: its extent and colour.

use super::{Flow, Live, MAX_PATH_POINTS, RiverPoint, SpectralWaves, Surf, Waves};
use crate::parameter::{ANY, PLACE, Rule, range};
use glam::DVec2;

const POLYGON: Rule = PLACE.at_most(1024);

parameters! {
    /// A body of water.
    Water {
        /// Name that queries report. Empty, it is made from the type.
        id: String = String::new() => WATER;
        /// An ocean is endless; a lake lies inside its outline; a river runs along its path.
        r#type: WaterKind = WaterKind::Ocean;
        /// Height of the still surface. A river takes its own from its path.
        level: f64 = 0.0, range("m", -20_000.0, 20_000.0).slider(-10.0, 10.0);
        /// The wave system and its settings. Unless this is given, a river has only the ripples of its current.
        waves: Waves = Waves::Spectral(SpectralWaves::default());
        /// Breaking waves along the shore, on top of any wave system.
        surf: Surf = Surf::default();
        /// How it answers to land and objects.
        live: Live = Live::default();
        /// Colour of the water and its foam.
        look: Look = Look::default() => WATER;
        /// Unset: 1025 for an ocean, 1000 otherwise.
        density: Option<f64> = None, range("kg/m³", 1.0, 30_000.0).slider(700.0, 1300.0);
        /// Depth where no terrain gives one, and for the dispersion of open-water waves. Unset: 4,000 for an ocean, 20 for a lake.
        depth: Option<f64> = None, range("m", 0.001, 20_000.0).slider(1.0, 200.0);
        /// Over terrain shallower than this, open-water waves fade and hand over to the surf. 0 turns that off. Unset, it follows the sea state.
        mask_depth: Option<f64> = None, range("m", 0.0, 2000.0).slider(0.0, 40.0);
        /// Fixed velocity of the water, on top of a river's own.
        current: [f64; 3] = [0.0; 3], range("m/s", -100.0, 100.0).slider(-3.0, 3.0);
        /// A lake's shore: a polygon of ground points.
        outline: Vec<[f64; 2]> = Vec::new(), POLYGON;
        /// A river's spline, upstream first.
        path: Vec<RiverPoint> = Vec::new(), ANY.at_most(MAX_PATH_POINTS);
        /// A river's baked shallow-water run. Absent, the spline alone gives its water.
        flow: Option<Flow> = None;
        /// Polygons of dry land inside an ocean or a lake.
        holes: Vec<Vec<[f64; 2]>> = Vec::new(), POLYGON;
        /// Id of the zone whose shore this body meets. Unset: the first.
        zone: Option<String> = None;
    }

    /// What the water does to light.
    Look {
        /// A named water, which sets absorption and scattering. Unset: `ocean` for an ocean, `lake` otherwise.
        water: Option<NamedWater> = None;
        /// Absorption of red, green and blue light.
        absorption: Option<[f64; 3]> = None, range("1/m", 0.0, 100.0).slider(0.0, 2.0);
        /// Scattering of red, green and blue light.
        scattering: Option<[f64; 3]> = None, range("1/m", 0.0, 100.0).slider(0.0, 2.0);
        /// Linear reflectance of thick foam.
        foam_color: [f64; 3] = [0.78, 0.8, 0.85], range("", 0.0, 1.0);
    }
}

choices! {
    /// What bounds a body of water.
    WaterKind { Ocean = "ocean", Lake = "lake", River = "river" }

    /// Waters from the clearest to the murkiest.
    NamedWater { Ocean = "ocean", Tropical = "tropical", Coastal = "coastal", Lake = "lake", Muddy = "muddy" }
}

impl NamedWater {
    /// Absorption and scattering per metre, for red, green and blue. Pure water absorbs about 0.3, 0.057 and 0.012
    /// (Pope and Fry 1997); plankton and dissolved matter add mostly in the blue.
    fn optics(self) -> [[f64; 3]; 2] {
        match self {
            Self::Ocean => [[0.31, 0.064, 0.032], [0.1, 0.11, 0.12]],
            Self::Tropical => [[0.3, 0.058, 0.028], [0.09, 0.11, 0.13]],
            Self::Coastal => [[0.35, 0.11, 0.13], [0.42, 0.48, 0.52]],
            Self::Lake => [[0.42, 0.24, 0.42], [0.5, 0.55, 0.6]],
            Self::Muddy => [[0.7, 0.95, 2.2], [17.0, 17.0, 17.0]],
        }
    }
}

impl Water {
    pub fn is_ocean(&self) -> bool {
        self.r#type == WaterKind::Ocean
    }

    pub fn is_river(&self) -> bool {
        self.r#type == WaterKind::River
    }

    /// Whether a ground point is inside the outline of a lake or an ocean, and in none of its holes.
    pub fn covers(&self, point: DVec2) -> bool {
        (self.is_ocean() || encloses(&self.outline, point)) && !self.holes.iter().any(|hole| encloses(hole, point))
    }

    /// Whether waves break on its shore, given one.
    pub fn has_surf(&self) -> bool {
        self.surf.enabled.unwrap_or(self.is_ocean()) && !self.is_river()
    }

    pub fn density(&self) -> f64 {
        self.density.unwrap_or(if self.is_ocean() { 1025.0 } else { 1000.0 })
    }

    pub fn depth(&self) -> f64 {
        self.depth.unwrap_or(if self.is_ocean() { 4000.0 } else { 20.0 })
    }

    pub fn named_water(&self) -> NamedWater {
        self.look.water.unwrap_or(if self.is_ocean() { NamedWater::Ocean } else { NamedWater::Lake })
    }

    pub fn absorption(&self) -> [f64; 3] {
        self.look.absorption.unwrap_or(self.named_water().optics()[0])
    }

    pub fn scattering(&self) -> [f64; 3] {
        self.look.scattering.unwrap_or(self.named_water().optics()[1])
    }
}

pub fn encloses(polygon: &[[f64; 2]], point: DVec2) -> bool {
    let corners = || polygon.iter().map(|&corner| DVec2::from(corner) - point);
    let crosses = |(a, b): &(DVec2, DVec2)| (a.y > 0.0) != (b.y > 0.0) && (a.perp_dot(*b) > 0.0) == (b.y > 0.0);
    corners().zip(corners().cycle().skip(1)).filter(crosses).count() % 2 == 1
}
