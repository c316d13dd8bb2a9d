//! One line of a buoy file, and the sea state that it describes if it is a spectrum.

use std::rc::Rc;

use super::{Sea, Time};

/// One value per frequency band, at one time.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub time: Time,
    /// Band centres in Hz, rising and unevenly spaced. Shared between records that have the same bands.
    pub frequencies: Rc<[f64]>,
    /// `None` where the buoy reported nothing.
    pub values: Vec<Option<f64>>,
}

impl Record {
    /// For the figures of a spectrum that has no time.
    pub(crate) fn of(sea: &Sea) -> Self {
        let values = sea.densities.iter().copied().map(Some).collect();
        Self { time: Time::default(), frequencies: sea.frequencies[..].into(), values }
    }

    /// The frequency and value of each band that has one.
    pub fn measured(&self) -> impl Iterator<Item = (f64, f64)> {
        self.frequencies.iter().zip(&self.values).filter_map(|(&frequency, &value)| Some((frequency, value?)))
    }

    pub fn missing_bands(&self) -> usize {
        self.values.iter().filter(|value| value.is_none()).count()
    }

    /// Whether these densities describe a sea. A few gaps are bridged by their neighbours; a record of zeros is a
    /// sensor that has stopped, since open water is never that still.
    pub fn is_usable(&self) -> bool {
        self.missing_bands() * 4 <= self.values.len() && self.measured().any(|(_, density)| density > 0.0)
    }

    /// The spectral moment m_n = sum of S(f) f^n df, with band edges midway between centres.
    pub fn moment(&self, order: i32) -> f64 {
        let bands: Vec<(f64, f64)> = self.measured().collect();
        let term = |(index, &(frequency, density)): (usize, &(f64, f64))| {
            let (below, above) = (index.saturating_sub(1), (index + 1).min(bands.len() - 1));
            let width = (bands[above].0 - bands[below].0) / (above - below).max(1) as f64;
            density * frequency.powi(order) * width
        };
        bands.iter().enumerate().map(term).sum()
    }

    /// Hs = 4 sqrt(m0), in metres.
    pub fn significant_height(&self) -> f64 {
        4.0 * self.moment(0).sqrt()
    }

    /// The period of the highest band, in seconds; 0 if no band was measured.
    pub fn peak_period(&self) -> f64 {
        self.measured().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(frequency, _)| frequency.recip())
    }
}
