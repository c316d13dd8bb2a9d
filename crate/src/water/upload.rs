//! Brings the GPU up to date with the bodies: the clock, the records, the wave table and the coast's bakes.

use super::coast::Layer;
use super::records::{BodyRecord, Clock, Table, WaveRecord, epoch_of};
use super::systems::GraphList;
use super::{Body, Waters, ZoneRecord, outline};
use crate::constants::{BAND_COUNT, NO_BODY};
use crate::gpu::Bind;
use crate::scene::{MAX_WATER_BODIES, MAX_ZONES};
use glam::UVec2;

const WAVE_RECORDS_AT: usize = MAX_WATER_BODIES * size_of::<BodyRecord>();
const ZONE_RECORDS_AT: usize = WAVE_RECORDS_AT + MAX_WATER_BODIES * size_of::<WaveRecord>();
pub const RECORD_BYTES: usize = ZONE_RECORDS_AT + MAX_ZONES * size_of::<ZoneRecord>();

impl Waters {
    pub(super) fn clock_at(&self, time: f64) -> Clock {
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
                Bind::TextureFor(&self.tiles.storage.motion.texture, wgpu::ShaderStages::COMPUTE),
                Bind::Sampler(&self.sampler),
                Bind::Texture(&self.profiles.texture),
                Bind::Texture(&self.flows.texture),
            ]));
        }
        if let Some(bindings) = &mut self.bindings {
            bindings.splice = self.splice.clone();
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
