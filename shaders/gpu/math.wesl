// Small helpers that several rooms use.

const PI: f32 = 3.14159265;
const TAU: f32 = 6.28318531;

// Cosine and sine of an angle in turns. Whole turns go first: vendors differ on large arguments.
fn phasor(turns: f32) -> vec2f {
    let angle = TAU * (turns - round(turns));
    return vec2f(cos(angle), sin(angle));
}

fn complex_product(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// A fraction of a turn kept as a wrapping integer.
fn turns_of(fixed_point: u32) -> f32 {
    return f32(bitcast<i32>(fixed_point)) / 4294967296.0;
}

// `saturate` with no care for NaN, which is expensive in software.
fn to_unit(x: f32) -> f32 {
    return min(max(x, 0.0), 1.0);
}

// `smoothstep` that allows equal or reversed edges.
fn ramp(low: f32, high: f32, x: f32) -> f32 {
    let t = to_unit((x - low) / select(high - low, 1e-6, high == low));
    return t * t * (3.0 - 2.0 * t);
}

fn square(x: f32) -> f32 {
    return x * x;
}

fn unit_or_zero(v: vec2f) -> vec2f {
    return v * inverseSqrt(max(dot(v, v), 1e-20));
}

// The PCG output permutation (O'Neill 2014).
fn hash(key: u32) -> u32 {
    let state = key * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Four numbers in [0, 1] for a lattice point.
fn random4(point: vec2i, salt: u32) -> vec4f {
    return unpack4x8unorm(hash(bitcast<u32>(point.x) + hash(bitcast<u32>(point.y) + salt * 7919u)));
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn axes_of(q: vec4f) -> mat3x3f {
    return mat3x3f(rotate(q, vec3f(1.0, 0.0, 0.0)), rotate(q, vec3f(0.0, 1.0, 0.0)), rotate(q, vec3f(0.0, 0.0, 1.0)));
}

fn capped(v: vec3f, most: f32) -> vec3f {
    return v * (most / max(length(v), most));
}

// Zero for NaN and infinity, found by their bits since a compiler may assume that there are none.
fn held_within(value: vec3f, most: f32) -> vec3f {
    let bits = bitcast<vec3u>(value);
    let finite = select(bits, vec3u(0u), (bits & vec3u(0x7f800000u)) == vec3u(0x7f800000u));
    return clamp(bitcast<vec3f>(finite), vec3f(-most), vec3f(most));
}
