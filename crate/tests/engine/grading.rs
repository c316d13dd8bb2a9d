//! White balance, contrast and saturation.

use crate::screen::Pixel;
use crate::support::{World, calm, mean};
use serde_json::json;

#[test]
fn each_control_moves_the_picture_its_own_way() {
    let world = World::load(calm(json!([])));
    let graded = |render| {
        world.set("/render", render);
        world.picture(32, 18)
    };
    let warmth = |picture: &[Pixel]| {
        mean(&picture.iter().map(|pixel| f64::from(pixel[0]) - f64::from(pixel[2])).collect::<Vec<_>>())
    };
    let range = |picture: &[Pixel]| {
        picture.iter().map(|pixel| pixel[1]).max().unwrap() - picture.iter().map(|pixel| pixel[1]).min().unwrap()
    };
    let plain = graded(json!({}));
    assert!(warmth(&graded(json!({ "whiteBalance": 10_000 }))) > warmth(&plain) + 10.0);
    assert!(warmth(&graded(json!({ "whiteBalance": 4500 }))) < warmth(&plain) - 10.0);
    assert!(range(&graded(json!({ "contrast": 1.5 }))) > range(&plain) + 20);
    assert!(graded(json!({ "saturation": 0 })).iter().all(|[red, green, blue, _]| red == green && green == blue));
}
