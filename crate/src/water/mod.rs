//! Water bodies on the GPU: their records, coast, wave systems and surf, and the fields that lie over them.

mod area;
mod body;
mod cascades;
mod coast;
mod disturbances;
mod fade;
mod far_query;
pub mod fields;
pub mod flow;
mod obstacles;
mod outline;
mod owners;
mod patches;
mod profile;
mod query;
mod records;
mod ripples;
mod rocks;
mod scattering;
mod sectors;
mod sharing;
mod shore_flow;
mod statistics;
mod surf;
mod surface;
mod systems;
mod upload;
mod zones;

pub use body::WaterBody;
pub use cascades::{CascadeSpectrum, Cascades};
pub use owners::Owners;
pub use patches::{Makers, body_cell};
pub use profile::Profiles;
pub use query::{Answer, Subject};
pub use records::ZoneRecord;
pub use rocks::FixedSolid;
pub use sectors::{Reader, Wanted, Wants};
pub use statistics::{WaveStatistics, jacobian_weight};
pub use surface::{Surface, TRANSFORM_WORK};
pub use systems::wave_set;

use crate::constants::*;
use crate::gpu::{Buffer, Gpu};
use crate::scene::{Scene, Surf};
use crate::sea::repeat::Repeat;
use crate::terrain::Land;
use coast::Coast;
use disturbances::Disturbances;
use fields::Fields;
use flow::Flows;
use glam::DVec2;
use obstacles::Obstacles;
use patches::Patches;
use scattering::Scattering;
use sectors::SectorPools;
use shore_flow::ShoreFlow;
use std::rc::Rc;
use zones::Zones;

/// The wind in m/s under which whitecaps throw no spray.
const SPRAY_WIND: f64 = 10.0;

pub struct Waters {
    gpu: Gpu,
    pub bodies: Vec<WaterBody>,
    pub cascades: Cascades,
    pub flows: Flows,
    pub fields: Fields,
    pub patches: Patches,
    pub obstacles: Obstacles,
    pub disturbances: Disturbances,
    pub shore_flow: ShoreFlow,
    zones: Zones,
    coast: Coast,
    scattering: Scattering,
    sectors: SectorPools,
    profiles: Profiles,
    pub gravity: f64,
    pub repeat: Repeat,
    /// The scene's, which carries the spray in place of each sea's own.
    pub wind: Option<DVec2>,
    /// The wind's heading, gravity and seed that the shared ripples were made for.
    ripples_for: Option<(DVec2, f64, u32)>,
    records: Buffer,
    table: Buffer,
    /// Entries of the table before the baked flows.
    table_room: usize,
    /// Of the custom wave systems.
    code: Option<Rc<str>>,
    /// The features of wave systems that have faded out in play. They stay until the water is next settled, since new
    /// pipelines would hold up the picture.
    lingering: u32,
    /// The epoch of what is on the GPU; `None` when that is out of date.
    uploaded: Option<f64>,
    are_cascades_stale: bool,
    /// Counts the changes of the bodies' levels and outlines.
    pub shores_revision: u64,
    /// Counts the scenes that it has been aimed at.
    aims: u64,
}

impl Waters {
    pub fn new(gpu: &Gpu, land: &Land, scene: &Scene) -> Self {
        let mut waters = Self {
            gpu: gpu.clone(),
            bodies: Vec::new(),
            cascades: Cascades::new(gpu),
            flows: Flows::default(),
            wind: None,
            fields: Fields::new(gpu),
            patches: Patches::new(gpu),
            obstacles: Obstacles::new(gpu),
            disturbances: Disturbances::default(),
            shore_flow: ShoreFlow::default(),
            zones: Zones::default(),
            coast: Coast::new(gpu),
            scattering: Scattering::new(gpu),
            sectors: SectorPools::new(gpu),
            profiles: Profiles::new(gpu),
            gravity: scene.gravity,
            repeat: Repeat::default(),
            ripples_for: None,
            records: gpu.storage("water records", upload::RECORD_BYTES),
            table: gpu.storage("wave table", 0),
            table_room: 0,
            code: None,
            lingering: 0,
            uploaded: None,
            are_cascades_stale: true,
            shores_revision: 0,
            aims: 0,
        };
        waters.aim_at(land, scene, scene);
        waters.advance(f64::INFINITY);
        waters
    }

