// Moves an animated mesh's vertices: morphed, and then skinned.

// See `spindrift_model::RigVertex` and `Morph`.
struct RigVertex {
    position: vec3f,
    vertex: u32,
    normal: vec3f,
    first_morph: u32,
    weights: vec4f,
    joints: vec2u,
    morph_count: u32,
}

struct Morph {
    position: vec3f,
    weight: u32,
    normal: vec3f,
}

// A `spindrift_model::Vertex`.
struct PosedVertex {
    position: vec3f,
    u: f32,
    normal: vec3f,
    v: f32,
    paint: array<vec4f, 2>,
    moved: vec3f,
    material: f32,
}

@group(2) @binding(0) var<storage> rig_vertices: array<RigVertex>;
@group(2) @binding(1) var<storage> morphs: array<Morph>;
// Each as it is now, and as it was in the frame before.
@group(2) @binding(2) var<storage> joint_matrices: array<array<mat4x4f, 2>>;
@group(2) @binding(3) var<storage> morph_weights: array<vec2f>;
@group(2) @binding(4) var<storage, read_write> posed_vertices: array<PosedVertex>;

// Its position and its normal.
fn posed_at(own: RigVertex, moment: u32) -> mat2x3f {
    var morphed = mat2x3f(own.position, own.normal);
    for (var index = own.first_morph; index < own.first_morph + own.morph_count; index++) {
        morphed += mat2x3f(morphs[index].position, morphs[index].normal) * morph_weights[morphs[index].weight][moment];
    }
    var skin = mat4x4f();
    for (var rank = 0u; rank < 4u; rank++) {
        skin += joint_matrices[(own.joints[rank / 2u] >> (16u * (rank & 1u))) & 0xffffu][moment] * own.weights[rank];
    }
    // The cofactors turn normals as the inverse's transpose does, and exist at any scale.
    let cofactors = mat3x3f(cross(skin[1].xyz, skin[2].xyz), cross(skin[2].xyz, skin[0].xyz), cross(skin[0].xyz, skin[1].xyz));
    let normal = cofactors * morphed[1] * sign(dot(cofactors[0], skin[0].xyz));
    return mat2x3f((skin * vec4f(morphed[0], 1.0)).xyz, normal * inverseSqrt(max(dot(normal, normal), 1e-36)));
}

@compute @workgroup_size(64)
fn pose_vertices(@builtin(global_invocation_id) id: vec3u) {
    // The buffer may be longer than the list, and what follows that has no weights.
    if id.x < arrayLength(&rig_vertices) && rig_vertices[id.x].weights.x > 0.0 {
        let own = rig_vertices[id.x];
        let now = posed_at(own, 0u);
        posed_vertices[own.vertex].position = now[0];
        posed_vertices[own.vertex].normal = now[1];
        posed_vertices[own.vertex].moved = now[0] - posed_at(own, 1u)[0];
    }
}
