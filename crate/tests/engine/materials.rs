//! What the picture shows of a glTF model's maps, blending and animations.

use crate::screen::Pixel;
use crate::support::{World, ocean};
use glam::{DVec2, DVec3};
use serde_json::{Value, json};
use spindrift_import::to_base64;

const SIDE: usize = 32;

/// Its left half and its right half.
fn image(left: Pixel, right: Pixel) -> Value {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 8, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data([[left; 4], [right; 4]].as_flattened().as_flattened()).unwrap();
    json!({ "uri": format!("data:;base64,{}", to_base64(&bytes)) })
}

/// A square of 2 m that faces +z. The clip `slide` takes it 4 m to the right in 4 s, and `grow` doubles it in as long.
pub fn sign(mut material: Value, left: Pixel, right: Pixel) -> String {
    let corners: [[f32; 2]; 6] = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    let positions = corners.map(|[u, v]| [2.0 * u - 1.0, 1.0 - 2.0 * v, 0.0]);
    let keys = [0.0, 4.0, 0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 1.0];
    let numbers = [positions.as_flattened(), corners.as_flattened(), &keys].concat();
    let rows = [(0, 6, "VEC3"), (18, 6, "VEC2"), (30, 2, "SCALAR"), (32, 2, "VEC3"), (38, 2, "SCALAR")];
    let accessor = |(first, count, kind)| json!({ "bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": kind });
    let clip = |name: &str, output: u32, path: &str| {
        json!({
            "name": name, "samplers": [{ "input": 2, "output": output }], "channels": [{ "sampler": 0, "target": { "node": 0, "path": path } }],
        })
    };
    material["pbrMetallicRoughness"]["metallicFactor"] = 0.into();
    let primitive =
        json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "targets": [{ "POSITION": 0 }], "material": 0 });
    let file = json!({
        "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [primitive] }],
        "materials": [material], "textures": [{ "source": 0 }], "images": [image(left, right)],
        "animations": [clip("slide", 3, "translation"), clip("grow", 4, "weights")],
        "accessors": rows.map(accessor), "bufferViews": [{ "buffer": 0, "byteLength": 4 * numbers.len() }],
        "buffers": [{ "uri": format!("data:;base64,{}", to_base64(bytemuck::cast_slice(&numbers))) }],
    });
    to_base64(file.to_string().as_bytes())
}

/// A camera at z = 4 sees 2 m to each side of the sign, which hangs over still water.
fn stage(data: String, sky: Value) -> Value {
    let mut scene = ocean(json!({ "system": "none" }));
    scene["objects"] =
        json!([{ "id": "sign", "shape": { "type": "mesh", "asset": "a" }, "position": [0, 9, 0], "fixed": true }]);
    (scene["assets"], scene["sky"]) = (json!({ "a": { "data": data } }), sky);
    scene["camera"] = json!({ "position": [0, 9, 4], "target": [0, 9, 0], "fov": 53.13 });
    scene
}

/// The upper left and upper right of the sign, which have the sky behind them.
fn halves(world: &World) -> [Pixel; 2] {
    let picture = world.picture(SIDE as u32, SIDE as u32);
    [12, 20].map(|x| picture[11 * SIDE + x])
}

fn sun(elevation: f64, azimuth: f64) -> Value {
    json!({ "clouds": 0, "sunElevation": elevation, "sunAzimuth": azimuth })
}

#[test]
fn a_lamp_glows_at_night_where_its_map_says() {
    let lamp = json!({ "emissiveFactor": [1, 0.1, 0], "emissiveTexture": { "index": 0 }, "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } });
    let [lit, dark] = halves(&World::load(stage(sign(lamp, [255; 4], [0, 0, 0, 255]), sun(-30.0, 0.0))));
    assert!(lit[0] > 220 && lit[2] < 120 && dark[0] < 60, "{lit:?} {dark:?}");
}

#[test]
fn a_normal_map_turns_each_half_toward_the_light_that_it_names() {
    let bumpy =
        json!({ "normalTexture": { "index": 0 }, "pbrMetallicRoughness": { "baseColorFactor": [0.3, 0.3, 0.3, 1] } });
    // Red points right, which is east here, and green up.
    let ([right, left], [up, down]) =
        ([218, 37].map(|red| [red, 128, 218, 255]), [218, 37].map(|green| [128, green, 218, 255]));
    let world = World::load(json!({}));
    for (toward, away, sky) in
        [(right, left, sun(10.0, 110.0)), (left, right, sun(10.0, 250.0)), (up, down, sun(70.0, 180.0))]
    {
        world.reload(stage(sign(bumpy.clone(), toward, away), sky));
        let [lit, shaded] = halves(&world);
        assert!(lit[0] > shaded[0].saturating_add(40), "{toward:?}: {lit:?} {shaded:?}");
    }
}

#[test]
fn an_occlusion_map_takes_away_the_skys_light() {
    let [open, closed] = halves(&World::load(stage(
        sign(json!({ "occlusionTexture": { "index": 0 } }), [255; 4], [0, 0, 0, 255]),
        sun(40.0, 0.0),
    )));
    assert!(open[2] > 100 && closed[2] < 60, "{open:?} {closed:?}");
}

#[test]
fn a_blended_texel_shows_what_is_behind_it_by_its_alpha() {
    let film = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    let world = World::load(json!({}));
    let blues = [0, 85, 170, 255].map(|alpha| {
        world.reload(stage(sign(film.clone(), [0, 0, 0, alpha], [0, 0, 0, alpha]), sun(40.0, 90.0)));
        halves(&world)[0][2]
    });
    assert!(blues.windows(2).all(|pair| pair[0] > pair[1].saturating_add(15)), "{blues:?}");
}

#[test]
fn animations_move_what_is_drawn_and_fit_a_loop() {
    let world = World::load(stage(sign(json!({}), [0; 4], [0; 4]), sun(40.0, 180.0)));
    let shows = |x: f64| {
        world
            .pick(DVec2::new(0.5 + x / 4.0, 0.4))
            .is_some_and(|hit| hit.position.distance(DVec3::new(x, 9.4, 0.0)) < 0.02)
    };
    let reaches = |left: f64, right: f64| {
        [left - 0.1, left + 0.1, right - 0.1, right + 0.1].map(shows) == [false, true, true, false]
    };
    world.set("/time", 0.4);
    assert!(reaches(-0.7, 1.5), "both play");
    world.set("/objects/0/animation", "slide");
    assert!(reaches(-0.6, 1.4));
    world.set("/objects/0/animationSpeed", 2);
    assert!(reaches(-0.2, 1.8));
    world.set("/loop", 2.5);
    world.set("/time", 2.5 + 0.25);
    assert!(reaches(-0.6, 1.4), "it plays once in the loop");
    let refusal = world.with(|engine| engine.set("/objects/0/animation", Some("slid".into()), false)).unwrap_err();
    assert!(refusal.message.contains("the nearest is \"slide\""), "{refusal}");
}
