//! The stations of a NetCDF file, or the points of its map.

use std::collections::BTreeSet;

use super::{SLAB, fault, numeric, title};
use crate::netcdf::{Dataset, Dimension, Span, Variable};
use crate::waves::series::{MAX_STATIONS, Series};

/// How many times are looked at, to tell sea from land.
const PROBES: usize = 16;

type Place<'a> = Vec<(&'a Dimension, usize)>;

/// The index along each dimension that is not among `axes`. `None` if the station that is wanted is not there.
pub fn choose<'a>(
    dataset: Dataset<'a>,
    variable: &'a Variable,
    axes: [Option<&Dimension>; 3],
    series: &mut Series,
) -> Result<Option<Place<'a>>, String> {
    let is_place = |dimension: &&Dimension| !axes.contains(&Some(*dimension));
    let dimensions: Vec<&Dimension> = variable.dimensions.iter().filter(is_place).collect();
    let count = |step: usize| dimensions.iter().map(|x| x.size.div_ceil(step)).fold(1, usize::saturating_mul);
    let mut step = 1_usize;
    while count(step) > MAX_STATIONS {
        step = step.saturating_add(step.div_ceil(8));
    }
    if step > 1 {
        series.note(format!(
            "It is a map of {} points, of which one in {step} each way is listed. For another, cut it out first, as \
             with `ncks -d latitude,45.5 -d longitude,-5.5 in.nc out.nc`.",
            count(1)
        ));
    }

    let mut places = match count(1) {
        1 => vec![dimensions.iter().map(|&dimension| (dimension, 0)).collect()],
        _ => at_sea(dataset, variable, axes, step, count(step))?,
    };
    if places.is_empty() {
        return Err("has no waves at any of its points, which may be on land. Try another place.".into());
    }
    let own = own_name(dataset).filter(|_| places.len() == 1);
    let names = Names::read(dataset, &dimensions);
    // The middle of a map is nearest to what it was cut out for.
    if dimensions.iter().filter(|dimension| dimension.size > 1).count() > 1 {
        let off = |place: &Place| place.iter().map(|(x, at)| (*at as f64 - (x.size - 1) as f64 / 2.0).powi(2)).sum();
        let middle = (0..places.len()).min_by(|&a, &b| f64::total_cmp(&off(&places[a]), &off(&places[b])));
        places[..=middle.unwrap_or(0)].rotate_right(1);
    }
    let is_alone = places.len() == 1;
    let mut chosen = None;
    for place in places {
        let name = own.clone().or_else(|| names.of(&place));
        let numbered = || place.iter().map(|(x, at)| format!("{} {}", x.name, at + 1)).collect::<Vec<_>>().join(", ");
        if name.is_none() && is_alone || series.is_at(&name.unwrap_or_else(numbered)) {
            chosen.get_or_insert(place);
        }
    }
    Ok(chosen)
}

/// Of every `step`th place, those that have a value.
fn at_sea<'a>(
    dataset: Dataset,
    variable: &'a Variable,
    axes: [Option<&Dimension>; 3],
    step: usize,
    count: usize,
) -> Result<Vec<Place<'a>>, String> {
    let record = axes[1..].iter().flatten().map(|dimension| dimension.size).fold(count, usize::saturating_mul);
    let span = |dimension: &Dimension| match axes.iter().position(|axis| *axis == Some(dimension)) {
        // A model's first record is often flat.
        Some(0) => {
            let step = dimension.size.div_ceil((SLAB / record).clamp(1, PROBES));
            Span { start: (dimension.size - 1) % step, end: dimension.size, step }
        }
        Some(_) => Span::all(dimension),
        None => Span { step, ..Span::all(dimension) },
    };
    let spans: Vec<Span> = variable.dimensions.iter().map(span).collect();
    let indices = |mut index: usize| {
        let along = variable.dimensions.iter().zip(&spans).rev().map(move |(dimension, span)| {
            let length = (span.end - span.start).div_ceil(span.step);
            let at = index % length;
            index /= length;
            (dimension, at, length)
        });
        along.filter(|(dimension, ..)| !axes.contains(&Some(*dimension)))
    };
    let mut found: Vec<Option<Place>> = vec![None; count];
    let values = dataset.slab(variable, &spans).map_err(fault)?;
    for (index, _) in values.iter().enumerate().filter(|(_, value)| value.is_finite() && **value != 0.0) {
        let (slot, _) = indices(index).fold((0, 1), |(slot, size), (_, at, length)| (slot + at * size, size * length));
        found[slot].get_or_insert_with(|| indices(index).map(|(dimension, at, _)| (dimension, at * step)).collect());
    }
    Ok(found.into_iter().flatten().collect())
}

/// Of a file of one station.
fn own_name(dataset: Dataset) -> Option<String> {
    let of_cdip = || dataset.texts(dataset.variable("metaStationName")?).ok()?.pop();
    let names = ["station_name", "station", "platform_name", "site_name", "platform_code", "station_id"];
    of_cdip().or_else(|| names.into_iter().find_map(|name| dataset.attributes.text(name)).map(str::to_owned))
}

struct Names<'a> {
    texts: Option<(&'a Dimension, Vec<String>)>,
    /// Latitude and longitude.
    position: [Option<(&'a Variable, Vec<f64>)>; 2],
}

impl<'a> Names<'a> {
    fn read(dataset: Dataset<'a>, dimensions: &[&'a Dimension]) -> Self {
        let texts = |variable: &'a Variable| {
            let along = variable.dimensions.first().filter(|first| dimensions.contains(first))?;
            // xarray may give each letter a dimension of its own.
            let parts = dataset.texts(variable).ok()?;
            let texts: Vec<String> = parts.chunks((parts.len() / along.size).max(1)).map(<[String]>::concat).collect();
            let are_distinct = texts.iter().collect::<BTreeSet<_>>().len() == texts.len();
            are_distinct.then_some((along, texts))
        };
        let is_name = |variable: &&Variable| variable.is_text && title(variable).says("station site name point");
        let coordinate = |names| {
            let is_fixed = |variable: &&Variable| variable.dimensions.iter().all(|x| dimensions.contains(&x));
            let variable = numeric(dataset).filter(is_fixed).find(|variable| title(variable).opens_with(names))?;
            Some((variable, dataset.numbers(variable).ok()?))
        };
        Self {
            texts: dataset.variables.iter().filter(is_name).find_map(texts),
            position: ["lat latitude", "lon longitude"].map(coordinate),
        }
    }

    fn of(&self, place: &Place) -> Option<String> {
        let along = |dimension: &Dimension| place.iter().find(|(x, _)| *x == dimension).map_or(0, |(_, at)| *at);
        let text = self.texts.as_ref().and_then(|(dimension, texts)| texts.get(along(dimension)));
        let degrees = |coordinate: &Option<(&Variable, Vec<f64>)>| {
            let (variable, values) = coordinate.as_ref()?;
            let index = variable.dimensions.iter().fold(0, |index, x| index * x.size + along(x));
            Some((values.get(index).filter(|value| value.is_finite())? * 1e4).round() / 1e4)
        };
        let position = || Some(format!("{}, {}", degrees(&self.position[0])?, degrees(&self.position[1])?));
        text.filter(|text| !text.is_empty()).cloned().or_else(position)
    }
}
