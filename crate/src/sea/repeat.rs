//! Makes motions repeat, by giving each a whole number of cycles in the scene's `loop` (Tessendorf 2001, section 3.2).

/// The length of the loop in seconds, if there is one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Repeat(pub Option<f64>);

impl Repeat {
    /// The nearest frequency that repeats. A wave that travels gets at least one cycle.
    pub fn wave_frequency(self, frequency: f64) -> f64 {
        self.0.filter(|_| frequency > 0.0).map_or(frequency, |seconds| (frequency * seconds).round().max(1.0) / seconds)
    }

    /// The same for a slow drift, which may run backward or stand still.
    pub fn drift_frequency(self, frequency: f64) -> f64 {
        self.0.map_or(frequency, |seconds| (frequency * seconds).round() / seconds)
    }

    /// How far a cycle of about this frequency has come at `time`, from 0 to 1.
    pub fn phase(self, frequency: f64, time: f64) -> f64 {
        (self.wave_frequency(frequency) * time).rem_euclid(1.0)
    }
}
