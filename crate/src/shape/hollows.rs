//! Finds the air that a solid keeps the water out of.
//!
//! The solid is marked in a grid of voxels, and water rises outside it layer by layer. Whatever fills only once the
//! water is above it is an open hollow, and what never does is sealed. Marked voxels keep the exact bounds of what is in
//! them, so flat walls are exact.

use super::polyhedron::bounds_of;
use glam::{DVec3, IVec3, Vec3, Vec3Swizzles};
use std::f64::consts::TAU;

const RIM_POINTS: usize = 16;
/// With a free layer all round the solid.
const GRID: IVec3 = IVec3::new(50, 66, 50);
const SIDEWAYS: [IVec3; 4] = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];

pub struct Hollow {
    pub volume: f64,
    /// The height that it can be filled to.
    pub spill: f64,
    /// Where water comes in: the lowest point in each direction. A sealed one has none.
    pub rim: Vec<DVec3>,
    /// Points on its walls.
    pub lining: Vec<DVec3>,
}

#[derive(Clone, Copy, PartialEq)]
enum Voxel {
    Dry,
    Wet,
    /// Holds surface.
    Wall,
}

/// In its own units, in which a voxel is 1 across.
struct Grid {
    voxels: Vec<Voxel>,
    /// Of the surface in each wall.
    bounds: Vec<[[f32; 3]; 2]>,
}

impl Grid {
    fn index(at: IVec3) -> Option<usize> {
        (at.cmpge(IVec3::ZERO) & at.cmplt(GRID)).all().then(|| ((at.y * GRID.z + at.z) * GRID.x + at.x) as usize)
    }

    fn get(&self, at: IVec3) -> Voxel {
        Self::index(at).map_or(Voxel::Wet, |index| self.voxels[index])
    }

    fn set(&mut self, at: IVec3, voxel: Voxel) {
        if let Some(index) = Self::index(at) {
            self.voxels[index] = voxel;
        }
    }

    fn wall(&self, at: IVec3) -> Option<[Vec3; 2]> {
        Self::index(at)
            .filter(|&index| self.voxels[index] == Voxel::Wall)
            .map(|index| self.bounds[index].map(Vec3::from))
    }

    /// Samples lie within half a voxel of any point of the triangle, which no flood through faces can slip between.
    fn mark(&mut self, [a, b, c]: [Vec3; 3]) {
        let steps = |length: f32| (length / 0.6).ceil().max(1.0) as u32;
        let rows = steps(a.distance(b).max(a.distance(c)));
        for row in 0..=rows {
            let [from, to] = [b, c].map(|end| a.lerp(end, row as f32 / rows as f32));
            self.mark_row(from, to - from, steps(from.distance(to)));
        }
    }

    /// In plain numbers, since most of the time goes here and a build for size inlines no vector's methods.
    fn mark_row(&mut self, from: Vec3, along: Vec3, columns: u32) {
        let (voxels, bounds, mut column) = (&mut self.voxels[..], &mut self.bounds[..], 0);
        while column <= columns {
            let share = column as f32 / columns as f32;
            let (x, y, z) = (from.x + share * along.x, from.y + share * along.y, from.z + share * along.z);
            let index = (y as u8 as usize * GRID.z as usize + z as u8 as usize) * GRID.x as usize + x as u8 as usize;
            column += 1;
            if index >= bounds.len() {
                continue;
            }
            let [low, high] = &mut bounds[index];
            if let Voxel::Wall = voxels[index] {
                let (least, most) = (|a: f32, b| if a < b { a } else { b }, |a: f32, b| if a > b { a } else { b });
                *low = [least(x, low[0]), least(y, low[1]), least(z, low[2])];
                *high = [most(x, high[0]), most(y, high[1]), most(z, high[2])];
            } else {
                (voxels[index], *low, *high) = (Voxel::Wall, [x, y, z], [x, y, z]);
            }
        }
    }

    /// Wets what is joined to `seed` under the layer `top`, and returns it.
    fn fill_basin(&mut self, seed: IVec3, top: i32) -> Vec<IVec3> {
        let (mut basin, mut waiting) = (Vec::new(), vec![seed]);
        while let Some(at) = waiting.pop() {
            if at.y < top && self.get(at) == Voxel::Dry {
                self.set(at, Voxel::Wet);
                basin.push(at);
                waiting.extend(SIDEWAYS.iter().chain(&[IVec3::Y, IVec3::NEG_Y]).map(|&step| at + step));
            }
        }
        basin
    }

