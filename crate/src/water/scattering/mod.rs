//! Shelter, reflection, diffraction and focusing: what land and fixed objects do to the standing sea. It is baked for a
//! few of the sea's waves, and is then a function of the time alone.

mod bake;
mod sea;
mod window;

pub use sea::IncidentSea;

use super::records::Table;
use super::{Waters, ZoneRecord};
use crate::constants::{IS_WHOLE, MAX_MODES, SCATTER_CELLS, SPONGE_WAVES};
use crate::gpu::{Gpu, Place, Texture, TextureSetup};
use crate::terrain::Land;
use bake::Bake;
use glam::UVec2;
use window::Window;

/// Of one bake, as `shaders/water/scattering/sampling.wesl` describes them.
const LAYERS: u32 = 2 + 3 * MAX_MODES / 2;
/// The most bodies whose seas are scattered.
const MAX_BODIES: usize = 2;
/// The share of the wide window over which its shadows fade.
const WIDE_FADE: f64 = 0.25;

/// All that a bake depends on.
#[derive(Clone, PartialEq)]
struct Key {
    sea: IncidentSea,
    windows: [Window; 2],
    zone: ZoneRecord,
    /// Which of its modes have a train of breakers; and the revisions of the land and of the obstacles.
    has_trains: Vec<bool>,
    revisions: [u64; 2],
}

struct Wanted {
    body: usize,
    key: Key,
    /// Of its sea in a cross-fade.
    share: f64,
    /// Bakes of the same sea that follow it.
    further: usize,
}

pub struct Scattering {
    pub texture: Texture,
    baked: Vec<Option<Key>>,
}

/// A bake that the table refers to, and that has yet to be made.
pub(super) struct Owed {
    index: usize,
    body: usize,
    trains: Vec<u32>,
}

fn texture(gpu: &Gpu, bakes: usize) -> Texture {
    let side = if bakes == 0 { 1 } else { SCATTER_CELLS };
    let (layers, usage) = (Some((LAYERS * bakes as u32).max(2)), TextureSetup::GROWING);
    gpu.texture("scattering", TextureSetup { layers, usage, ..TextureSetup::computed(side, side) })
}

impl Scattering {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self { texture: texture(gpu, 0), baked: Vec::new() }
    }

    pub(super) fn exists(&self) -> bool {
        !self.baked.is_empty()
    }

    /// Makes room for the wanted bakes, and frees those that are not.
    fn keep_only(&mut self, gpu: &Gpu, wanted: &[&Key]) {
        if wanted.is_empty() == self.exists() {
            (self.baked, self.texture) = (vec![None; wanted.len()], texture(gpu, wanted.len()));
        } else if self.baked.len() < wanted.len() {
            self.baked.resize(wanted.len(), None);
            self.texture.grow("scattering", LAYERS * wanted.len() as u32);
        }
        self.baked.iter_mut().for_each(|baked| drop(baked.take_if(|key| !wanted.contains(&&*key))));
    }
}

/// Appends what the shaders read of one bake.
fn write(table: &mut Table, Wanted { key, share, further, .. }: &Wanted, index: usize, epoch: f64) {
    let (sea, [fine, wide]) = (&key.sea, &key.windows);
    table.push_floats([*share, f64::from(LAYERS) * index as f64, sea.modes.len() as f64, *further as f64]);
    let fine_fade = 0.8 * f64::from(SPONGE_WAVES) * sea.wavelength() / fine.cell;
    for (window, fade) in [(fine, fine_fade), (wide, WIDE_FADE * f64::from(wide.cells))] {
        table.0.push(bytemuck::cast(Place::of(window.corner)));
        table.push_floats([window.cell, window.cells.into(), fade, 0.0]);
    }
    for mode in &sea.modes {
        let turns_per_metre = 1.0 / sea.medium.wavelength(mode.frequency);
        let phase = mode.phase + turns_per_metre * mode.heading.dot(fine.corner) - mode.pace * epoch;
        table.push_floats([mode.amplitude, phase.fract(), mode.pace, turns_per_metre]);
    }
}

impl Waters {
    /// Each body's live seas that have something in their way. Oceans come before lakes.
    fn wanted_scattering(&self, land: &Land) -> Vec<Wanted> {
        let (mut wanted, mut bodies) = (Vec::new(), 0);
        let of_kind =
            |is_ocean| self.bodies.iter().enumerate().filter(move |(_, body)| body.water.is_ocean() == is_ocean);
        for (index, body) in of_kind(true).chain(of_kind(false)) {
            let (zone, count) = (self.zones.records[body.zone], wanted.len());
            let area = [zone.origin, zone.origin + zone.size].map(|corner| corner.as_dvec2());
            for (sea, gain) in body.incident.waves().filter(|_| bodies < MAX_BODIES) {
                let placed = window::place(sea, land, area, &self.obstacles.rocks);
                for (&windows, further) in placed.iter().zip((0..placed.len()).rev()) {
                    let has_train = |mode: &sea::Mode| body.train_of(&mode.swell, sea.level).is_some();
                    let has_trains = sea.modes.iter().map(has_train).collect();
                    let revisions = [land.revision, self.obstacles.revision];
                    let key = Key { sea: sea.clone(), windows, zone, has_trains, revisions };
                    wanted.push(Wanted { body: index, key, share: gain * gain, further });
                }
            }
            bodies += usize::from(wanted.len() > count);
        }
        wanted
    }

    /// Appends each body's bakes to the table, and returns where. `first_trains` says where its trains start there.
    pub(super) fn write_scattering(
        &mut self,
        land: &Land,
        table: &mut Table,
        first_trains: &[u32],
        epoch: f64,
    ) -> (Vec<UVec2>, Vec<Owed>) {
        if !IS_WHOLE {
            return Default::default();
        }
        let wanted = self.wanted_scattering(land);
        self.scattering.keep_only(&self.gpu, &wanted.iter().map(|wanted| &wanted.key).collect::<Vec<_>>());
        let (mut spans, mut owed) = (vec![UVec2::ZERO; self.bodies.len()], Vec::new());
        for wanted in wanted {
            let (body, key, baked) = (wanted.body, &wanted.key, &mut self.scattering.baked);
            let known = baked.iter().position(|baked| baked.as_ref() == Some(key));
            let Some(index) = known.or(baked.iter().position(Option::is_none)) else { continue };
            let first = if spans[body].y == 0 { table.next_index() } else { spans[body].x };
            write(table, &wanted, index, epoch);
            spans[body] = UVec2::new(first, table.next_index());
            if known.is_none() {
                let entry = |train: usize| first_trains[body] + 4 * train as u32;
                let train = |mode: &sea::Mode| self.bodies[body].train_of(&mode.swell, key.sea.level).map_or(0, entry);
                owed.push(Owed { index, body, trains: key.sea.modes.iter().map(train).collect() });
                baked[index] = Some(wanted.key);
            }
        }
        (spans, owed)
    }

    /// Follows the upload of the table that `write_scattering` added to.
    pub(super) fn bake_scattering(&self, land: &Land, owed: Vec<Owed>, time: f64) {
        if !IS_WHOLE {
            return;
        }
        for Owed { index, body, trains } in owed {
            let Some(Key { sea, windows, .. }) = &self.scattering.baked[index] else { continue };
            let mut recorder = self.gpu.record(0);
            let surface = self.surface(land, &mut recorder, time);
            let bake = Bake { sea, windows: *windows, body: body as u32, trains, first_layer: LAYERS * index as u32 };
            bake.run(&mut recorder, surface, &self.scattering.texture);
        }
    }
}
