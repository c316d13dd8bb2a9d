//! The units and the projection in well-known text: OGC's versions 1 and 2, and ESRI's.

use super::{Crs, Cylinder, Sense};

pub fn read(text: &str) -> Crs {
    // The dialects spell the same names with other case, spaces and underscores.
    let text: String = text.chars().filter(|letter| !letter.is_whitespace() && *letter != '_').collect();
    let text = text.to_ascii_lowercase();
    let find = |starts: &[&str]| starts.iter().find_map(|start| text.find(start));
    let (map, vertical) = text.split_at(find(&["vertcs[", "vertcrs["]).unwrap_or(text.len()));
    let is_projected = find(&["projcs[", "projcrs["]).is_some();
    let is_geographic = !is_projected && find(&["geogcs[", "geogcrs[", "geodcrs["]).is_some();
    let unit = last_unit(map).filter(|_| is_projected);

    let parameter = |names: &[&str]| names.iter().find_map(|name| number_after(map, &format!("parameter[\"{name}\"")));
    let parallel = parameter(&["standardparallel1", "latitudeof1ststandardparallel"]).unwrap_or(0.0);
    let scale = parameter(&["scalefactor", "scalefactoratnaturalorigin"]).unwrap_or(1.0);
    let false_northing = parameter(&["falsenorthing"]).unwrap_or(0.0) * unit.unwrap_or(1.0);
    let method = ["projection[\"", "method[\""].iter().find_map(|start| map.split_once(start));
    let is_one_of = |names: &str| method.is_some_and(|(_, rest)| names.split(' ').any(|name| rest.starts_with(name)));
    let cylinder = if is_one_of("mercatorauxiliary popularvisualisation") {
        Some(Cylinder::WebMercator)
    } else if is_one_of("mercator") {
        Some(Cylinder::mercator(parallel, scale, false_northing))
    } else {
        is_one_of("equirectangular equidistantcylindrical platecarree")
            .then_some(Cylinder::Equidistant { parallel, false_northing })
    };
    let is_down = vertical.contains(",down") || number_after(vertical, "parameter[\"direction\"") == Some(-1.0);
    Crs {
        is_geographic: (is_projected || is_geographic).then_some(is_geographic),
        unit,
        cylinder,
        height_unit: last_unit(vertical),
        sense: is_down.then_some(Sense::Down),
    }
}

/// The units of a system's parts come before its own.
fn last_unit(text: &str) -> Option<f64> {
    number_after(&text[text.rfind("unit[\"")? + "unit[\"".len()..], "\"").filter(|metres| *metres > 0.0)
}

fn number_after(text: &str, name: &str) -> Option<f64> {
    text.split_once(name)?.1.split([',', ']']).nth(1)?.parse().ok()
}