    /// Wets what lies right over water in the layer `y`. Returns the dry voxels of that layer beside those.
    fn rise_to(&mut self, y: i32) -> Vec<IVec3> {
        const ROW: usize = GRID.x as usize;
        const AREA: usize = ROW * GRID.z as usize;
        let (voxels, first) = (&mut self.voxels[..], y as usize * AREA);
        let (mut dry, mut index) = (Vec::new(), first);
        while index < first + AREA {
            match voxels[index] {
                Voxel::Dry if y == 0 || matches!(voxels[index - AREA], Voxel::Wet) => voxels[index] = Voxel::Wet,
                Voxel::Dry => dry.push(index),
                _ => {}
            }
            index += 1;
        }
        // The grid's sides are wet by now, so a dry voxel has all four neighbours.
        let is_shore = |&index: &usize| {
            let sides = [voxels[index - 1], voxels[index + 1], voxels[index - ROW], voxels[index + ROW]];
            matches!(sides, [Voxel::Wet, ..] | [_, Voxel::Wet, ..] | [.., Voxel::Wet, _] | [.., Voxel::Wet])
        };
        let place = |index: usize| IVec3::new((index % ROW) as i32, y, (index % AREA / ROW) as i32);
        dry.into_iter().filter(is_shore).map(place).collect()
    }

    /// Each basin, with the layer in which water spills into it.
    fn flood(&mut self) -> Vec<(i32, Vec<IVec3>)> {
        let mut basins = Vec::new();
        for y in 0..GRID.y {
            let mut waiting = self.rise_to(y);
            while let Some(at) = waiting.pop() {
                if self.get(at) != Voxel::Dry {
                    continue;
                }
                self.set(at, Voxel::Wet);
                waiting.extend(SIDEWAYS.map(|step| at + step));
                if self.get(at - IVec3::Y) == Voxel::Dry {
                    let basin = self.fill_basin(at - IVec3::Y, y);
                    waiting.extend(basin.iter().filter(|at| at.y == y - 1).map(|&at| at + IVec3::Y));
                    basins.push((y, basin));
                }
            }
        }
        basins
    }

    /// A voxel of air, stretched to the walls next to it.
    fn stretched(&self, at: IVec3) -> [Vec3; 2] {
        let mut bounds = [at.as_vec3(), at.as_vec3() + 1.0];
        for (axis, step) in IVec3::AXES.into_iter().enumerate() {
            if let Some([_, high]) = self.wall(at - step) {
                bounds[0][axis] = high[axis];
            }
            if let Some([low, _]) = self.wall(at + step) {
                bounds[1][axis] = low[axis];
            }
        }
        bounds
    }

    /// The top of the wall that stands beside `at`, toward `step`.
    fn wall_top(&self, at: IVec3, step: IVec3) -> Option<f32> {
        let top_of = |column: IVec3| {
            let unwetted = (0..).map(|up| column + IVec3::Y * up).take_while(|&at| self.get(at) != Voxel::Wet);
            unwetted.filter_map(|at| self.wall(at)).last().map(|[_, high]| high.y)
        };
        top_of(at + step)?;
        (1..=4).filter_map(|out| top_of(at + step * out)).reduce(f32::max)
    }

    /// The basin's volume and the height that it is filled to, with the points of its rim and of its lining.
    fn survey(&self, top: i32, basin: &[IVec3]) -> (f32, f32, Vec<Vec3>, Vec<Vec3>) {
        let bottom = basin.iter().map(|at| at.y).min().unwrap_or(top);
        // A cabin beside the hold is no part of it.
        let highest = top as f32 + 0.6 * (top - bottom) as f32;
        let (mut rim, mut lining) = (Vec::new(), Vec::new());
        for &at in basin {
            let [low, high] = self.stretched(at);
            let corner = |side: IVec3| Vec3::select(side.cmpgt(IVec3::ZERO), high, low);
            let walls = SIDEWAYS.into_iter().filter(|&step| self.get(at + step) != Voxel::Wet);
            for (step, across) in walls.flat_map(|step| [(step, step.zyx()), (step, -step.zyx())]) {
                let foot = corner(step + across);
                lining.push(foot);
                rim.extend(self.wall_top(at, step).filter(|_| at.y == top - 1).map(|y| foot.with_y(y.min(highest))));
            }
        }
        let spill = rim.iter().map(|point| point.y).fold(top as f32, f32::min);
        let volume = |&at: &IVec3| {
            let [low, high] = self.stretched(at);
            (high.with_y(if at.y == top - 1 { spill } else { high.y }) - low).element_product()
        };
        (basin.iter().map(volume).sum(), spill, rim, lining)
    }

