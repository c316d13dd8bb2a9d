//! Which rows of a table are of the station that is wanted, and when each was taken.

use super::clock::Clock;
use super::makers;
use super::rows::Row;
use super::sheet::Sheet;
use crate::waves::Time;
use crate::waves::series::Series;
use crate::waves::titles::Title;

pub struct Stations {
    /// Those that name a row's station.
    columns: Vec<usize>,
    /// Of the whole table.
    name: Option<String>,
}

impl Stations {
    pub fn find(sheet: &Sheet, clock: Option<&Clock>) -> Self {
        let is_name = |title: &Title| {
            let is_place = title.opens_with("station stn site buoy location platform spotter point");
            is_place && (title.words.len() == 1 || title.is("id name number code no"))
        };
        // A buoy drifts, so places are stations only where two have one time.
        let places = || {
            let column = |names| sheet.column(|title| title.opens_with(names));
            let (columns, clock) = ([column("lat latitude")?, column("lon long longitude")?], clock?);
            let start = clock.seconds(&sheet.first);
            let has_moved = |row: &Row| columns.iter().any(|&at| row.cell(at) != sheet.first.cell(at));
            sheet.body().any(|row| has_moved(&row) && clock.seconds(&row) == start).then(|| columns.to_vec())
        };
        let columns = sheet.column(is_name).map(|column| vec![column]).or_else(places).unwrap_or_default();
        Self { columns, name: makers::station(&sheet.remarks) }
    }

    /// A place on land is never listed, so that the first one is at sea.
    pub fn is_wanted(&self, row: &Row, has_waves: bool, series: &mut Series) -> bool {
        let own: Vec<&str> = self.columns.iter().map(|&at| row.cell(at)).filter(|cell| !cell.is_empty()).collect();
        match Some(own.join(", ")).filter(|name| !name.is_empty()).or_else(|| self.name.clone()) {
            Some(name) if has_waves => series.is_at(&name),
            Some(name) => series.station.as_ref().is_none_or(|station| *station == name),
            None => true,
        }
    }
}

/// A row with no time is noted as damaged.
pub fn time_of(row: &Row, clock: &Clock, series: &mut Series) -> Option<Time> {
    let time = clock.seconds(row).and_then(Time::of);
    if time.is_none() && row.numbers() > 0 {
        series.damage.add(|| format!("line {}: it has no date and time", row.line));
    }
    time
}
