//! Land from a file, arriving in a running scene.

use crate::reference::assert_near;
use crate::support::{World, calm, document};
use serde_json::json;

#[test]
fn a_body_carries_on_when_a_heightmap_arrives_and_comes_to_rest_on_it() {
    let mut scene = calm([json!({ "shape": { "type": "box" }, "material": "steel", "position": [0, -1, 0] })]);
    let world = World::load(scene.clone());
    world.step(0.2);
    world.set("/objects/0/material", "pine");
    world.set("/objects/0/material", "steel");
    let before = world.objects()[0].position;

    let bed = "ncols 2\nnrows 2\ncellsize 20\n-3 -3\n-3 -3";
    scene["assets"] = json!({ "bed": { "data": spindrift_import::to_base64(bed.as_bytes()) } });
    scene["terrain"] = json!({ "type": "heightmap", "asset": "bed" });
    let edited = document(scene);
    world.with(|engine| engine.edit(edited, false));
    assert_near(world.objects()[0].position.distance(before), 0.0, 1e-4, "the move made by the edit");
    world.step(3.0);
    assert_near(world.objects()[0].position.y, -2.5, 0.02, "the middle of a 1 m box");
}
