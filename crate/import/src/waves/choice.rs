//! Joins the series of files that were dropped together, and takes one record.

use serde_json::{Value, json};

use super::series::{MAX_STATIONS, Series};
use super::{SeaState, Time, Waves};
use crate::words::counted;
use crate::{Content, Import, ImportError, Options};

/// Six years of hourly records. More would make each pick slow, and could not be told apart in a plot.
const MAX_LISTED: usize = 60_000;

pub fn import<'a>(
    read: impl Iterator<Item = Result<Series<'a>, ImportError>>,
    options: &Options,
) -> Result<Import, ImportError> {
    let (mut all, mut refusals) = (Vec::new(), Vec::new());
    read.for_each(|outcome| outcome.map_or_else(|refusal| refusals.push(refusal), |series| all.push(series)));
    let mut stations: Vec<String> = Vec::new();
    for station in all.iter().flat_map(|series| &series.stations) {
        if stations.len() < MAX_STATIONS && !stations.contains(station) {
            stations.push(station.clone());
        }
    }

    // A spectrum says more than a summary of it.
    let has_bands = |series: &Series| matches!(series.chosen, Some((_, Waves::Spectrum(_))));
    let is_dated = |series: &Series| !series.records.is_empty();
    let rank = |series: &&Series| (has_bands(series), is_dated(series));
    let Some(lead) = all.iter().rev().filter(|series| series.chosen.is_some()).max_by_key(rank) else {
        return Err(refusals.into_iter().next().filter(|_| all.is_empty()).unwrap_or_else(|| {
            let (name, wanted) = (all.first().map_or("", |x| x.name), options.station.as_deref().unwrap_or_default());
            let known = stations[..stations.len().min(10)].join("; ");
            ImportError::unsupported(format!("{name} has no station \"{wanted}\". Its first are: {known}."))
        }));
    };
    let (mut joined, mut ignored) = (Vec::new(), Vec::new());
    for series in &all {
        let is_elsewhere = series.station.is_some() && lead.station.is_some() && series.station != lead.station;
        let reason = match () {
            () if std::ptr::eq(series, lead) => None,
            () if series.chosen.is_none() || is_elsewhere => Some("it is of another station"),
            () if has_bands(lead) && !has_bands(series) => Some("it holds no spectrum, and another file does"),
            () => (!is_dated(series)).then_some("it has no time, and one sea opens at a time"),
        };
        match reason {
            Some(reason) => ignored.push(format!("Ignored {}: {reason}.", series.name)),
            None => joined.push(series),
        }
    }
    ignored.extend(refusals.iter().map(|ImportError { message, .. }| format!("Ignored {message}")));

    let time_of = |series: &Series| series.chosen.as_ref().and_then(|(time, _)| *time);
    let best = joined.iter().copied().max_by_key(|series| series.merit_of(time_of(series))).unwrap_or(lead);
    let (time, waves) = match best.chosen.clone().expect("only series with a record are joined") {
        (time, Waves::Spectrum(spectrum)) => (time, Waves::Spectrum(spectrum.shortened())),
        chosen => chosen,
    };
    let mut notes = vec![summary(best.name, time, &waves, joined.iter().map(|series| series.count()).sum(), options)];
    let newer = joined.iter().flat_map(|series| &series.empty).filter(|&&other| other > time).count();
    if options.record.is_none() && newer > 0 {
        notes.push(format!("Newer records passed over, being missing or all zero: {newer}."));
    }
    if joined.len() > 1 {
        notes.push(format!("The records of {} files are joined.", joined.len()));
    }

    let mut details = best.details.clone();
    if let Some(station) = best.station.as_ref().or(lead.station.as_ref()) {
        details["station"] = json!(station);
        if stations.len() > 1 {
            notes.push(format!("Of its {} stations, this is \"{station}\".", stations.len()));
            details["stations"] = json!(stations);
        }
    }
    notes.extend(best.notes.iter().cloned());
    if let Some(time) = time {
        details["record"] = json!(time.to_iso());
        details["records"] = listed(&joined, time, &mut notes);
    }
    notes.extend(ignored);
    Ok(Import { content: Content::Waves(waves), notes, details })
}

fn summary(name: &str, time: Option<Time>, waves: &Waves, count: usize, options: &Options) -> String {
    let SeaState { height, period, direction, .. } = waves.state();
    let from = direction.map(|bearing| format!(", from {}°", bearing.round() % 360.0)).unwrap_or_default();
    let rank = if options.record.is_none() { "the newest usable record" } else { "one record" };
    let which = match (time, waves) {
        (Some(time), _) if count > 1 => format!("at {time}, {rank} of {count}"),
        (Some(time), _) => format!("at {time}"),
        (None, Waves::Spectrum(spectrum)) => format!("has {}", counted(spectrum.frequencies.len(), "band")),
        (None, Waves::State(_)) => "has one sea state".into(),
    };
    format!("{name} {which}: Hs {height:.2} m, Tp {period:.1} s{from}.")
}

/// Oldest first.
fn listed(joined: &[&Series], chosen: Time, notes: &mut Vec<String>) -> Value {
    let mut records: Vec<&(Time, SeaState)> = joined.iter().flat_map(|series| &series.records).collect();
    // Of records at one time, the last given stays.
    records.reverse();
    records.sort_by_key(|(time, _)| *time);
    records.dedup_by_key(|(time, _)| *time);
    let stride = records.len().div_ceil(MAX_LISTED);
    if stride > 1 {
        notes.push(format!("So many records are listed by the highest of every {stride}."));
    }
    let ends = [records[0].0, chosen, records[records.len() - 1].0];
    let kept = records.chunks(stride).flat_map(|run| {
        let highest = run.iter().max_by(|a, b| a.1.height.total_cmp(&b.1.height)).map(|(time, _)| *time);
        run.iter().filter(move |(time, _)| Some(*time) == highest || ends.contains(time))
    });
    let entry = |&&(time, state): &&(Time, SeaState)| {
        let mut entry = SeaState { spread: None, ..state }.to_json();
        entry["time"] = json!(time.to_iso());
        entry
    };
    kept.map(entry).collect()
}
