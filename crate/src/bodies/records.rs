//! What the GPU keeps of each rigid body; `shaders/bodies/state.wesl` and `store.wesl` explain the fields.

use glam::{IVec2, Quat, UVec2, Vec3, Vec4};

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
        first_collider: u32,
        end_collider: u32,
        first_hold: u32,
        hold_count: u32,
        anchor: Vec3,
        line_length: f32,
        line_point: Vec3,
        beam: f32,
        anchor_cell: IVec2,
        throttle: f32,
        rudder: f32,
        propeller: Vec3,
        propeller_piece: u32,
        thrust: f32,
        rudder_area: f32,
        padding: [u32; 2],
    }

    State {
        position: Vec3,
        submerged_volume: f32,
        rotation: Quat,
        velocity: Vec3,
        has_stepped: u32,
        spin: Vec3,
        awash: u32,
        center_of_buoyancy: Vec3,
        water_above: f32,
        center_of_mass: Vec3,
        padding_a: u32,
        last_move: Vec3,
        padding_b: u32,
        last_rotation: Quat,
        last_velocity: Vec3,
        padding_c: u32,
        last_spin: Vec3,
        padding_d: u32,
        water_normal: Vec3,
        padding_e: u32,
        buoyant_force: Vec3,
        padding_f: u32,
        fluid_force: Vec3,
        padding_g: u32,
        flooded: Vec4,
        pool_levels: Vec4,
        cell: IVec2,
        wet_parts: UVec2,
        announced_parts: UVec2,
        padding_h: UVec2,
    }

    Water {
        normal: Vec3,
        reach: f32,
        velocity: Vec3,
        density: f32,
        acceleration: Vec3,
        body: u32,
    }

    Probe {
        water: Water,
        buoyancy_arm: Vec3,
        submerged_volume: f32,
        owner: u32,
        padding: [u32; 3],
    }

    Contact {
        arm: Vec3,
        gap: f32,
        other_arm: Vec3,
        other: u32,
        normal: Vec3,
        normal_response: f32,
        impulse: Vec3,
        sliding_response: f32,
    }

    Account {
        response: [Vec4; 9],
        free: [Vec4; 2],
        square: IVec2,
        level: i32,
        reach: f32,
        next: u32,
        heads: [u32; 2],
        levels: u32,
        sharers: u32,
        contact_count: u32,
        earlier_count: u32,
        half: u32,
        changes: [i32; 18],
        padding: [u32; 2],
    }

    StepJob {
        body_count: u32,
        probe_count: u32,
        substeps: u32,
        sweep: u32,
        contact_slots: u32,
        number: u32,
        least_speed: f32,
        wanted_touches: u32,
        steered: u32,
        throttle: f32,
        rudder: f32,
        gripped: u32,
        grip_point: Vec3,
        traced_count: u32,
        grip_target: Vec3,
        padding_a: u32,
        grip_cell: IVec2,
        padding_b: [u32; 2],
    }
}
