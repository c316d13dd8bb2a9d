//! A surface with holes: how large they are and which way they face, and the two ways to make it solid.

use glam::DVec3;

use super::simplify::simplify;
use crate::mesh::surface::{Groups, Surface, area_vector, bounds};

/// A fan of triangles over one hole.
#[derive(Default)]
struct Cap {
    triangles: Vec<[u32; 3]>,
    area: f64,
    facing: DVec3,
}

/// An open surface that faces outward, with the caps that would close it, the largest last.
pub struct Sheet {
    surface: Surface,
    caps: Vec<Cap>,
    pub area: f64,
    volume: f64,
}

impl Sheet {
    pub fn new(mut surface: Surface) -> Self {
        let mut border = surface.border();
        let mut groups = Groups::new(surface.points.len());
        border.iter().for_each(|side| groups.join(side.from, side.to));
        let (hole_of, _) = groups.numbered();
        border.sort_unstable_by_key(|side| hole_of[side.from as usize]);

        let (mut caps, mut volume) = (Vec::new(), surface.volume());
        for rim in border.chunk_by(|a, b| hole_of[a.from as usize] == hole_of[b.from as usize]) {
            let hub = surface.points.len() as u32;
            let sum: DVec3 = rim.iter().map(|side| surface.points[side.from as usize]).sum();
            surface.points.push(sum / rim.len() as f64);
            let mut cap =
                Cap { triangles: rim.iter().map(|side| [side.to, side.from, hub]).collect(), ..Cap::default() };
            for corners in cap.triangles.iter().map(|&triangle| surface.positions(triangle)) {
                let area = area_vector(corners);
                (cap.area, cap.facing) = (cap.area + area.length(), cap.facing + area);
                volume += corners[0].dot(area) / 3.0;
            }
            caps.push(cap);
        }
        caps.sort_by(|a, b| a.area.total_cmp(&b.area));
        if volume < 0.0 {
            surface.flip();
            for cap in &mut caps {
                cap.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
                cap.facing = -cap.facing;
            }
        }
        Self { area: surface.area(), surface, caps, volume: volume.abs() }
    }

    pub fn hole_count(&self) -> usize {
        self.caps.len()
    }

    fn cap_area(&self) -> f64 {
        self.caps.iter().map(|cap| cap.area).sum()
    }

    /// A box with no bottom has.
    pub fn has_small_holes(&self) -> bool {
        self.cap_area() < 0.45 * self.area
    }

    pub fn is_flat(&self) -> bool {
        self.volume < 0.005 * self.area.powf(1.5)
    }

    /// Whether its chief opening faces up and spans much of it, as that of a hull with no deck does.
    pub fn is_tub(&self) -> bool {
        let [least, greatest] = bounds(self.surface.points.iter().copied());
        let footprint = (greatest.x - least.x) * (greatest.z - least.z);
        self.caps.last().is_some_and(|Cap { area, facing, .. }| {
            let is_chief = *area > 0.67 * self.cap_area();
            is_chief && facing.y > 0.7 * facing.length() && facing.y > 0.2 * footprint && !self.is_flat()
        })
    }

    pub fn into_surface(self) -> Surface {
        self.surface
    }

    pub fn into_capped(mut self) -> Surface {
        self.surface.triangles.extend(self.caps.into_iter().flat_map(|cap| cap.triangles));
        self.surface
    }

    /// With all but its chief opening closed, so that it does not leak. A flat sheet keeps its holes.
    pub fn into_tub(mut self) -> Surface {
        let kept = if self.is_flat() { 0 } else { self.caps.len().saturating_sub(1) };
        self.caps.truncate(kept);
        self.into_capped()
    }
}

/// Backs a surface with a copy `wall` inside it, so that a hull still displaces what its designer drew. Simplifying comes
/// first, which keeps the two skins from crossing.
pub fn thicken(mut sheet: Surface, wall: f64, most_triangles: usize) -> Option<Surface> {
    let mut border = sheet.border();
    while 2 * (sheet.triangles.len() + border.len()) > most_triangles {
        let fewer = (most_triangles / 2).min(sheet.triangles.len()) * 9 / 10;
        sheet = simplify(sheet, fewer)?;
        border = sheet.border();
    }
    let first = sheet.points.len() as u32;
    let mut inner = sheet.clone();
    inner.points.iter_mut().zip(mitres(&sheet)).for_each(|(point, mitre)| *point -= mitre * wall);
    inner.flip();
    sheet.append(inner);
    let rim = border.iter().map(|side| (side.from, side.to));
    sheet.triangles.extend(rim.flat_map(|(from, to)| [[to, from, first + from], [to, first + from, first + to]]));
    Some(sheet)
}

/// For each point, the step that moves the faces around it outward by about 1.
fn mitres(sheet: &Surface) -> Vec<DVec3> {
    let mut sums = vec![(DVec3::ZERO, 0.0); sheet.points.len()];
    for &[a, b, c] in &sheet.triangles {
        for corners in [[a, b, c], [b, c, a], [c, a, b]] {
            let [own, next, last] = sheet.positions(corners);
            if let Some(normal) = area_vector([own, next, last]).try_normalize() {
                let (sum, angle) = (&mut sums[corners[0] as usize], (next - own).angle_between(last - own));
                *sum = (sum.0 + normal * angle, sum.1 + angle);
            }
        }
    }
    let mitre = |(sum, angles): (DVec3, f64)| sum.normalize_or_zero() * (angles / sum.length().max(1e-12)).min(2.0);
    sums.into_iter().map(mitre).collect()
}
