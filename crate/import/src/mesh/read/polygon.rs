//! Polygons, cut into triangles within their outlines.

use earcut::Earcut;
use glam::Vec3;

use crate::mesh::soup::{Corner, Soup, Triangle};

/// Clipping ears can take cubic time, so a polygon of more corners is cut as a fan, which still has the right volume.
pub const MAX_EAR_CORNERS: usize = 4096;

/// Cuts polygons into triangles, keeping its buffers from one to the next.
#[derive(Default)]
pub struct Cutter {
    earcut: Earcut<f64>,
    indices: Vec<usize>,
    triangles: Vec<[usize; 3]>,
}

impl Cutter {
    pub fn add(&mut self, corners: &[Corner], material: u32, soup: &mut Soup) {
        let triangles = self.cut(corners, &soup.points);
        soup.triangles.extend(triangles.iter().map(|at| Triangle { corners: at.map(|at| corners[at]), material }));
    }

    fn cut(&mut self, corners: &[Corner], points: &[Vec3]) -> &[[usize; 3]] {
        let count = corners.len();
        self.triangles.clear();
        self.triangles.extend((2..count).map(|last| [0, last - 1, last]));
        let at =
            |corner: usize| (points[corners[corner].point as usize] - points[corners[0].point as usize]).as_dvec3();
        let area = |&[a, b, c]: &[usize; 3]| (at(b) - at(a)).cross(at(c) - at(a));
        let normal = self.triangles.iter().map(area).sum::<glam::DVec3>().try_normalize();
        let is_folded = |normal: &_| self.triangles.iter().any(|triangle| area(triangle).dot(*normal) < 0.0);
        if let Some(normal) = normal.filter(is_folded).filter(|_| count <= MAX_EAR_CORNERS) {
            let (across, along) = normal.any_orthonormal_pair();
            let outline = (0..count).map(|corner| [at(corner).dot(across), at(corner).dot(along)]);
            self.earcut.earcut(outline, &[], &mut self.indices);
            let facing =
                |&[a, b, c]: &[usize; 3]| if area(&[a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
            self.triangles.clear();
            self.triangles.extend(self.indices.as_chunks().0.iter().map(facing));
        }
        &self.triangles
    }
}
