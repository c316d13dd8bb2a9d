// The water under a patch's cell, as three vertical modes and a skin. Lengths are in cells, and times in `cell_seconds`.
//
// Each mode's potential spreads sideways through its own thickness a, and is tied to the surface's by a spring b. Together
// they give the surface a stiffness of the sum of a k² b / (a k² + b), which stands for k tanh(k h) as in the variational
// Boussinesq models (Klopman, van Groesen and Dingemans 2010). A little inertia in each mode takes the place of their
// elliptic solve, so a step is local, and a wall or a change of depth is exact.

// Water that is deeper counts as this deep, which waves of up to three times that length hardly feel.
const DEEPEST: f32 = 32.0;
const SHALLOWEST: f32 = 0.02;
// Shares of the depth, the skin's first; and each mode's wavenumber times the depth. They are the least-squares fit of
// this scheme's frequencies to Airy's, for waves of 6 to 96 cells over depths of 4 to 32.
const THICKNESS = vec4f(0.01333, 0.82264, 0.127, 0.03703);
const POLES = vec3f(1.5082, 6.3996, 22.352);
// The square of the fastest mode's radians in a substep. Leapfrog holds up to 4, less what damping and the surface add.
const STIFFEST: f32 = 2.8;
// The grid slows short waves as this much more depth squared would, on average over directions.
const GRID_DISPERSION: f32 = 0.19;

fn springs_of(depth: f32) -> vec3f {
    return THICKNESS.yzw * POLES * POLES * (depth / max(depth * depth - GRID_DISPERSION, 0.25));
}

// The surface's first. With it, the longest and the shortest waves both have their true inertia.
fn masses_of(depth: f32, dt: f32) -> vec4f {
    let modes = (8.0 * depth * THICKNESS.yzw + springs_of(depth)) * (dt * dt / STIFFEST) + 1e-12;
    return vec4f(1.0 - 0.25 * (modes.x + modes.y + modes.z), modes);
}

// A cell keeps each mode's potential less half the surface's, so that the modes' inertia bears little on any wave.
fn whole_potentials(kept: vec4f) -> vec4f {
    return vec4f(kept.x, kept.yzw + 0.5 * kept.x);
}

// The rates that a hump of unit height adds, with the pressure that is under waves of this wavenumber squared.
fn rates_of_hump(depth: f32, wavenumber_squared: f32) -> vec4f {
    return -vec4f(1.0, POLES * POLES / (POLES * POLES + wavenumber_squared * depth * depth) - 0.5);
}

// What flows up out of each mode.
fn upwelling(kept: vec4f, springs: vec3f) -> vec3f {
    return springs * (0.5 * kept.x - kept.yzw);
}
