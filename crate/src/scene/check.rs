//! Rules that span several fields, and the ids of things that were given none.

use super::*;
use crate::constants::IS_WHOLE;
use crate::graph::{Role, check as check_graph};
use crate::parameter::limits::MAX_TEXT_BYTES;
use crate::parameter::{MAX_DISTANCE, OceanError, Path};

type Checked = Result<(), OceanError>;

pub fn not_open_sea() -> OceanError {
    OceanError::new(Code::NotOpenSea, "This needs the whole engine.")
}

impl Scene {
    /// Whether it is water and sky alone, with no land, river, object, graph or solitary wave.
    pub fn is_open_sea(&self) -> bool {
        self.terrain.is_none()
            && self.objects.is_empty()
            && !self.water.iter().any(|water| water.is_river() || matches!(water.waves, Waves::Custom(_)))
            && !self.disturbances.iter().any(|disturbance| matches!(disturbance, Disturbance::Solitary(_)))
    }
}

pub fn check_and_name(scene: &mut Scene) -> Checked {
    let root = Path::Root;
    if !IS_WHOLE && !scene.is_open_sea() {
        return Err(not_open_sea());
    }
    check_numbers(scene, true)?;
    name(scene.zones.iter_mut().map(|zone| (&mut zone.id, "zone")).collect(), &root.key("zones"))?;
    let waters = scene.water.iter_mut().map(|water| (&mut water.id, WaterKind::NAMES[water.r#type as usize]));
    name(waters.collect(), &root.key("water"))?;
    name(scene.objects.iter_mut().map(|object| (&mut object.id, "object")).collect(), &root.key("objects"))?;
    number_gauges(&mut scene.gauges);
    name(scene.gauges.iter_mut().map(|gauge| (&mut gauge.id, "Gauge")).collect(), &root.key("gauges"))?;
    let states = root.key("snapshot");
    for (index, body) in scene.snapshot.iter().flat_map(|snapshot| &snapshot.bodies).enumerate() {
        check_rotation(body.rotation, &states.key("bodies").index(index))?;
    }
    check_followed(scene, &root.key("camera").key("follow"))?;
    check_copy_ids(&scene.objects, &root.key("objects"))
}

fn check_followed(scene: &Scene, path: &Path) -> Checked {
    let Some(id) = &scene.camera.follow else { return Ok(()) };
    path.require(scene.keyframes.camera.keys.is_empty(), "cannot be set for a camera that has keyframes")?;
    path.require(scene.followed().is_some(), &format!("names \"{id}\", which is not the id of one object"))
}

/// All but the ids, so that it can be asked again when keys have changed numbers. Graphs are expensive to check.
pub fn check_numbers(scene: &Scene, with_graphs: bool) -> Checked {
    let root = Path::Root;
    let (camera, with_graphs) = (&scene.camera, IS_WHOLE && with_graphs);
    root.key("camera").key("target").require(camera.position != camera.target, "must differ from the position")?;
    match &scene.terrain {
        Some(Terrain::Grid(grid)) => check_grid(grid, &root.key("terrain"))?,
        Some(Terrain::Graph(land)) if with_graphs => check_graph(&land.graph, Role::Terrain, "/terrain/graph")?,
        _ => {}
    }
    assets::check(scene)?;
    for (index, zone) in scene.zones.iter().enumerate() {
        check_zone(zone, &root.key("zones").index(index))?;
    }
    for (index, water) in scene.water.iter().enumerate() {
        check_water(water, &scene.zones, with_graphs, &root.key("water").index(index))?;
        live::check_live(water, &root.key("water").index(index))?;
    }
    // Finding the body that owns a point may test every edge in the scene.
    let corners = scene.water.iter().flat_map(|water| water.holes.iter().chain([&water.outline])).map(Vec::len);
    if corners.sum::<usize>() > 8192 {
        return Err(root.key("water").over_limit("has more than 8,192 points in all its outlines and holes"));
    }
    flow::check_flows(&scene.water, &root.key("water"))?;
    check_fft_seas(&scene.water, &root.key("water"))?;
    if scene.terrain.is_some() {
        check_surf_count(&scene.water, &root.key("water"))?;
    }
    if IS_WHOLE { check_objects(&scene.objects, &root.key("objects")) } else { Ok(()) }
}

/// Refuses a repeated id, and fills each empty one with its stem and the first number that is free.
fn name(ids: Vec<(&mut String, &str)>, list: &Path) -> Checked {
    let mut taken = std::collections::HashSet::new();
    for (index, (id, _)) in ids.iter().enumerate() {
        if !id.is_empty() && !taken.insert(id.to_string()) {
            return Err(list.index(index).key("id").invalid(&format!("repeats the id \"{id}\"")));
        }
    }
    let mut number = 1;
    for (id, stem) in ids.into_iter().filter(|(id, _)| id.is_empty()) {
        *id = stem.into();
        while !taken.insert(id.clone()) {
            number += 1;
            *id = format!("{stem}{number}");
        }
    }
    Ok(())
}

/// A gauge's id is also its label, so one with none is called by its place in the list, if that name is free.
fn number_gauges(gauges: &mut [Gauge]) {
    for index in 0..gauges.len() {
        let id = format!("Gauge {}", index + 1);
        if gauges[index].id.is_empty() && gauges.iter().all(|gauge| gauge.id != id) {
            gauges[index].id = id;
        }
    }
}

fn check_grid(grid: &GridTerrain, path: &Path) -> Checked {
    if grid.heights.is_empty() {
        return Ok(());
    }
    let (count, columns, heights) = (grid.heights.len(), grid.columns as usize, path.key("heights"));
    path.key("columns").require(columns >= 2, "must be at least 2")?;
    if !count.is_multiple_of(columns) || grid.rows() < 2 {
        return Err(heights.invalid(&format!("has {count} values, which is not two or more full rows of {columns}")));
    }
    if grid.rows() > MAX_GRID_SIDE {
        return Err(heights.over_limit(&format!("has {} rows; the limit is {MAX_GRID_SIDE}", grid.rows())));
    }
    let far_edge = |axis: usize, samples: u32| grid.origin[axis] + grid.cell * f64::from(samples - 1);
    if far_edge(0, grid.columns).max(far_edge(1, grid.rows())) > MAX_DISTANCE {
        return Err(path.key("cell").over_limit("takes the grid more than 10,000 km from the origin"));
    }
    Ok(())
}

fn check_zone(zone: &Zone, path: &Path) -> Checked {
    let has_room = zone.area.is_none_or(|[x0, z0, x1, z1]| x1 - x0 >= 1.0 && z1 - z0 >= 1.0);
    path.key("area").require(has_room, "must be [x0, z0, x1, z1], at least 1 m each way")?;
    path.key("heightRange").require(zone.height_range[0] < zone.height_range[1], "must be [low, high]")
}

fn check_water(water: &Water, zones: &[Zone], with_graphs: bool, path: &Path) -> Checked {
    const POLYGON: &str = "must be a polygon of at least 3 points";
    path.key("outline").require(water.r#type != WaterKind::Lake || water.outline.len() >= 3, POLYGON)?;
    if water.is_river() {
        river::check_path(&water.path, &path.key("path"))?;
    }
    for (index, hole) in water.holes.iter().enumerate() {
        path.key("holes").index(index).require(hole.len() >= 3, POLYGON)?;
    }
    if water.holes.iter().map(Vec::len).sum::<usize>() > 4096 {
        return Err(path.key("holes").over_limit("has more than 4,096 points in all"));
    }
    if let Some(id) = water.zone.as_ref().filter(|id| zones.iter().all(|zone| zone.id != **id)) {
        return Err(path.key("zone").invalid(&format!("names \"{id}\", which is not the id of a zone")));
    }
    if let Profile::Points(profile) = &water.surf.profile {
        let points = &profile.points;
        let runs_forward = points.len() >= 3 && points[0][0] < points[points.len() - 1][0];
        let cause = "must have at least 3 points, running from low x to high x";
        path.key("surf").key("profile").key("points").require(runs_forward, cause)?;
    }
    match &water.waves {
        Waves::Spectral(waves) => check_spectral(waves, &path.key("waves")),
        Waves::Fft(waves) => check_sea(&waves.sea, waves.foam_threshold, &path.key("waves")),
        Waves::Custom(waves) => {
            check_sea(&[], waves.foam_threshold, &path.key("waves"))?;
            let pointer = path.key("waves").key("graph").pointer();
            if with_graphs { check_graph(&waves.graph, Role::Waves, &pointer) } else { Ok(()) }
        }
        _ => Ok(()),
    }
}

/// Bodies share their transforms when both their waves and their depth are the same.
fn check_fft_seas(waters: &[Water], list: &Path) -> Checked {
    let mut seas = Vec::new();
    for (index, water) in waters.iter().enumerate().filter(|(_, water)| matches!(water.waves, Waves::Fft(_))) {
        if !seas.contains(&(&water.waves, water.depth())) {
            seas.push((&water.waves, water.depth()));
        }
        if seas.len() > MAX_FFT_SEAS {
            let cause = format!("takes the scene past the limit of {MAX_FFT_SEAS} distinct FFT seas");
            return Err(list.index(index).key("waves").over_limit(&cause));
        }
    }
    Ok(())
}

fn check_surf_count(waters: &[Water], list: &Path) -> Checked {
    let Some((index, _)) = waters.iter().enumerate().filter(|(_, water)| water.has_surf()).nth(MAX_SURF_BODIES) else {
        return Ok(());
    };
    let cause = format!("takes the scene past the limit of {MAX_SURF_BODIES} bodies with surf");
    Err(list.index(index).key("surf").over_limit(&cause))
}

fn check_spectral(waves: &SpectralWaves, path: &Path) -> Checked {
    let in_order = |low: Option<f64>, high: Option<f64>| low.zip(high).is_none_or(|(low, high)| low <= high);
    let (shortest, lowest) = (path.key("minWavelength"), path.key("minHeight"));
    shortest.require(in_order(waves.min_wavelength, waves.max_wavelength), "must not exceed maxWavelength")?;
    lowest.require(in_order(waves.min_height, waves.max_height), "must not exceed maxHeight")?;
    check_sea(&waves.sea, waves.foam_threshold, path)
}

fn check_sea(sea: &[SeaField], foam_threshold: Option<[f64; 2]>, path: &Path) -> Checked {
    path.key("foamThreshold").require(foam_threshold.is_none_or(|[low, high]| low <= high), "must be [low, high]")?;
    sea.iter().enumerate().try_for_each(|(index, field)| check_field(field, &path.key("sea").index(index)))
}

fn check_field(field: &SeaField, path: &Path) -> Checked {
    let per_band = [("densities", &field.densities), ("directions", &field.directions), ("spreads", &field.spreads)];
    let is_measured = field.frequencies.is_some() || per_band.iter().any(|(_, values)| values.is_some());
    let forms = [
        ("beaufort", field.beaufort.is_some()),
        ("height and period", field.height.or(field.period).is_some()),
        ("windSpeed and fetch", field.wind_speed.or(field.fetch).is_some()),
        ("frequencies and densities", is_measured),
    ];
    let mut given = forms.iter().filter(|(_, is_given)| *is_given).map(|(form, _)| form);
    if let (Some(first), Some(second)) = (given.next(), given.next()) {
        return Err(path.invalid(&format!("is given both by {first} and by {second}; keep one, or make two fields")));
    }
    if !is_measured {
        return Ok(());
    }
    let frequencies = field.frequencies.as_deref().unwrap_or_default();
    path.key("frequencies").require(frequencies.len() >= 2, "must have at least 2 bands")?;
    if let Some(at) = frequencies.windows(2).position(|pair| pair[1] <= pair[0]) {
        return Err(path.key("frequencies").index(at + 1).invalid("must be higher than the frequency before it"));
    }
    path.key("densities").require(field.densities.is_some(), "must be given with the frequencies")?;
    for (key, values) in per_band {
        let fits = values.as_ref().is_none_or(|values| values.len() == frequencies.len());
        path.key(key)
            .require(fits, &format!("must have one value for each of the {} frequencies", frequencies.len()))?;
    }
    Ok(())
}

fn check_objects(objects: &[Object], list: &Path) -> Checked {
    let limits = [
        (MAX_OBJECTS, "objects"),
        (MAX_PARTS, "parts"),
        (MAX_SHAPE_TRIANGLES, "triangles in its shapes"),
        (MAX_TEXT_BYTES, "bytes in the ids of all copies"),
    ];
    let mut totals = [0; 4];
    for (index, object) in objects.iter().enumerate() {
        let path = list.index(index);
        check_rotation(object.rotation, &path)?;
        check_shape(&object.shape, &path.key("shape"))?;
        for (index, sail) in object.sails.iter().flatten().enumerate() {
            let [tack, head, clew] = [sail.tack, sail.head, sail.clew].map(glam::DVec3::from);
            let has_area = (head - tack).cross(clew - tack).length() > 1e-6;
            path.key("sails")
                .index(index)
                .require(has_area, "must have a tack, a head and a clew that are not in line")?;
        }
        let copies = object.copies();
        let counts =
            [copies, copies * object.part_count(), object.max_triangles(), copies.saturating_mul(object.id.len())];
        for ((total, count), (limit, what)) in totals.iter_mut().zip(counts).zip(limits) {
            *total = count.saturating_add(*total);
            if *total > limit {
                return Err(path.over_limit(&format!("takes the scene past the limit of {limit} {what}")));
            }
        }
    }
    Ok(())
}

/// `json` is the list as it was written, in which equal shapes are easily found.
pub fn check_hollow_shapes(objects: &[Object], json: &serde_json::Value) -> Checked {
    let (mut shapes, mut parts) = (std::collections::HashSet::new(), 0);
    for (index, object) in objects.iter().enumerate().filter(|(_, object)| object.shape.may_hold_air()) {
        if shapes.insert(json[index]["shape"].to_string()) {
            parts += object.shape.parts().len();
        }
        if shapes.len() > MAX_HOLLOW_SHAPES || parts > MAX_HOLLOW_PARTS {
            let cause = format!(
                "takes the scene past the limit of {MAX_HOLLOW_SHAPES} different meshes, boats and compounds of three or \
                 more parts, with {MAX_HOLLOW_PARTS} parts in all"
            );
            return Err(Path::Root.key("objects").index(index).key("shape").over_limit(&cause));
        }
    }
    Ok(())
}

fn check_rotation(rotation: [f64; 4], owner: &Path) -> Checked {
    owner.key("rotation").require(rotation.iter().any(|part| part.abs() > 1e-6), "must not be all zero")
}

fn check_shape(shape: &Shape, path: &Path) -> Checked {
    let check_hull = |hull: &HullShape, path: &Path| {
        let cause = "must enclose a volume: at least 4 points, not all within a millimetre of one plane";
        path.key("points").require(hull.encloses_volume(), cause)
    };
    let compound = match shape {
        Shape::Compound(compound) => compound,
        Shape::Hull(hull) => return check_hull(hull, path),
        _ => return Ok(()),
    };
    let parts = path.key("parts");
    parts.require(!compound.parts.is_empty(), "must have at least one part")?;
    for (index, part) in compound.parts.iter().enumerate() {
        check_rotation(part.rotation, &parts.index(index))?;
        if let ConvexShape::Hull(hull) = &part.shape {
            check_hull(hull, &parts.index(index).key("shape"))?;
        }
    }
    Ok(())
}

/// Edits and queries find a body by its id, so no object may have that of a scattered copy.
fn check_copy_ids(objects: &[Object], list: &Path) -> Checked {
    let scattered = objects.iter().filter(|object| object.scatter.is_some());
    let copies: std::collections::HashSet<String> = scattered.flat_map(Object::body_ids).collect();
    let Some(index) = objects.iter().position(|object| object.scatter.is_none() && copies.contains(&object.id)) else {
        return Ok(());
    };
    Err(list.index(index).key("id").invalid(&format!("repeats the id \"{}\" of a scattered copy", objects[index].id)))
}
