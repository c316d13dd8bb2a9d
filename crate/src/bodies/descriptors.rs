//! Turns the scene's objects into the list of bodies that the GPU steps.

use super::built::Built;
use super::carry::{Member, Start};
use super::geometry::{Pieces, Writer};
use super::records::{Probe, Solid, State};
use super::scatter::placements;
use super::schedule::{Schedule, cost_of, is_complex, lane_shares};
use super::work::Work;
use crate::gpu::Place;
use crate::scene::{Document, MAX_PARTS, MAX_SHAPE_TRIANGLES, Object, Part, Shape};
use crate::shape::{Ball, Form, MassProperties};
use crate::water::{FixedSolid, Makers, body_cell};
use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles, Vec4};
use std::rc::Rc;

/// Each piece costs a sample of the water and adds triangles, so cutting stops at these for one body.
const MAX_PIECES_EACH: usize = 64;
const MAX_TRIANGLES_EACH: usize = 8192;
/// Its radius over its beam.
const MAX_FIXED_SLENDERNESS: f32 = 4.0;

#[derive(Default)]
pub struct BodyDescriptors {
    pub ids: Vec<String>,
    pub solids: Vec<Solid>,
    pub first_states: Vec<State>,
    /// One for each of the scene's objects.
    pub members: Vec<Member>,
    /// Each body's, as `part_id` gives them; empty for a body of one nameless part.
    part_ids: Vec<Rc<[String]>>,
    pub part_total: usize,
    pub has_movers: bool,
    pub geometry: Vec<Vec4>,
    pub fixed: Vec<FixedSolid>,
    /// The body that each of those is.
    pub fixed_bodies: Vec<usize>,
    /// In still water, and in a current.
    pub makers: [Makers; 2],
    pub schedule: Schedule,
    pub work: Work,
    /// Of the pool that they need on graph land.
    pub sector_slots: std::cell::OnceCell<u32>,
    /// Held so that the next edit need not build them again.
    shapes: Vec<Rc<Built>>,
}

impl BodyDescriptors {
    pub fn new(document: &Document) -> Self {
        Built::forget_unused();
        let scene = document.scene();
        let mut descriptors = Self {
            ids: scene.objects.iter().flat_map(Object::body_ids).collect(),
            part_total: scene.objects.iter().map(|object| object.copies() * object.part_count()).sum(),
            has_movers: scene.objects.iter().any(|object| !object.fixed),
            ..Self::default()
        };
        let triangles: usize = scene.objects.iter().map(Object::max_triangles).sum();
        // A piece has no more than about twice the triangles of the part that it was cut from.
        let room = (MAX_PARTS / descriptors.part_total.max(1)).min(MAX_SHAPE_TRIANGLES / (2 * triangles).max(1));
        let mut costs = Vec::new();
        for (index, object) in scene.objects.iter().enumerate() {
            let built = Built::of(document, index);
            descriptors.shapes.push(built.clone());
            let bodies = descriptors.solids.len()..descriptors.solids.len() + object.copies();
            descriptors.members.push(Member { id: object.id.clone(), start: Start::of(object, scene.seed), bodies });
            let (solid, part_ids, cost) = descriptors.add_shape(object, &built, room, scene.gravity);
            let solid = descriptors.add_maker(solid, object, scene.gravity);
            costs.extend(std::iter::repeat_n(cost, object.copies()));
            descriptors.work.allow_for(&built.build.colliders, solid.hold_count as usize);
            for (origin, rotation) in placements(object, scene.seed, 2.0 * f64::from(solid.radius)) {
                let first_probe = descriptors.probe_count();
                descriptors.fixed_bodies.extend(object.fixed.then_some(descriptors.solids.len()));
                descriptors.solids.push(moored(Solid { first_probe, ..solid }, object, origin));
                descriptors.first_states.push(State::at(
                    &solid,
                    origin,
                    rotation,
                    object.velocity,
                    object.angular_velocity,
                ));
                descriptors.fixed.extend(object.fixed.then(|| FixedSolid {
                    build: built.build.clone(),
                    position: origin,
                    rotation,
                }));
                descriptors.part_ids.push(part_ids.clone());
            }
        }
        descriptors.schedule = Schedule::new(&costs);
        descriptors
    }

