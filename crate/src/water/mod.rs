//! Water bodies on the GPU: their records, coast, wave systems and surf, behind one bind group.

mod body;
mod character;
mod coast;
mod fade;
pub mod flow;
mod outline;
mod profile;
mod query;
mod records;
mod ripples;
mod surf;
mod systems;
mod tiles;
mod zones;

pub use body::Body;
pub use character::Character;
pub use profile::Profiles;
pub use query::{Answer, Queries, Subject};
pub use records::ZoneRecord;
pub use systems::recipe;
pub use tiles::{TileSpectrum, Tiles};

use crate::constants::*;
use crate::gpu::{Bind, Bindings, Buffer, ComputePass, Gpu, Splice};
use crate::scene::{MAX_FFT_SEAS, MAX_WATER_BODIES, MAX_ZONES, Scene, Surf};
use crate::sea::repeat::Repeat;
use crate::terrain::{Channels, Land};
use coast::{Coast, Layer};
use flow::{FixedSolid, Flows, Progress};
use glam::{DVec2, UVec2};
use records::{BodyRecord, Clock, Table, WaveRecord, epoch_of};
use std::ops::Range;
use systems::GraphList;
use zones::Zones;

const WAVE_RECORDS_AT: usize = MAX_WATER_BODIES * size_of::<BodyRecord>();
const ZONE_RECORDS_AT: usize = WAVE_RECORDS_AT + MAX_WATER_BODIES * size_of::<WaveRecord>();

pub struct Waters {
    gpu: Gpu,
    pub land: Land,
    pub bodies: Vec<Body>,
    pub tiles: Tiles,
    pub flows: Flows,
    zones: Zones,
    coast: Coast,
    profiles: Profiles,
    gravity: f64,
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
            records: gpu.storage("water records", ZONE_RECORDS_AT + MAX_ZONES * size_of::<ZoneRecord>()),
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

    /// Gives bodies with the same tiles one sea. A body keeps the one that it had where it can, so that it eases from
    /// its own waves and not from a neighbour's.
    fn share_seas(&mut self) {
        let mut seas: Vec<Option<TileSpectrum>> = vec![None; 2 * MAX_FFT_SEAS];
        let (keepers, newcomers): (Vec<_>, Vec<_>) = self.bodies.iter_mut().partition(|body| body.tile_sea.is_some());
        for body in keepers.into_iter().chain(newcomers) {
            let Some(tiles) = &body.recipe.tiles else { continue };
            let is_free = |sea: &usize| seas[*sea].is_none();
            let shared = seas.iter().position(|sea| sea.as_ref() == Some(tiles));
            let silent = (0..seas.len()).filter(is_free).find(|&sea| self.tiles.is_silent(sea));
            let sea =
                shared.or(body.tile_sea.filter(is_free)).or(silent).or((0..seas.len()).find(is_free)).unwrap_or(0);
            seas[sea] = Some(tiles.clone());
            body.tile_sea = Some(sea);
        }
        self.tiles.aim_at(seas);
    }

    /// The ripples follow the first wind among the bodies that use them.
    fn share_ripples(&mut self, scene: &Scene) {
        let rippled = || self.bodies.iter().filter(|body| body.recipe.tiles.is_none());
        let wind = rippled().find_map(|body| DVec2::from(body.recipe.character.wind).try_normalize());
        // Rounded, so that a change of the wind's speed alone does not make them again.
        let heading = (wind.unwrap_or(DVec2::X) * 1e6).round() / 1e6;
        let wanted = rippled().next().map(|_| (heading, scene.gravity, scene.seed));
        if std::mem::replace(&mut self.ripples_for, wanted) != wanted {
            self.tiles.aim_ripples_at(wanted.map(|(heading, gravity, seed)| ripples::spectrum(heading, gravity, seed)));
        }
    }

    /// The tiled sea that gives a body its fine detail.
    pub fn detail_sea(&self, body: &Body) -> usize {
        body.tile_sea.filter(|_| body.recipe.tiles.is_some()).unwrap_or(self.tiles.ripple_sea())
    }

