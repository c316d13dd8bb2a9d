//! Brings the GPU up to date with the bodies: the records, the wave table and the coast's bakes.

use super::coast::Layer;
use super::records::{BodyRecord, Table, WaveRecord, epoch_of};
use super::systems::GraphList;
use super::{WaterBody, Waters, ZoneRecord, outline};
use crate::constants::{BAND_COUNT, IS_WHOLE, NO_BODY};
use crate::gpu::Recorder;
use crate::scene::{MAX_WATER_BODIES, MAX_ZONES};
use crate::terrain::Land;
use glam::UVec2;

const WAVE_RECORDS_AT: usize = MAX_WATER_BODIES * size_of::<BodyRecord>();
const ZONE_RECORDS_AT: usize = WAVE_RECORDS_AT + MAX_WATER_BODIES * size_of::<WaveRecord>();
const FIRST_FLOW_AT: usize = ZONE_RECORDS_AT + MAX_ZONES * size_of::<ZoneRecord>();
pub const RECORD_BYTES: usize = FIRST_FLOW_AT + size_of::<u32>();

impl Waters {
    /// Uploads and bakes whatever the surface at `time` lacks. If there is any, what `recorder` holds is submitted first,
    /// since it was recorded for the water as it was.
    pub fn upload(&mut self, land: &Land, recorder: &mut Recorder, time: f64) {
        let are_records_stale = self.uploaded != Some(epoch_of(time)) || self.flows.is_stale;
        if are_records_stale || self.are_cascades_stale {
            recorder.flush();
        }
        if std::mem::take(&mut self.are_cascades_stale) {
            self.cascades.upload(&self.gpu);
        }
        if are_records_stale {
            self.upload_records(land, epoch_of(time));
        }
    }

    /// A body with no surf needs only the bed's height, which any shore layer of its zone has.
    fn shore_layer(&self, body: &WaterBody) -> Layer {
        let has_surf = |body: &&WaterBody| body.trains.waves().next().is_some();
        let neighbour = || self.bodies.iter().filter(|other| other.zone == body.zone).find(has_surf);
        let level = Some(body).filter(has_surf).or_else(neighbour).map_or(0.0, |body| body.baked_level);
        Layer { zone: self.zones.records[body.zone], level, approach: None }
    }

    fn bake_coast(&mut self, land: &Land) {
        if !IS_WHOLE {
            return;
        }
        let mut wanted = Vec::new();
        for body in self.bodies.iter().filter(|_| land.exists()) {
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
        self.coast.provide(&self.gpu, land, self.zones.texels, &wanted);
    }

    /// The baked flows lie after the room for the rest, and are written only when they or that room change.
    fn write_table(&mut self, Table(entries): &Table) {
        if std::mem::take(&mut self.flows.is_stale) || self.table_room < entries.len() {
            let flows = self.flows.texels();
            self.table_room = 2 * entries.len();
            self.table = self.gpu.storage("wave table", 16 * (self.table_room + flows.len()));
            self.table.write_at(16 * self.table_room, &flows);
            self.records.write_at(FIRST_FLOW_AT, &[self.table_room as u32]);
        }
        self.table.write(entries);
    }

    fn upload_records(&mut self, land: &Land, epoch: f64) {
        self.bake_coast(land);
        if IS_WHOLE {
            self.profiles.provide(&self.gpu, self.bodies.iter().filter_map(WaterBody::breaking_surf));
        }
        let (mut table, mut graphs) = (Table::default(), GraphList::default());
        outline::write_owner_grid(&mut table, &self.bodies.iter().map(|body| &body.water).collect::<Vec<_>>());
        let (mut body_records, mut wave_records) = (Vec::new(), Vec::new());
        for (index, body) in self.bodies.iter().enumerate() {
            let (record, mut waves) = body.records(index, &mut table, epoch);
            let (shore, moving_bands) = (self.shore_layer(body), self.moving_bands(body));
            waves.shore_layer = self.coast.index_of(&shore);
            let channel = land.channels.courses.iter().position(|(river, _)| *river == index);
            waves.channel = channel.map_or(NO_BODY, |channel| channel as u32);
            waves.cascade_layer = 2 * BAND_COUNT * body.cascade_set.unwrap_or(0) as u32;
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
                graph.write(&mut table, body.statistics.graph_gain, epoch);
            }
            body_records.push(record);
            wave_records.push(waves);
        }
        // The same code is kept, and with it its pipelines.
        self.code = graphs.code().map(|code| self.code.clone().filter(|kept| **kept == code).unwrap_or(code.into()));
        let felt =
            body_records.iter().zip(&wave_records).map(|(body, waves)| body.mask_depth.max(waves.handover_depth));
        self.key_sectors(land, &felt.map(f64::from).collect::<Vec<_>>());
        let first_trains: Vec<u32> = wave_records.iter().map(|waves| waves.first_train).collect();
        let (spans, owed) = self.write_scattering(land, &mut table, &first_trains, epoch);
        wave_records.iter_mut().zip(spans).for_each(|(waves, span)| waves.scattering = span);
        self.write_table(&table);
        self.records.write(&body_records);
        self.records.write_at(WAVE_RECORDS_AT, &wave_records);
        self.records.write_at(ZONE_RECORDS_AT, &self.zones.records);
        self.uploaded = Some(epoch);
        self.bake_scattering(land, owed, epoch);
    }
}
