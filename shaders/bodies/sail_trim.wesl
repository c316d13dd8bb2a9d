// How a sail stands in the wind that it feels. Stepping and drawing share it.

import package::bodies::geometry::Sail;
import package::gpu::math::ramp;

// In degrees from the centre line: hard in, and right out.
const BOOM_ANGLES = vec2f(12.0, 85.0);
// A soft sail shakes at under the first angle of attack, and is full at the second.
const FILLING = vec2f(2.0, 20.0);

struct Trim {
    // Along its foot when that is on the centre line, and to the side that the wind blows it to.
    aft: vec3f,
    leeward: vec3f,
    // In degrees from `aft`: of the wind, and of the boom.
    wind: f32,
    boom: f32,
    // From 0 for a sail that shakes to 1.
    fullness: f32,
}

// `held` is the helmsman's sheet, if it is not negative. `upright` is the cosine of the heel.
fn trim_of(sail: Sail, air: vec3f, held: f32, upright: f32) -> Trim {
    let foot = sail.clew - sail.tack;
    let aft = normalize(vec3f(foot.x, 0.0, foot.z + 1e-9));
    let side = vec3f(aft.z, 0.0, -aft.x);
    let across = dot(air, side);
    let wind = degrees(atan2(abs(across) + 1e-9, dot(air, aft) + 1e-6));
    let sheet = select(sail.sheet, held, held >= 0.0);
    // Left to itself it is just full, and spills wind from 20° of heel on.
    let eased = clamp(wind - FILLING.y * mix(0.3, 1.0, ramp(0.77, 0.94, upright)), BOOM_ANGLES.x, BOOM_ANGLES.y);
    let boom = min(select(eased, mix(BOOM_ANGLES.x, BOOM_ANGLES.y, sheet), sheet >= 0.0), wind);
    return Trim(aft, select(-side, side, across >= 0.0), wind, boom, ramp(FILLING.x, FILLING.y, wind - boom));
}

// A point of the sail, swung about its luff by so many degrees.
fn swung(sail: Sail, trim: Trim, point: vec3f, angle: f32) -> vec3f {
    let luff = normalize(sail.head - sail.tack + vec3f(0.0, 1e-9, 0.0));
    let on_luff = sail.tack + luff * dot(point - sail.tack, luff);
    return on_luff + (point - on_luff) * cos(radians(angle)) + trim.leeward * (distance(point, on_luff) * sin(radians(angle)));
}
