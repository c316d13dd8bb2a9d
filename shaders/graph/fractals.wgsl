// The noise nodes: sums of octaves. In a derivative that is a vec4f, w is by lacunarity.

struct NodeOctaves {
    position: vec3f, frequency: f32, scale: vec3f, lacunarity: f32, h: f32,
    // The position in cycles of the first octave, and the gain from one octave to the next.
    scaled: vec3f, falloff: f32,
    // The octave that is next: its number, seed, cycles in a metre, height, and the map to its lattice.
    index: i32, seed: u32, cycles: f32, gain: f32, basis: mat3x3f,
    // The sum so far, and its derivative by the logarithm of the gain between octaves.
    sum: f32, sum_d: vec4f, by_gain: f32,
}

// The lattice stands on a corner, so that level ground never runs along its planes or through its zeros.
fn node_octaves(position: vec3f, frequency: f32, scale: vec3f, lacunarity: f32, h: f32, seed: i32) -> NodeOctaves {
    let tilt = mat3x3f(0.7886751, -0.5773503, -0.2113249, 0.5773503, 0.5773503, 0.5773503, -0.2113249, -0.5773503, 0.7886751);
    let each = abs(frequency / scale);
    let cycles = max(each.x, each.z);
    let growth = max(lacunarity, 1e-3);
    return NodeOctaves(position, frequency, scale, growth, h, position * (frequency / scale), exp2(-h * log2(growth)), 0, u32(seed) * 32u, cycles, 1.0, tilt, 0.0, vec4f(), 0.0);
}

fn node_fade(cycles: f32) -> f32 {
    return saturate(2.0 - 2.0 * cycles * finest_wavelength);
}

fn node_goes_on(o: NodeOctaves, octaves: i32) -> bool {
    return o.index < min(octaves, 24) && node_fade(o.cycles) > 0.0;
}

// Each seed shifts the lattice, so that octaves do not line up at the origin.
fn node_point(o: NodeOctaves) -> vec3f {
    return o.basis * o.scaled + vec3f(bitcast<vec3i>(((o.seed + 1u) * NODE_STRIDES) & vec3u(0xff000000u))) * 0x1p-32;
}

// From a gradient on the lattice to one by the scaled position and by lacunarity.
fn node_pulled(o: NodeOctaves, gradient: vec3f) -> vec4f {
    let pulled = gradient * o.basis;
    return vec4f(pulled, f32(o.index) / o.lacunarity * dot(pulled, o.scaled));
}

// Adds an octave's term, and turns the next by the golden angle.
fn node_added(before: NodeOctaves, term: f32, term_d: vec4f) -> NodeOctaves {
    var o = before;
    let gain = o.gain * node_fade(o.cycles);
    o.sum += gain * term;
    o.sum_d += gain * term_d;
    o.by_gain += f32(o.index) * gain * term;
    o.index++;
    o.seed++;
    o.cycles *= o.lacunarity;
    o.gain *= o.falloff;
    let turn = o.lacunarity * vec2f(-0.7373689, 0.6754903);
    o.basis = mat3x3f(turn.x * o.basis[0] + turn.y * o.basis[2], o.lacunarity * o.basis[1], turn.x * o.basis[2] - turn.y * o.basis[0]);
    return o;
}

fn node_total(o: NodeOctaves, amplitude: f32) -> NodeField {
    var field = NodeField();
    let by_stretch = amplitude * o.sum_d.xyz / o.scale;
    field.value = amplitude * o.sum;
    field.gradient = by_stretch * o.frequency;
    field.by_frequency = dot(by_stretch, o.position);
    field.by_scale = -by_stretch * o.scaled;
    field.by_amplitude = o.sum;
    field.by_lacunarity = amplitude * (o.sum_d.w - o.by_gain * o.h / o.lacunarity);
    field.by_H = -amplitude * o.by_gain * log(o.lacunarity);
    return field;
}

fn node_single(position: vec3f, frequency: f32, seed: i32) -> NodeOctaves {
    return node_octaves(position, frequency, vec3f(1.0), 2.0, 1.0, seed);
}

fn node_gradient_noise(position: vec3f, frequency: f32, amplitude: f32, seed: i32) -> NodeField {
    let o = node_single(position, frequency, seed);
    let noise = node_lattice(node_point(o), o.seed);
    return node_total(node_added(o, noise.x, node_pulled(o, noise.yzw)), amplitude);
}

fn node_simplex_noise(position: vec3f, frequency: f32, amplitude: f32, seed: i32) -> NodeField {
    let o = node_single(position, frequency, seed);
    let noise = node_simplex(node_point(o), o.seed).noise;
    return node_total(node_added(o, noise.x, node_pulled(o, noise.yzw)), amplitude);
}

