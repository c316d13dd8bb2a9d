//! Meshes, and the measures that their tests share.

mod animation;
mod boats;
mod damage;
mod figures;
mod formats;
mod frame;
mod gltf;
mod outer_skin;
mod reference;
mod solids;
mod text_formats;
mod vessels;

use std::collections::HashMap;
use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use spindrift_import::mesh::{Axis, Mesh, Options, Units};
use spindrift_import::{Content, File, ImportError, Reading, import_files};
use spindrift_model::{MAX_COLLIDER_POINTS, MAX_COLLIDERS, MAX_SOLID_TRIANGLES, Model};

type Triangles = Vec<[DVec3; 3]>;

const AS_WRITTEN: Options = Options {
    units: Some(Units::Metres),
    up: Some(Axis::Y),
    bow: None,
    finds_bow: false,
    mirror: Some(false),
    length: None,
    reading: Reading::Current,
};

/// The mesh and its notes. Whatever is accepted must keep the promises of `Model`.
fn try_open<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)], options: Options) -> Result<(Mesh, String), ImportError> {
    let files = files.iter().map(|(name, bytes)| File::open(name, bytes.as_ref().to_vec()));
    let import = import_files(
        &files.collect::<Result<Vec<_>, _>>()?,
        spindrift_import::Options { mesh: options, ..Default::default() },
    )?;
    let Content::Mesh(mesh) = import.content else { panic!("not a mesh: {import:?}") };
    assert_sound(&mesh.model);
    Ok((*mesh, import.notes.join("\n")))
}

#[track_caller]
fn open<Bytes: AsRef<[u8]>>(files: &[(&str, Bytes)]) -> (Model, String) {
    let (mesh, notes) = try_open(files, AS_WRITTEN).unwrap();
    (mesh.model, notes)
}

fn assert_sound(model: &Model) {
    assert!(bytemuck::cast_slice::<_, f32>(&model.vertices).iter().all(|number| number.is_finite()));
    assert!(model.vertices.iter().all(|vertex| Vec3::from(vertex.normal).is_normalized()));
    assert!(model.indices.iter().all(|&index| (index as usize) < model.vertices.len()));
    assert!(model.solid.len() <= MAX_SOLID_TRIANGLES && volume(&solid(model)) > 0.0);
    let mut sides: HashMap<_, i32> = HashMap::new();
    for corners in &model.solid {
        let [a, b, c] = corners.map(|corner| corner.map(|part| (part + 0.0).to_bits()));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *sides.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    assert!(sides.values().all(|&excess| excess == 0), "the solid is not closed");
    assert!((1..=MAX_COLLIDERS).contains(&model.colliders.len()));
    assert!(model.colliders.iter().all(|points| (4..=MAX_COLLIDER_POINTS).contains(&points.len())));
    assert!(model.colliders.iter().flatten().flatten().all(|number| number.is_finite()));
    assert!(Model::from_bytes(&model.to_bytes()).as_ref() == Some(model));
}

fn wide(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn solid(model: &Model) -> Triangles {
    model.solid.iter().map(|corners| corners.map(wide)).collect()
}

fn drawn(model: &Model) -> Triangles {
    let corner = |index: u32| wide(model.vertices[index as usize].position);
    model.indices.as_chunks().0.iter().map(|indices| indices.map(corner)).collect()
}

fn volume(triangles: &[[DVec3; 3]]) -> f64 {
    triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
}

fn centroid(triangles: &[[DVec3; 3]]) -> DVec3 {
    triangles.iter().map(|&[a, b, c]| (a + b + c) / 4.0 * volume(&[[a, b, c]])).sum::<DVec3>() / volume(triangles)
}

/// By the solid angle that its triangles fill (Van Oosterom and Strackee, 1983).
fn is_solid_at(model: &Model, point: impl Into<DVec3>) -> bool {
    let point = point.into();
    let angle = |corners: &[DVec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize());
        2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    solid(model).iter().map(angle).sum::<f64>() > 2.0 * PI
}

/// A point is outside a hull if a plane through three of its corners has the point alone on one side.
fn collides_at(model: &Model, point: impl Into<DVec3>) -> bool {
    let point = point.into();
    model.colliders.iter().any(|corners| {
        let corners: Vec<DVec3> = corners.iter().copied().map(wide).collect();
        let parts = |a: DVec3, b: DVec3, c: DVec3| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            normal.dot(point - a) > 1e-5 && corners.iter().all(|&corner| normal.dot(corner - a) < 1e-5)
        };
        !corners.iter().any(|&a| corners.iter().any(|&b| corners.iter().any(|&c| parts(a, b, c))))
    })
}

#[track_caller]
fn assert_close(got: f64, expected: f64, share: f64) {
    assert!((got - expected).abs() <= share * expected.abs(), "{got}, not {expected} within {share}");
}
