// Clips triangles against the water's plane.

// Sums that can be added and subtracted over triangles.
struct Wetted {
    area: f32,
    // Area times its centroid.
    area_moment: vec3f,
    volume: f32,
    volume_moment: vec3f,
}

// The tetrahedron's apex is the origin, which lies on the plane; so the cut face adds no volume and needs no triangles.
fn whole_triangle(a: vec3f, b: vec3f, c: vec3f, normal: vec3f) -> Wetted {
    let area = 0.5 * dot(cross(b - a, c - a), normal);
    let volume = area * dot(a, normal) / 3.0;
    return Wetted(area, (a + b + c) * (area / 3.0), volume, (a + b + c) * (volume / 4.0));
}

// The part of a triangle under the plane through the origin. A vertex exactly on the plane counts as dry.
fn clip_triangle(corners: mat3x3f, normal: vec3f, up: vec3f) -> Wetted {
    let heights = up * corners;
    let wet = heights < vec3f(0.0);
    // Turn the triangle so that a vertex alone on its side comes first.
    var lone = corners;
    var h = heights;
    if wet.y != wet.z && wet.x == wet.z {
        lone = mat3x3f(corners[1], corners[2], corners[0]);
        h = heights.yzx;
    } else if wet.y != wet.z {
        lone = mat3x3f(corners[2], corners[0], corners[1]);
        h = heights.zxy;
    }
    let is_cut = any(wet) && !all(wet);
    let t = select(vec2f(0.0), h.x / select(vec2f(1.0), h.x - h.yz, is_cut), is_cut);
    let tip = whole_triangle(lone[0], mix(lone[0], lone[1], t.x), mix(lone[0], lone[2], t.y), normal);
    let whole = whole_triangle(lone[0], lone[1], lone[2], normal);
    let of_whole = select(0.0, 1.0, h.y < 0.0);
    let of_tip = 1.0 - 2.0 * of_whole;
    return Wetted(
        of_whole * whole.area + of_tip * tip.area, of_whole * whole.area_moment + of_tip * tip.area_moment,
        of_whole * whole.volume + of_tip * tip.volume, of_whole * whole.volume_moment + of_tip * tip.volume_moment,
    );
}
