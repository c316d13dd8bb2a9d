//! The wind, the sails that catch it, and the lines that moor things.

use super::shape::{LOCAL, REFLECTANCE};
use crate::parameter::{BEARING, PLACE, range};

parameters! {
    /// The wind at 10 m. It pushes objects, sails, spray and clouds; the waves come from each water body's `sea`.
    Wind {
        /// Nearer the water it is less.
        speed: f64 = 6.0, range("m/s", 0.0, 100.0).slider(0.0, 30.0);
        /// Compass bearing that it comes from.
        direction: f64 = 270.0, BEARING;
    }

    /// A triangle of cloth that swings about its luff, from tack to head. Its corners are in the object's frame.
    Sail {
        /// Its lower forward corner.
        tack: [f64; 3] = [0.0, 0.8, -0.5], LOCAL;
        /// Its top corner.
        head: [f64; 3] = [0.0, 4.5, -0.5], LOCAL;
        /// Its after corner, with the sail on the centre line.
        clew: [f64; 3] = [0.0, 0.8, 1.5], LOCAL;
        /// From hauled hard in to eased right out, while nobody holds the sheet. Unset, it is trimmed to the wind.
        sheet: Option<f64> = None, range("", 0.0, 1.0);
        /// Linear red, green and blue reflectance.
        color: [f64; 3] = [0.8, 0.78, 0.72], REFLECTANCE;
    }

    /// A line from an anchor. With neither weight nor stiffness, it does nothing while slack and does not stretch.
    Mooring {
        /// Its fixed end. For a scattered copy, that moves as far as the copy lies from `position`. Unset: under the object's start, by half the line's length and at most 5 m.
        anchor: Option<[f64; 3]> = None, PLACE;
        /// Its other end, in the object's frame.
        point: [f64; 3] = [0.0; 3], LOCAL;
        /// Its length with no tension.
        length: f64 = 10.0, range("m", 0.0, 20_000.0).slider(0.0, 50.0);
        /// What a metre of it weighs in water. It then hangs as a catenary, and may lie on the bed.
        weight: f64 = 0.0, range("kg/m", 0.0, 10_000.0).slider(0.0, 20.0);
        /// The tension that would double its length. Unset, it does not stretch.
        stiffness: Option<f64> = None, range("N", 0.01, 1e12).slider(1000.0, 1e6);
    }
}
