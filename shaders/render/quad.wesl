// Lets the four pixels of a quad share a search: each makes a quarter of it, and reads the rest through derivatives.

// 0 or 1 along each axis.
fn place_in_quad(pixel: vec2f) -> vec2f {
    return 2.0 * fract(0.5 * floor(pixel));
}

fn quad_least(own: vec3f, place: vec2f) -> vec3f {
    let in_row = own + min((1.0 - 2.0 * place.x) * dpdxFine(own), vec3f(0.0));
    return in_row + min((1.0 - 2.0 * place.y) * dpdyFine(in_row), vec3f(0.0));
}

fn quad_mean(own: vec4f, place: vec2f) -> vec4f {
    let in_row = own + (0.5 - place.x) * dpdxFine(own);
    return in_row + (0.5 - place.y) * dpdyFine(in_row);
}
