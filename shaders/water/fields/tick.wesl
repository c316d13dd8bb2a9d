// What a water field's kernel is given. It reads the field's last state with `field_at`, and writes the next.

import package::gpu::place::{Place, moved};
import package::water::clock::Window;

struct FieldTick {
    // Where the next state lies: the fine window and the coarse one.
    windows: array<Window, 2>,
    field: u32,
    seconds: f32,
    number: u32,
    // For what is random in the tick. It repeats with the scene's loop.
    seed: u32,
}

@group(1) @binding(0) var<uniform> tick: FieldTick;
@group(1) @binding(1) var next_state: texture_storage_2d_array<rgba16float, write>;

// The middle of a texel of the next state, whose z is its window.
fn place_of_texel(texel: vec3u) -> Place {
    return moved(tick.windows[texel.z].corner, (vec2f(texel.xy) + 0.5) * tick.windows[texel.z].texel);
}