    /// A fixed object makes waves only in a current, and only if it is no wall.
    fn add_maker(&mut self, solid: Solid, object: &Object, gravity: f64) -> Solid {
        if object.fixed && solid.radius > MAX_FIXED_SLENDERNESS * solid.beam {
            return solid;
        }
        let cell = body_cell(solid.beam.into(), solid.radius.into(), gravity);
        let is_under_way = object.motor.is_some() || DVec3::from(object.velocity).xz() != DVec2::ZERO;
        for makers in &mut self.makers[usize::from(object.fixed)..] {
            let [finest, coarsest] = makers.cells.unwrap_or([cell; 2]);
            makers.cells = Some([finest.min(cell), coarsest.max(cell)]);
            makers.count += object.copies();
            makers.under_way += usize::from(is_under_way) * object.copies();
        }
        Solid { patch_cell: cell as f32, ..solid }
    }

    pub fn probe_count(&self) -> u32 {
        self.solids.last().map_or(0, |solid| solid.first_probe + solid.piece_count)
    }

    /// There is one for each piece.
    pub fn probes(&self) -> Vec<Probe> {
        let of_body = |(owner, solid): (u32, &Solid)| {
            std::iter::repeat_n(Probe { owner, ..Probe::default() }, solid.piece_count as usize)
        };
        (0..).zip(&self.solids).flat_map(of_body).collect()
    }

    /// Tells the flows where a body is, if it is fixed.
    pub fn place_fixed(&mut self, body: usize, position: DVec3, rotation: DQuat) {
        if let Ok(index) = self.fixed_bodies.binary_search(&body) {
            (self.fixed[index].position, self.fixed[index].rotation) = (position, rotation);
        }
    }

    pub fn part_id(&self, body: usize, part: usize) -> String {
        self.part_ids[body].get(part).unwrap_or(&self.ids[body]).clone()
    }

    /// `room` is the most pieces that the scene can spare for each part. Also returns the parts' ids and the cost.
    fn add_shape(&mut self, object: &Object, built: &Built, room: usize, gravity: f64) -> (Solid, Rc<[String]>, usize) {
        let (build, model) = (&*built.build, built.model.as_deref());
        let properties = MassProperties::of(object, build);
        let as_ball = |part: Part| (part.id.clone(), Form::of(&part));
        let pontoons: Vec<_> = object.pontoons.iter().map(|pontoon| as_ball(pontoon.as_part(model))).collect();
        let has_pontoons = !pontoons.is_empty();
        let (parts, holds) = if has_pontoons { (&pontoons, &[][..]) } else { (&build.parts, &build.holds[..]) };
        let max_each = room
            .min(MAX_PIECES_EACH / parts.len())
            .min(MAX_TRIANGLES_EACH / parts.iter().map(|(_, form)| form.triangle_count()).sum::<usize>().max(1));

        let mut writer = Writer { entries: &mut self.geometry, center: properties.center };
        let supports = writer.add_supports(&build.supports);
        let colliders = writer.add_colliders(&build.colliders);
        let pieces = writer.add_pieces(&parts.iter().map(|(_, form)| form).collect::<Vec<_>>(), holds, max_each);
        let cost = cost_of(&pieces.triangles, build.supports.len());
        let reach = |ball: &Ball| ball.center.distance(properties.center) + ball.radius;
        let [low, high] = build.bounds();
        let [drag, lift] = usual_coefficients(object);
        let solid = Solid {
            inertia: properties.inertia.to_cols_array_2d().map(|column| DVec3::from(column).as_vec3().extend(0.0)),
            center_of_mass: properties.center.as_vec3(),
            mass: properties.mass as f32,
            solidity: if has_pontoons { 1.0 } else { properties.solidity as f32 },
            drag: object.drag.unwrap_or(drag) as f32,
            lift: object.lift.unwrap_or(lift) as f32,
            added_mass: object.added_mass as f32,
            damping: object.damping as f32,
            radius: build.supports.iter().map(reach).fold(0.0, f64::max) as f32,
            beam: (high - low).xz().min_element() as f32,
            half_size: (0.5 * (high - low)).as_vec3(),
            is_fixed: u32::from(object.fixed),
            first_piece: pieces.first,
            piece_count: pieces.middles.len() as u32,
            first_support: supports.start,
            end_support: supports.end,
            first_collider: colliders.start,
            end_collider: colliders.end,
            first_hold: writer.add_holds(holds, &pieces),
            hold_count: holds.len() as u32,
            edge_count: build.colliders.iter().map(|collider| collider.edges.len() as u32).sum(),
            first_share: if is_complex(cost) { writer.add_shares(&lane_shares(&pieces.triangles)) } else { 0 },
            ..Solid::default()
        };
        let is_named = has_pontoons || matches!(object.shape, Shape::Compound(_));
        let id_of =
            |(number, (id, _)): (usize, &(String, Form))| if id.is_empty() { number.to_string() } else { id.clone() };
        let part_ids = parts.iter().enumerate().map(id_of).filter(|_| is_named).collect();
        (motorised(river_going(solid, object, high - low), object, built, &pieces, gravity), part_ids, cost)
    }
}

