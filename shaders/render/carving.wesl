// The surface detail of objects: crates, staves, logs, planking and masonry.

import package::constants::{KIND_BOX, KIND_CYLINDER, KIND_LOG, KIND_MASONRY};
import package::gpu::math::{PI, ramp, random4};

struct Carving {
    shade: f32,
    // Tilt along the face's two axes.
    tilt: vec2f,
    // Coordinates in which the grain runs along x.
    grain: vec2f,
}

// Boards inside a frame of battens, with a brace across.
fn crate_face(point: vec2f, half_size: vec2f, blur: f32, salt: u32) -> Carving {
    let batten = min(0.24 * min(half_size.x, half_size.y), 0.3);
    let inset = half_size - abs(point) - batten;
    let diagonal = normalize(half_size - batten);
    let off_brace = dot(point, vec2f(-diagonal.y, diagonal.x));
    let from_raised = min(min(inset.x, inset.y), abs(off_brace) - 0.45 * batten);
    let board_width = 2.0 * (half_size.y - batten) / max(round((half_size.y - batten) / (0.75 * batten)), 1.0);
    let boards = (point.y + half_size.y - batten) / board_width;

    var board = floor(boards);
    var grain = point;
    var seam = (0.5 - abs(fract(boards) - 0.5)) * board_width;
    if from_raised < 0.0 {
        let is_rail = inset.y < 0.0;
        let is_post = inset.x < 0.0 && !is_rail;
        board = select(select(-1.0, sign(point.x) - 3.0, is_post), sign(point.y) - 6.0, is_rail);
        grain = select(select(vec2f(dot(point, diagonal), off_brace), point.yx, is_post), point, is_rail);
        seam = min(abs(inset.y), select(abs(inset.x), 1.0, is_rail));
    }
    let random = random4(vec2i(i32(board), 0), salt);
    let gap = 0.045 * batten;
    let groove = 1.0 - 0.8 * gap / (gap + blur) * ramp(gap + blur, 0.0, seam - 0.5 * gap);
    let recess = mix(1.08, mix(0.45, 0.88, ramp(0.0, 0.55 * batten, from_raised)), ramp(-blur, blur, from_raised));
    let bevel = sign(point) * vec2f(ramp(-0.85 * batten, -batten, inset.x), ramp(-0.85 * batten, -batten, inset.y));
    return Carving(groove * recess * (0.78 + 0.4 * random.x), 0.8 * bevel + 0.08 * (random.zw - 0.5), grain + 9.0 * random.yz);
}

// Boards of about `width` that run along x.
fn planking(point: vec2f, width: f32, blur: f32, salt: u32) -> Carving {
    let random = random4(vec2i(i32(floor(point.y / width)), 0), salt);
    let gap = 0.04 * width;
    let seam = (0.5 - abs(fract(point.y / width) - 0.5)) * width;
    let groove = 1.0 - 0.8 * gap / (gap + blur) * ramp(gap + blur, 0.0, seam - 0.5 * gap);
    return Carving(groove * (0.78 + 0.4 * random.x), 0.06 * (random.zw - 0.5), point + 9.0 * random.yz);
}

// Courses of dressed stone that run along x.
fn masonry(point: vec2f, blur: f32, salt: u32) -> Carving {
    let block = vec2f(1.15, 0.48);
    let course = floor(point.y / block.y);
    let at = point / block + vec2f(0.43 * course + 0.2 * sin(2.1 * point.x + 5.0 * course), 0.0);
    let random = random4(vec2i(floor(at)), salt);
    let inset = (0.5 - abs(fract(at) - 0.5)) * block;
    let joint = 0.02 / (0.02 + blur) * ramp(0.02 + blur, 0.0, min(inset.x, inset.y) - 0.006);
    let bevel = sign(fract(at) - 0.5) * vec2f(ramp(0.07, 0.0, inset.x), ramp(0.07, 0.0, inset.y)) * ramp(0.08, 0.01, blur);
    return Carving((1.0 - 0.7 * joint) * (0.72 + 0.55 * random.x), 0.45 * bevel + 0.12 * (random.zw - 0.5), point + 9.0 * random.yz);
}

// The sawn end of a log, with its growth rings.
fn end_grain(point: vec2f, width: f32, blur: f32) -> Carving {
    let out = 2.0 * length(point) / width;
    let rings = 0.2 * sin(48.0 * out + 1.5 * sin(9.0 * point.x / width)) * ramp(0.04, 0.01, blur / width);
    return Carving(mix(0.9 + 0.4 * out + rings, 0.3, ramp(0.8, 0.9, out)), vec2f(0.0), point * vec2f(3.0, 0.2));
}

// The detail of a part about `local`, with the axis that its first coordinate runs along.
struct Carved {
    carving: Carving,
    along: vec3f,
}

fn carve(kind: u32, is_wood: bool, local: vec3f, normal: vec3f, size: vec3f, blur: f32, salt: u32) -> Carved {
    let lean = abs(normal);
    let axis = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), lean.y >= lean.z), vec3f(1.0, 0.0, 0.0), lean.x > max(lean.y, lean.z));
    // Boards run along a face's longer side, and level on a square one.
    let lengths = size * vec3f(0.9995, 0.999, 1.0);
    let u = select(axis.zxy, axis.yzx, dot(axis.zxy, lengths) < dot(axis.yzx, lengths));
    let v = cross(axis * sign(normal), u);
    let point = vec2f(dot(local, u), dot(local, v));
    let face_salt = 6u * salt + u32(dot(axis, vec3f(0.0, 1.0, 2.0) + 3.0 * step(normal, vec3f(0.0))));
    if kind == KIND_MASONRY {
        return Carved(masonry(point, blur, face_salt), u);
    }
    if kind >= KIND_CYLINDER && kind <= KIND_LOG && lean.y < 0.7 {
        let unrolled = vec2f(local.y, -0.5 * size.x * atan2(local.z, local.x));
        var side = Carving(1.0, vec2f(0.0), unrolled + 0.37 * f32(salt % 64u));
        if kind == KIND_LOG {
            side = Carving(0.55, side.tilt, side.grain * vec2f(3.5, 1.9));
        } else if is_wood {
            side = planking(unrolled, PI * size.x / 18.0, blur, salt);
        }
        return Carved(side, vec3f(0.0, 1.0, 0.0));
    }
    if !is_wood {
        return Carved(Carving(1.0, vec2f(0.0), point + 0.37 * f32(face_salt % 64u)), u);
    }
    if kind == KIND_LOG {
        return Carved(end_grain(point, size.x, blur), u);
    }
    if kind == KIND_BOX {
        let half_size = 0.5 * abs(vec2f(dot(u, size), dot(v, size)));
        // A long or a large face is decking, not the side of a crate.
        if half_size.x < min(3.0 * half_size.y, 2.0) {
            return Carved(crate_face(point, half_size, blur, face_salt), u);
        }
    }
    return Carved(planking(point, 0.16, blur, face_salt), u);
}
