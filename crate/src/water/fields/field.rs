//! One water field: where it lies, how far it has been stepped, and what makes it the kind that it is.

use crate::constants::{FIELD_TEXELS, HAS_FFT_WAVES};
use crate::gpu::shaders::water::fields::tick;
use crate::gpu::{Entry, Place, Recorder, Texture};
use crate::sea::repeat::Repeat;
use crate::water::records::Window;
use crate::water::{Surface, Waters};
use glam::DVec2;

/// The coarse window's texel over the fine one's.
const WINDOW_RATIO: f64 = 4.0;

records! {
    in "water/fields/foam";
    FieldTick {
        windows: [Window; 2],
        field: u32,
        seconds: f32,
        number: u32,
        seed: u32,
    }
}

pub struct FieldKind {
    /// Of its pass.
    pub name: &'static str,
    /// Writes the next state, as `shaders/water/fields/tick.wesl` describes.
    pub kernel: &'static Entry,
    /// The block of texels that one of the kernel's threads writes.
    pub block: [u32; 2],
    pub tick_seconds: f64,
    /// Nothing in it outlasts this.
    pub memory_seconds: f64,
    pub role: Role,
}

/// `place` says where the field is to lie now; with `None` it sleeps, and costs nothing.
pub enum Role {
    /// Only the picture reads it, so it may follow the camera.
    Drawn { place: fn(&Waters, Viewer) -> Option<Placement> },
    /// It holds a height of at most `max_rise`, its slopes along x and z, and its rate, which the surface adds for
    /// drawing, queries and buoyancy alike. So it knows nothing of the camera.
    Height { place: fn(&Waters) -> Option<Placement>, max_rise: f64 },
}

#[derive(Clone, Copy)]
pub struct Viewer {
    pub eye: DVec2,
    /// The level part of the way that it looks.
    pub ahead: DVec2,
}

/// The two windows of a field.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Of the fine one.
    texel: f64,
    corners: [DVec2; 2],
}

impl Placement {
    /// Each window's middle is `lead` of its own sides from `anchor`, on whole texels so that moving it blurs nothing.
    pub fn new(texel: f64, anchor: DVec2, lead: DVec2) -> Self {
        let corner = |texel: f64| (anchor / texel + (lead - 0.5) * f64::from(FIELD_TEXELS)).round() * texel;
        Self { texel, corners: [corner(texel), corner(texel * WINDOW_RATIO)] }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.corners[1].distance(other.corners[1]) < 0.5 * f64::from(FIELD_TEXELS) * WINDOW_RATIO * other.texel
    }

    fn windows(&self, role: &Role) -> [Window; 2] {
        let window = |(corner, texel): (DVec2, f64)| Window {
            corner: Place::of(corner),
            texel: texel as f32,
            scale: (1.0 / (texel * f64::from(FIELD_TEXELS))) as f32,
            is_height: matches!(role, Role::Height { .. }).into(),
            spare: 0,
        };
        [(self.corners[0], self.texel), (self.corners[1], self.texel * WINDOW_RATIO)].map(window)
    }
}

pub struct Tick {
    pub record: FieldTick,
    pub number: i64,
    pub time: f64,
    /// Whether it starts from nothing, and how many follow it on the way to the time that was asked for.
    pub is_first: bool,
    pub left: i64,
    placement: Placement,
}

pub struct WaterField {
    pub kind: &'static FieldKind,
    index: u32,
    /// The last tick that was run, and where.
    latest: Option<(i64, Placement)>,
}

impl WaterField {
    pub(super) fn new(kind: &'static FieldKind, index: u32) -> Self {
        Self { kind, index, latest: None }
    }

    pub fn latest_tick(&self) -> Option<i64> {
        self.latest.map(|(tick, _)| tick)
    }

    /// The tick at or after `time`, and how far `time` has come toward it from the one before.
    pub fn tick_at(&self, time: f64) -> (i64, f64) {
        let ticks = time / self.kind.tick_seconds;
        let tick = (ticks - 1e-6).ceil();
        (tick as i64, (ticks - tick + 1.0).min(1.0))
    }

    pub(super) fn windows(&self) -> [Window; 2] {
        self.latest.map(|(_, placement)| placement.windows(&self.kind.role)).unwrap_or_default()
    }

    pub(super) fn reset(&mut self) {
        self.latest = None;
    }

    /// The ticks that `time` lacks. After a jump in time or place, that is all which the field can remember.
    pub(super) fn warm_up(&mut self, time: f64, placement: Option<Placement>, Repeat(period): Repeat) -> Vec<Tick> {
        let Some(placement) = placement else {
            self.reset();
            return Vec::new();
        };
        let (seconds, goal) = (self.kind.tick_seconds, self.tick_at(time).0);
        let memory = (self.kind.memory_seconds / seconds).round() as i64;
        self.latest.take_if(|(tick, known)| !((goal - memory..=goal).contains(tick) && known.overlaps(&placement)));
        let first = self.latest_tick().unwrap_or(goal - memory) + 1;
        let tick = |number: i64| Tick {
            record: FieldTick {
                windows: placement.windows(&self.kind.role),
                field: self.index,
                seconds: seconds as f32,
                number: number as u32,
                seed: period.map_or(number, |period| number.rem_euclid((period / seconds).round() as i64)) as u32,
            },
            number,
            time: number as f64 * seconds,
            is_first: number == first && self.latest.is_none(),
            left: goal - number,
            placement,
        };
        (first..=goal).map(tick).collect()
    }

    /// `surface` is at the tick's time. `keep` must follow.
    pub(super) fn step(&self, recorder: &mut Recorder, surface: Surface, tick: &Tick, next_state: &Texture) {
        let FieldKind { name, kernel, block: [width, height], .. } = *self.kind;
        let own = tick::Bindings { tick: recorder.push(tick.record), next_state };
        let mut pass = recorder.compute(name);
        if kernel.features & HAS_FFT_WAVES != 0 {
            surface.transform(&mut pass);
        }
        pass.run(kernel, &(own, surface), [FIELD_TEXELS / width, FIELD_TEXELS / height, 2]);
        recorder.copy_texture(next_state, &surface.waters.fields.texture, 2 * self.index);
    }

    pub(super) fn keep(&mut self, tick: &Tick) {
        self.latest = Some((tick.number, tick.placement));
    }
}
