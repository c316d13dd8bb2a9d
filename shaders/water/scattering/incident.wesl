// A mode as the rays have it, which is what the sea would be with no wall and no diffraction.

import package::constants::HAS_TERRAIN;
import package::gpu::{features::has, math::{TAU, complex_product, phasor, ramp, unit_or_zero}};
import package::water::{airy::speed_ratios, beyond_zone::continued_ray, shore::Shore, train::train_at};
import package::water::scattering::site::scatter_job;

struct Incident {
    // Its phase in the open sea, and that of its train, as unit phasors.
    open: vec2f,
    delayed: vec2f,
    heading: vec2f,
    // Radians a cell.
    wavenumber: f32,
    // Its height over that in the open sea: from refraction and lees, and from shoaling.
    gain: f32,
    shoaling: f32,
    // The solver's unknown over the wave's height: the root of c cg, over that in the open sea.
    scale: f32,
    // As in `Ray`.
    shelter: f32,
    has_train: bool,
}

fn incident_at(number: u32, cell: vec2i, depth: f32, shore: Shore) -> Incident {
    let mode = scatter_job.modes[number];
    let open = speed_ratios(scatter_job.open_depth / mode.deep_wavelength);
    let speeds = speed_ratios(max(depth, 1e-4 * mode.deep_wavelength) / mode.deep_wavelength) / open;
    let turn = phasor(dot(mode.k, vec2f(cell)) * scatter_job.cell);
    let wavenumber = TAU * length(mode.k) * scatter_job.cell / speeds.x;
    var incident = Incident(turn, turn, normalize(mode.k), wavenumber, 1.0, inverseSqrt(speeds.y), sqrt(speeds.x * speeds.y), 1.0, false);
    if has(HAS_TERRAIN) && mode.train != 0u && shore.inside > 0.0 {
        let train = train_at(mode.train);
        let ray = continued_ray(train, shore);
        let lag = train.baked_frequency * ray.time - dot(shore.point, train.k);
        incident.delayed = complex_product(turn, phasor(mode.pace * lag));
        let bend = complex_product(unit_or_zero(ray.gradient), normalize(train.k) * vec2f(1.0, -1.0));
        incident.heading = complex_product(incident.heading, bend);
        incident.gain = mix(1.0, ray.gain * inverseSqrt(open.y), shore.inside);
        incident.shelter = ray.shelter;
        incident.has_train = true;
    }
    return incident;
}

// What is left of the open-water waves, and how far breakers have taken over, once any edit has faded in.
fn settled_handover(shore: Shore) -> vec2f {
    let given = scatter_job.handover;
    let handed_over = shore.inside * ramp(1.0, given.z, shore.depth / given.y) * ramp(given.w, 0.6 * given.w, shore.distance);
    let masked = max(handed_over, shore.inside * ramp(given.x, given.z * given.x, shore.depth));
    return vec2f(select(1.0, 1.0 - masked, given.x > 0.0), handed_over);
}
