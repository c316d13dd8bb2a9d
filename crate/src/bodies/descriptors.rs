//! Turns the scene's objects into the list of bodies that the GPU steps.

use super::built::Built;
use super::carry::{Member, Start};
use super::fittings::fitted;
use super::geometry::{Pieces, Writer};
use super::hull_record::HULL_ENTRIES;
use super::hulls::{HullSlot, jobs_for};
use super::records::{Pool, Probe, Solid, State};
use super::scatter::placements;
use super::schedule::{Schedule, cost_of, is_complex, lane_shares};
use super::work::Work;
use crate::constants::{HULL_SOUNDINGS, IS_WHOLE};
use crate::gpu::Place;
use crate::scene::{Document, MAX_PARTS, MAX_SHAPE_TRIANGLES, Object, Part, Scene, Shape};
use crate::shape::{Ball, Form, MassProperties, bluntness};
use crate::water::{FixedSolid, Makers, body_cell};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, Vec4};
use std::rc::Rc;

/// Each piece costs a sample of the water and adds triangles, so cutting stops at these for one part and for one body.
const MAX_PIECES: [usize; 2] = [16, 64];
const MAX_TRIANGLES_EACH: usize = 8192;
/// A motorboat's, where it has no panel solve to plane by.
const BOAT_LIFT: f64 = 0.3;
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
    pub first_pools: Vec<Pool>,
    /// Their records follow the geometry, in this order.
    pub hulls: Vec<HullSlot>,
    /// The bodies that have one of those.
    pub hull_owners: Vec<u32>,
    pub has_fittings: bool,
    pub gravity: f64,
    /// At 10 m.
    pub wind: Option<DVec2>,
}

/// What the copies of one object share.
struct Template {
    solid: Solid,
    pieces: Pieces,
    part_ids: Rc<[String]>,
    cost: usize,
}

/// By a body's proportions alone, so that a model and its ship are cut alike.
fn piece_length(size: DVec3, is_solved: bool) -> f64 {
    let (longest, middle) = (size.max_element(), size.element_sum() - size.max_element() - size.min_element());
    1.02 * if is_solved { (longest / 8.0).max(middle / 2.0) } else { (longest / 4.0).max(1.6 * middle) }
}

impl BodyDescriptors {
    pub fn new(document: &Document) -> Self {
        Built::forget_unused();
        let scene = document.scene();
        let mut descriptors = Self {
            ids: scene.objects.iter().flat_map(Object::body_ids).collect(),
            part_total: scene.objects.iter().map(|object| object.copies() * object.part_count()).sum(),
            has_movers: scene.objects.iter().any(|object| !object.fixed),
            gravity: scene.gravity,
            wind: scene.wind.as_ref().map(|wind| crate::sea::heading(wind.direction) * wind.speed),
            ..Self::default()
        };
        if !IS_WHOLE {
            return descriptors;
        }
        let triangles: usize = scene.objects.iter().map(Object::max_triangles).sum();
        // A piece has no more than about twice the triangles of the part that it was cut from.
        let room = (MAX_PARTS / descriptors.part_total.max(1)).min(MAX_SHAPE_TRIANGLES / (2 * triangles).max(1));
        let shape = |(index, object): (usize, &Object)| {
            let built = Built::of(document, index);
            let properties = MassProperties::of(object, &built.build);
            (built, properties)
        };
        let shapes: Vec<_> = scene.objects.iter().enumerate().map(shape).collect();
        let (jobs, mut costs) = (jobs_for(&scene.objects, &shapes), Vec::new());
        for ((object, (built, properties)), job) in scene.objects.iter().zip(shapes).zip(jobs) {
            let mut template = descriptors.add_shape(object, &built, &properties, room, job.is_some());
            if job.is_some() {
                (template.solid.hull, template.solid.is_fitted) = (descriptors.hulls.len() as u32 + 1, 1);
            }
            costs.extend(std::iter::repeat_n(template.cost, object.copies()));
            descriptors.add_copies(scene, object, built, &template);
            let (Template { solid, pieces, .. }, has_own_lift) = (template, object.lift.is_none());
            descriptors.hulls.extend(job.map(|job| HullSlot {
                job,
                id: object.id.clone(),
                solid,
                pieces,
                has_own_lift,
            }));
        }
        // Only now is it known where the records start.
        let first = descriptors.geometry.len() as u32;
        let solids = descriptors.solids.iter_mut().chain(descriptors.hulls.iter_mut().map(|slot| &mut slot.solid));
        solids
            .filter(|solid| solid.hull > 0)
            .for_each(|solid| solid.hull = first + (solid.hull - 1) * HULL_ENTRIES as u32);
        descriptors.schedule = Schedule::new(&costs);
        descriptors
    }

