//! Boats and ships from their lines, in metres with Y up and the bow toward -Z.

use glam::DVec3;

use super::Triangles;
use super::figures::{cuboid, flipped};

pub struct Lines {
    /// Beam, depth and length.
    pub size: [f64; 3],
    /// Of the waterlines and of the sections: 2 is a yacht's curve, and 8 is all but square.
    pub fullness: f64,
    /// How far the deck rises toward the ends, and the keel, in depths.
    pub sheer: f64,
    pub rocker: f64,
}

pub const YACHT: Lines = Lines { size: [3.2, 1.6, 10.0], fullness: 2.0, sheer: 0.15, rocker: 0.5 };
pub const FREIGHTER: Lines = Lines { size: [32.0, 19.0, 230.0], fullness: 4.0, sheer: 0.05, rocker: 0.1 };
pub const TANKER: Lines = Lines { size: [58.0, 30.0, 320.0], fullness: 9.0, sheer: 0.0, rocker: 0.0 };

const STATIONS: usize = 40;
const RIBS: usize = 10;

impl Lines {
    /// On the starboard side. Station 0 is the stem, and rib 0 the keel.
    fn point(&self, station: usize, rib: usize) -> DVec3 {
        let [beam, depth, length] = self.size;
        let along = 2.0 * station as f64 / STATIONS as f64 - 1.0;
        let breadth = 1.0 - along.abs().powf(self.fullness) * if along < 0.0 { 1.0 } else { 0.3 };
        let (keel, deck) = (self.rocker * along.powi(2), 1.0 + self.sheer * along.powi(2));
        let up = (rib as f64 / RIBS as f64).powi(2);
        let out = (1.0 - (1.0 - up).powf(self.fullness)).powf(1.0 / self.fullness);
        DVec3::new(beam / 2.0 * breadth * out, depth * (keel + up * (deck - keel)), length / 2.0 * along)
    }

    /// The starboard side and half of the transom.
    pub fn half(&self, has_deck: bool) -> Triangles {
        let (at, inboard) = (|station, rib| self.point(station, rib), |point: DVec3| point.with_x(0.0));
        let mut quads = Vec::new();
        for station in 0..STATIONS {
            let next = station + 1;
            quads.extend(
                (0..RIBS).map(|rib| [at(station, rib), at(station, rib + 1), at(next, rib + 1), at(next, rib)]),
            );
            let (fore, aft) = (at(station, RIBS), at(next, RIBS));
            quads.extend(has_deck.then_some([fore, inboard(fore), inboard(aft), aft]));
        }
        let transom = (0..RIBS).map(|rib| [at(STATIONS, rib), at(STATIONS, rib + 1)]);
        quads.extend(transom.map(|[low, high]| [low, high, inboard(high), inboard(low)]));
        quads.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
    }

    pub fn whole(&self, has_deck: bool) -> Triangles {
        let starboard = self.half(has_deck);
        let port = flipped(&mapped(&starboard, |point| point.with_x(-point.x)));
        [starboard, port].concat()
    }

    /// With a deckhouse that is sunk into it.
    pub fn housed(&self) -> Triangles {
        let [beam, depth, length] = self.size;
        [self.whole(true), cuboid([-0.35 * beam, 0.7 * depth, 0.1 * length], [0.35 * beam, 1.8 * depth, 0.35 * length])]
            .concat()
    }
}

pub fn fin_keel() -> Triangles {
    cuboid([-0.08, -1.5, -0.8], [0.08, 0.2, 0.8])
}

/// A `YACHT` under sail, with its boom out to one side.
pub fn sloop() -> Triangles {
    let main = [[0.0, 2.6, -0.9], [0.0, 14.0, -0.9], [1.9, 2.6, 3.4]].map(DVec3::from);
    let jib = [[0.0, 2.0, -4.8], [0.0, 13.0, -1.2], [1.0, 2.2, -0.8]].map(DVec3::from);
    [YACHT.whole(true), fin_keel(), cuboid([-0.08, 1.2, -1.1], [0.08, 14.0, -0.94]), vec![main, jib]].concat()
}

pub fn mapped(triangles: &[[DVec3; 3]], map: impl Fn(DVec3) -> DVec3) -> Triangles {
    triangles.iter().map(|corners| corners.map(&map)).collect()
}
