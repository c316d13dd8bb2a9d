//! Water bodies on the GPU: their records, coast, wave systems and surf, behind one bind group.

mod body;
mod character;
mod coast;
mod fade;
pub mod flow;
mod outline;
mod owners;
mod profile;
mod query;
mod records;
mod ripples;
mod sharing;
mod surf;
mod systems;
mod tiles;
mod upload;
mod zones;

pub use body::Body;
pub use character::{Character, fold_weight};
pub use outline::encloses;
pub use owners::Owners;
pub use profile::Profiles;
pub use query::{Answer, Queries, Subject};
pub use records::ZoneRecord;
pub use systems::recipe;
pub use tiles::{TileSpectrum, Tiles};

use crate::constants::*;
use crate::gpu::{Bindings, Buffer, ComputePass, Gpu, Splice};
use crate::scene::{Scene, Surf};
use crate::sea::repeat::Repeat;
use crate::terrain::{Channels, Land};
use coast::Coast;
use flow::{FixedSolid, Flows, Progress};
use glam::DVec2;
use records::Clock;
use zones::Zones;

pub struct Waters {
    gpu: Gpu,
    pub land: Land,
    pub bodies: Vec<Body>,
    pub tiles: Tiles,
    pub flows: Flows,
    zones: Zones,
    coast: Coast,
    profiles: Profiles,
    pub gravity: f64,
    pub repeat: Repeat,
    /// The wind's heading, gravity and seed that the shared ripples were made for.
    ripples_for: Option<(DVec2, f64, u32)>,
    clock: Buffer,
    records: Buffer,
    table: Buffer,
    sampler: wgpu::Sampler,
    /// The code of the custom wave systems.
    splice: Option<Splice>,
    bindings: Option<Bindings>,
    /// The epoch of what is on the GPU; `None` when that is out of date.
    uploaded: Option<f64>,
    are_tiles_stale: bool,
    /// Count the times that the land and the tiles' textures were replaced, for those who bind or derive from them.
    pub land_revision: u64,
    pub tiles_revision: u64,
    /// Counts the changes of the bodies' levels and outlines.
    pub shores_revision: u64,
}

impl Waters {
    /// The features that the surface function looks at.
    pub const FEATURES: u32 = HAS_TERRAIN
        | HAS_EDGES
        | HAS_RIVERS
        | HAS_FLOW
        | HAS_GERSTNER
        | HAS_TILED_WAVES
        | HAS_CUSTOM_WAVES
        | HAS_BAKED_PROFILES;

    pub fn new(gpu: &Gpu, scene: &Scene) -> Self {
        let clock = gpu.uniform::<Clock>("clock");
        let mut waters = Self {
            gpu: gpu.clone(),
            land: Land::new(gpu, scene, None),
            bodies: Vec::new(),
            tiles: Tiles::new(gpu, &clock),
            flows: Flows::new(gpu),
            zones: Zones::default(),
            coast: Coast::new(gpu),
            profiles: Profiles::new(gpu),
            gravity: scene.gravity,
            repeat: Repeat::default(),
            ripples_for: None,
            clock,
            records: gpu.storage("water records", upload::RECORD_BYTES),
            table: gpu.storage("wave table", 0),
            sampler: gpu.sampler(wgpu::AddressMode::Repeat, 1),
            splice: None,
            bindings: None,
            uploaded: None,
            are_tiles_stale: true,
            land_revision: 0,
            tiles_revision: 0,
            shores_revision: 0,
        };
        waters.restart(scene, scene);
        waters
    }

    /// Starts over with `scene`, keeping the pipelines and whatever bakes still hold.
    pub fn restart(&mut self, before: &Scene, scene: &Scene) {
        self.aim_at(before, scene);
        self.advance(f64::INFINITY);
    }

