//! The settings of live water, and what disturbs it.

use super::Water;
use crate::parameter::{BEARING, Field, OceanError, PLACE, Path, Rule, range};
use glam::DVec2;
use serde_json::Value;

pub const MAX_DISTURBANCES: usize = 256;
const TIME: Rule = range("s", -4e9, 4e9).slider(0.0, 60.0);

parameters! {
    /// Water that answers to what is in it: shelter, reflection, wakes, rings and the flow at a shore.
    Live {
        /// Off, waves pass through walls, and nothing makes any.
        enabled: bool = true;
        /// Where shelter and the shore's flow are worked out, as `[x0, z0, x1, z1]`. Unset, it fits the land and the fixed objects.
        area: Option<[f64; 4]> = None, PLACE;
        /// Side of the cells in that area. Unset, it follows the waves and the bed.
        cell: Option<f64> = None, range("m", 0.005, 1000.0).slider(0.25, 10.0);
    }

    /// A hump of water that is let go from rest, and spreads as rings.
    DropDisturbance {
        /// The ground point at its middle.
        position: [f64; 2] = [0.0; 2], PLACE;
        /// The distance at which it has fallen to 37% of its height.
        radius: f64 = 1.0, range("m", 0.01, 10_000.0).slider(0.1, 10.0);
        /// Its height at the middle. Below 0 it is a hollow.
        height: f64 = 0.3, range("m", -100.0, 100.0).slider(-2.0, 2.0);
        /// Water time at which it appears.
        time: f64 = 0.0, TIME;
    }

    /// One long-crested wave with no trough, as a tsunami is. Its width follows from the depth.
    SolitaryWave {
        /// A ground point on its crest.
        position: [f64; 2] = [0.0; 2], PLACE;
        /// The bearing that it comes from.
        direction: f64 = 270.0, BEARING;
        /// Height of its crest over the still water.
        height: f64 = 1.0, range("m", 0.0, 100.0).slider(0.0, 5.0);
        /// Water time at which it appears.
        time: f64 = 0.0, TIME;
    }
}

variants! {
    /// Something that is done to the water once.
    Disturbance, tag: "type", keep_others: false {
        Drop(DropDisturbance) = "drop",
        Solitary(SolitaryWave) = "solitary",
    }
}

impl Live {
    /// The lowest and highest corner of its area, if that is given.
    pub fn corners(&self) -> Option<[DVec2; 2]> {
        self.area.map(|[x0, z0, x1, z1]| [DVec2::new(x0, z0), DVec2::new(x1, z1)])
    }
}

impl Disturbance {
    /// Checks one that comes outside any scene, and sets its time.
    pub fn read_at(json: &Value, time: f64) -> Result<Self, OceanError> {
        let mut disturbance: Self = Field::read(json, &crate::parameter::ANY, &Path::Root)?;
        match &mut disturbance {
            Self::Drop(drop) => drop.time = time,
            Self::Solitary(wave) => wave.time = time,
        }
        Ok(disturbance)
    }

    pub fn as_drop(&self) -> Option<&DropDisturbance> {
        if let Self::Drop(drop) = self { Some(drop) } else { None }
    }

    pub fn time(&self) -> f64 {
        match self {
            Self::Drop(drop) => drop.time,
            Self::Solitary(wave) => wave.time,
        }
    }
}

pub(super) fn check_live(water: &Water, path: &Path) -> Result<(), OceanError> {
    let has_room = water.live.corners().is_none_or(|[low, high]| (high - low).min_element() >= 0.1);
    path.key("live").key("area").require(has_room, "must be [x0, z0, x1, z1], at least 0.1 m each way")
}
