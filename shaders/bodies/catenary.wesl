// A line that hangs between two points, stretches, and may lie on a level bed (Irvine 1981). Stepping and drawing share it.

// The tension of a line that does not stretch is followed up to so many times its weight. Past that it is a contact.
const TAUTEST: f32 = 50.0;

struct Catenary {
    // The level part of its tension over its weight per metre.
    scale: f32,
    length: f32,
    // What lies on the bed.
    grounded: f32,
    // The length along it from its lowest point to its second end, which bears the weight of that much.
    borne: f32,
}

fn sinh_over(x: f32) -> f32 {
    return select(sinh(min(x, 30.0)) / x, 1.0 + x * x * (1.0 / 6.0 + x * x / 120.0), x < 0.3);
}

// `heights` are those of its ends over the bed.
fn catenary_of(scale: f32, span: f32, heights: vec2f) -> Catenary {
    let hanging = sqrt(heights * (heights + 2.0 * scale));
    let reaches = scale * log(1.0 + (heights + hanging) / scale);
    let grounded = span - reaches.x - reaches.y;
    if grounded > 0.0 {
        return Catenary(scale, hanging.x + hanging.y + grounded, grounded, hanging.y);
    }
    let angle = 0.5 * span / scale;
    let rise = heights.y - heights.x;
    let whole = length(vec2f(rise, span * sinh_over(angle)));
    return Catenary(scale, whole, 0.0, 0.5 * (whole + rise * cosh(min(angle, 30.0)) / (angle * sinh_over(angle))));
}

// Its level span is never quite 0.
fn span_of(to_end: vec3f) -> f32 {
    return max(length(to_end.xz), 1e-3 * abs(to_end.y) + 1e-6);
}

// By bisection on its tension. `give` is the strain that a tension of its weight per metre makes.
fn hung(unstretched: f32, give: f32, to_end: vec3f, over_bed: f32) -> Catenary {
    let span = span_of(to_end);
    let chord = length(vec2f(span, to_end.y));
    let heights = max(over_bed + vec2f(0.0, to_end.y), vec2f(0.0));
    let most = select(TAUTEST * chord, max(chord / unstretched, 1.0) / give + TAUTEST * chord, give > 0.0);
    var bracket = log(vec2f(1e-5 * chord, most));
    var line = Catenary();
    for (var round = 0u; round < 26u; round++) {
        let middle = 0.5 * (bracket.x + bracket.y);
        line = catenary_of(exp(middle) * span / chord, span, heights);
        bracket = select(vec2f(bracket.x, middle), vec2f(middle, bracket.y), line.length > unstretched * (1.0 + give * exp(middle)));
    }
    return line;
}

// From its first end to a share of its length: the way along the span, and up.
fn along_catenary(line: Catenary, share: f32) -> vec2f {
    let start = line.borne + line.grounded - line.length;
    let flat = clamp(start + share * line.length, 0.0, line.grounded);
    let ends = vec2f(start, start + share * line.length - flat);
    let sides = sqrt(ends * ends + line.scale * line.scale);
    let reaches = sign(ends) * log((abs(ends) + sides) / line.scale);
    return vec2f(line.scale * (reaches.y - reaches.x) + flat, (ends.y - ends.x) * (ends.y + ends.x) / (sides.x + sides.y));
}
