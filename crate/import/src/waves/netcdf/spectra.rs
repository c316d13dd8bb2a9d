//! Spectra in NetCDF, as WAVEWATCH III, SWAN, ERA5, NDBC, CDIP, Copernicus and wavespectra write them.

use std::f64::consts::TAU;

use super::{Cube, Slab, convention, fault, numeric, title};
use crate::netcdf::{Dataset, Dimension, Variable};
use crate::waves::series::{Series, too_many};
use crate::waves::spectrum::{Band, MAX_BANDS, MAX_DIRECTIONS, Sectors, spread_of};
use crate::waves::titles::Title;
use crate::waves::{Spectrum, Waves};

fn axis(variable: &Variable, is_it: fn(&Title) -> bool) -> Option<&Dimension> {
    variable.dimensions.iter().find(|dimension| is_it(&Title::new(&dimension.name)))
}

fn is_frequency(title: &Title) -> bool {
    title.says("freq nfreq omega") || title.is("f nf")
}

fn is_direction(title: &Title) -> bool {
    title.says("dir ndir theta")
}

/// One with directions, if there is a choice.
pub fn density(dataset: Dataset<'_>) -> Option<&Variable> {
    let is_density = |variable: &&Variable| {
        let title = title(variable);
        let is_area = title.has("m2 meter2 metre2 metermeter");
        let is_plain = ["efth", "ef", "d2fd", "density"].contains(&&*variable.plain_name().to_lowercase());
        let is_named = title.has("wave_density energydensity") || title.has("variance_spectral_density");
        let is_other = title.says("flag qc dir theta spread") && !title.says("directional");
        axis(variable, is_frequency).is_some()
            && (is_plain
                || !is_other && (is_named || is_area && (title.says("dens spec energ") || title.is("s e szz"))))
    };
    numeric(dataset).filter(is_density).min_by_key(|variable| axis(variable, is_direction).is_none())
}

/// The values along a dimension.
fn coordinate<'a>(dataset: Dataset<'a>, dimension: &Dimension, is_it: fn(&Title) -> bool) -> Option<&'a Variable> {
    let is_along = |variable: &&Variable| variable.dimensions.contains(dimension) && !variable.is_text;
    let is_titled = |variable: &&Variable| is_it(&Title::new(variable.plain_name()));
    let titled = || numeric(dataset).filter(is_along).filter(is_titled).min_by_key(|x| x.dimensions.len());
    dataset.variable(&dimension.name).filter(is_along).or_else(titled)
}

fn units(variable: &Variable) -> Title {
    Title::new(variable.attributes.text("units").unwrap_or_default())
}

