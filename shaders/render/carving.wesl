// The surface detail of objects: crates, barrels, logs and planking.

import package::gpu::math::{PI, ramp, random4};

// `ConvexShape` and `shape::Finish`.
const BOX: u32 = 0;
const CYLINDER: u32 = 2;
const PLANKS: u32 = 0;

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

// A stout cylinder is a hooped barrel, and a long one a log. `point` is along it and around it.
fn cylinder_side(point: vec2f, size: vec3f, blur: f32, salt: u32) -> Carving {
    if size.y > 2.6 * size.x {
        return Carving(0.45, vec2f(0.0), point * vec2f(1.6, 0.5));
    }
    var staves = planking(point, PI * size.x / 18.0, blur, salt);
    let from_hoop = abs(abs(abs(point.x) / size.y - 0.3) - 0.13) * size.y;
    staves.shade = mix(staves.shade, 0.18, ramp(0.03 * size.y + blur, 0.03 * size.y - blur, from_hoop));
    return staves;
}

// The detail of a part about `local`, with the axis that its first coordinate runs along.
struct Carved {
    carving: Carving,
    along: vec3f,
}

fn carve(kind: u32, finish: u32, local: vec3f, normal: vec3f, size: vec3f, blur: f32, salt: u32) -> Carved {
    let lean = abs(normal);
    let axis = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), lean.y >= lean.z), vec3f(1.0, 0.0, 0.0), lean.x > max(lean.y, lean.z));
    // Boards run along a face's longer side, and level on a square one.
    let lengths = size * vec3f(0.9995, 0.999, 1.0);
    let u = select(axis.zxy, axis.yzx, dot(axis.zxy, lengths) < dot(axis.yzx, lengths));
    let v = cross(axis * sign(normal), u);
    let point = vec2f(dot(local, u), dot(local, v));
    let face_salt = 6u * salt + u32(dot(axis, vec3f(0.0, 1.0, 2.0) + 3.0 * step(normal, vec3f(0.0))));
    if finish != PLANKS {
        return Carved(Carving(1.0, vec2f(0.0), point + f32(face_salt % 16u)), u);
    }
    if kind == BOX {
        let half_size = 0.5 * abs(vec2f(dot(u, size), dot(v, size)));
        // A long or a large face is decking, not the side of a crate.
        if half_size.x < min(3.0 * half_size.y, 2.0) {
            return Carved(crate_face(point, half_size, blur, face_salt), u);
        }
    }
    if kind == CYLINDER && lean.y < 0.5 {
        return Carved(cylinder_side(vec2f(local.y, -0.5 * size.x * atan2(local.z, local.x)), size, blur, salt), vec3f(0.0, 1.0, 0.0));
    }
    return Carved(planking(point, 0.16, blur, face_salt), u);
}
