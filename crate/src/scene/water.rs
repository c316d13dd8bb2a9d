//! A body of water: its extent, colour and surf.

use super::field::{Field, PLACE, Rule, range};
use super::refusal::{Path, Refusal};
use super::{SpectralWaves, Waves};
use serde_json::Value;

const POLYGON: Rule = PLACE.at_most(1024);

parameters! {
    /// A body of water.
    Water {
        /// Name that queries report. Empty, it is made from the type.
        id: String = String::new();
        /// An ocean is endless; a lake lies inside its outline.
        r#type: WaterKind = WaterKind::Ocean;
        /// Height of the still surface.
        level: f64 = 0.0, range("m", -20_000.0, 20_000.0).slider(-10.0, 10.0);
        /// The wave system and its settings.
        waves: Waves = Waves::Spectral(SpectralWaves::default());
        /// Breaking waves along the shore, on top of any wave system.
        surf: Surf = Surf::default();
        /// Colour of the water and its foam.
        look: Look = Look::default();
        /// Unset: 1025 for an ocean, 1000 otherwise.
        density: Option<f64> = None, range("kg/m³", 1.0, 30_000.0).slider(700.0, 1300.0);
        /// Depth where no terrain gives one, and for the dispersion of open-water waves. Unset: 4,000 for an ocean, 20 for a lake.
        depth: Option<f64> = None, range("m", 0.001, 20_000.0).slider(1.0, 200.0);
        /// Over terrain shallower than this, open-water waves fade and hand over to the surf. 0 turns that off. Unset, it follows the sea state.
        mask_depth: Option<f64> = None, range("m", 0.0, 2000.0).slider(0.0, 40.0);
        /// Fixed velocity of the water.
        current: [f64; 3] = [0.0; 3], range("m/s", -100.0, 100.0).slider(-3.0, 3.0);
        /// A lake's shore: a polygon of ground points.
        outline: Vec<[f64; 2]> = Vec::new(), POLYGON;
        /// Polygons of dry land inside the body.
        holes: Vec<Vec<[f64; 2]>> = Vec::new(), POLYGON;
        /// Id of the zone whose shore this body meets. Unset: the first.
        zone: Option<String> = None;
    }

    /// Waves that break along a shore. What is left unset follows from the sea state and the bed.
    Surf {
        /// Unset: on for an ocean with a shore. At most 8 bodies may have it on.
        enabled: Option<bool> = None;
        /// Scales the height of the breakers.
        strength: f64 = 1.0, range("", 0.0, 10.0).slider(0.0, 3.0);
        /// Scales the breakers as a whole, in height and length.
        scale: f64 = 1.0, range("", 0.05, 10.0).slider(0.25, 3.0);
        /// Distance between crests in deep water.
        wavelength: Option<f64> = None, range("m", 0.5, 2000.0).slider(10.0, 300.0);
        /// Speed of the crests in deep water.
        phase_speed: Option<f64> = None, range("m/s", 0.0, 100.0).slider(0.0, 25.0);
        /// Speed at which the wander of the crest line travels along the shore.
        alongshore_speed: f64 = 1.0, range("m/s", -50.0, 50.0).slider(-8.0, 8.0);
        /// Wavelength of the crest line's wander.
        sway_length: Option<f64> = None, range("m", 1.0, 5000.0).slider(20.0, 300.0);
        /// Size of the crest line's wander.
        sway_amplitude: Option<f64> = None, range("m", 0.0, 200.0).slider(0.0, 20.0);
        /// Distance over which a wave steepens before it breaks.
        slope_range: Option<f64> = None, range("m", 0.1, 2000.0).slider(2.0, 100.0);
        /// Breakers reach no farther than this from the shore.
        zone_width: Option<f64> = None, range("m", 0.1, 100_000.0).slider(10.0, 400.0);
        /// Scales the white water.
        foam: f64 = 1.0, range("", 0.0, 4.0).slider(0.0, 2.0);
        /// Scales the push of the breakers on floating things.
        flow: f64 = 1.0, range("", 0.0, 10.0).slider(0.0, 3.0);
        /// Shape of a wave as it breaks. `auto` picks by Iribarren number.
        profile: Profile = Profile::Kind(ProfileKind::Auto);
    }

    /// A breaking wave's cross-section, drawn by hand.
    ProfilePoints {
        /// `[x, y]` control points over one wave, from its back to its front: x in wavelengths from 0 to 1, y in wave heights.
        points: Vec<[f64; 2]> = Vec::new(), range("", -2.0, 2.0).at_most(64);
    }

    /// What the water does to light.
    Look {
        /// A named water, which sets absorption and scattering. Unset: `ocean` or `lake`, by the body's type.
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
    WaterKind { Ocean = "ocean", Lake = "lake" }

    /// The ways in which waves break.
    ProfileKind { Auto = "auto", Spilling = "spilling", Plunging = "plunging", Surging = "surging" }

    /// Waters from the clearest to the murkiest.
    NamedWater { Ocean = "ocean", Tropical = "tropical", Coastal = "coastal", Lake = "lake", Muddy = "muddy" }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Profile {
    Kind(ProfileKind),
    Points(ProfilePoints),
}

impl Field for Profile {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, Refusal> {
        if value.is_object() {
            Field::read(value, rule, path).map(Self::Points)
        } else {
            Field::read(value, rule, path).map(Self::Kind)
        }
    }

    fn as_default(&self) -> Option<Value> {
        match self {
            Self::Kind(kind) => kind.as_default(),
            Self::Points(_) => None,
        }
    }
}

impl Water {
    pub fn is_ocean(&self) -> bool {
        self.r#type == WaterKind::Ocean
    }

    /// Whether waves break on its shore, given one.
    pub fn has_surf(&self) -> bool {
        self.surf.enabled.unwrap_or(self.is_ocean())
    }

    pub fn density(&self) -> f64 {
        self.density.unwrap_or(if self.is_ocean() { 1025.0 } else { 1000.0 })
    }

    pub fn depth(&self) -> f64 {
        self.depth.unwrap_or(if self.is_ocean() { 4000.0 } else { 20.0 })
    }
}
