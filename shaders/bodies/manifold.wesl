// Where two convex colliders touch. The direction in which they lie farthest apart is a face's normal, or joins their
// nearest edges; the one collider's edges are then clipped to the other's face (Gregorius 2015).

import package::bodies::geometry::{Collider, geometry};

// A point that is farther from touching by some length counts as this many such lengths nearer the patch's middle.
const GAP_WEIGHT: f32 = 8.0;

struct Placed {
    collider: Collider,
    axes: mat3x3f,
    origin: vec3f,
}

struct Manifold {
    // Pushes the first collider.
    normal: vec3f,
    // The points of the patch that lie farthest in each of four directions, with their gaps. They may repeat.
    points: mat4x4f,
    scores: vec4f,
    directions: mat4x3f,
}

// A direction from the second collider to the first, and their cores' distance along it.
struct Parting {
    normal: vec3f,
    distance: f32,
}

fn point_at(placed: Placed, entry: u32) -> vec3f {
    return placed.origin + placed.axes * geometry[entry].xyz;
}

fn least_along(placed: Placed, direction: vec3f) -> f32 {
    let own = direction * placed.axes;
    var least = 1e30;
    for (var entry = placed.collider.first_corner; entry < placed.collider.first_edge; entry++) {
        least = min(least, dot(geometry[entry].xyz, own));
    }
    return least + dot(placed.origin, direction);
}

// The face of `owner` that `other` lies farthest above, and that height. Any over `enough` will do.
fn best_face(owner: Placed, other: Placed, enough: f32) -> vec2f {
    var best = vec2f(0.0, -1e30);
    for (var entry = owner.collider.first_plane; entry < owner.collider.end_plane && best.y < enough; entry++) {
        let normal = owner.axes * geometry[entry].xyz;
        let height = least_along(other, normal) - dot(normal, owner.origin) - geometry[entry].w;
        best = select(best, vec2f(f32(entry), height), height > best.y);
    }
    return best;
}

// The face of `owner` that looks most along `direction`, and the cosine between the two.
fn face_toward(owner: Placed, direction: vec3f) -> vec2f {
    let own = direction * owner.axes;
    var best = vec2f(0.0, -1.0);
    for (var entry = owner.collider.first_plane; entry < owner.collider.end_plane; entry++) {
        let cosine = dot(geometry[entry].xyz, own);
        best = select(best, vec2f(f32(entry), cosine), cosine > best.y);
    }
    return best;
}

// How far along two segments their nearest points lie (Ericson 2005). `apart` runs from the second's start to the first's.
fn nearest_shares(apart: vec3f, u: vec3f, v: vec3f) -> vec2f {
    let uu = max(dot(u, u), 1e-20);
    let vv = max(dot(v, v), 1e-20);
    let uv = dot(u, v);
    let skew = uu * vv - uv * uv;
    let first = select(0.5, saturate((uv * dot(v, apart) - vv * dot(u, apart)) / max(skew, 1e-30)), skew > 1e-5 * uu * vv);
    let t = saturate((uv * first + dot(v, apart)) / vv);
    return vec2f(saturate((uv * t - dot(u, apart)) / uu), t);
}

// The nearest points of any edge of `a` and any of `b`, then a direction that may part the two there.
fn nearest_edges(a: Placed, b: Placed, within: f32) -> mat3x3f {
    var best = mat3x3f(vec3f(0.0), vec3f(0.0), vec3f(0.0, 1.0, 0.0));
    var least = 1e30;
    for (var i = a.collider.first_edge; i < a.collider.first_plane; i += 2u) {
        let start = (point_at(a, i) - b.origin) * b.axes;
        let u = (point_at(a, i + 1u) - b.origin) * b.axes - start;
        let along = saturate(dot(b.collider.center - start, u) / max(dot(u, u), 1e-20));
        if distance(start + u * along, b.collider.center) > b.collider.radius + within {
            continue;
        }
        for (var j = b.collider.first_edge; j < b.collider.first_plane; j += 2u) {
            let other = geometry[j].xyz;
            let v = geometry[j + 1u].xyz - other;
            let shares = nearest_shares(start - other, u, v);
            let apart = start + u * shares.x - other - v * shares.y;
            if dot(apart, apart) < least {
                least = dot(apart, apart);
                // Where edges cross, what lies between them is too short to trust.
                let square = cross(u, v);
                let crosses = all(abs(shares - 0.5) < vec2f(0.4999)) && dot(square, square) > 1e-4 * dot(u, u) * dot(v, v);
                best = mat3x3f(start + u * shares.x, other + v * shares.y, select(apart + vec3f(1e-9, 0.0, 0.0), square, crosses));
            }
        }
    }
    return mat3x3f(b.origin + b.axes * best[0], b.origin + b.axes * best[1], b.axes * normalize(best[2] * 1e6));
}

fn parting_along(a: Placed, b: Placed, direction: vec3f) -> Parting {
    let ahead = least_along(a, direction) + least_along(b, -direction);
    let behind = least_along(a, -direction) + least_along(b, direction);
    return Parting(select(-direction, direction, ahead > behind), max(ahead, behind));
}

fn offer(manifold: ptr<function, Manifold>, point: vec3f, gap: f32) {
    let scores = point * manifold.directions - GAP_WEIGHT * gap;
    for (var corner = 0u; corner < 4u; corner++) {
        if scores[corner] > manifold.scores[corner] {
            manifold.scores[corner] = scores[corner];
            manifold.points[corner] = vec4f(point, gap);
        }
    }
}

