//! Small scenes in which parameters matter, with the edits to try in each. `walk::cases` says how edits are written.

use crate::graphs::{node, wire, with};
use crate::support::{beach, calm, ocean, swell};
use serde_json::{Value, json};
use spindrift_import::to_base64;

/// Parameters and whole definitions that are not tried here, with the reason.
pub const WITHOUT_EFFECT: &[(&str, &str)] = &[
    ("Scene.version", "only gives the default of each `reading`, which is tried"),
    ("Scene.title", "names the scene's files, and nothing in it"),
    ("Scene.gauges Gauge", "only say where the page records the water"),
    ("Scene.snapshot Snapshot HelmState BodyState", "act as a scene opens, which snapshots.rs covers"),
    ("Camera.follow", "is carried out by the page, which the browser's tests of heroes cover"),
    ("Zone.id", "is the name by which `Water.zone` picks it"),
    ("Render.occlusion", "must leave the picture as it is; tiles.rs counts what it culls"),
    ("Surf.baked", "is another way to the same waves, which surf_settings.rs compares"),
    ("Asset.url", "is fetched by the page, which the browser's tests of meshes cover"),
    ("GraphNode Wire Subgraph Graph.nodes Graph.subgraphs", "are a graph's code, which nodes.rs covers"),
    ("GraphParameter.name GraphParameter.type GraphParameter.slider", "declare a value, which is tried"),
];

pub struct Stage {
    pub scene: Value,
    pub edits: Value,
    /// Of the square about the origin in which the water is sampled.
    pub side: f64,
    /// That pass between an edit and the measurements.
    pub seconds: f64,
}

fn stage(scene: Value, edits: Value) -> Stage {
    Stage { scene, edits, side: 100.0, seconds: 0.1 }
}

fn square(x: f64, z: f64, half: f64) -> Value {
    json!([[x - half, z - half], [x + half, z - half], [x + half, z + half], [x - half, z + half]])
}

pub fn sea_and_sky() -> Stage {
    let sea = json!([
        { "beaufort": 6 },
        { "height": 1, "period": 9 },
        { "windSpeed": 8, "fetch": 20_000 },
        { "frequencies": [0.1, 0.2], "densities": [1, 1], "directions": [0, 0], "spreads": [20, 20] },
    ]);
    let mut scene = ocean(json!({ "sea": sea }));
    scene["time"] = json!(20);
    let edits = json!({
        "/*": "version", "/camera/*": null, "/sky/*": "environmentBearing", "/render/*": "occlusion", "/render/debug": "normals",
        "/water/0/*": "type maskDepth density", "/water/0/id": "bay", "/water/0/holes": [square(0.0, 0.0, 10.0)],
        "/water/0/depth": 10, "/water/0/look/*": null, "/water/0/waves/*": null,
        "/water/0/waves/maxWavelength": 30, "/water/0/waves/maxHeight": 0.1, "/water/0/waves/resolution": 8,
        "/water/0/waves/foamThreshold": [0.0, 0.2],
        "/water/0/waves/sea/0/*": "height period windSpeed fetch",
        "/water/0/waves/sea/1/height": null, "/water/0/waves/sea/1/period": null,
        "/water/0/waves/sea/2/windSpeed": null, "/water/0/waves/sea/2/fetch": null,
        "/water/0/waves/sea/3/frequencies": [0.15, 0.3], "/water/0/waves/sea/3/densities": [3, 1],
        "/water/0/waves/sea/3/directions": [90, 90], "/water/0/waves/sea/3/spreads": [50, 50],
    });
    stage(scene, edits)
}

pub fn other_waves() -> Stage {
    let lake = |x: f64, waves: Value| json!({ "type": "lake", "outline": square(x, 0.0, 14.0), "waves": waves });
    let water = [
        json!({ "waves": { "system": "fft", "sea": [{ "beaufort": 5 }] } }),
        lake(-30.0, json!({ "system": "legacy", "waves": [{}] })),
        lake(0.0, json!({ "system": "none" })),
    ];
    let edits = json!({
        "/water/0/waves/*": null, "/water/0/waves/foamThreshold": [0.0, 0.2], "/water/0/waves/sea/0/beaufort": null,
        "/water/1/waves/*": null, "/water/1/waves/waves/0/*": null,
        "/water/2/waves/*": null, "/water/2/outline": square(0.0, 0.0, 8.0), "/water/2/type": "ocean",
    });
    stage(json!({ "water": water }), edits)
}

