//! Waves that break along a shore.

use crate::parameter::{Field, Node, OceanError, Path, Put, Reflect, Rule, mismatch, range};
use serde_json::Value;

parameters! {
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
        /// `false` works the profile out from its spline. A number from 2048 to 8192 bakes it into textures that long.
        baked: Baked = Baked(None), range("", 2048.0, 8192.0);
    }

    /// A breaking wave's cross-section, drawn by hand.
    ProfilePoints {
        /// `[x, y]` control points over one wave, from its back to its front: x in wavelengths from 0 to 1, y in wave heights. Where x turns back, the lip overhangs.
        points: Vec<[f64; 2]> = Vec::new(), range("", -2.0, 2.0).at_most(64);
    }
}

choices! {
    /// The ways in which waves break.
    ProfileKind { Auto = "auto", Spilling = "spilling", Plunging = "plunging", Surging = "surging" }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Profile {
    Kind(ProfileKind),
    Points(ProfilePoints),
}

impl Field for Profile {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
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

    fn put(&mut self, keys: &[String], rule: &'static Rule, value: f64) -> Put {
        if let Self::Points(points) = self { points.put(keys, rule, value) } else { None }
    }
}

impl Reflect for Profile {
    fn node(&self) -> Node<'_> {
        match self {
            Self::Kind(kind) => kind.node(),
            Self::Points(points) => points.node(),
        }
    }
}

/// The long side of a profile's baked textures, if it has them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Baked(pub Option<u32>);

impl Field for Baked {
    fn read(value: &Value, rule: &Rule, path: &Path) -> Result<Self, OceanError> {
        match value {
            Value::Bool(false) => Ok(Self(None)),
            Value::Number(_) => Field::read(value, rule, path).map(Self),
            _ => Err(mismatch("false, or a number of texels from 2048 to 8192", value, path)),
        }
    }

    fn as_default(&self) -> Option<Value> {
        Some(self.0.map_or(false.into(), Value::from))
    }
}

impl Reflect for Baked {
    fn node(&self) -> Node<'_> {
        self.0.as_ref().map_or(Node::Flag(false), u32::node)
    }
}

impl Surf {
    pub fn is_baked(&self) -> bool {
        self.baked.0.is_some()
    }
}
