// Reads the waves that things have made.

import package::gpu::{math::{TAU, held_within}, place::{Place, between_places}};
import package::water::patches::window::{PatchWindow, patch_site, patch_surface, patch_window, shares_shown};
import package::water::{motion::{Motion, combined, resolved}, records::clock, sounding::at_depth};

// The length in cells that stands for a patch's waves when short ones are left out.
const TYPICAL_CELLS: f32 = 18.0;

// A body does not feel its own waves, since its damping and its drag already stand for them.
var<private> own_ticket: u32;

fn patch_motion(slot: u32, window: PatchWindow, point: vec2f, weight: f32) -> Motion {
    let cell = vec2i(point);
    let t = fract(point);
    let corners = mat4x4f(
        patch_surface(slot, window, cell), patch_surface(slot, window, cell + vec2i(1, 0)),
        patch_surface(slot, window, cell + vec2i(0, 1)), patch_surface(slot, window, cell + 1),
    );
    // Dry corners count for nothing, or the water would sag toward a wall.
    let mean = corners * (vec2f(1.0 - t.x, t.x).xyxy * vec2f(1.0 - t.y, t.y).xxyy);
    let share = weight * shares_shown(window, point).y / max(mean.w, 0.01);
    let here = mean / max(mean.w, 0.01);
    let along_x = corners * vec4f(t.y - 1.0, 1.0 - t.y, -t.y, t.y);
    let along_z = corners * vec4f(t.x - 1.0, -t.x, 1.0 - t.x, t.x);
    let rates = mat2x3f(along_x.xyz - here.xyz * along_x.w, along_z.xyz - here.xyz * along_z.w) * share;
    let slope = held_within(vec3f(rates[0].x, 0.0, rates[1].x), 2.0);
    let velocity = held_within(vec3f(rates[0].z, mean.y * share, rates[1].z), 3.0) * sqrt(clock.gravity * window.cell);
    let up = vec3f(0.0, 1.0, 0.0);
    return Motion(held_within(up * (mean.x * share * window.cell), window.max_rise), up * slope.x, up * slope.z, velocity, -clock.gravity * slope, 0.0, 0.0);
}

// A bit for each patch whose waves show at `place`.
fn patches_over(place: Place, shortest: f32) -> u32 {
    var found = 0u;
    for (var slot = 0u; slot < clock.patch_slots; slot++) {
        let window = patch_site(slot);
        let way = between_places(window.corner, place);
        let is_inside = all(way > vec2f(0.0)) && all(way < vec2f(f32(window.side - 1) * window.cell));
        found |= u32(is_inside && window.ticket != own_ticket && shortest < TYPICAL_CELLS * window.cell) << slot;
    }
    return found;
}

fn patches_motion(place: Place, shortest: f32) -> Motion {
    var sum = Motion();
    var left = patches_over(place, shortest);
    if left != 0u {
        loop {
            let slot = firstTrailingBit(left);
            let window = patch_window(slot);
            let point = between_places(window.corner, place) / window.cell;
            let wavelength = TYPICAL_CELLS * window.cell;
            sum = combined(sum, at_depth(patch_motion(slot, window, point, resolved(shortest / wavelength)), TAU / wavelength));
            continuing {
                left &= left - 1u;
                break if left == 0u;
            }
        }
    }
    return sum;
}
