// A set of water bodies, as 64 bits.

fn body_bit(body: u32) -> vec2u {
    return select(vec2u(), vec2u(1u << (body % 32u)), vec2u(body / 32u) == vec2u(0u, 1u));
}

fn has_body(bodies: vec2u, body: u32) -> bool {
    return any((bodies & body_bit(body)) != vec2u());
}

fn first_body(bodies: vec2u) -> u32 {
    return select(32u + countTrailingZeros(bodies.y), countTrailingZeros(bodies.x), bodies.x != 0u);
}

fn all_but_first(bodies: vec2u) -> vec2u {
    return bodies & (bodies - select(vec2u(0u, 1u), vec2u(1u, 0u), bodies.x != 0u));
}
