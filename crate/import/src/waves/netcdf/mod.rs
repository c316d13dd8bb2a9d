//! Waves in NetCDF: spectra in one dimension or two, or else sea states, against time and place.

mod places;
mod spectra;

use std::ops::Range;

use super::parameters::Parameters;
use super::series::{MAX_RECORDS, Series, too_many};
use super::titles::{Convention, Title};
use super::{Time, Waves, dates};
use crate::netcdf::{Dataset, Dimension, Span, Variable};
use crate::{File, ImportError};

/// Read at a time, and in all.
const SLAB: usize = 1 << 21;
const MAX_VALUES: usize = 1 << 27;
/// Of the quality flags of IOC Manual 54, which CDIP and Copernicus follow.
const BAD: f64 = 4.0;

pub fn recognises(file: &File) -> bool {
    Dataset::of(file).is_some_and(|dataset| spectra::density(dataset).or_else(|| height(dataset)).is_some())
}

pub fn read(file: &File, series: &mut Series) -> Result<(), String> {
    let dataset = Dataset::open(file).map_err(fault)?;
    if let Some(density) = spectra::density(dataset) {
        return spectra::read(dataset, density, series);
    }
    let height = height(dataset).ok_or("has no waves.")?;
    let variables: Vec<&Variable> = numeric(dataset).filter(|other| other.dimensions == height.dimensions).collect();
    let titles: Vec<Title> = variables.iter().copied().map(title).collect();
    let parameters = Parameters::find(&titles, convention(dataset)).ok_or("has no waves.")?;
    let Some(cube) = Cube::new(dataset, height, [None, None], series)? else { return Ok(()) };
    let mut notes = Vec::new();
    for times in cube.stretches() {
        let read = |column: usize| Ok((column, cube.slab(variables[column], &times)?));
        let slabs: Vec<(usize, Slab)> = parameters.columns().into_iter().map(read).collect::<Result<_, String>>()?;
        let mut chosen = None;
        let value = |step: usize, column: usize| {
            Some(slabs.iter().find(|slab| slab.0 == column)?.1.at(step, 0, 0)).filter(|value| value.is_finite())
        };
        for (step, time, is_good) in cube.records(&times)? {
            let state = parameters.state(|column| value(step, column)).filter(|_| is_good);
            chosen = series.add(time, state.map(Waves::State)).then_some(step).or(chosen);
        }
        notes = chosen.map_or(notes, |step| parameters.describe(&titles, |column| value(step, column)));
    }
    notes.into_iter().for_each(|note| series.note(note));
    Ok(())
}

fn fault(refusal: ImportError) -> String {
    format!("cannot be read: {refusal}")
}

fn numeric<'a>(dataset: Dataset<'a>) -> impl Iterator<Item = &'a Variable> {
    dataset.variables.iter().filter(|variable| !variable.is_text)
}

fn height(dataset: Dataset<'_>) -> Option<&Variable> {
    let titles: Vec<Title> = numeric(dataset).map(title).collect();
    numeric(dataset).nth(Parameters::find(&titles, Convention::default())?.height())
}

fn title(variable: &Variable) -> Title {
    let text = |name| variable.attributes.text(name);
    let meaning = text("standard_name").filter(|name| *name != "unknown").or(text("long_name"));
    let words = [Some(variable.plain_name()), meaning, text("units")].into_iter().flatten();
    Title { text: variable.name.clone(), ..Title::new(&words.collect::<Vec<_>>().join(" ")) }
}

/// SWAN says it of the whole file.
fn convention(dataset: Dataset) -> Convention {
    let stated = dataset.attributes.text("directional_convention").map(|name| format!("{name} convention"));
    Convention::of_remarks(stated.as_deref().into_iter())
}

