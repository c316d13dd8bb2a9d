//! A table with a row for each sea state.

use super::clock::Clock;
use super::rows::Row;
use super::sheet::Sheet;
use super::stations::{Stations, time_of};
use crate::waves::parameters::Parameters;
use crate::waves::series::Series;
use crate::waves::titles::Title;
use crate::waves::{Waves, ndbc};

const COMPASS: &str = "N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW";
const UNDATED: &str = "lists sea states, but not their times. Add a column of dates, or keep only the row to show.";
const UNALIGNED: &str = "has more or fewer titles than columns. Part its cells by commas, semicolons or tabs.";

pub fn read(mut sheet: Sheet, series: &mut Series) -> Result<(), String> {
    let is_spaced = sheet.rows.separator == b' ';
    let is_of_ndbc = sheet.titles[0].opens_with("yy yyyy");
    if is_of_ndbc {
        // In some years its rows lack the last column.
        sheet.titles.pop_if(|title| title.is("tide"));
    } else if is_spaced && sheet.titles.len() != sheet.first.cells.len() {
        // After a title of several words, or a blank cell, titles no longer stand over their columns.
        let is_known = |title: &&Title| Clock::knows(title) || Parameters::knows(title);
        sheet.titles.truncate(sheet.titles.iter().take_while(is_known).count().min(sheet.first.cells.len()));
    }
    let find = |titles: &[Title]| Parameters::find(titles, sheet.usual_convention());
    let parameters = find(&sheet.titles).ok_or(UNALIGNED)?;
    let clock = Clock::find(&sheet);
    let stations = Stations::find(&sheet, clock.as_ref());
    if is_of_ndbc
        && let Some(station) = ndbc::station(series.name)
        && !series.is_at(&station)
    {
        return Ok(());
    }

    let mut chosen = None;
    let mut joined: Option<Parameters> = None;
    for row in sheet.body() {
        if !row.has_values() {
            // Years that were joined each bring their titles, and a table of other things may follow.
            let titles: Vec<Title> = row.cells.iter().map(|cell| Title::new(cell)).collect();
            match find(&titles).filter(|_| row.cells != sheet.header) {
                Some(next) if titles[next.height()].text == sheet.titles[parameters.height()].text => {
                    joined = Some(next);
                }
                Some(_) => {
                    series.note(format!("Ignored the table from line {}, which has other columns.", row.line));
                    break;
                }
                None => {}
            }
            continue;
        }
        if row.is_comment() {
            continue;
        }
        let parameters = joined.as_ref().unwrap_or(&parameters);
        let time = match &clock {
            Some(clock) => match time_of(&row, clock, series) {
                None => continue,
                time => time,
            },
            None if row.line > sheet.first.line => return Err(UNDATED.into()),
            None => None,
        };
        if joined.is_none() && !is_of_ndbc {
            sheet.check_width(&row)?;
        }
        let is_short = is_spaced && row.cells.len() < sheet.titles.len();
        let height = if is_short { Err("it lacks cells".into()) } else { row.value(parameters.height(), "height") };
        if let Err(fault) = height {
            series.damage.add(|| format!("line {}: {fault}", row.line));
            continue;
        }
        let state = parameters.state(|column| value(&row, column, parameters));
        if stations.is_wanted(&row, state.is_some(), series) && series.add(time, state.map(Waves::State)) {
            chosen = joined.is_none().then_some(row).or(chosen);
        }
    }

    let notes = chosen.map(|row| parameters.describe(&sheet.titles, |column| value(&row, column, &parameters)));
    let is_of_swan = sheet.remarks.iter().any(|remark| remark.text().contains("SWAN version"));
    let warnings = [
        clock.as_ref().and_then(|clock| clock.doubt.clone()),
        clock.filter(|clock| !clock.is_dated).map(|_| "Its times have no date, so they count from 1970.".into()),
        is_of_swan.then(|| {
            "SWAN's tables do not say whether directions are nautical. If its run had no SET NAUTICAL, \
                            end that title in (cartesian)."
                .into()
        }),
    ];
    notes.into_iter().flatten().chain(warnings.into_iter().flatten()).for_each(|note| series.note(note));
    Ok(())
}

fn value(row: &Row, column: usize, parameters: &Parameters) -> Option<f64> {
    row.number(column).or_else(|| compass(row.cell(column)).filter(|_| parameters.is_direction(column)))
}

/// In degrees.
pub fn compass(cell: &str) -> Option<f64> {
    COMPASS.split(' ').position(|point| point.eq_ignore_ascii_case(cell)).map(|point| 22.5 * point as f64)
}
