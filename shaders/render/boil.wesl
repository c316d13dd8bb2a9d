// The patterns of a breaker's white water, which are carried along with it and renewed in turn.

import package::constants::CHURN_SECONDS;
import package::render::environment::pattern_scale;
import package::render::crest_record::Crests;
import package::water::records::clock;

@group(2) @binding(0) var<storage> crests: Crests;

struct Boil {
    first: vec2f,
    second: vec2f,
    // Their squares add up to 1, which keeps the contrast of the sum.
    weights: vec2f,
}

fn heap_scale() -> f32 {
    return pattern_scale(clamp(11.0 * crests.look.height, 1.0, 120.0));
}

fn boil_at(mapped: vec4f) -> Boil {
    let ages = fract(clock.churn + vec2f(0.0, 0.5)) - 0.5;
    let carried = mapped.xyxy - mapped.zwzw * (ages.xxyy * CHURN_SECONDS);
    return Boil(carried.xy * heap_scale(), carried.zw * heap_scale() + 0.43, normalize(0.5 - abs(ages)));
}

fn boiled(boil: Boil, first: vec4f, second: vec4f) -> vec4f {
    return 0.5 + (first - 0.5) * boil.weights.x + (second - 0.5) * boil.weights.y;
}
