//! Which variables of a NetCDF file are the land and its coordinates, by the CF Conventions or else by their names.

use crate::heightmap::crs::{Crs, Cylinder, Sense, epsg, units, wkt};
use crate::heightmap::title::{Role, Title, has_any, is_foreign, words};
use crate::netcdf::{Dataset, Dimension, Variable};

/// Its names, the most exact first.
fn names(variable: &Variable) -> impl Iterator<Item = &str> {
    let attribute = |name| variable.attributes.text(name);
    attribute("standard_name").into_iter().chain([variable.plain_name()]).chain(attribute("long_name"))
}

/// The dimensions that have more than one index.
pub fn spread(variable: &Variable) -> Vec<&Dimension> {
    variable.dimensions.iter().filter(|dimension| dimension.size != 1).collect()
}

/// What its attributes and its names say that it is.
pub fn title(variable: &Variable) -> Option<Title> {
    let text = |name| variable.attributes.text(name).unwrap_or_default();
    let unit = text("units");
    // The units of longitude and latitude are enough to tell them.
    let by_unit = Title::of(unit).filter(|title| title.crs.is_geographic == Some(true));
    let by_axis = Title::of(text("axis")).filter(|title| title.role != Role::Height);
    let mut named = names(variable).filter_map(Title::of).peekable();
    // GDAL names a band by its number, and the rest of its names may say what it is.
    let band = (variable.plain_name() == "Band1").then(|| Title::of("z")).flatten();
    let mut title = by_unit.or(named.peek().copied()).or(by_axis).or(band)?;
    let role = title.role;
    for other in named.filter(|other| other.role == role) {
        let is_disputed =
            title.crs.sense.zip(other.crs.sense).is_some_and(|(one, two)| (one == Sense::Up) != (two == Sense::Up));
        title.crs.sense = if is_disputed { Some(Sense::Doubtful) } else { title.crs.sense };
        (title.crs, title.is_vague) = (title.crs.or(other.crs), title.is_vague && other.is_vague);
    }
    if role == Role::Height && (is_foreign(text("standard_name")) || title.is_vague && is_foreign(text("long_name"))) {
        return None;
    }
    let metres = units::named_in(&unit.to_ascii_lowercase())
        .filter(|_| !unit.contains(['/', '^', '-']) || unit.contains("survey"));
    let stated = if role == Role::Height {
        // GMT once wrote "z" or "user_z_unit" where it was given no unit.
        if metres.is_none() && !unit.is_empty() && !has_any(&words(unit), "z unknown none elevation depth") {
            return None;
        }
        let sense = [("up", Sense::Up), ("down", Sense::Down)].into_iter();
        let sense =
            sense.filter(|(name, _)| text("positive").eq_ignore_ascii_case(name)).map(|(_, sense)| sense).next();
        Crs { height_unit: metres, sense, ..Crs::default() }
    } else {
        let is_geographic =
            if unit.to_ascii_lowercase().starts_with("deg") { Some(true) } else { metres.map(|_| false) };
        Crs { is_geographic, unit: metres, ..Crs::default() }
    };
    Some(Title { crs: stated.or(title.crs), ..title })
}

/// A variable of that role over just these dimensions. One that is named for its dimension is best, then a length.
pub fn coordinate<'a>(dataset: Dataset<'a>, role: Role, over: &[&Dimension]) -> Option<&'a Variable> {
    let fits =
        |variable: &&Variable| spread(variable) == over && title(variable).is_some_and(|title| title.role == role);
    let rank = |variable: &&Variable| {
        (variable.plain_name() != over[0].name, title(variable).and_then(|title| title.crs.unit).is_none())
    };
    dataset.variables.iter().filter(fits).min_by_key(rank)
}

/// The variable of heights: a grid, or the nodes of a mesh. Beside `elevation` there may be an `elevation_max`.
pub fn land<'a>(dataset: Dataset<'a>) -> Option<(&'a Variable, Title)> {
    // A float or a glider also has a depth at each of its places.
    let is_of_samples =
        ["featureType", "cdm_data_type"].iter().filter_map(|name| dataset.attributes.text(name)).any(|kind| {
            ["trajectory", "profile", "station", "timeseries"].iter().any(|one| kind.to_ascii_lowercase().contains(one))
        });
    let has_nodes = |variable: &Variable| {
        let is_axis = variable.attributes.text("axis").is_some() || spread(variable)[0].name == variable.plain_name();
        !is_axis && [Role::East, Role::North].iter().all(|role| coordinate(dataset, *role, &spread(variable)).is_some())
    };
    let titled = dataset.variables.iter().filter_map(|variable| Some((variable, title(variable)?)));
    let mut heights: Vec<_> =
        titled.filter(|(variable, title)| title.role == Role::Height && !variable.is_text).collect();
    heights.sort_by_key(|(variable, title)| (title.is_vague, spread(variable).len() != 2, words(&variable.name).len()));
    heights.into_iter().take(16).filter(|_| !is_of_samples).find(|(variable, _)| match spread(variable).len() {
        1 => is_old_gmt(dataset) || has_nodes(variable),
        count => count == 2,
    })
}

/// Before version 4, GMT kept a grid as one long variable.
pub fn is_old_gmt(dataset: Dataset) -> bool {
    ["x_range", "y_range", "spacing", "dimension"].iter().all(|name| dataset.variable(name).is_some())
}

/// From the variable that `grid_mapping` names.
pub fn mapping(dataset: Dataset, land: &Variable) -> Crs {
    let named = land.attributes.text("grid_mapping").and_then(|name| dataset.variable(name.split(':').next()?));
    let Some(mapping) = named.or(dataset.variable("crs")).map(|variable| &variable.attributes) else {
        return land.attributes.text("esri_pe_string").map(wkt::read).unwrap_or_default();
    };
    let text = ["crs_wkt", "spatial_ref", "esri_pe_string"].iter().find_map(|name| mapping.text(name));
    let number = |name| mapping.number(name);
    let cylinder = (mapping.text("grid_mapping_name") == Some("mercator")).then(|| {
        let [parallel, false_northing] =
            ["standard_parallel", "false_northing"].map(|name| number(name).unwrap_or(0.0));
        Cylinder::mercator(parallel, number("scale_factor_at_projection_origin").unwrap_or(1.0), false_northing)
    });
    let code = mapping.text("epsg_code").and_then(|code| code.rsplit(':').next()?.parse().ok());
    // The geographic systems' codes run from 4000.
    let coded = code.filter(|code| !(4000..5000).contains(code)).map(epsg::projected).unwrap_or_default();
    text.map(wkt::read).unwrap_or_default().or(Crs { cylinder, ..Crs::default() }).or(coded)
}