/// Drag and lift. The first two drags are Hoerner's (1965) for a sphere below the drag crisis and a cube face on.
fn usual_coefficients(object: &Object) -> [f64; 2] {
    match object.shape {
        _ if !object.pontoons.is_empty() => [0.47, 0.0],
        Shape::Sphere(_) => [0.47, 0.0],
        Shape::Motorboat(_) => [0.12, 0.3],
        _ => [1.05, 0.0],
    }
}

fn river_going(solid: Solid, object: &Object, size: DVec3) -> Solid {
    let Some(river) = &object.river else { return solid };
    let [stiffness, damping] = river.alignment.as_ref().map_or([0.0; 2], |spring| [spring.stiffness, spring.damping]);
    Solid {
        downstream_push: river.downstream_push as f32,
        shore_push: river.shore_push as f32,
        long_axis: Vec3::AXES[size.max_position()],
        path_width: river.path_width as f32,
        alignment_stiffness: stiffness as f32,
        alignment_damping: damping as f32,
        linear_drag: river.linear_drag as f32,
        angular_drag: river.angular_drag as f32,
        ..solid
    }
}

fn motorised(solid: Solid, object: &Object, built: &Built, pieces: &Pieces, gravity: f64) -> Solid {
    let Some(motor) = &object.motor else { return solid };
    let [low, high] = built.build.bounds();
    let socket = built.model.iter().flat_map(|model| &model.sockets).find(|(name, _)| name == "propeller");
    let stern = socket.map_or(DVec3::new((low.x + high.x) / 2.0, low.y, high.z), |(_, at)| Vec3::from(*at).as_dvec3());
    let propeller = motor.position.map_or(stern, DVec3::from) - solid.center_of_mass.as_dvec3();
    Solid {
        propeller: propeller.as_vec3(),
        propeller_piece: pieces.nearest(propeller),
        thrust: motor.thrust.unwrap_or(0.55 * gravity * f64::from(solid.mass)) as f32,
        rudder_area: motor.rudder_area.unwrap_or((high.z - low.z) * (high.y - low.y) / 60.0).max(1e-6) as f32,
        throttle: motor.throttle as f32,
        rudder: motor.rudder as f32,
        ..solid
    }
}

/// A scattered copy's anchor moves with it.
fn moored(solid: Solid, object: &Object, origin: DVec3) -> Solid {
    let Some(mooring) = &object.mooring else { return Solid { line_length: -1.0, ..solid } };
    let (anchor_cell, anchor) =
        Place::of_point(DVec3::from(mooring.anchor.unwrap_or(object.position)) + origin - DVec3::from(object.position));
    let line_point = DVec3::from(mooring.point).as_vec3() - solid.center_of_mass;
    Solid { anchor_cell, anchor, line_length: mooring.length as f32, line_point, ..solid }
}
