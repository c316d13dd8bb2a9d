//! Which column is which, in a table with a row for each band.

use serde_json::{Value, json};

use super::sheet::Sheet;
use crate::waves::spectrum::MAX_BANDS;
use crate::waves::titles::Title;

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

    /// The frequency at a place on an axis in this unit.
    pub(super) fn hertz(self, place: f64) -> f64 {
        [place, place.recip(), place / std::f64::consts::TAU][self as usize]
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Role {
    Axis(Unit),
    Density,
    Direction,
    Spread,
}

fn role(title: &Title) -> Option<Role> {
    Some(match () {
        () if title.says("spread") || title.is("spr dspr") => Role::Spread,
        () if is_surely_density(title) || title.says("energ power") && !title.says("freq period") => Role::Density,
        () if title.says("dir theta θ alpha bearing heading richtung deg mwd dmean") || title.has("°") => {
            Role::Direction
        }
        () if title.opens_with("s e sf ef szz efth") => Role::Density,
        () if title.says("bandwidth width delta") || title.opens_with("df") => return None,
        () if title.says("omega ω angular") || title.is("rad") || title.opens_with("w") => Role::Axis(Unit::Radians),
        () if title.says("freq fréq frec hz") || title.opens_with("f") => Role::Axis(Unit::Hertz),
        () if title.says("period périod períod") || title.opens_with("t tp") => Role::Axis(Unit::Seconds),
        () => return None,
    })
}

fn is_surely_density(title: &Title) -> bool {
    title.has("m2 ft2") || title.says("dens dichte psd spec spek varian") && !title.says("freq")
}

fn column_of(sheet: &Sheet, wanted: Role) -> Option<usize> {
    sheet.column(|title| role(title) == Some(wanted))
}

/// Of a frequency and a period, the period is likely to be the rounded one.
fn axis(sheet: &Sheet) -> Option<(usize, Unit)> {
    let find = |unit| Some((column_of(sheet, Role::Axis(unit))?, unit));
    [Unit::Hertz, Unit::Radians, Unit::Seconds].into_iter().find_map(find)
}

impl Layout {
    /// "Period" and "energy", or single letters, head many tables that are no spectrum.
    pub(super) fn titled(sheet: &Sheet) -> Option<Self> {
        let (axis, density) = (axis(sheet)?, column_of(sheet, Role::Density)?);
        let is_letter = |at: usize| sheet.titles[at].text.chars().count() == 1;
        let others = sheet.titles.iter().filter(|title| role(title).is_none()).count();
        let is_weak = axis.1 == Unit::Seconds && !is_surely_density(&sheet.titles[density]);
        (!is_weak && (others <= 1 || !is_letter(axis.0))).then(|| Self::new(sheet, axis, density))
    }

    /// What titles leave unsaid is taken in the order frequency, density, direction, if the values are a spectrum's.
    pub(super) fn evident(sheet: &Sheet) -> Option<Self> {
        let is_spare = |&at: &usize| sheet.first.number(at).is_some() && sheet.titles.get(at).and_then(role).is_none();
        let spare: Vec<usize> = (0..sheet.width()).filter(is_spare).collect();
        let (titled, is_bare) = (axis(sheet), sheet.titles.is_empty());
        let most_spare = if is_bare { 3 } else { 2 - usize::from(titled.is_some()) };
        let mut spare = Some(spare).filter(|spare| spare.len() <= most_spare).into_iter().flatten();
        let axis = titled.map(|(column, _)| column).or_else(|| spare.next())?;
        let density = column_of(sheet, Role::Density).or_else(|| spare.next())?;
        let direction = spare.next().filter(|_| is_bare);

        let rows = sheet.body().take(MAX_BANDS);
        let points: Vec<_> = rows.filter_map(|row| Some((row.number(axis)?, row.number(density)?))).collect();
        // Every sea has waves longer than a second, so its frequencies start under 1.
        let by_values = if points.iter().all(|point| point.0 >= 1.0) { Unit::Seconds } else { Unit::Hertz };
        let unit = titled.map_or(by_values, |(_, unit)| unit);
        let is_foreign = !is_bare && sheet.column(|title| role(title).is_some()).is_none();
        let steps: Vec<f64> = points.windows(2).map(|pair| pair[1].0 - pair[0].0).collect();
        // Months, hours and the bins of a histogram rise evenly, and the periods of a spectrum seldom do.
        let may_count = unit == Unit::Seconds && steps.windows(2).all(|pair| (pair[0] / pair[1] - 1.0).abs() < 0.05);
        let is_named = sheet.titles.get(axis).is_some_and(|title| title.says("period") || title.text.starts_with('T'));
        let is_ordered = steps.iter().all(|&step| step > 0.0) || steps.iter().all(|&step| step < 0.0);
        let is_angle = |at| sheet.body().take(MAX_BANDS).filter_map(|row| row.number(at)).all(|x| x.abs() <= 360.0);

        let layout = Self::new(sheet, (axis, unit), density);
        // A remark may give other units, which only a title can apply.
        let has_other_unit = sheet.remarks.iter().map(|row| Title::new(&row.text())).any(|x| x.is("rad omega cm2 ft2"));
        let is_evident =
            is_ordered && !has_other_unit && (!may_count || is_named && column_of(sheet, Role::Density).is_some());
        (is_evident && has_one_hump(&points, unit, is_foreign) && direction.is_none_or(is_angle))
            .then_some(Self { direction: layout.direction.or(direction), ..layout })
    }

    fn new(sheet: &Sheet, (axis, axis_unit): (usize, Unit), density: usize) -> Self {
        let says = |parts| sheet.titles.get(density).is_some_and(|title| title.has(parts));
        // m²·s is m²/Hz.
        let density_per = match axis_unit {
            _ if says("rad") => Unit::Radians,
            _ if says("hz") => Unit::Hertz,
            _ if says("2/s 2pers 2_per_s 2s-1") => Unit::Seconds,
            Unit::Radians => Unit::Radians,
            _ => Unit::Hertz,
        };
        let (direction, spread) = (column_of(sheet, Role::Direction), column_of(sheet, Role::Spread));
        Self { axis, axis_unit, density, density_per, direction, spread }
    }
}

/// Whether values fall away on both sides of a peak at a period of waves. Titles of other things need more proof.
fn has_one_hump(points: &[(f64, f64)], unit: Unit, is_foreign: bool) -> bool {
    let (fewest, tails, periods) = if is_foreign { (10, 0.05, 3.0..=25.0) } else { (4, 0.25, 0.5..=30.0) };
    let Some(&(place, peak)) = points.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
    let ends = [points[0].1, points[points.len() - 1].1];
    let is_positive = points.iter().all(|&(place, density)| place >= 0.0 && density >= 0.0);
    let is_hump = peak > 0.0 && ends.iter().all(|&end| end <= tails * peak);
    points.len() >= fewest && is_positive && is_hump && periods.contains(&unit.hertz(place).recip())
}
