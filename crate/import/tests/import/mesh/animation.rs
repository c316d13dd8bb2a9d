//! glTF's animations, against the formulas of its specification.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec3, vec3};
use serde_json::{Value, json};
use spindrift_import::Reading;
use spindrift_import::mesh::{Axis, Options, Units};
use spindrift_model::Model;

use super::gltf::Gltf;
use super::{AS_WRITTEN, open, try_open};
use crate::assert_says;

/// From none to a quarter turn about z, which takes +x to +y.
const QUARTER_TURN: [[f32; 4]; 2] = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]];

/// Adds a clip with keys at 0 and 2 s.
fn animate<T: bytemuck::Pod>(gltf: &mut Gltf, node: usize, path: &str, values: &[T], interpolation: &str) {
    let kind = ["SCALAR", "", "VEC3", "VEC4"][size_of::<T>() / 4 - 1];
    let (input, output) = (gltf.accessor(&[0.0_f32, 2.0], 5126, "SCALAR"), gltf.accessor(values, 5126, kind));
    let mut clips = gltf.json["animations"].as_array().cloned().unwrap_or_default();
    clips.push(json!({
        "name": format!("{path} {}", clips.len()),
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
    }));
    gltf.json["animations"] = clips.into();
}

/// Where the vertex that rests at `corner` is at this time.
fn posed(model: &Model, name: Option<&str>, corner: Vec3, time: f32) -> Vec3 {
    let rig = &model.rig;
    let pose = rig.pose(&rig.playing(name).into_iter().map(|clip| (clip, time)).collect::<Vec<_>>());
    let rests_there = |index: u32| corner.distance(model.vertices[index as usize].position.into()) < 1e-5;
    let vertex = rig.vertices.iter().find(|vertex| rests_there(vertex.vertex)).expect("it is rigged");
    let morphs = &rig.morphs[vertex.first_morph as usize..][..vertex.morph_count as usize];
    let step: Vec3 = morphs.iter().map(|morph| Vec3::from(morph.position) * pose.weights[morph.weight as usize]).sum();
    pose.transform(vertex).transform_point3(Vec3::from(vertex.position) + step)
}

#[track_caller]
fn assert_at(point: Vec3, expected: Vec3) {
    assert!(point.distance(expected) < 1e-4, "{point} is not {expected}");
}

#[test]
fn each_interpolation_follows_its_formula() {
    let (still, moved) = ([0.0_f32; 3], [4.0_f32, 0.0, 0.0]);
    // With these tangents the spline is x = t squared.
    let spline = [still, still, still, moved, moved, still];
    for (interpolation, values, x) in
        [("STEP", &[still, moved][..], 0.0), ("LINEAR", &[still, moved], 1.0), ("CUBICSPLINE", &spline, 0.25)]
    {
        let mut gltf = Gltf::tetrahedron();
        animate(&mut gltf, 0, "translation", values, interpolation);
        assert_at(posed(&gltf.model(), None, Vec3::Y, 0.5), vec3(x, 1.0, 0.0));
        assert_at(posed(&gltf.model(), None, Vec3::Y, 9.0), vec3(4.0, 1.0, 0.0));
    }
}

#[test]
fn a_child_turns_with_its_parent_in_the_models_own_frame_and_in_its_mirror_image() {
    let mut gltf = Gltf::tetrahedron();
    gltf.json["nodes"] = json!([{ "children": [1] }, { "mesh": 0, "translation": [0, 0, 1] }]);
    animate(&mut gltf, 0, "rotation", &QUARTER_TURN, "LINEAR");
    // A third of the way round, on the arc and not its chord.
    assert_at(posed(&gltf.model(), None, vec3(1.0, 0.0, 1.0), 2.0 / 3.0), vec3(0.75_f32.sqrt(), 0.5, 1.0));

    let read = |options| try_open(&[("boat", gltf.glb())], options).unwrap().0.model;
    let in_feet = read(Options { units: Some(Units::Feet), up: Some(Axis::Z), ..AS_WRITTEN });
    assert_at(posed(&in_feet, None, 0.3048 * vec3(1.0, 1.0, 0.0), 2.0), 0.3048 * vec3(0.0, 1.0, -1.0));
    let mirrored = read(Options { mirror: Some(true), ..AS_WRITTEN });
    assert_eq!(mirrored.rig.vertices.len(), mirrored.vertices.len());
    for vertex in &mirrored.vertices {
        assert_at(posed(&mirrored, None, vertex.position.into(), 0.0), vertex.position.into());
    }
}

#[test]
fn a_skin_blends_its_joints_by_either_reading_and_a_morph_target_grows_with_its_weight() {
    let mut gltf = Gltf::tetrahedron();
    gltf.attribute("JOINTS_0", &[[0_u8, 1, 0, 0]; 4], 5121, "VEC4");
    gltf.attribute("WEIGHTS_0", &[[0.75_f32, 0.25, 0.0, 0.0]; 4], 5126, "VEC4");
    gltf.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, {}, {}]);
    gltf.json["skins"] = json!([{ "joints": [1, 2] }]);
    animate(&mut gltf, 2, "rotation", &QUARTER_TURN, "LINEAR");
    animate(&mut gltf, 0, "weights", &[0.0_f32, 1.0], "LINEAR");
    for reading in [Reading::First, Reading::Current] {
        let model = try_open(&[("boat", gltf.glb())], Options { reading, ..AS_WRITTEN }).unwrap().0.model;
        assert_at(posed(&model, Some("rotation 0"), Vec3::X, 2.0), vec3(0.75, 0.25, 0.0));
        assert_at(posed(&model, Some("weights 1"), Vec3::X, 1.0), vec3(1.5, 0.0, 0.0));
        assert_at(posed(&model, None, Vec3::X, 2.0), vec3(1.5, 0.5, 0.0));
    }
}

#[test]
fn of_clips_that_move_the_same_thing_the_first_plays_and_what_none_moves_is_not_rigged() {
    let mut gltf = Gltf::tetrahedron();
    gltf.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "translation": [5, 0, 0] }]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    for height in [1.0_f32, 7.0] {
        animate(&mut gltf, 0, "translation", &[[0.0, height, 0.0]; 2], "LINEAR");
    }
    let model = gltf.model();
    assert_eq!(2 * model.rig.vertices.len(), model.vertices.len());
    assert_at(posed(&model, None, Vec3::X, 1.0), vec3(1.0, 1.0, 0.0));
    assert_at(posed(&model, Some("translation 1"), Vec3::X, 1.0), vec3(1.0, 7.0, 0.0));
}

#[test]
fn a_damaged_or_endless_animation_is_left_out_and_the_model_opens() {
    let damages: [(&str, Value); 4] = [
        ("/animations/0/channels/0/target/node", 9.into()),
        ("/animations/0/samplers/0/output", 2.into()),
        ("/accessors/3", json!({ "componentType": 5126, "type": "VEC4", "count": 1e12 })),
        ("/nodes/0", json!({ "mesh": 0, "rotation": [0, 0, 0, 1e300] })),
    ];
    for (pointer, value) in damages {
        let mut gltf = Gltf::tetrahedron();
        animate(&mut gltf, 0, "rotation", &QUARTER_TURN, "LINEAR");
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        let (model, notes) = open(&[("boat", gltf.glb())]);
        assert_says(&notes, &["Left out its animation"]);
        assert_eq!(model.rig, Default::default(), "{pointer}");
    }
}
