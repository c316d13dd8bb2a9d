// Reads the surf's pages for the water's pixels.

import package::render::environment::clamping;
import package::render::water_look::{surf_atlas, surf_pages};

struct SurfPlace {
    // The page's corner in the atlas and its last texel, and a texel of it.
    page: vec4f,
    texel: vec2f,
}

struct Surf {
    slope: vec2f,
    foam: f32,
    // What is left of the open-water waves.
    open: f32,
}

// `in_tile` runs from 0 to 1.
fn surf_place(tile: u32, in_tile: vec2f) -> SurfPlace {
    let page = surf_pages.list[tile];
    return SurfPlace(vec4f(page.corner, page.last), in_tile * page.cells - page.first);
}

fn surf_at(place: SurfPlace) -> Surf {
    var found = vec4f(0.0, 0.0, 0.0, 1.0);
    if place.page.z >= 0.0 {
        // Held inside, and rounded so that the sum is exact, or the picture would depend on where the page lies.
        let texel = place.page.xy + 0.5 + round(256.0 * clamp(place.texel, vec2f(0.0), place.page.zw)) / 256.0;
        found = textureSampleLevel(surf_atlas, clamping, texel / vec2f(textureDimensions(surf_atlas)), 0.0);
    }
    return Surf(found.xy, found.z, found.w);
}
