//! Keeps the bed and the coast of graph land at hand beyond the zones. Each reader has a pool of its own, so that the
//! camera and questions cannot take a slot from a body.

use super::coast::pool::{Pool, Scratch, SectorKey};
use super::{WaterBody, Waters};
use crate::constants::{IS_WHOLE, SECTOR_BATCH, SECTOR_BLEND, SECTOR_SAMPLES, SECTOR_SIDE};
use crate::gpu::{Buffer, Gpu, Place, Recorder};
use crate::terrain::{Land, sectors_about};
use glam::{DVec2, DVec3, IVec2, IVec4, Vec2, Vec3Swizzles};

/// Metres from the eye to which surf is drawn, and the slots that this takes.
const VIEW_REACH: f64 = 600.0;
const VIEW_SLOTS: u32 = 32;
/// Surf that is this near the eye may throw spray into the picture from outside it.
const SPRAY_REACH: f64 = 120.0;
/// From this height over the water the reach shrinks, to nothing at twice that.
const HIGHEST_VIEW: f64 = 3000.0;
/// The heights that bound the shallows move in such steps, so that a fade or a tide seldom has all sectors baked again.
const SHALLOWS_STEP: f64 = 2.0;

/// Whose sectors a surface reads.
#[derive(Clone, Copy)]
pub enum Reader {
    /// It has the zones, and beyond them a coarse bed and no surf.
    Zones,
    Camera,
    Bodies,
    Questions,
}

/// What tells one list of wants from another.
#[derive(PartialEq)]
pub enum Wanted {
    Listed(Vec<IVec2>),
    /// The bodies' revision, and how many times they have been due.
    ByBodies(u64, u32),
}

/// Rectangles of sectors.
pub struct Wants<'a> {
    pub name: Wanted,
    pub count: usize,
    pub slots: u32,
    pub write: &'a dyn Fn(&mut Recorder, &Buffer),
}

pub(super) struct SectorPools {
    pools: [Pool; 4],
    wants: [Option<(Wanted, Buffer)>; 4],
    scratch: Option<Scratch>,
    key: SectorKey,
    /// Of all lakes and oceans, with surf or not.
    seen_shallows: DVec2,
    /// The eye, and how far from it the camera's sectors reach.
    view: (Place, f32),
}

fn rectangle(first: IVec2, last: IVec2) -> IVec4 {
    IVec4::new(first.x, first.y, last.x, last.y)
}

impl SectorPools {
    pub fn new(gpu: &Gpu) -> Self {
        let (wants, scratch, key, seen_shallows, view) = Default::default();
        Self { pools: std::array::from_fn(|_| Pool::new(gpu, 0, 0)), wants, scratch, key, seen_shallows, view }
    }

    pub fn pool(&self, reader: Reader) -> &Pool {
        &self.pools[reader as usize]
    }

    /// The surf of a reader's sectors fades out toward this distance from this place; with 0 it does not.
    pub fn focus(&self, reader: Reader) -> (Place, f32) {
        if matches!(reader, Reader::Camera) { self.view } else { Default::default() }
    }
}

impl Waters {
    /// Follows the bake of the zones' coast. `felt_depths` are those at which each body's waves begin to feel the bed.
    pub(super) fn key_sectors(&mut self, land: &Land, felt_depths: &[f64]) {
        if !IS_WHOLE {
            return;
        }
        let Some(graph) = &land.graph else {
            if self.sectors.key != SectorKey::default() {
                self.sectors = SectorPools::new(&self.gpu);
            }
            return;
        };
        let shallows_of = |counts: fn(&WaterBody) -> bool| {
            let bodies = self.bodies.iter().zip(felt_depths).filter(|(body, _)| counts(body));
            let none = DVec2::new(f32::MAX.into(), f32::MIN.into());
            bodies
                .map(|(body, &depth)| self.shallows(body, depth))
                .fold(none, |a, b| DVec2::new(a.x.min(b.x), a.y.max(b.y)))
        };
        let (shallows, seen) =
            (shallows_of(|body| body.surf_height() > 0.0), shallows_of(|body| !body.water.is_river()));
        self.sectors.seen_shallows = seen;
        let shallows = DVec2::new((shallows.x / SHALLOWS_STEP).floor(), (shallows.y / SHALLOWS_STEP).ceil());

        let side = f64::from(SECTOR_SIDE);
        let inner = |body: &WaterBody| {
            let zone = &self.zones.records[body.zone];
            [SECTOR_BLEND, 1.0 - SECTOR_BLEND].map(|share| (zone.origin + share * zone.size).as_dvec2())
        };
        let is_fine = graph.rings.ring(0).1 <= side / f64::from(SECTOR_SAMPLES - 1);
        let sampled = [-0.5, 0.5].map(|way| graph.rings.middle + way * graph.rings.side * f64::from(u8::from(is_fine)));
        let [low, high] = self.bodies.iter().map(inner).fold(sampled, |a, b| [a[0].max(b[0]), a[1].min(b[1])]);
        self.sectors.key = SectorKey {
            land_revision: land.revision,
            layers: self.coast.in_use.clone(),
            shallows: (shallows * SHALLOWS_STEP).as_vec2(),
            spared: rectangle((low / side - 1e-6).ceil().as_ivec2(), (high / side + 1e-6).floor().as_ivec2() - 1),
        };
    }