/// A variable's times, at the one place that is read.
struct Cube<'a> {
    dataset: Dataset<'a>,
    /// Time, frequency and direction, as far as it has them.
    axes: [Option<&'a Dimension>; 3],
    times: Vec<Option<Time>>,
    /// The index along each other dimension.
    place: Vec<(&'a Dimension, usize)>,
    flag: Option<&'a Variable>,
}

struct Slab {
    values: Vec<f64>,
    /// Along the axes of its cube.
    strides: [usize; 3],
}

impl Slab {
    fn at(&self, step: usize, band: usize, sector: usize) -> f64 {
        let index = step * self.strides[0] + band * self.strides[1] + sector * self.strides[2];
        self.values.get(index).copied().unwrap_or(f64::NAN)
    }
}

impl<'a> Cube<'a> {
    /// `None` if the station that is wanted is not in the file.
    fn new(
        dataset: Dataset<'a>,
        variable: &'a Variable,
        [frequency, direction]: [Option<&'a Dimension>; 2],
        series: &mut Series,
    ) -> Result<Option<Self>, String> {
        let clock = |other: &'a Variable| {
            let is_along =
                other.dimensions.len() <= 1 && other.dimensions.iter().all(|x| variable.dimensions.contains(x));
            Some((other, dates::since(other.attributes.text("units")?)?)).filter(|_| is_along)
        };
        let rank = |(other, _): &(&Variable, _)| (other.dimensions.is_empty(), !title(other).says("valid"));
        let clock = numeric(dataset).filter_map(clock).min_by_key(rank);
        let time = clock.and_then(|(other, _)| other.dimensions.first());
        let axes = [time, frequency, direction];
        let sizes = axes.map(|axis| axis.map_or(1, |dimension| dimension.size));
        if sizes[0] > MAX_RECORDS {
            return Err(too_many(MAX_RECORDS, "records"));
        } else if sizes.into_iter().fold(1, usize::saturating_mul) > MAX_VALUES {
            return Err(too_many(MAX_VALUES >> 20, "million values"));
        } else if variable.dimensions.iter().any(|dimension| dimension.size == 0) {
            return Err("has no records. Try another date or station.".into());
        }
        let times = match clock {
            Some((other, (origin, step))) => {
                dataset.numbers(other).map_err(fault)?.iter().map(|count| Time::of(origin + step * count)).collect()
            }
            None => vec![None],
        };
        let flag = dataset.variable("waveFlagPrimary").or_else(|| dataset.variable(&format!("{}_QC", variable.name)));
        let flag = flag.filter(|flag| !flag.is_text);
        let place = places::choose(dataset, variable, axes, series)?;
        Ok(place.map(|place| Self { dataset, axes, times, place, flag }))
    }

    fn stretches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let record: usize = self.axes[1..].iter().flatten().map(|dimension| dimension.size).product();
        let (count, length) = (self.times.len(), (SLAB / record).max(1));
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    }

    /// Each one's step in the stretch, its time, and whether it passed its maker's checks.
    fn records(&self, times: &Range<usize>) -> Result<Vec<(usize, Option<Time>, bool)>, String> {
        let flags = self.flag.map(|flag| self.slab(flag, times)).transpose()?;
        let is_good = |step| flags.as_ref().is_none_or(|flags| flags.at(step, 0, 0) != BAD);
        Ok(self.times[times.clone()].iter().enumerate().map(|(step, &time)| (step, time, is_good(step))).collect())
    }

    fn slab(&self, variable: &Variable, times: &Range<usize>) -> Result<Slab, String> {
        let (mut spans, mut strides, mut stride) = (Vec::new(), [0; 3], 1_usize);
        for dimension in variable.dimensions.iter().rev() {
            let axis = self.axes.iter().position(|axis| *axis == Some(dimension));
            let span = match axis {
                Some(0) => Span { start: times.start, end: times.end, step: 1 },
                Some(_) => Span::all(dimension),
                None => Span::one(self.place.iter().find(|(other, _)| *other == dimension).map_or(0, |(_, at)| *at)),
            };
            axis.into_iter().for_each(|axis| strides[axis] = stride);
            stride = stride.saturating_mul(span.end - span.start);
            spans.insert(0, span);
        }
        Ok(Slab { values: self.dataset.slab(variable, &spans).map_err(fault)?, strides })
    }
}