// The shares of the way from `start` to `end` between which it lies inside a collider's planes, one of them aside.
fn span_inside(collider: Collider, aside: u32, start: vec3f, end: vec3f) -> vec2f {
    var span = vec2f(0.0, 1.0);
    for (var entry = collider.first_plane; entry < collider.end_plane && span.x <= span.y; entry++) {
        let plane = geometry[entry];
        let heights = vec2f(dot(plane.xyz, start), dot(plane.xyz, end)) - plane.w - 1e-5 * collider.radius;
        if entry != aside && max(heights.x, heights.y) > 0.0 {
            let crossing = select(2.0, heights.x / (heights.x - heights.y), min(heights.x, heights.y) <= 0.0);
            span = select(vec2f(span.x, min(span.y, crossing)), vec2f(max(span.x, crossing), span.y), heights.x > 0.0);
        }
    }
    return span;
}

// Offers the outline of the overlap between a face of `owner` and what `other` has within `within` of it.
fn clip_to_face(manifold: ptr<function, Manifold>, owner: Placed, face: u32, other: Placed, within: f32) {
    let plane = geometry[face];
    let rounding = other.collider.rounding;
    for (var entry = other.collider.first_edge; entry < other.collider.first_plane; entry += 2u) {
        let start = (point_at(other, entry) - owner.origin) * owner.axes;
        let end = (point_at(other, entry + 1u) - owner.origin) * owner.axes;
        let heights = vec2f(dot(plane.xyz, start), dot(plane.xyz, end)) - plane.w;
        if min(heights.x, heights.y) > within {
            continue;
        }
        let feet = mat2x3f(start - plane.xyz * heights.x, end - plane.xyz * heights.y);
        let span = span_inside(owner.collider, face, feet[0], feet[1]);
        for (var side = 0u; side < 2u && span.x <= span.y; side++) {
            let height = mix(heights.x, heights.y, span[side]);
            if height < within {
                offer(manifold, owner.origin + owner.axes * mix(feet[0], feet[1], span[side]), height - rounding);
            }
        }
    }
    // The face's own corners, where the other collider lies over them.
    let normal = owner.axes * plane.xyz;
    let depth = other.collider.radius;
    for (var entry = owner.collider.first_corner; entry < owner.collider.first_edge && rounding == 0.0; entry++) {
        if dot(plane.xyz, geometry[entry].xyz) < plane.w - 1e-4 * owner.collider.radius {
            continue;
        }
        let corner = point_at(owner, entry);
        let span = span_inside(other.collider, 0xffffffffu, (corner - normal * depth - other.origin) * other.axes, (corner + normal * within - other.origin) * other.axes);
        if span.x <= span.y {
            offer(manifold, corner, mix(-depth, within, span.x));
        }
    }
}

// The normal is zero when the two are more than `margin` apart.
fn collide(a: Placed, b: Placed, margin: f32) -> Manifold {
    var manifold = Manifold();
    let rounding = a.collider.rounding + b.collider.rounding;
    let within = margin + rounding;
    let of_b = best_face(b, a, within);
    if of_b.y >= within {
        return manifold;
    }
    let of_a = best_face(a, b, within);
    if of_a.y >= within {
        return manifold;
    }
    // Near ties go the same way in every step.
    let tie = 2e-3 * min(a.collider.radius, b.collider.radius);
    var is_on_a = of_a.y > of_b.y + tie;
    var face = select(of_b, of_a, is_on_a);
    let apart = face.y;
    let edges = nearest_edges(a, b, within);
    let parting = parting_along(a, b, edges[2]);
    if parting.distance >= within {
        return manifold;
    }

    manifold.scores = vec4f(-1e30);
    let is_edge = parting.distance > apart + tie;
    if is_edge {
        // A face that lies nearly flat on the other's edge is about to touch it at a second point.
        let near_a = face_toward(a, -parting.normal);
        let near_b = face_toward(b, parting.normal);
        is_on_a = near_a.y > near_b.y;
        face = select(near_b, near_a, is_on_a);
    }
    if !is_edge || (face.y > 0.97 && rounding == 0.0) {
        var owner = b;
        var other = a;
        if is_on_a {
            owner = a;
            other = b;
        }
        let normal = owner.axes * geometry[u32(face.x)].xyz;
        manifold.normal = select(select(normal, -normal, is_on_a), parting.normal, is_edge);
        // Fixed in the first body, and askew to its edges.
        let askew = a.axes * select(vec3f(0.74, 0.31, 0.6), vec3f(-0.6, 0.31, 0.74), abs(dot(normal * a.axes, vec3f(0.74, 0.31, 0.6))) > 0.85);
        let u = normalize(cross(normal, askew));
        manifold.directions = mat4x3f(u, -u, cross(normal, u), cross(u, normal));
        clip_to_face(&manifold, owner, u32(face.x), other, within);
    }
    if manifold.scores.x == -1e30 {
        manifold.normal = select(manifold.normal, parting.normal, parting.distance > apart - tie);
        let point = vec4f(mix(edges[0], edges[1], (a.collider.rounding + 1e-6) / (rounding + 2e-6)), max(parting.distance, apart) - rounding);
        manifold.points = mat4x4f(point, point, point, point);
    }
    return manifold;
}
