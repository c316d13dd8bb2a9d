//! Carries a set of waves from one edit to the next without a jump.
//!
//! A wave that both sets have eases to its new size. The others cross-fade at constant variance.

use std::f64::consts::FRAC_PI_2;

const FADE_SECONDS: f64 = 1.3;
/// Time constant of the easing; it is called done after `EASE_SPAN` of them.
const EASE_SECONDS: f64 = 0.35;
const EASE_SPAN: f64 = 8.0;

pub trait Fades: Clone {
    /// Whether the two have the same phase everywhere, so that one can grow into the other.
    fn is_same_wave(&self, other: &Self) -> bool;
    /// The same for keyed waves, where one that has been baked for other water must cross-fade instead.
    fn can_blend(&self, other: &Self) -> bool {
        self.is_same_wave(other)
    }
    fn ease_toward(&mut self, target: &Self, share: f64);
    fn energy(&self) -> f64;
}

pub fn ease(value: &mut f64, target: f64, share: f64) {
    *value += (target - *value) * share;
}

/// Counts down an easing, and says how far to move in each stretch of time.
#[derive(Clone, Copy, Default)]
pub struct Easing {
    seconds_left: f64,
}

impl Easing {
    pub fn start(&mut self) {
        self.seconds_left = EASE_SECONDS * EASE_SPAN;
    }

    /// `None` once it is over; the last share is 1.
    pub fn share(&mut self, seconds: f64) -> Option<f64> {
        (self.seconds_left > 0.0).then(|| {
            self.seconds_left -= seconds;
            if self.seconds_left > 0.0 { 1.0 - (-seconds / EASE_SECONDS).exp() } else { 1.0 }
        })
    }
}

struct Live<T> {
    wave: T,
    /// `None` while it fades out.
    target: Option<T>,
    presence: f64,
    /// 1 if it last set out from absent, -1 if from whole.
    lean: f64,
}

pub struct Fader<T> {
    live: Vec<Live<T>>,
    /// A set that shares too little with the live one to start until the running cross-fade is over.
    waiting: Option<Vec<T>>,
    easing: Easing,
    /// While keys set the pace: each live wave as it set out, and its presence then.
    origins: Vec<(T, f64)>,
}

impl<T> Default for Fader<T> {
    fn default() -> Self {
        Self { live: Vec::new(), waiting: None, easing: Easing::default(), origins: Vec::new() }
    }
}

impl<T: Fades> Fader<T> {
    pub fn aim_at(&mut self, waves: Vec<T>) {
        self.waiting = Some(waves);
    }

    /// Each live wave with the gain on its amplitude.
    pub fn waves(&self) -> impl Iterator<Item = (&T, f64)> {
        self.live.iter().map(|live| (&live.wave, (FRAC_PI_2 * live.presence).sin()))
    }

    /// Those of the stronger of two sets that cross-fade, each with its place in `waves`. In the very middle that is
    /// the new set, however the time was rounded.
    pub fn stronger(&self) -> impl Iterator<Item = (usize, &T)> {
        let is_stronger = |live: &Live<T>| live.presence > if live.target.is_some() { 0.4997 } else { 0.5003 };
        self.live.iter().enumerate().filter(move |(_, live)| is_stronger(live)).map(|(place, live)| (place, &live.wave))
    }

    /// For each of `waves`, the turns to shift its phase by. A wave and its slightly edited twin are in step near the
    /// origin, where their gains would add up to √2. Held a quarter turn apart, they add up to the wave itself.
    pub fn phase_shifts(&self) -> impl Iterator<Item = f64> {
        self.live.iter().map(|live| 0.25 * live.lean * (1.0 - live.presence))
    }

    /// Moves on, and says whether anything changed. Infinite `seconds` settle everything.
    pub fn advance(&mut self, seconds: f64) -> bool {
        self.origins.clear();
        if let Some(waves) = self.waiting.take() {
            if seconds.is_infinite() || self.has_room_for(&waves) {
                self.admit(waves, T::is_same_wave);
            } else {
                self.waiting = Some(waves);
            }
        }
        let Some(share) = self.easing.share(seconds) else { return false };
        self.live.retain_mut(|live| {
            let rate = if live.target.is_some() { 1.0 } else { -1.0 } / FADE_SECONDS;
            live.presence = (live.presence + rate * seconds).clamp(0.0, 1.0);
            match &live.target {
                Some(target) if share == 1.0 => live.wave = target.clone(),
                Some(target) => live.wave.ease_toward(target, share),
                None => {}
            }
            live.target.is_some() || live.presence > 0.0
        });
        true
    }

    /// Stands at `share` of the way from a settled set to the one aimed at since, and says whether there is such a way.
    pub fn seek(&mut self, share: f64) -> bool {
        if let Some(waves) = self.waiting.take() {
            self.admit(waves, T::can_blend);
            self.origins = self.live.iter().map(|live| (live.wave.clone(), live.presence)).collect();
        }
        for (live, (wave, presence)) in self.live.iter_mut().zip(&self.origins) {
            (live.wave, live.presence) = (wave.clone(), *presence);
            ease(&mut live.presence, f64::from(u8::from(live.target.is_some())), share);
            if let Some(target) = &live.target {
                live.wave.ease_toward(target, share);
            }
        }
        !self.origins.is_empty()
    }

    fn has_room_for(&self, waves: &[T]) -> bool {
        let is_new = |wave: &&T| !self.live.iter().any(|live| live.target.is_some() && live.wave.is_same_wave(wave));
        let new_energy: f64 = waves.iter().filter(is_new).map(T::energy).sum();
        let is_mostly_kept = new_energy <= 0.1 * waves.iter().map(T::energy).sum::<f64>();
        let is_crowded = self.live.len() > 3 * waves.len().max(1);
        (is_mostly_kept && !is_crowded) || self.live.iter().all(|live| live.target.is_some() && live.presence == 1.0)
    }

    /// The new set comes first and in its own order, so that a settled sum does not depend on the edits before it.
    fn admit(&mut self, waves: Vec<T>, is_kept: fn(&T, &T) -> bool) {
        let mut old = std::mem::take(&mut self.live);
        for wave in waves {
            let kept = old.iter().position(|live| is_kept(&live.wave, &wave)).map(|index| old.remove(index));
            let live = kept.unwrap_or_else(|| Live { wave: wave.clone(), target: None, presence: 0.0, lean: 1.0 });
            self.live.push(Live { target: Some(wave), ..live });
        }
        for live in old {
            self.live.push(Live { target: None, lean: if live.presence == 1.0 { -1.0 } else { live.lean }, ..live });
        }
        self.easing.start();
    }
}