    fn moving_bands(&self, body: &Body) -> Range<u32> {
        body.tile_sea.map_or(0..0, |sea| self.tiles.moving_bands(sea))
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

    fn clock_at(&self, time: f64) -> Clock {
        Clock::at(time, self.gravity, self.bodies.len(), self.repeat)
    }

    /// Sets the clock for the next submission, and uploads and bakes whatever has changed.
    pub fn set_time(&mut self, time: f64) {
        self.clock.write(&[self.clock_at(time)]);
        if std::mem::take(&mut self.are_tiles_stale) && self.tiles.upload(&self.gpu, &self.clock) {
            self.tiles_revision += 1;
            self.bindings = None;
        }
        if self.uploaded != Some(epoch_of(time)) {
            self.upload(epoch_of(time));
        }
        if self.flows.upload() {
            self.bindings = None;
        }
        if self.bindings.is_none() {
            let [terrain, channels, heights] = self.land.binds();
            self.bindings = Some(self.gpu.bindings(&[
                terrain,
                channels,
                heights,
                Bind::Uniform(&self.clock),
                Bind::Read(&self.records),
                Bind::Read(&self.table),
                Bind::Texture(&self.coast.texture),
                Bind::Texture(&self.tiles.storage.motion.texture),
                Bind::Sampler(&self.sampler),
                Bind::Texture(&self.profiles.texture),
                Bind::Texture(&self.flows.texture),
            ]));
        }
        if let Some(bindings) = &mut self.bindings {
            bindings.splice = self.splice.clone();
        }
    }

    /// Brings the tiles that the surface function reads to the clock's time.
    pub fn prepare(&self, pass: &mut ComputePass, needs_velocity: bool) {
        self.tiles.transform(pass, FIELD_DISPLACEMENT);
        if needs_velocity {
            self.tiles.transform(pass, FIELD_VELOCITY);
        }
    }

    /// A body with no surf needs only the bed's height, which any shore layer of its zone has.
    fn shore_layer(&self, body: &Body) -> Layer {
        let has_surf = |body: &&Body| body.trains.waves().next().is_some();
        let neighbour = || self.bodies.iter().filter(|other| other.zone == body.zone).find(has_surf);
        let level = Some(body).filter(has_surf).or_else(neighbour).map_or(0.0, |body| body.baked_level);
        Layer { zone: self.zones.records[body.zone], level, approach: None }
    }

    fn bake_coast(&mut self) {
        let mut wanted = Vec::new();
        for body in self.bodies.iter().filter(|_| self.land.exists()) {
            let shore = self.shore_layer(body);
            let travel = body.trains.waves().map(|(train, _)| Layer {
                approach: Some(train.approach),
                level: train.level,
                ..shore
            });
            for layer in std::iter::once(shore).chain(travel) {
                wanted.extend((!wanted.contains(&layer)).then_some(layer));
            }
        }
        if self.coast.provide(&self.gpu, &self.land, self.zones.texels, &wanted) {
            self.bindings = None;
        }
    }

    fn upload(&mut self, epoch: f64) {
        self.bake_coast();
        if self.profiles.provide(&self.gpu, self.bodies.iter().filter_map(Body::breaking_surf)) {
            self.bindings = None;
        }
        let (mut table, mut graphs) = (Table::default(), GraphList::default());
        outline::write_owner_grid(&mut table, &self.bodies.iter().map(|body| &body.water).collect::<Vec<_>>());
        let (mut body_records, mut wave_records) = (Vec::new(), Vec::new());
        for (index, body) in self.bodies.iter().enumerate() {
            let (record, mut waves) = body.records(index, &mut table, epoch);
            let (shore, moving_bands) = (self.shore_layer(body), self.moving_bands(body));
            waves.shore_layer = self.coast.index_of(&shore);
            let channel = self.land.channels.courses.iter().position(|(river, _)| *river == index);
            waves.channel = channel.map_or(NO_BODY, |channel| channel as u32);
            waves.tile_layer = 2 * BAND_COUNT * body.tile_sea.unwrap_or(0) as u32;
            waves.moving_bands = UVec2::new(moving_bands.start, moving_bands.end);
            waves.profile = body.breaking_surf().map_or(0, |surf| self.profiles.write(&mut table, surf));
            waves.first_train = table.next_index();
            for (train, gain) in body.trains.waves() {
                let layer = self.coast.index_of(&Layer { approach: Some(train.approach), level: train.level, ..shore });
                train.write(&mut table, gain, epoch, shore.zone.origin.as_dvec2(), layer);
                waves.train_count += 1;
            }
            if let Some(graph) = &body.graph {
                (waves.graph, waves.graph_entry) = (graphs.number_of(graph), table.next_index());
                graph.write(&mut table, body.character.graph_gain, epoch);
            }
            body_records.push(record);
            wave_records.push(waves);
        }
        if self.table.bytes() < size_of_val(&table.0[..]) {
            self.table = self.gpu.storage("wave table", 2 * size_of_val(&table.0[..]));
            self.bindings = None;
        }
        self.splice = graphs.splice();
        self.table.write(&table.0);
        self.records.write(&body_records);
        self.records.write_at(WAVE_RECORDS_AT, &wave_records);
        self.records.write_at(ZONE_RECORDS_AT, &self.zones.records);
        self.uploaded = Some(epoch);
    }
}