/// Its height is `size * sin(dot(position, along) + phase)`.
fn ripples(size: f64, along: f64, phase: Value) -> Value {
    let nodes = [
        node("p", "position", json!({})),
        node("t", "time", json!({})),
        with(node("size", "parameter", json!({})), "parameter", "size"),
        node("along", "dot", json!({ "a": wire("p"), "b": [along, 0, 0] })),
        node("phase", "add", json!({ "a": wire("along"), "b": phase })),
        node("wave", "sin", json!({ "value": wire("phase") })),
        node("height", "multiply", json!({ "a": wire("wave"), "b": wire("size") })),
        node("out", "output", json!({ "height": wire("height") })),
    ];
    let nodes: Vec<Value> = nodes.into_iter().filter(|node| node["id"] != "t" || phase.is_object()).collect();
    json!({ "parameters": [{ "name": "size", "value": size }], "nodes": nodes })
}

pub fn graph_waves() -> Stage {
    let mut scene = ocean(json!({ "system": "custom", "graph": ripples(1.0, 0.3, wire("t")) }));
    scene["time"] = json!(1000);
    let edits = json!({
        "/water/0/waves/*": null, "/water/0/waves/maxDisplacement": 0.5, "/water/0/waves/foamThreshold": [-1, 0.2],
        "/water/0/waves/typical/*": null, "/water/0/waves/graph/parameters/0/value": 2,
    });
    stage(scene, edits)
}

pub fn keyframes() -> Stage {
    let mut scene = ocean(swell(1.0, 270.0));
    scene["time"] = json!(3);
    let track = |target: &str, end: f64| json!({ "target": target, "keys": [{}, { "time": end, "value": 2 }] });
    scene["keyframes"] = json!({
        // The camera's track repeats, so that both its keys and its end matter now.
        "camera": { "keys": [{}, { "time": 2.4, "position": [20, 4, 20] }], "repeat": true },
        "numbers": [track("/water/0/level", 10.0), track("/water/0/current/0", 2.0)],
    });
    let edits = json!({
        "/keyframes/camera/*": null, "/keyframes/camera/keys/0/*": null, "/keyframes/camera/keys/0/time": 1,
        "/keyframes/numbers/0/target": "/sky/sunElevation", "/keyframes/numbers/1/repeat": null,
        "/keyframes/numbers/0/keys/0/*": null, "/keyframes/numbers/0/keys/0/time": 2,
    });
    stage(scene, edits)
}

/// A tetrahedron, with two named nodes for sockets.
fn gltf(size: f32) -> String {
    let corners = [[0.0, 0.0, 0.0], [size, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 2.0]];
    let faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
    let bytes: Vec<u8> = faces.into_iter().flat_map(|corner| corners[corner]).flat_map(f32::to_le_bytes).collect();
    let file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1, 2] }],
        "nodes": [{ "mesh": 0 }, { "name": "bow", "translation": [0, 0, 2] }, { "name": "stern" }],
        // Only the later reading applies the morph target.
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "targets": [{ "POSITION": 0 }] }], "weights": [0.5] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": format!("data:;base64,{}", to_base64(&bytes)) }],
    });
    to_base64(file.to_string().as_bytes())
}

pub fn objects() -> Stage {
    let at = |x: f64, shape: Value| json!({ "shape": shape, "position": [x, 0, -40] });
    let plain = |x: f64, kind: &str| at(x, json!({ "type": kind }));
    let mut scene = calm([
        json!({ "id": "slab", "shape": { "size": [4, 1, 3] }, "position": [0, 0, 12], "velocity": [3, -1, 0] }),
        plain(-60.0, "sphere"),
        plain(-45.0, "cylinder"),
        plain(-30.0, "capsule"),
        plain(-15.0, "hull"),
        json!({ "shape": { "type": "compound", "parts": [{ "shape": { "size": [4, 2, 3] } }] }, "position": [-9, 0, 12] }),
        at(15.0, json!({ "type": "mesh", "asset": "a.gltf" })),
        json!({ "shape": { "type": "motorboat" }, "position": [30, -0.3, -40], "velocity": [0, 0, -3] }),
        json!({ "position": [45, 0, -40], "ballast": [{}], "mooring": { "anchor": [45, -2, -40], "length": 1.9 } }),
        json!({ "position": [60, 0, -40], "pontoons": [{}] }),
        json!({ "scatter": { "count": 2, "area": [70, -60, 90, -40] } }),
    ]);
    scene["objects"][6]["pontoons"] = json!([{ "socket": "bow" }]);
    scene["objects"][7]["motor"] = json!({ "throttle": 0.4, "rudder": 0.5 });
    scene["assets"] = json!({ "a.gltf": { "data": gltf(1.0) }, "b.gltf": { "data": gltf(2.0) } });
    let edits = json!({
        "/water/0/density": null, "/events/*": null,
        "/objects/0/*": "windage animationSpeed", "/objects/0/id": "raft", "/objects/0/shape/*": null,
        "/objects/1/shape/*": null, "/objects/2/shape/*": null, "/objects/3/shape/*": null,
        "/objects/4/shape/points": [[0, -1, 0], [1, 1, 0], [-1, 1, 1], [-1, 1, -1]],
        "/objects/5/shape/parts/0/*": null, "/objects/5/shape/parts/0/id": "keel",
        "/objects/5/shape/parts/0/shape/size": null,
        "/objects/6/shape/*": null, "/objects/6/shape/asset": "b.gltf", "/objects/6/pontoons/0/socket": "stern",
        "/objects/6/shape/bow": "x", "/assets/a.gltf/data": gltf(3.0),
        "/objects/7/shape/*": null, "/objects/7/motor/*": null,
        "/objects/8/ballast/0/*": null, "/objects/8/mooring/*": "weight stiffness",
        "/objects/9/pontoons/0/*": null, "/objects/9/pontoons/0/id": "float",
        "/objects/10/scatter/count": 3, "/objects/10/scatter/area": null,
    });
    stage(scene, edits)
}

