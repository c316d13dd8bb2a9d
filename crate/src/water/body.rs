//! One water body as it is now: its settings, and its waves on their way to them.

use super::fade::{Easing, Fader, Fades, ease};
use super::flow::Field;
use super::records::{BodyRecord, Table, WaveRecord, bits};
use super::scattering::IncidentSea;
use super::surf::{self, Train};
use super::systems::{self, GraphWaves, WaveSet};
use super::{WaveStatistics, outline};
use crate::constants::{CELL, IS_WHOLE};
use crate::scene::{Scene, Surf, Water, Waves};
use crate::sea::Swell;
use crate::sea::components::Component;
use crate::sea::dispersion::Medium;
use crate::sea::repeat::Repeat;
use crate::sorting::sort_by;
use crate::terrain::Course;
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;
use std::rc::Rc;

/// The most that breakers and their swash rise, in their own heights.
pub(super) const SURF_RISE: f64 = 2.4;

#[derive(Default)]
pub struct WaterBody {
    pub water: Water,
    pub zone: usize,
    pub statistics: WaveStatistics,
    /// A river's line.
    pub course: Option<Rc<Course>>,
    /// A river's baked flow.
    pub field: Option<Rc<Field>>,
    /// The most that long waves and tide pools stand off its level.
    pub(super) flow_rise: f64,
    /// Its own set of cascades, or the one that it is leaving.
    pub(super) cascade_set: Option<usize>,
    /// A system with a higher selector can carry the table waves of a lower one, so while one gives way to the other,
    /// this is the higher of the two.
    selector: u32,
    pub(super) wave_set: WaveSet,
    /// Its own graph, or the one that it is leaving.
    pub(super) graph: Option<Rc<GraphWaves>>,
    /// What the recipe was made from.
    made_for: Option<(Medium, u64, Repeat, Waves)>,
    /// The level that its shore is baked for, which a keyed level runs between.
    pub(super) baked_level: f64,
    /// While keys set the pace: its character as it set out.
    origin: Option<WaveStatistics>,
    components: Fader<Component>,
    pub(super) trains: Fader<Train>,
    /// Its sea, as land and fixed objects scatter it.
    pub(super) incident: Fader<IncidentSea>,
    easing: Easing,
}

impl Fades for Component {
    fn is_same_wave(&self, other: &Self) -> bool {
        (self.wave_vector, self.frequency, self.phase) == (other.wave_vector, other.frequency, other.phase)
    }

    fn ease_toward(&mut self, target: &Self, share: f64) {
        ease(&mut self.amplitude, target.amplitude, share);
        ease(&mut self.sideways, target.sideways, share);
    }

    fn energy(&self) -> f64 {
        self.amplitude.powi(2)
    }
}

/// The depth at which the open-water waves fade; that at which breakers begin to take over, and the share of it at which
/// they have; and the width of their zone. Each train comes with its gain.
fn handover(water: &Water, statistics: &WaveStatistics, trains: &mut dyn Iterator<Item = (&Train, f64)>) -> [f64; 4] {
    let natural_mask_depth = (2.5 * statistics.height + 0.04 * statistics.peak_wavelength).max(0.05);
    // The baked shore knows only level water.
    let mask_depth = if water.is_river() { 0.0 } else { water.mask_depth.unwrap_or(natural_mask_depth) };
    let shallow = if mask_depth > 0.0 { mask_depth } else { natural_mask_depth };
    let parts =
        trains.map(|(train, gain)| DVec2::new(train.handover_lead(shallow), train.handover_end()) * gain * gain);
    let [lead, end] = parts.sum::<DVec2>().into();
    [mask_depth, shallow + lead, end, water.surf.zone_width.unwrap_or(1e6)]
}

