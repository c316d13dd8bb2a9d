//! Where a sheet's numbers start, and which column is which.

use serde_json::{Value, json};

use super::rows::Row;
use super::titles::{Role, Title};

/// Of the spectrum's axis, and of the steps along it that a density is per.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Hertz,
    Seconds,
    Radians,
}

impl Unit {
    pub fn name(self) -> &'static str {
        ["Hz", "s", "rad/s"][self as usize]
    }

    fn named(name: &Value) -> Option<Self> {
        [Self::Hertz, Self::Seconds, Self::Radians].into_iter().find(|unit| name == unit.name())
    }
}

/// Columns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub axis: usize,
    pub axis_unit: Unit,
    pub density: usize,
    pub density_per: Unit,
    pub direction: Option<usize>,
    pub spread: Option<usize>,
}

impl Layout {
    pub fn from_json(json: &Value) -> Option<Self> {
        let column = |name: &str| json[name].as_u64().map(|column| column as usize);
        Some(Self {
            axis: column("axis")?,
            axis_unit: Unit::named(&json["axisUnit"])?,
            density: column("density")?,
            density_per: Unit::named(&json["densityPer"])?,
            direction: column("direction"),
            spread: column("spread"),
        })
    }

    pub(super) fn to_json(self) -> Value {
        json!({
            "axis": self.axis,
            "axisUnit": self.axis_unit.name(),
            "density": self.density,
            "densityPer": self.density_per.name(),
            "direction": self.direction,
            "spread": self.spread,
        })
    }
}

pub struct Sheet<'a> {
    /// One for each column that has a title, with its unit.
    pub titles: Vec<String>,
    /// From the first row of numbers on.
    pub body: &'a [Row],
}

fn is_titles(row: &Row) -> bool {
    row.numbers() == 0 && row.filled().count() >= 2
}

fn is_units(row: &Row) -> bool {
    row.numbers() == 0 && row.filled().all(|cell| Title::new(cell).is_unit())
}

fn names_axis(row: &Row) -> bool {
    is_titles(row) && row.filled().any(|cell| matches!(Title::new(cell).role(), Some(Role::Axis(_))))
}

impl<'a> Sheet<'a> {
    /// `None` if there are no rows of numbers.
    pub fn find(rows: &'a [Row]) -> Option<Self> {
        let titled = |at: usize| {
            let units = rows.get(at + 1).filter(|row| is_units(row));
            let body = rows.get(at + 1 + usize::from(units.is_some())..)?;
            let title = |(column, title)| format!("{title} {}", units.map_or("", |row| row.cell(column)));
            let titles = rows[at].cells.iter().enumerate().map(title);
            let titles = titles.map(|title| title.trim_matches([' ', '#']).to_owned()).collect();
            (body.first()?.numbers() > 0).then_some(Self { titles, body })
        };
        let candidates = || (0..rows.len()).filter(|&at| names_axis(&rows[at])).filter_map(titled);
        candidates().find(Self::is_titled).or_else(|| candidates().next()).or_else(|| {
            let opens_body = |row: &Row| row.numbers() >= 2 || row.number(0).is_some() && row.cells.len() >= 2;
            let start = rows.iter().position(opens_body)?;
            let above = start.checked_sub(1).filter(|&at| is_titles(&rows[at]));
            above.and_then(titled).or(Some(Self { titles: Vec::new(), body: &rows[start..] }))
        })
    }

    pub fn title(&self, column: usize) -> Title {
        Title::new(self.titles.get(column).map_or("", String::as_str))
    }

    pub fn width(&self) -> usize {
        self.titles.len().max(self.body[0].cells.len())
    }

    /// Whether its titles are a spectrum's.
    pub fn is_titled(&self) -> bool {
        self.axis().is_some() && self.column_of(Role::Density).is_some()
    }

    fn column_of(&self, role: Role) -> Option<usize> {
        (0..self.width()).find(|&column| self.title(column).role() == Some(role))
    }

    /// Of a frequency and a period, the period is likely to be the rounded one.
    fn axis(&self) -> Option<(usize, Unit)> {
        let find = |unit| Some((self.column_of(Role::Axis(unit))?, unit));
        [Unit::Hertz, Unit::Radians, Unit::Seconds].into_iter().find_map(find)
    }

    /// What titles leave unsaid is taken in the order frequency, density, direction, from two or three columns.
    pub fn guess(&self) -> Option<Layout> {
        let has_numbers = |column: &usize| self.body.iter().any(|row| row.number(*column).is_some());
        let spare: Vec<usize> =
            (0..self.width()).filter(has_numbers).filter(|&column| self.title(column).role().is_none()).collect();
        let most_spare = if self.titles.is_empty() { 3 } else { 2 - usize::from(self.axis().is_some()) };
        let mut spare = Some(spare).filter(|spare| spare.len() <= most_spare).into_iter().flatten();
        let (axis, axis_unit) = self.axis().or_else(|| {
            let column = spare.next()?;
            // Every sea has waves longer than a second, so its frequencies start under 1.
            let is_period = self.body.iter().filter_map(|row| row.number(column)).all(|value| value >= 1.0);
            Some((column, if is_period { Unit::Seconds } else { Unit::Hertz }))
        })?;
        let density = self.column_of(Role::Density).or_else(|| spare.next())?;
        let usual = if axis_unit == Unit::Radians { Unit::Radians } else { Unit::Hertz };
        Some(Layout {
            axis,
            axis_unit,
            density,
            density_per: self.title(density).density_unit().unwrap_or(usual),
            direction: self.column_of(Role::Direction).or(spare.next().filter(|_| self.titles.is_empty())),
            spread: self.column_of(Role::Spread),
        })
    }
}
