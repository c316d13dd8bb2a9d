//! What the picture shows of meshes, colours and the `buoyancy` view.

use crate::screen::Pixel;
use crate::support::{World, block, ocean};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use spindrift::scene::{Document, Shape};
use spindrift_model::{Material, Model, Textures, Vertex};

const SIDE: usize = 64;

/// Still water, with the sun behind a camera at z = 4 that sees 2 m to each side of the plane z = 0.
fn stage(objects: Value, height: f64) -> Value {
    let mut scene = ocean(json!({ "system": "none" }));
    scene["objects"] = objects;
    scene["sky"] = json!({ "clouds": 0, "sunAzimuth": 150 });
    scene["camera"] = json!({ "position": [0, height, 4], "target": [0, height, 0], "fov": 53.13 });
    scene
}

fn picture(world: &World) -> Vec<Pixel> {
    world.picture(SIDE as u32, SIDE as u32)
}

/// The strongest channel at a point that runs from 0 to 1 across and down.
fn hue_at(pixels: &[Pixel], x: f64, y: f64) -> usize {
    let pixel = pixels[(y * SIDE as f64) as usize * SIDE + (x * SIDE as f64) as usize];
    (0..3).max_by_key(|&channel| pixel[channel]).unwrap()
}

/// A square of 2 m that faces away from the camera. Its texture is red, green, a hole and red, row by row.
fn load_sign(world: &World) {
    let corner = |[u, v]: [f32; 2]| Vertex {
        position: [2.0 * u - 1.0, 1.0 - 2.0 * v, 0.0],
        normal: [0.0, 0.0, -1.0],
        u,
        v,
        color: [1.0; 3],
        texture: 1.0,
        roughness: 1.0,
        material: 1.0,
        ..Vertex::default()
    };
    let quarters = [[200, 0, 0, 255], [0, 200, 0, 255], [0; 4], [200, 0, 0, 255]];
    let second_layer = (0..64).map(|texel| quarters[texel / 32 * 2 + texel % 8 / 4]);
    let model = Model {
        vertices: [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(corner).into(),
        indices: vec![0, 1, 2, 0, 2, 3],
        textures: Textures { side: 8, texels: [[0, 0, 200, 255]; 64].into_iter().chain(second_layer).collect() },
        materials: vec![Material { alpha_cutoff: 0.5, ..Material::PLAIN }],
        ..spindrift::shape::motorboat(1.0)
    };
    let sign =
        json!({ "id": "sign", "shape": { "type": "mesh", "asset": "sign" }, "position": [0, 9, 0], "fixed": true });
    let mut scene = stage(json!([sign]), 9.0);
    scene["assets"] = json!({ "sign": { "url": "sign.glb" } });
    let mut document = Document::from_json(scene).unwrap();
    let Shape::Mesh(shape) = document.scene().objects[0].shape.clone() else { unreachable!() };
    document.supply(&shape, model).unwrap();
    world.with(|engine| engine.load(document));
}

#[test]
fn a_mesh_shows_its_texture_from_behind_and_is_not_picked_through_a_hole() {
    let world = World::load(json!({}));
    load_sign(&world);
    let pixels = picture(&world);
    let hues = [(0.38, 0.38), (0.62, 0.38), (0.38, 0.62), (0.62, 0.62)].map(|(x, y)| hue_at(&pixels, x, y));
    assert_eq!(hues, [0, 1, 2, 0], "red, green, the sea and red");

    let picked = world.pick(DVec2::new(0.625, 0.375)).unwrap();
    assert_eq!(picked.id.as_deref(), Some("sign"));
    assert!(picked.position.distance(DVec3::new(0.5, 9.5, 0.0)) < 0.02, "{picked:?}");
    assert_eq!(world.pick(DVec2::new(0.375, 0.625)).unwrap().kind, "water");
}

#[test]
fn a_part_has_its_own_colour_or_else_its_objects() {
    let parts = json!([{ "position": [-1, 0, 0] }, { "position": [1, 0, 0], "color": [0, 0.5, 0] }]);
    let pair = json!({ "shape": { "type": "compound", "parts": parts }, "color": [0, 0, 0.5], "position": [0, 9, 0] });
    let pixels = picture(&World::load(stage(json!([pair]), 9.0)));
    assert_eq!([0.25, 0.75].map(|x| hue_at(&pixels, x, 0.5)), [2, 1]);
}

#[test]
fn the_buoyancy_view_draws_weight_down_and_buoyancy_up_over_the_picture() {
    let raft = block([2.0, 1.0, 2.0], json!({ "color": [0, 0, 0.5], "position": [0, 0, 0] }));
    let world = World::load(stage(json!([raft]), 0.5));
    world.step(1.0);
    let plain = picture(&world);
    world.set("/render/debug", "buoyancy");
    let marked = picture(&world);
    assert_eq!([0.5, 0.78].map(|y| hue_at(&marked, 0.5, y)), [1, 0], "green over red");
    assert_eq!(plain[..4 * SIDE], marked[..4 * SIDE], "the sky is as it was");
}