fn node_cellular_noise(position: vec3f, frequency: f32, amplitude: f32, seed: i32, edges: f32) -> NodeField {
    var o = node_single(position, frequency, seed);
    let nearest = node_nearest_two(node_point(o), o.seed);
    let noise = mix(nearest[0], nearest[1] - nearest[0], edges);
    // Too small to show, it fades to about its mean.
    o.sum = mix(0.52, 0.18, edges);
    var field = node_total(node_added(o, noise.x - o.sum, node_pulled(o, noise.yzw)), amplitude);
    field.by_edges = amplitude * (nearest[1].x - 2.0 * nearest[0].x);
    return field;
}

// Fractional Brownian motion (Musgrave, Texturing and Modeling, 2003).
fn node_fbm(position: vec3f, octaves: i32, frequency: f32, scale: vec3f, lacunarity: f32, h: f32, amplitude: f32, seed: i32) -> NodeField {
    var o = node_octaves(position, frequency, scale, lacunarity, h, seed);
    while node_goes_on(o, octaves) {
        let noise = node_lattice(node_point(o), o.seed);
        o = node_added(o, noise.x, node_pulled(o, noise.yzw));
    }
    return node_total(o, amplitude);
}

// The size of gradient noise, with its crease slightly rounded.
fn node_folded(o: NodeOctaves) -> vec4f {
    let noise = node_lattice(node_point(o), o.seed);
    let size = sqrt(noise.x * noise.x + 1e-4);
    return vec4f(size, noise.yzw * (noise.x / size));
}

// Each term has about its mean taken off, so that the ground keeps its level as octaves fade.
fn node_billow(position: vec3f, octaves: i32, frequency: f32, scale: vec3f, lacunarity: f32, h: f32, amplitude: f32, seed: i32) -> NodeField {
    var o = node_octaves(position, frequency, scale, lacunarity, h, seed);
    while node_goes_on(o, octaves) {
        let folded = 2.0 * node_folded(o);
        o = node_added(o, folded.x - 0.5, node_pulled(o, folded.yzw));
    }
    return node_total(o, amplitude);
}

// A ridged multifractal (Musgrave 2003): each octave is weighted by the ridge of the one before.
fn node_ridged(position: vec3f, octaves: i32, frequency: f32, scale: vec3f, lacunarity: f32, h: f32, amplitude: f32, seed: i32) -> NodeField {
    var o = node_octaves(position, frequency, scale, lacunarity, h, seed);
    var weight = 1.0;
    var weight_d = vec4f();
    while node_goes_on(o, octaves) {
        let folded = node_folded(o);
        let ridge = (1.0 - folded.x) * (1.0 - folded.x);
        let ridge_d = 2.0 * (folded.x - 1.0) * node_pulled(o, folded.yzw);
        o = node_added(o, 1.5 * weight * (ridge - 0.6), 1.5 * (weight_d * (ridge - 0.6) + weight * ridge_d));
        weight_d = 0.25 * weight_d * ridge + (0.75 + 0.25 * weight) * ridge_d;
        weight = (0.75 + 0.25 * weight) * ridge;
    }
    return node_total(o, amplitude);
}

// Each octave is damped by the summed slopes of those before it (after Quilez 2008).
fn node_eroded_fbm(position: vec3f, octaves: i32, frequency: f32, scale: vec3f, lacunarity: f32, h: f32, amplitude: f32, seed: i32, erosion: f32) -> NodeField {
    var o = node_octaves(position, frequency, scale, lacunarity, h, seed);
    var slope = vec3f();
    var slope_d = mat3x4f();
    var by_erosion = 0.0;
    while node_goes_on(o, octaves) {
        let simplex = node_simplex(node_point(o), o.seed);
        let kept = 1.0 / (1.0 + max(erosion, 0.0) * dot(slope, slope));
        let term = simplex.noise.x * kept;
        let term_d = kept * (node_pulled(o, simplex.noise.yzw) - 2.0 * max(erosion, 0.0) * term * (slope_d * slope));
        by_erosion -= o.gain * node_fade(o.cycles) * term * kept * dot(slope, slope);
        let axes = o.basis * (1.0 / length(o.basis[1]));
        let bend = simplex.hessian * axes;
        slope += simplex.noise.yzw * axes;
        slope_d += mat3x4f(node_pulled(o, bend[0]), node_pulled(o, bend[1]), node_pulled(o, bend[2]));
        o = node_added(o, term, term_d);
    }
    var field = node_total(o, amplitude);
    field.by_erosion = amplitude * by_erosion * step(0.0, erosion);
    return field;
}