    /// The heights of land between which a body's waves feel it or reach it.
    fn shallows(&self, body: &WaterBody, felt_depth: f64) -> DVec2 {
        let (level, zone) = (body.water.level, &self.zones.records[body.zone]);
        let held = zone.height_range.max(Vec2::splat(zone.ground_minimum)).as_dvec2();
        let (deep, dry) = (level - felt_depth, level + body.rise().max(6.0 * body.surf_height()));
        // Land that the zone holds to the shallows is in them at any height.
        DVec2::new(if held.x > deep { -1e6 } else { deep }, if held.y < dry { 1e6 } else { dry })
    }

    /// How far from a point the water that lies there may rest.
    pub fn greatest_sway(&self) -> f64 {
        let of_surf =
            |body: &WaterBody| if body.surf_height() > 0.0 { 0.2 * body.statistics.peak_wavelength } else { 0.0 };
        self.bodies.iter().map(|body| body.sway() + of_surf(body)).fold(0.0, f64::max).min(0.5 * f64::from(SECTOR_SIDE))
    }

    /// Those about a point for which no zone stands.
    pub(super) fn sectors_needed(&self, point: DVec2, reach: f64) -> impl Iterator<Item = IVec2> + use<> {
        let [x0, z0, x1, z1] = self.sectors.key.spared.to_array();
        sectors_about(point, reach)
            .filter(move |sector| !(x0..=x1).contains(&sector.x) || !(z0..=z1).contains(&sector.y))
    }

    /// Bakes what a reader lacks. If there is any, what `recorder` holds is submitted first. The water must have been uploaded.
    pub fn provide_sectors(&mut self, land: &Land, recorder: &mut Recorder, reader: Reader, wants: Wants) {
        if !IS_WHOLE {
            return;
        }
        let (Some(graph), gpu) = (&land.graph, &self.gpu) else { return };
        let SectorPools { pools, wants: lists, scratch, key, .. } = &mut self.sectors;
        let (pool, list) = (&mut pools[reader as usize], &mut lists[reader as usize]);
        let is_listed = list.as_ref().is_some_and(|(name, _)| *name == wants.name);
        if (is_listed && pool.is_for(key)) || (wants.count == 0 && pool.sectors.capacity == 0) {
            return;
        }
        recorder.flush();
        // The bodies' pool has the size that they ask for, since it decides who goes without.
        let slots = if matches!(reader, Reader::Bodies) { wants.slots } else { wants.slots.max(pool.sectors.capacity) };
        if slots.next_multiple_of(SECTOR_BATCH) != pool.sectors.capacity || !pool.has_layers_for(key) {
            *pool = Pool::new(gpu, slots, key.layers.len());
        }
        let bytes = wants.count.max(slots as usize) * size_of::<IVec4>();
        let kept = list.take().map(|(_, buffer)| buffer).filter(|buffer| is_listed || buffer.bytes() >= bytes);
        let (_, buffer) = list.insert((wants.name, kept.unwrap_or_else(|| gpu.storage("sector wants", bytes))));
        let mut baking = gpu.record(0);
        if !is_listed {
            (wants.write)(&mut baking, buffer);
        }
        let scratch = scratch.get_or_insert_with(|| Scratch::new(gpu, SECTOR_BATCH));
        pool.fill(&mut baking, (land, graph), scratch, (buffer, wants.count), key);
        baking.submit();
    }

    pub(super) fn provide_listed(&mut self, land: &Land, recorder: &mut Recorder, reader: Reader, list: Vec<IVec2>) {
        let areas: Vec<IVec4> = list.iter().map(|&sector| rectangle(sector, sector)).collect();
        let least = if matches!(reader, Reader::Camera) { VIEW_SLOTS } else { 0 };
        let (count, write) = (list.len(), &|_: &mut Recorder, buffer: &Buffer| buffer.write(&areas));
        let wants = Wants { name: Wanted::Listed(list), count, slots: least.max(count as u32), write };
        self.provide_sectors(land, recorder, reader, wants);
    }

    /// Leaves out the sectors that the land's survey shows to be all deep or all dry, which would change no wave, and far
    /// ones that are out of sight. `sees` is asked about the corners of a box.
    pub fn provide_view(
        &mut self,
        land: &Land,
        recorder: &mut Recorder,
        eye: DVec3,
        sees: &dyn Fn(DVec3, DVec3) -> bool,
    ) {
        if !IS_WHOLE {
            return;
        }
        let stills = self.bodies.iter().filter(|body| land.graph.is_some() && !body.water.is_river());
        let height = stills.map(|body| eye.y - body.water.level).fold(f64::MAX, f64::min);
        let (reach, side) = (VIEW_REACH * (2.0 - height / HIGHEST_VIEW).clamp(0.0, 1.0), f64::from(SECTOR_SIDE));
        let DVec2 { x: deep, y: dry } = self.sectors.seen_shallows;
        let sway = self.greatest_sway();
        let may_show = |sector: &IVec2| {
            let corner = sector.as_dvec2() * side;
            let distance = eye.xz().distance(eye.xz().clamp(corner, corner + side));
            let [low, high] = [corner - sway, corner + side + sway];
            distance < reach
                && (distance < SPRAY_REACH || sees(low.extend(deep).xzy(), high.extend(dry).xzy()))
                && land.height_range(corner, corner + side).is_some_and(|[low, high]| high > deep && low < dry)
        };
        self.sectors.view = (Place::of(eye.xz()), reach as f32);
        self.provide_listed(
            land,
            recorder,
            Reader::Camera,
            self.sectors_needed(eye.xz(), reach).filter(may_show).collect(),
        );
    }
}