    /// The volume of a basin that has no way in, and the corners of its lining.
    fn survey_sealed(&self, basin: &[IVec3]) -> (f32, Vec<Vec3>) {
        let (mut volume, mut lining) = (0.0, Vec::new());
        for &at in basin {
            let [low, high] = self.stretched(at);
            volume += (high - low).element_product();
            let walled = |step: &IVec3| self.wall(at + step).is_some() || self.wall(at - step).is_some();
            if IVec3::AXES.iter().all(walled) {
                lining.extend(
                    (0..8).map(|corner| Vec3::select((IVec3::new(1, 2, 4) & corner).cmpgt(IVec3::ZERO), high, low)),
                );
            }
        }
        (volume, lining)
    }
}

/// Of points that are equally low, the farthest are taken: they go under first as the body heels.
fn lowest_all_round(rim: &[Vec3]) -> Vec<Vec3> {
    let middle = rim.iter().sum::<Vec3>() / rim.len() as f32;
    let sector =
        |point: &Vec3| (f64::from((point - middle).xz().to_angle()) / TAU * RIM_POINTS as f64 + 0.5).floor() as i32;
    let rank = |point: &Vec3| point.y - 0.05 * (point - middle).xz().length();
    let lowest = |wanted: i32| {
        let within = rim.iter().filter(|point| sector(point).rem_euclid(RIM_POINTS as i32) == wanted);
        within.copied().min_by(|a, b| rank(a).total_cmp(&rank(b)))
    };
    (0..RIM_POINTS as i32).filter_map(lowest).collect()
}

/// `triangles` bound solids, the right way up. `is_air` is asked about a point of each space that they seal in, if any can be.
pub fn find_hollows(triangles: &[[DVec3; 3]], is_air: Option<&dyn Fn(DVec3) -> bool>) -> Vec<Hollow> {
    let [low, high] = bounds_of(triangles.iter().flatten().copied());
    let voxel = (high - low).max(DVec3::splat(1e-9)) / (GRID.as_dvec3() - 3.0);
    let origin = low - 1.5 * voxel;
    let count = GRID.element_product() as usize;
    let mut grid = Grid { voxels: vec![Voxel::Dry; count], bounds: vec![[[0.0; 3]; 2]; count] };
    triangles.iter().for_each(|corners| grid.mark(corners.map(|corner| ((corner - origin) / voxel).as_vec3())));

    let placed = |points: &[Vec3]| points.iter().map(|point| origin + point.as_dvec3() * voxel).collect::<Vec<_>>();
    let hollow = |voxels: f32, spill: f32, rim: &[Vec3], lining: &[Vec3]| Hollow {
        volume: f64::from(voxels) * voxel.element_product(),
        spill: origin.y + f64::from(spill) * voxel.y,
        rim: placed(&lowest_all_round(rim)),
        lining: placed(&[lining, rim].concat()),
    };
    let mut hollows = Vec::new();
    for (top, basin) in grid.flood() {
        let (voxels, spill, rim, lining) = grid.survey(top, &basin);
        hollows.extend((!rim.is_empty()).then(|| hollow(voxels, spill, &rim, &lining)));
    }
    for index in (0..count as i32).filter(|_| is_air.is_some()) {
        if let Voxel::Dry = grid.voxels[index as usize] {
            let seed = IVec3::new(index % GRID.x, index / (GRID.x * GRID.z), index / GRID.x % GRID.z);
            let is_air = is_air.is_some_and(|is_air| is_air(origin + (seed.as_dvec3() + 0.5) * voxel));
            let basin = grid.fill_basin(seed, GRID.y);
            let sealed = is_air.then(|| grid.survey_sealed(&basin));
            hollows.extend(sealed.map(|(voxels, lining)| hollow(voxels, GRID.y as f32, &[], &lining)));
        }
    }
    hollows
}