pub fn rigging() -> Stage {
    let chain = json!({ "anchor": [-30, -3, -6], "length": 6.8, "weight": 20 });
    let mut scene = calm([
        json!({ "shape": { "type": "sailboat" }, "velocity": [0, 0, -2] }),
        json!({ "shape": { "size": [2, 0.3, 4] }, "position": [5, 0, 20], "sails": [{}] }),
        json!({ "position": [-30, 0, 0], "mooring": chain }),
    ]);
    scene["wind"] = json!({});
    scene["water"][0]["live"] = json!({ "enabled": false });
    let edits = json!({
        "/wind/*": null, "/objects/0/shape/*": null, "/objects/0/windage": 60, "/objects/0/course": [[50, 0]],
        "/objects/0/hold": ["z"], "/objects/1/sails/0/*": null, "/objects/1/sails/0/tack": [0, 1, -2],
        "/objects/2/mooring/weight": 40, "/objects/2/mooring/stiffness": null,
    });
    Stage { seconds: 0.3, ..stage(scene, edits) }
}

pub fn hero() -> Stage {
    let mut scene =
        calm([json!({ "shape": { "type": "mesh", "asset": "a", "length": 9 }, "position": [0, 6, 0], "fixed": true })]);
    let plain = to_base64(&crate::skies::hdr(16, |_| glam::Vec3::ONE));
    let sign = crate::materials::sign(json!({}), [0; 4], [0; 4]);
    scene["assets"] = json!({ "a": { "data": sign }, "b": crate::panorama::asset(), "c": { "data": plain } });
    (scene["sky"], scene["time"]) = (json!({ "environment": "b" }), json!(0.5));
    let edits = json!({
        "/sky/environment": "c", "/sky/environmentBearing": 180, "/objects/0/animation": "grow", "/objects/0/animationSpeed": null,
    });
    stage(scene, edits)
}

pub fn river() -> Stage {
    let brook = |z: f64| {
        let path = [-12.0, 12.0].map(|x| json!({ "position": [x, -0.002 * x, z], "width": 8, "depth": 1, "speed": 1 }));
        json!({ "type": "river", "path": path })
    };
    let log = json!({
        "shape": { "size": [0.4, 0.4, 2] }, "position": [0, 0, 10.2], "rotation": [0, 0.2, 0, 1],
        "angularVelocity": [0, 40, 0], "river": { "alignment": {} },
    });
    let mut scene = json!({ "water": [brook(-8.0), brook(8.0)], "objects": [log] });
    scene["water"][0]["flow"] = json!({ "cell": 1 });
    let edits = json!({
        "/water/0/flow/*": null, "/water/0/flow/area": [-6, -14, 6, -2], "/water/0/flow/discharge": 4,
        "/water/0/flow/cell": 2, "/water/1/path/0/*": null, "/water/1/path/0/width": 5,
        "/objects/0/river/*": null, "/objects/0/river/alignment/*": null,
    });
    Stage { side: 30.0, ..stage(scene, edits) }
}