    /// Heads for `scene`, whose land is `land`; `advance` takes the waves there. Bakes that still hold are kept.
    pub fn aim_at(&mut self, land: &Land, before: &Scene, scene: &Scene) {
        let [shores_before, shores] = [before, scene]
            .map(|scene| scene.water.iter().map(|water| (water.r#type, water.level, &water.outline, &water.holes)));
        self.shores_revision += u64::from(!shores_before.eq(shores));
        (self.gravity, self.repeat) = (scene.gravity, Repeat(scene.r#loop));
        self.zones = Zones::new(scene, land);
        self.aims += 1;
        if self.disturbances.of_scene != scene.disturbances {
            self.disturbances.of_scene.clone_from(&scene.disturbances);
            self.patches.reset();
        }
        let mut old = std::mem::take(&mut self.bodies);
        let is_renaming = old.len() == scene.water.len();
        let mut has_new_wave_set = !old.iter().map(|body| &body.water.id).eq(scene.water.iter().map(|water| &water.id));
        for water in &scene.water {
            let kept = old.iter().position(|body| body.water.id == water.id).or(is_renaming.then_some(0));
            let mut body = kept.map(|index| old.remove(index)).unwrap_or_default();
            has_new_wave_set |= body.aim_at(scene, water, land.exists());
            self.bodies.push(body);
        }
        if has_new_wave_set {
            self.share_seas();
            self.share_ripples(scene);
        }
        self.take_courses(land);
    }

    /// For when the land has moved its rivers, with no change of scene.
    pub fn take_courses(&mut self, land: &Land) {
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.course = land.channels.course_of(index).cloned();
        }
        self.uploaded = None;
    }

    /// Follows `aim_at`, once the scene's fixed objects are known.
    pub fn meet_solids(&mut self, land: &Land, scene: &Scene, solids: &[FixedSolid], is_new_scene: bool) {
        if self.obstacles.update(&self.gpu, scene, solids) || is_new_scene {
            self.uploaded = None;
        }
        if is_new_scene {
            self.table_room = 0;
        }
        self.shore_flow.aim_at(scene);
        self.flows.aim_at(scene, land.revision, solids, is_new_scene);
        self.share_baked_flows();
    }

    /// For a jump in time. What bodies feel then warms up anew.
    pub fn forget_past(&mut self) {
        self.patches.reset();
        self.shore_flow.reset_swash();
    }

    pub fn cancel_flows(&mut self) {
        self.flows.cancel();
        self.share_baked_flows();
    }

    fn share_baked_flows(&mut self) {
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.field = self.flows.field_of(index);
        }
    }

    /// Moves the fades on; infinite `seconds` finish them.
    pub fn advance(&mut self, seconds: f64) {
        self.lingering = if seconds.is_finite() { self.wave_features() } else { 0 };
        let cascades_changed = self.cascades.advance(seconds);
        self.are_cascades_stale |= cascades_changed;
        for body in self.bodies.iter_mut().filter(|body| body.wave_set.cascades.is_none()) {
            body.cascade_set.take_if(|sea| self.cascades.is_silent(*sea) || seconds.is_infinite());
        }
        if self.bodies.iter_mut().fold(cascades_changed, |changed, body| body.advance(seconds) | changed) {
            self.uploaded = None;
        }
    }

    /// In place of `advance`: stands at `share` of the way from settled waves to the scene aimed at since.
    pub fn seek(&mut self, share: f64) {
        self.are_cascades_stale |= self.cascades.seek(share);
        self.bodies.iter_mut().for_each(|body| body.seek(share));
        self.uploaded = None;
    }

    /// Takes on what is cheap to change, such as levels, from a scene that differs from the last only in its numbers.
    pub fn update(&mut self, scene: &Scene) {
        for (body, water) in self.bodies.iter_mut().zip(&scene.water) {
            // What is made from an ocean's level can wait for the next `aim_at`.
            let [before, now] = [&body.water, water]
                .map(|water| ((!water.is_ocean()).then_some(water.level), &water.outline, &water.holes));
            self.shores_revision += u64::from(before != now);
            body.update(water, scene.gravity);
        }
        (self.gravity, self.uploaded) = (scene.gravity, None);
    }

    pub fn ids(&self) -> Vec<String> {
        self.bodies.iter().map(|body| body.water.id.clone()).collect()
    }

    pub fn throw_spray(&self) -> bool {
        let has_walls = self.scattering.exists() && !self.obstacles.rocks.is_empty();
        let strikes = |body: &WaterBody| body.surf_height() > 0.3 || (has_walls && body.statistics.height > 0.3);
        self.bodies.iter().any(|body| body.statistics.wind_speed() > SPRAY_WIND || strikes(body))
    }

    fn wave_features(&self) -> u32 {
        // A graph is drawn from the same pages as table waves.
        let has_pages = self.bodies.iter().any(|body| body.has_table() || body.graph.is_some());
        let has_fft_waves = self.bodies.iter().any(|body| !self.moving_bands(body).is_empty());
        (u32::from(has_pages) * HAS_GERSTNER) | (u32::from(has_fft_waves) * HAS_FFT_WAVES) | self.lingering
    }

    /// Those of the surface function.
    pub fn features(&self, land: &Land) -> u32 {
        let has_edges = self.bodies.len() > 1
            || self.bodies.iter().any(|body| self.bounds(body).is_some() || !body.water.holes.is_empty());
        let has_baked_profiles = self.bodies.iter().any(|body| body.breaking_surf().is_some_and(Surf::is_baked));
        land.features()
            | self.wave_features()
            | self.shore_flow_features(land)
            | self.zones.features(land)
            | (u32::from(has_baked_profiles) * HAS_BAKED_PROFILES)
            | (u32::from(has_edges) * (HAS_EDGES | HAS_BANKS))
            | (u32::from(self.flows.exist()) * HAS_FLOW)
            | (u32::from(self.bodies.iter().any(|body| body.graph.is_some())) * HAS_CUSTOM_WAVES)
            | (u32::from(self.scattering.exists()) * HAS_SCATTERING)
            | (u32::from(self.patches.slots() > 0) * HAS_PATCHES)
            | (u32::from(self.field_rise() > 0.0) * HAS_HEIGHT_FIELDS)
    }

    /// Arithmetic operations to find whose a point is, and the surface over it in so many `rounds`, at worst.
    pub fn work_to_sample(&self, land: &Land, rounds: f64) -> f64 {
        let outlines = self.bodies.iter().flat_map(|body| body.water.holes.iter().chain([&body.water.outline]));
        let (edges, rivers) = (outlines.map(Vec::len).sum::<usize>(), land.channels.courses.len());
        // Where a river meets other water, both are sampled.
        let surface = self.bodies.iter().map(WaterBody::work).fold(0.0, f64::max) * if rivers > 0 { 2.0 } else { 1.0 };
        (20 * edges) as f64 + (rounds + 1.0) * (500 * rivers) as f64 + rounds * surface
    }

    /// The most that live water raises or lowers the surface.
    pub fn added_rise(&self) -> f64 {
        let reflected = self.bodies.iter().filter(|_| self.scattering.exists()).map(WaterBody::reflected_rise);
        self.field_rise() + self.patches.rise() + reflected.fold(0.0, f64::max)
    }

    pub fn zones(&self) -> &[ZoneRecord] {
        &self.zones.records
    }

    /// The rectangle in which a body is drawn, unless it reaches the horizon.
    pub fn bounds(&self, body: &WaterBody) -> Option<[DVec2; 2]> {
        let zone = &self.zones.records[body.zone];
        let local = (zone.local_only != 0).then(|| [zone.origin.as_dvec2(), (zone.origin + zone.size).as_dvec2()]);
        match (body.bounds(), local) {
            (Some(own), Some(local)) => Some([own[0].max(local[0]), own[1].min(local[1])]),
            (own, local) => own.or(local),
        }
    }
}