    fn add_copies(&mut self, scene: &Scene, object: &Object, built: Rc<Built>, template: &Template) {
        let solid = self.add_maker(template.solid, object, scene.gravity);
        self.work.allow_for(&built.build.colliders);
        self.has_fittings |= solid.is_fitted != 0;
        let bodies = self.solids.len()..self.solids.len() + object.copies();
        for (origin, rotation) in placements(object, scene.seed, 2.0 * f64::from(solid.radius)) {
            let (body, (home_cell, home)) = (self.solids.len(), Place::of_point(origin));
            let (first_pool, hull_number) = (self.first_pools.len() as u32, self.hull_owners.len() as u32);
            self.solids.push(Solid {
                first_probe: self.probe_count(),
                first_pool,
                hull_number,
                home_cell,
                home,
                ..solid
            });
            self.first_pools.resize((first_pool + solid.hold_count) as usize, Pool::default());
            self.hull_owners.extend((solid.hull > 0).then_some(body as u32));
            self.first_states.push(self.state_at(body, origin, rotation, object.velocity, object.angular_velocity));
            self.fixed_bodies.extend(object.fixed.then_some(body));
            self.fixed.extend(object.fixed.then(|| FixedSolid {
                build: built.build.clone(),
                position: origin,
                rotation,
            }));
            self.part_ids.push(template.part_ids.clone());
        }
        self.members.push(Member::new(object, Start::of(object, scene.seed), bodies, built));
    }

    /// A fixed object makes waves only in a current, and only if it is no wall.
    fn add_maker(&mut self, solid: Solid, object: &Object, gravity: f64) -> Solid {
        if object.fixed && solid.radius > MAX_FIXED_SLENDERNESS * solid.beam {
            return solid;
        }
        let cell = body_cell(solid.beam.into(), solid.radius.into(), gravity);
        let is_under_way = object.is_boat() || DVec3::from(object.velocity).xz() != DVec2::ZERO;
        for makers in &mut self.makers[usize::from(object.fixed)..] {
            let [finest, coarsest] = makers.cells.unwrap_or([cell; 2]);
            makers.cells = Some([finest.min(cell), coarsest.max(cell)]);
            makers.count += object.copies();
            makers.under_way += usize::from(is_under_way) * object.copies();
        }
        Solid { patch_cell: cell as f32, ..solid }
    }

    pub fn probe_count(&self) -> u32 {
        self.solids.last().map_or(0, |solid| solid.first_probe + solid.probe_count())
    }

    pub fn probes(&self) -> Vec<Probe> {
        let of_body = |(owner, solid): (u32, &Solid)| {
            std::iter::repeat_n(Probe { owner, ..Probe::default() }, solid.probe_count() as usize)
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

    /// `room` is the most pieces that the scene can spare for each part.
    fn add_shape(
        &mut self,
        object: &Object,
        built: &Built,
        properties: &MassProperties,
        room: usize,
        is_solved: bool,
    ) -> Template {
        let (build, model) = (&*built.build, built.model.as_deref());
        let as_ball = |part: Part| (part.id.clone(), Form::of(&part));
        let pontoons: Vec<_> = object.pontoons.iter().map(|pontoon| as_ball(pontoon.as_part(model))).collect();
        let has_pontoons = !pontoons.is_empty();
        let (parts, holds) = if has_pontoons { (&pontoons, &[][..]) } else { (&build.parts, &build.holds[..]) };
        let forms: Vec<&Form> = parts.iter().map(|(_, form)| form).collect();
        let aloft: Vec<&Form> = build.forms().filter(|_| has_pontoons && self.wind.is_some()).collect();
        let max_each = room
            .min(MAX_PIECES[0].min(MAX_PIECES[1] / parts.len()))
            .min(MAX_TRIANGLES_EACH / forms.iter().map(|form| form.triangle_count()).sum::<usize>().max(1));
        let [low, high] = build.bounds();

        let mut writer = Writer { entries: &mut self.geometry, center: properties.center };
        let supports = writer.add_supports(&build.supports);
        let colliders = writer.add_colliders(&build.colliders);
        let pieces = writer.add_pieces([&forms, &aloft], holds, piece_length(high - low, is_solved), max_each);
        let cost = cost_of(&pieces.triangles, build.supports.len());
        let reach = |ball: &Ball| ball.center.distance(properties.center) + ball.radius;
        let [bluntness, bluntness_astern] = bluntness(build).map(|axes| axes.as_vec3());
        let planes_roughly = matches!(object.shape, Shape::Motorboat(_)) && !is_solved && !has_pontoons;
        let solid = Solid {
            inertia: properties.inertia.to_cols_array_2d().map(|column| DVec3::from(column).as_vec3().extend(0.0)),
            center_of_mass: properties.center.as_vec3(),
            mass: properties.mass as f32,
            solidity: if has_pontoons { 1.0 } else { properties.solidity as f32 },
            drag: object.drag.unwrap_or(-1.0) as f32,
            lift: object.lift.unwrap_or(BOAT_LIFT * f64::from(planes_roughly)) as f32,
            added_mass: object.added_mass as f32,
            damping: object.damping as f32,
            windage: object.windage as f32,
            bluntness,
            bluntness_astern,
            radius: build.supports.iter().map(reach).fold(0.0, f64::max) as f32,
            beam: (high - low).xz().min_element() as f32,
            middle: (0.5 * (low + high) - properties.center).as_vec3(),
            half_size: (0.5 * (high - low)).as_vec3(),
            is_fixed: u32::from(object.fixed),
            first_piece: pieces.first,
            piece_count: pieces.middles.len() as u32,
            aloft_count: (pieces.triangles.len() - pieces.middles.len()) as u32,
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
        Template { solid: fitted(solid, object, built, &pieces, &mut writer, self.gravity), pieces, part_ids, cost }
    }
}

impl Solid {
    /// One for each piece, and then for each sounding.
    pub fn probe_count(&self) -> u32 {
        self.piece_count + if self.hull > 0 { HULL_SOUNDINGS } else { 0 }
    }
}