impl WaterBody {
    /// Heads for the settings of `water`, and says whether its recipe had to be made again.
    pub(super) fn aim_at(&mut self, scene: &Scene, water: &Water, has_shore: bool) -> bool {
        let medium = Medium { gravity: scene.gravity, depth: water.depth() };
        let repeat = Repeat(scene.r#loop);
        let made_for = Some((medium, u64::from(scene.seed), repeat, water.waves.clone()));
        let is_new_wave_set = self.made_for != made_for;
        if is_new_wave_set {
            self.wave_set = systems::wave_set(&water.waves, medium, u64::from(scene.seed));
            // Wavelengths and heights stay as they are, so a loop changes only how fast each wave runs.
            self.wave_set.components.iter_mut().for_each(|wave| wave.frequency = repeat.wave_frequency(wave.frequency));
            self.made_for = made_for;
            self.selector = self.selector.max(self.wave_set.selector);
            self.graph = self.wave_set.graph.clone().or(self.graph.take());
            self.components.aim_at(self.wave_set.components.clone());
            self.easing.start();
        }
        let has_surf = IS_WHOLE && has_shore && water.has_surf();
        let trains = if has_surf { surf::trains(water, &self.wave_set.swells, medium, repeat) } else { Vec::new() };
        let handover = handover(water, &self.wave_set.statistics, &mut trains.iter().map(|train| (train, 1.0)));
        self.incident.aim_at(IncidentSea::new(water, &self.wave_set, medium, repeat, handover).into_iter().collect());
        self.trains.aim_at(trains);
        self.baked_level = water.level;
        self.zone = scene.zones.iter().position(|zone| Some(&zone.id) == water.zone.as_ref()).unwrap_or(0);
        self.water = water.clone();
        is_new_wave_set
    }

    /// Moves the fades on, and says whether anything changed.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        self.origin = None;
        let share = self.easing.share(seconds);
        match share {
            Some(1.0) => {
                (self.statistics, self.selector) = (self.wave_set.statistics, self.wave_set.selector);
                self.graph = self.wave_set.graph.clone();
            }
            Some(share) => self.statistics.ease_toward(&self.wave_set.statistics, share),
            None => {}
        }
        self.components.advance(seconds)
            | self.trains.advance(seconds)
            | self.incident.advance(seconds)
            | share.is_some()
    }

    /// Stands at `share` of the way from settled waves to those aimed at since.
    pub(super) fn seek(&mut self, share: f64) {
        self.statistics = *self.origin.get_or_insert(self.statistics);
        self.statistics.ease_toward(&self.wave_set.statistics, share);
        self.components.seek(share);
        self.trains.seek(share);
        self.incident.seek(share);
    }

    /// Takes on the settings that act without a new recipe or bake. A graph's numbers are among them.
    pub(super) fn update(&mut self, water: &Water, gravity: f64) {
        if matches!(water.waves, Waves::Custom(_)) && water.waves != self.water.waves {
            self.graph = systems::wave_set(&water.waves, Medium { gravity, depth: water.depth() }, 0).graph;
        }
        self.water = water.clone();
    }

    /// Its waves in open water, a train for each field or hand-set wave.
    pub fn swells(&self) -> &[Swell] {
        &self.wave_set.swells
    }

    pub fn has_table(&self) -> bool {
        self.components.waves().next().is_some()
    }

    /// Arithmetic operations for one sample of its surface, roughly. A graph is evaluated at two times.
    pub(super) fn work(&self) -> f64 {
        let own = 3000 + 40 * self.components.waves().count() + 1000 * self.trains.waves().count();
        own as f64 + self.graph.as_ref().map_or(0.0, |graph| 2.0 * graph.work)
    }

    /// The settings of its surf, if it has any breakers.
    pub fn breaking_surf(&self) -> Option<&Surf> {
        self.trains.waves().next().filter(|_| IS_WHOLE).map(|_| &self.water.surf)
    }

    /// Which of its trains carries a field on unchanged, with rays that are baked for this level.
    pub(super) fn train_of(&self, swell: &Swell, level: f64) -> Option<usize> {
        self.trains.waves().position(|(Train { approach, level: baked, .. }, _)| {
            approach.heading == swell.heading
                && (approach.frequency / swell.frequency - 1.0).abs() < 1e-6
                && *baked == level
        })
    }

    /// The height of its breakers offshore; 0 with no surf.
    pub fn surf_height(&self) -> f64 {
        self.trains.waves().map(|(train, gain)| train.height * gain).fold(0.0, f64::max)
    }

    /// The same, but it changes smoothly through a cross-fade.
    pub(super) fn mean_surf_height(&self) -> f64 {
        self.trains.waves().map(|(train, gain)| train.height * (train.share * gain).powi(2)).sum()
    }

    /// The most that its surface rises or falls.
    pub fn rise(&self) -> f64 {
        self.statistics.reach()[0].max(SURF_RISE * self.surf_height()) + self.graph_reach() + self.flow_rise + 0.01
    }

    /// What a wall adds to that, by doubling the sea before it. It reflects no breakers.
    pub(super) fn reflected_rise(&self) -> f64 {
        let spare = (SURF_RISE * self.surf_height() - self.statistics.reach()[0]).max(0.0);
        (0.6 * self.statistics.height - spare).max(0.0)
    }

    /// The most that its open-water waves move sideways.
    pub fn sway(&self) -> f64 {
        self.statistics.reach()[1] + self.graph_reach()
    }

    fn graph_reach(&self) -> f64 {
        self.graph.as_ref().map_or(0.0, |graph| graph.max_displacement())
    }

