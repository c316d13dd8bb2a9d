//! From points to a raster. Those of a grid keep its cells, in any order and with gaps, and others are triangulated.

mod lattice;
mod triangles;

use super::crs::Crs;
use super::place::{Placement, map_note};
use super::{Raster, voids};
use crate::words::counted;
use crate::{File, ImportError, Reading};

/// They take 200 MB.
pub const MAX_POINTS: usize = 10_000_000;
/// Enough to place a percentile.
const MAX_SAMPLED: usize = 1 << 12;

#[derive(Default)]
pub struct Points {
    /// East and north, in the units of the map.
    pub places: Vec<[f64; 2]>,
    /// NaN where there is none.
    pub heights: Vec<f32>,
}

impl Points {
    pub fn push(&mut self, place: [f64; 2], height: f64) {
        self.places.push(place);
        self.heights.push(height as f32);
    }

    /// The least corner, and the size.
    pub fn extent(&self) -> ([f64; 2], [f64; 2]) {
        let end = |pick: fn(f64, f64) -> f64| {
            [0, 1].map(|axis| self.places.iter().map(|place| place[axis]).fold(f64::NAN, pick))
        };
        let (least, most) = (end(f64::min), end(f64::max));
        (least, [0, 1].map(|axis| most[axis] - least[axis]))
    }

    /// As if they were spread evenly.
    pub fn placement(&self) -> (Placement, [f64; 2]) {
        let (corner, size) = self.extent();
        let spacing = (size[0] * size[1] / self.places.len() as f64).sqrt();
        (Placement { cell: [spacing; 2], corner, northing: corner[1] + size[1] / 2.0 }, size)
    }

    /// Returns how many were left out.
    fn retain(&mut self, keeps: impl Fn([f64; 2], f32) -> bool) -> usize {
        let (count, mut kept) = (self.places.len(), 0);
        for at in 0..count {
            (self.places[kept], self.heights[kept]) = (self.places[at], self.heights[at]);
            kept += usize::from(keeps(self.places[at], self.heights[at]));
        }
        self.places.truncate(kept);
        self.heights.truncate(kept);
        count - kept
    }

    /// A lost position fix puts a sounding at 0, 0, or somewhere else far away.
    fn drop_strays(&mut self) -> usize {
        let bounds = [0, 1].map(|axis| {
            let every = (self.places.len() / MAX_SAMPLED) | 1;
            let mut sampled: Vec<f64> = self.places.iter().step_by(every).map(|place| place[axis]).collect();
            sampled.sort_unstable_by(f64::total_cmp);
            let spare = sampled.len() / 20;
            [sampled[spare], sampled[sampled.len() - 1 - spare]]
        });
        let reach = 50.0 * bounds.iter().map(|[low, high]| high - low).fold(0.0, f64::max);
        let is_near = |at: f64, [low, high]: [f64; 2]| (low - reach..=high + reach).contains(&at);
        self.retain(|[east, north], _| reach == 0.0 || is_near(east, bounds[0]) && is_near(north, bounds[1]))
    }

    /// Joins a survey that lies across the 180th meridian, or across Greenwich in longitudes of 0 to 360.
    fn unwrap_longitudes(&mut self) {
        let ([west, _], [width, _]) = self.extent();
        let middle = west + width / 2.0;
        if width > 270.0 && self.places.iter().all(|place| (place[0] - middle).abs() > 90.0) {
            self.places.iter_mut().filter(|place| place[0] > middle).for_each(|place| place[0] -= 360.0);
        }
    }

    pub fn into_raster(mut self, file: &File, mut crs: Crs) -> Result<Raster, ImportError> {
        let no_area = || {
            let remedy = "Land needs heights at three or more points that are not on one line";
            ImportError::unsupported(format!("The points of {} cover no area. {remedy}.", file.name()))
        };
        if self.places.len() < 3 {
            return Err(no_area());
        }
        let mut strays = 0;
        if crs.is_geographic == Some(true) {
            let is_on_globe = |[east, north]: [f64; 2]| east.abs() <= 360.0 && north.abs() <= 90.0;
            // Eastings and northings are sometimes titled as degrees.
            if 2 * self.places.iter().filter(|place| is_on_globe(**place)).count() > self.places.len() {
                strays = self.retain(|place, _| is_on_globe(place));
                self.unwrap_longitudes();
            } else {
                crs.is_geographic = None;
            }
        }
        strays += self.drop_strays();
        let mut raster = match lattice::fit(&self) {
            Some((mut raster, placement)) => {
                raster.mark_voids(None, Reading::Current);
                raster.place(placement, crs, [1.0, 0.0]);
                raster
            }
            None => self.triangulate(crs).ok_or_else(no_area)?,
        };
        if strays > 0 {
            raster.notes.push(format!("Left out {} far from all the others.", counted(strays, "point")));
        }
        Ok(raster)
    }

    fn triangulate(mut self, crs: Crs) -> Option<Raster> {
        // Points that follow each other in a file are mostly neighbours.
        let count = self.heights.len();
        voids::mark(&mut self.heights, count, None, Reading::Current);
        self.retain(|_, height| !height.is_nan());
        let (placement, size) = self.placement();
        let is_geographic = crs.is_geographic.unwrap_or_else(|| placement.is_in_degrees(size, &self.heights));
        let ground = Crs { is_geographic: Some(is_geographic), ..crs }.ground_scale(placement.northing);
        self.places.iter_mut().for_each(|place| *place = [place[0] * ground[0], place[1] * ground[1]]);

        let (mut raster, cell) = triangles::grid(&self)?;
        raster.convert_heights(crs, [1.0, 0.0]);
        raster.set_cell([cell; 2], map_note(crs, is_geographic, placement.northing));
        raster.notes.push(format!("Its {} points are on no even grid, so they were triangulated.", self.places.len()));
        Some(raster)
    }
}