    /// Heads for `scene`; `advance` takes the waves there.
    pub fn aim_at(&mut self, before: &Scene, scene: &Scene) {
        let is_same_land = Land::is_same(before, scene);
        if !is_same_land || !Channels::is_same(before, scene) {
            if is_same_land {
                self.land.carve(&self.gpu, scene);
            } else {
                self.land = Land::new(&self.gpu, scene, self.land.graph.take());
            }
            self.land_revision += 1;
            self.coast.forget();
            self.bindings = None;
        }
        let [shores_before, shores] = [before, scene]
            .map(|scene| scene.water.iter().map(|water| (water.r#type, water.level, &water.outline, &water.holes)));
        self.shores_revision += u64::from(!shores_before.eq(shores));
        (self.gravity, self.repeat) = (scene.gravity, Repeat(scene.r#loop));
        self.zones = Zones::new(scene, &self.land);
        let mut old = std::mem::take(&mut self.bodies);
        let is_renaming = old.len() == scene.water.len();
        let mut has_new_recipe = !old.iter().map(|body| &body.water.id).eq(scene.water.iter().map(|water| &water.id));
        for water in &scene.water {
            let kept = old.iter().position(|body| body.water.id == water.id).or(is_renaming.then_some(0));
            let mut body = kept.map(|index| old.remove(index)).unwrap_or_default();
            has_new_recipe |= body.aim_at(scene, water, self.land.exists());
            body.course = self.land.channels.course_of(self.bodies.len()).cloned();
            self.bodies.push(body);
        }
        if has_new_recipe {
            self.share_seas();
            self.share_ripples(scene);
        }
        self.uploaded = None;
    }

    /// Follows `aim_at`, once the scene's fixed objects are known.
    pub fn aim_flows(&mut self, scene: &Scene, solids: &[FixedSolid], is_new_scene: bool) {
        self.flows.aim_at(scene, self.land_revision, solids, is_new_scene);
        self.share_fields();
    }

    pub fn bake_flows(&mut self, time: f64) -> Option<Progress> {
        self.flows.is_baking().then(|| self.set_time(time))?;
        let features = self.features();
        let progress = self.flows.bake(&self.land.channels, (self.bindings.as_ref()?, features));
        self.share_fields();
        progress
    }

    pub fn cancel_flows(&mut self) {
        self.flows.cancel();
        self.share_fields();
    }

    fn share_fields(&mut self) {
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.field = self.flows.field_of(index);
        }
    }

    /// Moves the fades on; infinite `seconds` finish them.
    pub fn advance(&mut self, seconds: f64) {
        let tiles_changed = self.tiles.advance(seconds);
        self.are_tiles_stale |= tiles_changed;
        for body in self.bodies.iter_mut().filter(|body| body.recipe.tiles.is_none()) {
            body.tile_sea.take_if(|sea| self.tiles.is_silent(*sea) || seconds.is_infinite());
        }
        if self.bodies.iter_mut().fold(tiles_changed, |changed, body| body.advance(seconds) | changed) {
            self.uploaded = None;
        }
    }

    /// In place of `advance`: stands at `share` of the way from settled waves to the scene aimed at since.
    pub fn seek(&mut self, share: f64) {
        self.are_tiles_stale |= self.tiles.seek(share);
        self.bodies.iter_mut().for_each(|body| body.seek(share));
        self.uploaded = None;
    }

    /// Takes on what is cheap to change, such as levels, from a scene that differs from the last only in its numbers.
    pub fn follow(&mut self, scene: &Scene) {
        for (body, water) in self.bodies.iter_mut().zip(&scene.water) {
            // What is made from an ocean's level can wait for the next `aim_at`.
            let [before, now] = [&body.water, water]
                .map(|water| ((!water.is_ocean()).then_some(water.level), &water.outline, &water.holes));
            self.shores_revision += u64::from(before != now);
            body.follow(water, scene.gravity);
        }
        (self.gravity, self.uploaded) = (scene.gravity, None);
    }

    pub fn ids(&self) -> Vec<String> {
        self.bodies.iter().map(|body| body.water.id.clone()).collect()
    }

    pub fn features(&self) -> u32 {
        let has_edges = self.bodies.len() > 1
            || self.bodies.iter().any(|body| self.bounds(body).is_some() || !body.water.holes.is_empty());
        let has_tiled_waves = self.bodies.iter().any(|body| !self.moving_bands(body).is_empty());
        (u32::from(self.land.exists()) * HAS_TERRAIN)
            | (u32::from(self.bodies.iter().any(|body| body.breaking_surf().is_some_and(Surf::is_baked))) * HAS_BAKED_PROFILES)
            | (u32::from(has_edges) * HAS_EDGES)
            | self.land.channels.features()
            | (u32::from(self.flows.exist()) * HAS_FLOW)
            | (u32::from(self.bodies.iter().any(Body::has_table)) * HAS_GERSTNER)
            | (u32::from(has_tiled_waves) * HAS_TILED_WAVES)
            // A graph is drawn from the same pages as table waves.
            | (u32::from(self.bodies.iter().any(|body| body.graph.is_some())) * (HAS_CUSTOM_WAVES | HAS_GERSTNER))
    }

    /// Arithmetic operations to find whose a point is, and the surface over it in so many `rounds`, at worst.
    pub fn work_to_sample(&self, rounds: f64) -> f64 {
        let outlines = self.bodies.iter().flat_map(|body| body.water.holes.iter().chain([&body.water.outline]));
        let (edges, rivers) = (outlines.map(Vec::len).sum::<usize>(), self.land.channels.courses.len());
        // Where a river meets other water, both are sampled.
        let surface = self.bodies.iter().map(Body::work).fold(0.0, f64::max) * if rivers > 0 { 2.0 } else { 1.0 };
        (20 * edges) as f64 + (rounds + 1.0) * (500 * rivers) as f64 + rounds * surface
    }

    pub fn zones(&self) -> &[ZoneRecord] {
        &self.zones.records
    }

    /// The rectangle in which a body is drawn, unless it reaches the horizon.
    pub fn bounds(&self, body: &Body) -> Option<[DVec2; 2]> {
        let zone = &self.zones.records[body.zone];
        let local = (zone.local_only != 0).then(|| [zone.origin.as_dvec2(), (zone.origin + zone.size).as_dvec2()]);
        match (body.bounds(), local) {
            (Some(own), Some(local)) => Some([own[0].max(local[0]), own[1].min(local[1])]),
            (own, local) => own.or(local),
        }
    }

    /// The surface function's group, as of the last `set_time`.
    pub fn bindings(&self) -> &Bindings {
        self.bindings.as_ref().unwrap_or(&self.land.bindings)
    }

    /// Brings the tiles that the surface function reads to the clock's time.
    pub fn prepare(&self, pass: &mut ComputePass, needs_velocity: bool) {
        self.tiles.transform(pass, FIELD_DISPLACEMENT);
        if needs_velocity {
            self.tiles.transform(pass, FIELD_VELOCITY);
        }
    }
}
