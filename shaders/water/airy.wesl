// What the depth does to a small wave (Airy; Dean and Dalrymple, chapters 3 and 4).

import package::gpu::math::TAU;

// The speeds of its crests and of its energy, over those in deep water, at a depth in deep-water wavelengths.
// Hunt's (1979) ratio of polynomials gives k h to 0.2%.
fn speed_ratios(relative_depth: f32) -> vec2f {
    let x = min(TAU * relative_depth, 20.0);
    let excess = x / (1.0 + x * (0.6667 + x * (0.3556 + x * (0.1608 + x * (0.0632 + x * (0.0218 + x * 0.0065))))));
    let per_kh = inverseSqrt(x * x + excess);
    return per_kh * vec2f(x, x + excess);
}