pub fn read(dataset: Dataset, density: &Variable, series: &mut Series) -> Result<(), String> {
    let (along, around) = (axis(density, is_frequency).ok_or("has no frequencies.")?, axis(density, is_direction));
    if along.size > MAX_BANDS || around.is_some_and(|around| around.size > MAX_DIRECTIONS) {
        return Err(too_many(MAX_BANDS, &format!("frequencies or the {MAX_DIRECTIONS} directions")));
    }
    let frequency = coordinate(dataset, along, is_frequency).ok_or("has a spectrum, but not its frequencies.")?;
    let Some(cube) = Cube::new(dataset, density, [Some(along), around], series)? else { return Ok(()) };

    // ERA5 gives only the numbers of its bands and sectors, and logarithms of densities (ECMWF, "2D wave spectra").
    let is_era5 = density.plain_name() == "d2fd";
    let is_logarithm = is_era5 || units(density).says("log10");
    let is_angular = title(frequency).says("rad");
    let hertz = |value: f64| match () {
        () if is_era5 => 0.03453 * 1.1f64.powf(value - 1.0),
        () if is_angular => value / TAU,
        () => value,
    };
    let is_per_radian = is_angular && !units(density).has("hz") || around.is_none() && units(density).says("rad");
    let scale = units(density).area() * if is_per_radian { TAU } else { 1.0 };
    series.note(format!("Read \"{}\" as the spectrum.", density.name));
    let sectors = around.map(|around| sectors(dataset, density, around, is_era5, series)).transpose()?;

    let beside = |is_it: fn(&Title) -> bool| {
        let is_beside = |other: &&Variable| other.dimensions == density.dimensions && other.name != density.name;
        numeric(dataset).filter(is_beside).find(|other| is_it(&title(other))).filter(|_| around.is_none())
    };
    let direction = beside(|title| {
        let is_second = title.says("principal second spread") || title.is("theta2 alpha2 th2m r1 r2");
        !is_second && (title.is("dir direction theta theta1 alpha1 th1m") && !title.says("stheta coefficient"))
    });
    let spread = beside(|title| title.is("spread stheta1 sth1m dspr") && !title.says("m2 second"));
    let [r1, a1, b1] = [beside(|x| x.is("r1")), beside(|x| x.says("a1")), beside(|x| x.says("b1"))];
    let turn = direction.map(|direction| title(direction).convention(convention(dataset))).unwrap_or_default();
    let spread_unit = spread.map_or(1.0, |spread| title(spread).degrees());
    if let Some(direction) = direction {
        series.note(format!("Read \"{}\" as {}.", direction.name, turn.describe()));
    }

    for times in cube.stretches() {
        let read = |variable: Option<&Variable>| variable.map(|variable| cube.slab(variable, &times)).transpose();
        let (frequencies, densities) = (cube.slab(frequency, &times)?, cube.slab(density, &times)?);
        let (directions, spreads, r1, a1, b1) = (read(direction)?, read(spread)?, read(r1)?, read(a1)?, read(b1)?);
        // SWAN may pack each spectrum by a factor of its own.
        let factors = read(dataset.variable("scale_density"))?;
        for (step, time, is_good) in cube.records(&times)? {
            let band = |band: usize| {
                let at = |slab: &Option<Slab>| Some(slab.as_ref()?.at(step, band, 0)).filter(|x| x.is_finite());
                let value = |sector: usize| {
                    let value = densities.at(step, band, sector);
                    scale * at(&factors).unwrap_or(1.0) * if is_logarithm { 10f64.powf(value) } else { value }
                };
                let frequency = hertz(frequencies.at(step, band, 0));
                if let Some(sectors) = &sectors {
                    return sectors.band(frequency, (0..).map(value));
                }
                // NDBC's archive has r1 in hundredths.
                let r1 = at(&r1).map(|r1| if r1 > 1.0 { r1 / 100.0 } else { r1 }).filter(|r1| *r1 <= 1.0);
                let r1 = r1.or_else(|| Some(at(&a1)?.hypot(at(&b1)?)));
                Band {
                    direction: at(&directions).and_then(|angle| turn.measured(angle)),
                    spread: at(&spreads).map(|spread| spread * spread_unit).or(r1.map(spread_of)),
                    ..Band::new(frequency, Some(value(0)).filter(|value| *value != 999.0).unwrap_or(f64::NAN))
                }
            };
            series.add(time, Spectrum::of((0..along.size).map(band)).filter(|_| is_good).map(Waves::Spectrum));
        }
    }
    Ok(())
}

fn sectors(
    dataset: Dataset,
    density: &Variable,
    around: &Dimension,
    is_era5: bool,
    series: &mut Series,
) -> Result<Sectors, String> {
    const RADIAN: f64 = 360.0 / TAU;
    if is_era5 {
        let bearing = |index: usize| 180.0 + 360.0 * (index as f64 + 0.5) / around.size as f64;
        return Ok(Sectors::new(&(0..around.size).map(bearing).collect::<Vec<_>>(), RADIAN));
    }
    let variable = coordinate(dataset, around, is_direction).filter(|variable| variable.dimensions.len() == 1);
    let variable = variable.ok_or("has a spectrum, but not its directions.")?;
    let angles = dataset.numbers(variable).map_err(fault)?;
    let mut turn = title(variable).convention(convention(dataset));
    turn.is_radians |= angles.len() > 1 && angles.iter().all(|angle| angle.abs() <= 1.5 * TAU);
    series.note(format!("Read \"{}\" as {}.", variable.name, turn.describe()));
    let degrees = match units(density) {
        units if units.says("deg") => 1.0,
        units if units.says("rad") => RADIAN,
        _ => {
            let unit = if turn.is_radians { "radian" } else { "degree" };
            series.note(format!("Its densities name no unit of angle, and were taken to be per {unit}."));
            if turn.is_radians { RADIAN } else { 1.0 }
        }
    };
    Ok(Sectors::new(&angles.iter().map(|&angle| turn.bearing(angle)).collect::<Vec<_>>(), degrees))
}