pub fn coast() -> Stage {
    let mut scene = beach(json!({ "waves": swell(1.5, 270.0), "zone": "bay" }));
    // Each must act on the surf itself, and not only through live water.
    scene["water"][0]["live"] = json!({ "enabled": false });
    let points = json!([[0, -0.3], [0.5, 0.7], [0.6, 0.5], [0.52, 0.3], [0.56, -0.3], [1, -0.3]]);
    scene["water"][0]["surf"] = json!({ "profile": { "points": points }, "swayAmplitude": 3 });
    scene["zones"] =
        json!([{ "id": "bay", "area": [-200, -100, 100, 100] }, { "id": "far", "area": [0, 300, 50, 350] }]);
    scene["camera"] = json!({ "position": [-60, 25, 40], "target": [-40, 0, -40], "fov": 70 });
    scene["objects"] = json!([{ "material": "steel", "position": [-75, -2, 0] }]);
    scene["time"] = json!(20);
    let edits = json!({
        "/terrain/*": "columns", "/water/0/maskDepth": 2, "/water/0/zone": "far",
        "/water/0/surf/*": null, "/water/0/surf/zoneWidth": 30,
        "/water/0/surf/profile/points": [[0, -0.3], [0.2, 0.7], [1, -0.3]],
        "/zones/0/*": null, "/zones/0/area": [-30, -30, 30, 30], "/zones/0/heightRange": [-2, 20],
        "/zones/0/groundMinimum": -1,
    });
    Stage { side: 240.0, ..stage(scene, edits) }
}

pub fn solitary_wave() -> Stage {
    let scene =
        json!({ "water": [{ "depth": 5, "waves": { "system": "none" } }], "disturbances": [{ "type": "solitary" }] });
    stage(scene, json!({ "/disturbances/0/*": null }))
}

pub fn heightmap() -> Stage {
    // Only the later reading takes 9999 for a void.
    let sample = |index: u16, step: u16| if index == 5 { 9999 } else { index * step };
    let raw = |step| to_base64(&(0..16).flat_map(|index| sample(index, step).to_le_bytes()).collect::<Vec<u8>>());
    let mut scene = calm(json!([]));
    scene["terrain"] =
        json!({ "type": "heightmap", "asset": "a.r16", "cell": 30, "heightOffset": -20, "encoding": "int16-le" });
    scene["assets"] = json!({ "a.r16": { "data": raw(2) }, "b.r16": { "data": raw(3) } });
    stage(
        scene,
        json!({ "/terrain/*": null, "/assets/a.r16/path": "a_8x2.r16", "/terrain/asset": "b.r16", "/terrain/columns": 8, "/terrain/encoding": "int16-be" }),
    )
}

/// A cliff under a snowy top, with a beach, grass and trees below.
pub fn ground() -> Stage {
    let profile = [-4, 0, 1, 4, 10, 16, 22, 30, 90, 95, 96, 96];
    let mut scene = calm(json!([]));
    scene["terrain"] = json!({ "origin": [-100, -60], "cell": 20, "columns": 12, "heights": profile.repeat(6) });
    scene["ground"] = json!({ "snowLine": 80 });
    scene["camera"] = json!({ "position": [-130, 150, 0], "target": [0, 20, 0], "fov": 60 });
    let edits = json!({ "/ground/*": "boulders", "/terrain/columns": 6, "/terrain/heights": vec![-3; 72] });
    stage(scene, edits)
}

pub fn rocky_shore() -> Stage {
    let mut scene = calm(json!([]));
    scene["terrain"] = json!({ "origin": [-20, -20], "cell": 40, "columns": 2, "heights": [-12, 12, -12, 12] });
    scene["camera"] = json!({ "position": [-15, 10, 0], "target": [2, 0, 0] });
    stage(scene, json!({ "/ground/boulders": null }))
}

pub fn graph_land() -> Stage {
    let mut scene = calm(json!([]));
    scene["terrain"] = json!({ "type": "graph", "graph": ripples(5.0, 0.05, json!(0)) });
    stage(scene, json!({ "/terrain/planetRadius": 1000, "/terrain/graph/parameters/0/value": 9 }))
}

pub fn live_water() -> Stage {
    let mut scene = ocean(swell(1.0, 270.0));
    scene["objects"] = json!([{ "shape": { "type": "box", "size": [4, 200, 60] }, "fixed": true }]);
    scene["disturbances"] = json!([{ "type": "drop", "position": [20, 0], "radius": 8 }]);
    let edits = json!({
        "/water/0/live/enabled": false, "/water/0/live/area": [-900, -900, 900, 900], "/water/0/live/cell": 12,
        "/disturbances/0/*": "type",
    });
    stage(scene, edits)
}
