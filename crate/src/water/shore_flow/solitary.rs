//! A solitary wave in the depth that it starts in. `shaders/water/shore_flow/solitary.wesl` gives its form.

use super::record::{Solitaries, Solitary};
use crate::gpu::Place;
use crate::scene::SolitaryWave;
use crate::water::area::Area;
use glam::DVec2;

/// A taller one breaks (McCowan 1894).
const MAX_HEIGHT_OVER_DEPTH: f64 = 0.78;
/// So many widths from its crest, it has a thousandth of its height.
const TAIL_WIDTHS: f64 = 4.15;
/// One that has gone so far has left any place that a scene can name.
const FARTHEST: f64 = 1e8;

#[derive(Clone, Copy, PartialEq)]
pub struct Wave {
    pub time: f64,
    position: DVec2,
    heading: DVec2,
    pub height: f64,
    pub depth: f64,
    speed: f64,
}

impl Wave {
    pub fn new(wave: &SolitaryWave, depth: f64, gravity: f64) -> Self {
        let height = wave.height.min(MAX_HEIGHT_OVER_DEPTH * depth);
        let (position, heading) = (wave.position.into(), crate::sea::heading(wave.direction));
        Self { time: wave.time, position, heading, height, depth, speed: (gravity * (depth + height)).sqrt() }
    }

    fn width(&self) -> f64 {
        self.depth * (4.0 * (self.depth + self.height) / (3.0 * self.height)).sqrt()
    }

    /// When its front reaches an area and when its tail leaves it, over a flat bed. `None` if it starts beyond.
    pub fn passage(&self, [low, high]: Area) -> Option<[f64; 2]> {
        let middle = (0.5 * (low + high) - self.position).dot(self.heading);
        let reach = 0.5 * (high - low).dot(self.heading.abs()) + TAIL_WIDTHS * self.width();
        (middle + reach > 0.0)
            .then(|| [(middle - reach).max(0.0), middle + reach].map(|way| self.time + way / self.speed))
    }

    fn record(&self, time: f64) -> Solitary {
        let travel = (self.speed * (time - self.time)).min(FARTHEST);
        Solitary {
            crest: Place::of(self.position + travel * self.heading),
            wave_vector: (self.heading / self.width()).as_vec2(),
            height: self.height as f32,
            depth: self.depth as f32,
        }
    }
}

/// As many of the last of `waves` as there is room for, latest first.
pub fn records<'a>(waves: impl DoubleEndedIterator<Item = &'a Wave>, time: f64) -> Solitaries {
    let mut latest = waves.rev();
    std::array::from_fn(|_| latest.next().map(|wave| wave.record(time)).unwrap_or_default())
}
