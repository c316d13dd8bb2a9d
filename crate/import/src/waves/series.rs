//! The records of one file. Only the one that is wanted is kept whole, so a long series takes little memory.

use foldhash::fast::FixedState;
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{SeaState, Spectrum, Time};
use crate::words::counted;
use crate::{ImportError, Options};

/// A century of hourly records.
pub const MAX_RECORDS: usize = 1_000_000;
/// As many as a list to pick from can hold.
pub const MAX_STATIONS: usize = 1024;

/// One wave field of a scene's `sea`.
#[derive(Debug, Clone, PartialEq)]
pub enum Waves {
    Spectrum(Spectrum),
    State(SeaState),
}

impl Waves {
    pub fn state(&self) -> SeaState {
        match self {
            Self::Spectrum(spectrum) => spectrum.state(),
            Self::State(state) => *state,
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Spectrum(spectrum) => spectrum.to_json(),
            Self::State(state) => state.to_json(),
        }
    }

    fn impossibility(&self, state: SeaState) -> Option<String> {
        // A spectrum's highest band may be a ripple on a swell, so its energy period stands in for the peak's.
        let Self::Spectrum(spectrum) = self else { return state.impossibility() };
        SeaState { period: state.period.max(spectrum.moment(-1) / spectrum.moment(0)), ..state }.impossibility()
    }
}

/// How many things of one sort were passed over, and the first of them.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub count: usize,
    pub first: String,
}

impl Tally {
    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        if self.count == 0 {
            self.first = describe();
        }
        self.count += 1;
    }
}

pub struct Series<'a> {
    pub name: &'a str,
    pub options: &'a Options,
    /// The one whose records these are, of all that the file has.
    pub station: Option<String>,
    pub stations: IndexSet<String, FixedState>,
    /// Those that are usable and have a time.
    pub records: Vec<(Time, SeaState)>,
    pub chosen: Option<(Option<Time>, Waves)>,
    /// The times of records that hold no sea.
    pub empty: Vec<Option<Time>>,
    /// Lines that could not be read, each as its number and its fault.
    pub damage: Tally,
    impossible: Tally,
    pub notes: Vec<String>,
    /// The names of other files that gave it directions.
    pub companions: Vec<String>,
    /// More fields for the result.
    pub details: Value,
}

impl<'a> Series<'a> {
    pub fn new(name: &'a str, options: &'a Options) -> Self {
        Self {
            name,
            options,
            station: None,
            stations: IndexSet::default(),
            records: Vec::new(),
            chosen: None,
            empty: Vec::new(),
            damage: Tally::default(),
            impossible: Tally::default(),
            notes: Vec::new(),
            companions: Vec::new(),
            details: json!({}),
        }
    }

    /// Lists a station, and says whether it is the one to read: that of the option, or else the first.
    pub fn is_at(&mut self, station: &str) -> bool {
        let station = &station[..station.floor_char_boundary(80)];
        if self.stations.len() < MAX_STATIONS && !self.stations.contains(station) {
            self.stations.insert(station.to_owned());
        }
        if self.station.is_none() && self.options.station.as_ref().is_none_or(|x| x.eq_ignore_ascii_case(station)) {
            self.station = Some(station.to_owned());
        }
        self.station.as_deref() == Some(station)
    }

    /// `None` for a record that is missing. Says whether it is now the chosen one.
    pub fn add(&mut self, time: Option<Time>, waves: Option<Waves>) -> bool {
        if self.count() > MAX_RECORDS {
            return false;
        }
        let Some(waves) = waves else {
            self.empty.push(time);
            return false;
        };
        let state = waves.state();
        // Whoever sets the columns one at a time passes through seas that cannot be.
        if let Some(cause) = waves.impossibility(state) {
            if self.options.layout.is_none() {
                self.impossible.add(|| time.map(|time| format!("at {time}, ")).unwrap_or_default() + &cause);
                return false;
            }
            self.note(format!("This sea cannot exist: {cause}."));
        }
        self.records.extend(time.map(|time| (time, state)));
        let is_chosen = self.chosen.as_ref().is_none_or(|(old, _)| self.merit_of(time) >= self.merit_of(*old));
        if is_chosen {
            self.chosen = Some((time, waves));
        }
        is_chosen
    }

    /// The newest is best, or else the nearest to the option's time.
    pub fn merit_of(&self, time: Option<Time>) -> Option<i128> {
        let minutes = i128::from(time?.0);
        Some(self.options.record.map_or(minutes, |wanted| -(minutes - i128::from(wanted)).abs()))
    }

    /// Of all records, usable or not.
    pub fn count(&self) -> usize {
        self.records.len() + self.empty.len() + self.impossible.count
    }

    /// A file of many parts says each thing once, and not without end.
    pub fn note(&mut self, note: String) {
        if self.notes.len() < 12 && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Takes what its reader came to. A series of another station than the option's is kept, for its list of them.
    pub fn finish(mut self, outcome: Result<(), String>) -> Result<Self, ImportError> {
        let name = self.name;
        let refuse = |cause: &str| Err(ImportError::unsupported(format!("{name} {cause}")));
        let Tally { count: impossible, first } = self.impossible.clone();
        match outcome {
            Err(fault) if fault.starts_with(TOO_MANY) => return Err(ImportError::limit(format!("{name} {fault}"))),
            Err(fault) => return refuse(&fault),
            Ok(()) if self.count() > MAX_RECORDS => {
                return Err(ImportError::limit(format!("{name} {}", too_many(MAX_RECORDS, "records"))));
            }
            Ok(()) => {}
        }
        // A spike is passed over, but many are a wrong unit, which would make the rest wrong too.
        if impossible > 0 && (self.chosen.is_none() || impossible > 1 + self.records.len() / 10) {
            return refuse(&format!(
                "gives a sea that cannot exist: {first}. If it does hold waves, put each column's unit in its title, \
                 as in \"Hs (cm)\", \"frequency (rad/s)\" or \"density (cm²/Hz)\"."
            ));
        }
        if self.chosen.is_none() && (self.station.is_some() || self.stations.is_empty()) {
            return refuse(&match (self.empty.len(), self.damage.count) {
                (0, 0) => "has a header but no records. Try another date or station.".into(),
                (0, _) => format!("has no record that can be read. See {}.", self.damage.first),
                _ => "has no usable record: every one is marked missing or is all zero, as on land. Try another date \
                      or station."
                    .into(),
            });
        }
        if impossible > 0 {
            self.notes.push(format!("Passed over {} that cannot be right: {first}.", counted(impossible, "record")));
        }
        if let Tally { count: count @ 1.., first } = &self.damage {
            self.notes.push(format!("Lines that could not be read: {count}. The first is {first}."));
        }
        Ok(self)
    }
}

const TOO_MANY: &str = "holds more than";

/// A fault that is refused as a limit.
pub fn too_many(most: usize, things: &str) -> String {
    format!("{TOO_MANY} the {most} {things} allowed. Save a part of it.")
}
