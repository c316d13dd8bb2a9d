// Noise of one size, on a unit lattice. A vec4f here is a value and then its gradient.

const NODE_STRIDES = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

fn node_key(cell: vec3f, seed: u32) -> u32 {
    return dot(bitcast<vec3u>(vec3i(cell)), NODE_STRIDES) + seed * 0x9e3779b9u;
}

// Three integers spread evenly over their range. Only their high bits count, so products alone mix them well enough:
// a cubic of the key, then two steps of a congruential generator (its multiplier is Steele and Vigna's, 2021).
fn node_spin(key: u32) -> vec3f {
    let bits = (key ^ 0x5bd1e995u) * ((key * key) ^ 0x846ca68bu);
    return vec3f(bitcast<vec3i>(vec3u(bits, bits * 0x915f77f5u, bits * 0xca0bb079u)));
}

// Three numbers from 0 to 1.
fn node_random(key: u32) -> vec3f {
    return 0.5 + node_spin(key) * 0x1p-32;
}

fn node_corner(key: u32, inside: vec3f, corner: vec3u) -> vec4f {
    let slope = node_spin(key + dot(corner, NODE_STRIDES));
    return vec4f(dot(slope, inside - vec3f(corner)), slope);
}

// The two corners that share an x and a y, blended along z.
fn node_edge(key: u32, inside: vec3f, x: u32, y: u32, ease: f32, ease_d: f32) -> vec4f {
    let near = node_corner(key, inside, vec3u(x, y, 0u));
    let rise = node_corner(key, inside, vec3u(x, y, 1u)) - near;
    return near + ease * rise + vec4f(0.0, 0.0, 0.0, ease_d * rise.x);
}

// Gradient noise with quintic blending (Perlin 2002).
fn node_lattice(point: vec3f, seed: u32) -> vec4f {
    let key = node_key(floor(point), seed);
    let t = point - floor(point);
    let ease = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    let ease_d = 30.0 * t * t * (t - 1.0) * (t - 1.0);
    let a = node_edge(key, t, 0u, 0u, ease.z, ease_d.z);
    let b = node_edge(key, t, 0u, 1u, ease.z, ease_d.z);
    let c = node_edge(key, t, 1u, 0u, ease.z, ease_d.z);
    let d = node_edge(key, t, 1u, 1u, ease.z, ease_d.z);
    let west = mix(a, b, ease.y) + vec4f(0.0, 0.0, ease_d.y * (b.x - a.x), 0.0);
    let east = mix(c, d, ease.y) + vec4f(0.0, 0.0, ease_d.y * (d.x - c.x), 0.0);
    return (1.6 * 0x1p-31) * (mix(west, east, ease.x) + vec4f(0.0, ease_d.x * (east.x - west.x), 0.0, 0.0));
}

struct NodeSimplex { noise: vec4f, hessian: mat3x3f }

// Simplex noise (Perlin 2001). A kernel of radius² 0.5 reaches no farther than its tetrahedra, so there are no seams.
fn node_simplex(point: vec3f, seed: u32) -> NodeSimplex {
    let skewed = point + dot(point, vec3f(1.0 / 3.0));
    let cell = floor(skewed);
    let inside = skewed - cell;
    let beats = vec3f(f32(inside.x >= inside.y), f32(inside.y >= inside.z), f32(inside.z > inside.x));
    let rank = beats + 1.0 - beats.zxy;
    var sum = NodeSimplex();
    for (var turn = 0; turn < 4; turn++) {
        let corner = step(vec3f(2.5 - f32(turn)), rank);
        let to = inside - corner - dot(inside - corner, vec3f(1.0 / 6.0));
        let slope = 160.0 * node_random(node_key(cell + corner, seed)) - 80.0;
        let w = max(0.5 - dot(to, to), 0.0);
        let rise = dot(slope, to);
        sum.noise += w * w * w * vec4f(w * rise, w * slope - 8.0 * rise * to);
        let paired = node_spread3(slope, to) + node_spread3(to, slope) + mat3x3f(rise, 0, 0, 0, rise, 0, 0, 0, rise);
        sum.hessian += node_spread3(to, to) * (48.0 * w * w * rise) - paired * (8.0 * w * w * w);
    }
    return sum;
}

// Distances to the nearest two points (Worley 1996). They stop at 1, beyond which 27 cells might miss a point.
fn node_nearest_two(point: vec3f, seed: u32) -> mat2x4f {
    var first = vec4f(1.0, 0.0, 0.0, 0.0);
    var second = first;
    for (var index = 0; index < 27; index++) {
        let neighbour = vec3f(vec3i(index, index / 3, index / 9) % 3 - 1);
        let away = point - floor(point) - neighbour - node_random(node_key(floor(point) + neighbour, seed));
        let found = vec4f(length(away), away / max(length(away), 1e-9));
        second = select(select(second, found, found.x < second.x), first, found.x < first.x);
        first = select(first, found, found.x < first.x);
    }
    return mat2x4f(first, second);
}