    /// Whether a ground point is inside its outline and none of its holes.
    pub fn contains(&self, point: DVec2) -> bool {
        if let Some((_, is_wet)) = self.field.as_ref().and_then(|field| field.water_near(point)) {
            return is_wet;
        }
        if let Some(key) = self.course.as_ref().map(|course| course.nearest_key(point)) {
            return key.point.distance(point) < key.half_width;
        }
        self.water.covers(point)
    }

    /// Where the body ends, unless it is endless.
    pub fn bounds(&self) -> Option<[DVec2; 2]> {
        match &self.course {
            Some(course) => {
                let own = course.bounds(|key| key.half_width + 0.5);
                let baked = self.field.as_ref().map_or(own, |field| field.area());
                Some([own[0].min(baked[0]), own[1].max(baked[1])])
            }
            None => (!self.water.is_ocean()).then(|| outline::bounding_box(self.water.outline.iter())),
        }
    }

    /// Its still level where it comes nearest to a ground point.
    pub fn level_near(&self, point: DVec2) -> f64 {
        match self.field.as_ref().and_then(|field| field.water_near(point)) {
            Some((level, _)) => level,
            None => self.course.as_ref().map_or(self.water.level, |course| course.nearest_key(point).level),
        }
    }

    /// The lowest and highest of its still levels.
    pub fn level_range(&self) -> [f64; 2] {
        let own = self.course.as_ref().map_or([self.water.level; 2], |course| course.level_range());
        let baked = self.field.as_ref().map_or(own, |field| field.level_range());
        [own[0].min(baked[0]), own[1].max(baked[1])]
    }

    /// Appends its outline and waves to the table. The caller adds what lies in textures.
    pub(super) fn records(&self, index: usize, table: &mut Table, epoch: f64) -> (BodyRecord, WaveRecord) {
        let (water, statistics) = (&self.water, &self.statistics);
        let outline = table.next_index();
        outline::write(table, water);
        let first_component = table.next_index();
        self.write_components(table, epoch);
        let wave_count = (table.next_index() - first_component) / 2;

        let wavelength = statistics.peak_wavelength;
        let [mask_depth, handover_depth, handover_end, zone_width] =
            handover(water, statistics, &mut self.trains.waves());
        let body = BodyRecord {
            zone: self.zone as u32,
            wave_index: index as u32,
            wave_count,
            mask_depth: mask_depth as f32,
            velocity: DVec3::from(water.current).as_vec3(),
            level: water.level as f32,
            depth: water.depth() as f32,
            selector: self.selector,
            density: water.density() as f32,
            outline,
        };
        let waves = WaveRecord {
            slope_range: water.surf.slope_range.unwrap_or(0.0) as f32,
            zone_width: zone_width as f32,
            surf_foam: water.surf.foam as f32,
            surf_flow: water.surf.flow as f32,
            handover_depth: handover_depth as f32,
            handover_end: handover_end as f32,
            is_live: water.live.enabled.into(),
            first_component,
            foam_threshold: DVec2::from(statistics.foam_threshold).as_vec2(),
            jacobian_wavelength: statistics.jacobian_wavelength as f32,
            lift: statistics.lift as f32,
            peak_wavenumber: (TAU / wavelength) as f32,
            height: statistics.height as f32,
            wind: DVec2::from(statistics.wind).as_vec2(),
            scale: DVec3::from(statistics.scale).as_vec3().extend(0.0),
            offset: DVec3::from(statistics.offset).as_vec3().extend(0.0),
            ..WaveRecord::default()
        };
        (body, waves)
    }

    /// Two entries a wave, from long to short, as the shaders' `wave_at` reads them.
    fn write_components(&self, table: &mut Table, epoch: f64) {
        let mut waves: Vec<_> = self.components.waves().zip(self.components.phase_shifts()).collect();
        sort_by(&mut waves, |((a, _), _), ((b, _), _)| a.wavenumber().total_cmp(&b.wavenumber()));
        for ((wave, gain), shift) in waves {
            let k = wave.wave_vector;
            let per_cell = |turns_per_metre: f64| {
                ((turns_per_metre * f64::from(CELL)).fract() * 2f64.powi(32)).round() as i64 as u32
            };
            table.0.push([bits(k.x), bits(k.y), per_cell(k.x), per_cell(k.y)]);
            // Half the waves shift each way, so that where twins drift out of step their gains and losses cancel.
            let shift = if wave.phase < 0.5 { shift } else { -shift };
            let phase = (wave.phase + shift - wave.frequency * epoch).fract();
            table.push_floats([wave.amplitude * gain, wave.sideways * gain, phase, wave.frequency]);
        }
    }
}
