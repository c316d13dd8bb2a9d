// Shapes of land. They work in three dimensions, so they suit a planet as well as a plain.

// An eased rise from 0 to 1, and its slope.
fn node_eased(along: f32) -> vec2f {
    let t = saturate(along);
    return vec2f(t * t * (3.0 - 2.0 * t), 6.0 * t * (1.0 - t));
}

fn node_terraces(value: f32, size: f32, flatness: f32) -> NodeField {
    let steps = value / size;
    let riser = max(1.0 - flatness, 1e-3);
    let along = (steps - floor(steps) - 0.5) / riser;
    let rise = node_eased(along + 0.5);
    var field = NodeField();
    field.value = size * (floor(steps) + rise.x);
    field.by_value = rise.y / riser;
    field.by_step = floor(steps) + rise.x - steps * field.by_value;
    field.by_flatness = size * along * field.by_value * step(flatness, 0.999);
    return field;
}

// Each cell holds a ball at most half a cell in radius, which leaves a crater where the ground cuts it.
fn node_craters(position: vec3f, octaves: i32, frequency: f32, scale: vec3f, lacunarity: f32, h: f32, amplitude: f32, seed: i32) -> NodeField {
    var o = node_octaves(position, frequency, scale, lacunarity, h, seed);
    while node_goes_on(o, octaves) {
        let point = node_point(o);
        var sum = vec4f();
        for (var index = 0u; index < 8u; index++) {
            let cell = floor(point - 0.5) + vec3f((vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
            let key = node_key(cell, o.seed);
            let radius = 0.2 + 0.3 * node_random(key + 1u).x;
            let away = (point - cell - node_random(key)) / radius;
            let s = min(dot(away, away), 1.0);
            let bowl = 12.0 * s * s - 1.0;
            sum += 2.0 * (1.0 - s) * (1.0 - s) * vec4f(radius * (1.0 - s) * bowl, 2.0 * (24.0 * s * (1.0 - s) - 3.0 * bowl) * away);
        }
        o = node_added(o, sum.x, node_pulled(o, sum.yzw));
    }
    return node_total(o, amplitude);
}

fn node_dunes(position: vec3f, frequency: f32, amplitude: f32, seed: i32, direction: f32, wander: f32) -> NodeField {
    let o = node_single(position, frequency, seed);
    let downwind = vec3f(-sin(direction), 0.0, cos(direction));
    let stray = node_lattice(0.4 * node_point(o), o.seed);
    let size = node_lattice(0.7 * node_point(o), o.seed + 1u);
    let phase = fract(dot(o.scaled, downwind) + wander * stray.x);
    // The windward side takes three quarters of a wavelength.
    let pace = select(-4.0, 4.0 / 3.0, phase < 0.75);
    let up = 1.0 + (phase - 0.75) * pace;
    let profile = up * up * (2.0 - up) - 5.0 / 12.0;
    let height = 1.0 + 0.6 * size.x;
    let by_phase = height * up * (4.0 - 3.0 * up) * pace;
    let term_d = vec4f(by_phase * downwind, 0.0) + node_pulled(o, 0.4 * by_phase * wander * stray.yzw + 0.42 * profile * size.yzw);
    var field = node_total(node_added(o, height * profile, term_d), amplitude);
    field.by_wander = amplitude * by_phase * stray.x;
    field.by_direction = amplitude * by_phase * dot(o.scaled, vec3f(-downwind.z, 0.0, downwind.x));
    return field;
}

fn node_island_falloff(position: vec3f, center: vec3f, radius: f32, softness: f32) -> NodeField {
    let reach = distance(position, center);
    let share = max(softness, 1e-4);
    let along = (1.0 - reach / radius) / share;
    let rise = node_eased(along);
    var field = NodeField();
    field.value = rise.x;
    field.by_center = (position - center) * (rise.y / (max(reach, 1e-9) * radius * share));
    field.gradient = -field.by_center;
    field.by_radius = rise.y * reach / (radius * radius * share);
    field.by_softness = -rise.y * along / share;
    return field;
}
