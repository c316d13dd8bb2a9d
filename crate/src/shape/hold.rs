//! The air in a hull, as a convex solid that floats it and that may flood.

use super::hollows::Hollow;
use super::hull::{height_over, plane_of, rough_hull};
use super::polyhedron::Polyhedron;
use glam::{DVec3, DVec4};

/// This gives at most 64 faces.
const MAX_CORNERS: usize = 34;
/// Shares of the solid's own volume. A hollow of less than the first is a dent, and so are all that together hold less
/// than the second.
const LEAST_SHARES: [f64; 2] = [0.004, 0.08];

#[derive(Clone, Debug)]
pub struct Hold {
    /// The convex hull of the air, up to the rim.
    pub air: Polyhedron,
    /// The share of that hull that is air.
    pub fullness: f64,
    /// Where water comes in: the lowest point in each direction. A sealed hold has none.
    pub rim: Vec<DVec3>,
    /// Those of `air`, moved out to the walls.
    pub planes: Vec<DVec4>,
}

impl Hold {
    fn of(Hollow { volume, spill, rim, lining }: Hollow) -> Option<Self> {
        let air = rough_hull(&lining, MAX_CORNERS);
        let hulled = air.clipped(DVec3::Y, spill).moments().volume;
        let mut planes: Vec<DVec4> = Vec::new();
        for normal in air.triangles().map(|corners| plane_of(corners).truncate()) {
            if planes.iter().all(|known| known.truncate().dot(normal) < 0.9999) {
                planes.push(normal.extend(lining.iter().map(|point| point.dot(normal)).fold(f64::MIN, f64::max)));
            }
        }
        (hulled > 0.5 * volume).then(|| Self { fullness: volume / hulled, air, rim, planes })
    }

    pub fn contains(&self, point: DVec3) -> bool {
        self.planes.iter().all(|plane| height_over(*plane, point) < 0.0)
    }

    pub fn capacity(&self) -> f64 {
        self.fullness * self.air.moments().volume
    }
}

/// Largest first. `volume` is the solid's own.
pub fn holds_among(mut hollows: Vec<Hollow>, volume: f64) -> Vec<Hold> {
    hollows.retain(|hollow| hollow.volume >= LEAST_SHARES[0] * volume);
    crate::sorting::sort_by(&mut hollows, |a, b| b.volume.total_cmp(&a.volume));
    let are_dents = hollows.iter().map(|hollow| hollow.volume).sum::<f64>() < LEAST_SHARES[1] * volume;
    hollows.into_iter().filter(|_| !are_dents).filter_map(Hold::of).collect()
}
