//! One line of a buoy file.

use std::rc::Rc;

use crate::waves::spectrum::Band;
use crate::waves::{Spectrum, Time};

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
    /// The frequency and value of each band that has one.
    pub fn measured(&self) -> impl Iterator<Item = (f64, f64)> {
        self.frequencies.iter().zip(&self.values).filter_map(|(&frequency, &value)| Some((frequency, value?)))
    }

    pub fn missing_bands(&self) -> usize {
        self.values.iter().filter(|value| value.is_none()).count()
    }

    /// Of densities, if they describe a sea.
    pub fn spectrum(&self) -> Option<Spectrum> {
        let band = |(&frequency, value): (&f64, &Option<f64>)| Band::new(frequency, value.unwrap_or(f64::NAN));
        Spectrum::of(self.frequencies.iter().zip(&self.values).map(band))
    }
}
