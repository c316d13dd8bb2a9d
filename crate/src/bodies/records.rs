//! What the GPU keeps of each rigid body; `shaders/bodies/state.wesl` explains the fields.

use glam::{IVec2, Quat, Vec3, Vec4};

records! {
    in "bodies/step";
    Solid {
        inertia: [Vec4; 3],
        center_of_mass: Vec3,
        mass: f32,
        solidity: f32,
        drag: f32,
        lift: f32,
        added_mass: f32,
        damping: f32,
        radius: f32,
        is_fixed: u32,
        first_probe: u32,
        first_piece: u32,
        piece_count: u32,
        first_support: u32,
        end_support: u32,
        anchor: Vec3,
        line_length: f32,
        line_point: Vec3,
        padding_a: u32,
        anchor_cell: IVec2,
        padding_b: [u32; 2],
    }

    State {
        position: Vec3,
        submerged_volume: f32,
        rotation: Quat,
        velocity: Vec3,
        padding_a: u32,
        spin: Vec3,
        padding_b: u32,
        center_of_buoyancy: Vec3,
        padding_c: u32,
        last_move: Vec3,
        padding_d: u32,
        last_rotation: Quat,
        cell: IVec2,
        water_above: f32,
        padding_e: u32,
    }

    Probe {
        normal: Vec3,
        reach: f32,
        velocity: Vec3,
        density: f32,
        acceleration: Vec3,
        body: u32,
    }

    StepJob {
        body_count: u32,
        probe_count: u32,
        substeps: u32,
    }
}
