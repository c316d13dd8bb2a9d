// The one way in which water fields are read, by their own ticks, by drawing and by physics.

import package::constants::MAX_FIELDS;
import package::gpu::{math::to_unit, place::{Place, between_places}};
import package::water::{clock::Window, records::{bilinear, clock, fields}};

struct FieldSample {
    value: vec4f,
    // 1 inside the field, falling to 0 at its edge, where the value does too.
    known: f32,
}

fn uv_in(window: Window, place: Place) -> vec2f {
    return between_places(window.corner, place) * window.scale;
}

fn window_share(uv: vec2f) -> f32 {
    let margin = 0.5 - abs(uv - 0.5);
    return to_unit(12.0 * min(margin.x, margin.y) - 0.1);
}

// Reads the fine window where it can, fading to the coarse one toward its edge.
fn field_at(field: u32, place: Place) -> FieldSample {
    let fine_uv = uv_in(clock.fields[field].fine, place);
    let coarse_uv = uv_in(clock.fields[field].coarse, place);
    let shares = vec2f(window_share(fine_uv), window_share(coarse_uv));
    var value = vec4f(0.0);
    if shares.x < 1.0 && shares.y > 0.0 {
        value = textureSampleLevel(fields, bilinear, coarse_uv, 2u * field + 1u, 0.0) * shares.y;
    }
    if shares.x > 0.0 {
        value = mix(value, textureSampleLevel(fields, bilinear, fine_uv, 2u * field, 0.0), shares.x);
    }
    return FieldSample(value, shares.y);
}

// The sum of those that raise the surface: height, slopes along x and z, and upward velocity.
fn height_fields_at(place: Place) -> vec4f {
    var sum = vec4f(0.0);
    for (var field = 0u; field < MAX_FIELDS; field++) {
        if clock.fields[field].fine.is_height != 0u {
            sum += field_at(field, place).value;
        }
    }
    return sum;
}
