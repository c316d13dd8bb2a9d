//! Carries bodies over an edit: an edit moves only those whose start it changes.

use super::Bodies;
use super::built::Built;
use super::descriptors::BodyDescriptors;
use super::records::{Pool, State};
use crate::constants::IS_WHOLE;
use crate::gpu::{Buffer, Recorder};
use crate::scene::{Document, MAX_OBJECTS, Material, Object, Pontoon};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

/// As many removals as the playground can undo.
const MAX_REMOVALS: usize = 1000;
const STATE: usize = size_of::<State>();
const POOL: usize = size_of::<Pool>();

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Edit,
    /// Brings back, where they were, the bodies that earlier edits removed.
    Undo,
    Keyframes,
}

/// All that the scene says of how an object's bodies start.
#[derive(Clone, PartialEq)]
pub struct Start {
    position: [f64; 3],
    rotation: [f64; 4],
    velocity: [f64; 3],
    angular_velocity: [f64; 3],
    /// The area and the seed.
    scatter: Option<([f64; 4], u32)>,
}

impl Start {
    pub fn of(object: &Object, seed: u32) -> Self {
        let Object { position, rotation, velocity, angular_velocity, .. } = *object;
        let scatter = object.scatter.as_ref().map(|scatter| (scatter.area, seed));
        let position = if scatter.is_some() { [0.0, position[1], 0.0] } else { position };
        Self { position, rotation, velocity, angular_velocity, scatter }
    }
}

/// One of the scene's objects, and its bodies.
pub struct Member {
    pub id: String,
    pub start: Start,
    pub bodies: Range<usize>,
    /// Held, so that the next edit need not build it again.
    built: Rc<Built>,
    looks: (Option<[f64; 3]>, Option<Material>, Vec<Pontoon>),
}

impl Member {
    pub fn new(object: &Object, start: Start, bodies: Range<usize>, built: Rc<Built>) -> Self {
        let looks = (object.color, object.material, object.pontoons.clone());
        Self { id: object.id.clone(), start, bodies, built, looks }
    }

    fn looks_like(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.built, &other.built) && self.looks == other.looks
    }
}

/// The bodies that one edit removed, each with its id.
pub struct Removal {
    /// And the range of its pools.
    bodies: Vec<(String, Start, Range<usize>)>,
    states: Buffer,
    pools: Buffer,
}

/// Each body of `old` that `new` has too, as its index in both, and whether it carries on.
fn survivors(old: &BodyDescriptors, new: &BodyDescriptors) -> Vec<(usize, usize, bool)> {
    let by_id: HashMap<&str, &Member> = old.members.iter().map(|member| (&*member.id, member)).collect();
    let ids: HashSet<&str> = new.members.iter().map(|member| &*member.id).collect();
    let mut survivors = Vec::new();
    for (index, member) in new.members.iter().enumerate() {
        let is_renamed = |before: &&Member| old.members.len() == new.members.len() && !ids.contains(&*before.id);
        let Some(before) = by_id.get(&*member.id).copied().or(old.members.get(index).filter(is_renamed)) else {
            continue;
        };
        let has_velocity = [member.start.velocity, member.start.angular_velocity] != [[0.0; 3]; 2];
        let is_same = before.start == member.start;
        for (from, to) in before.bodies.clone().zip(member.bodies.clone()) {
            let is_launched = has_velocity && old.solids[from].is_fixed > new.solids[to].is_fixed;
            survivors.push((from, to, is_same && !is_launched));
        }
    }
    survivors
}

/// Copies items of so many bytes from one index to another, neighbours together.
fn copy_items(
    recorder: &mut Recorder,
    buffers: [&Buffer; 2],
    size: usize,
    pairs: &mut dyn Iterator<Item = (usize, usize)>,
) {
    let mut runs: Vec<(usize, usize, usize)> = Vec::new();
    for (from, to) in pairs {
        match runs.last_mut() {
            Some(run) if (run.0 + run.2, run.1 + run.2) == (from, to) => run.2 += 1,
            _ => runs.push((from, to, 1)),
        }
    }
    for (from, to, count) in runs {
        recorder.copy_buffer((buffers[0], from * size), (buffers[1], to * size), count * size);
    }
}

fn pools_of(descriptors: &BodyDescriptors, body: usize) -> Range<usize> {
    let solid = &descriptors.solids[body];
    solid.first_pool as usize..(solid.first_pool + solid.hold_count) as usize
}

/// Each body's index and start.
fn starts(descriptors: &BodyDescriptors) -> impl Iterator<Item = (usize, &Start)> {
    descriptors.members.iter().flat_map(|member| member.bodies.clone().map(|body| (body, &member.start)))
}

impl Bodies {
    /// Takes on the scene's objects.
    pub fn edit(&mut self, document: &Document, cause: Cause) {
        if !IS_WHOLE {
            return self.restart(document, None);
        }
        let before = self.buffers.descriptors.clone();
        let mut descriptors = BodyDescriptors::new(document);
        let survivors = survivors(&before, &descriptors);
        let carried = || survivors.iter().filter(|(.., carries_on)| *carries_on).map(|&(from, to, _)| (from, to));
        for (from, to) in carried() {
            let pose = match before.fixed_bodies.binary_search(&from) {
                Ok(index) => Some((before.fixed[index].position, before.fixed[index].rotation)),
                Err(_) if descriptors.solids[to].is_fixed != 0 => self.memory.pose_of(&before.ids[from], from),
                Err(_) => None,
            };
            pose.inspect(|&(position, rotation)| descriptors.place_fixed(to, position, rotation));
        }
        let index_now = |index: usize| survivors.iter().find(|(from, ..)| *from == index).map(|&(_, to, _)| to);
        self.helm = self.helm.and_then(|(index, helm)| Some((index_now(index)?, helm)));
        self.grip = self.grip.and_then(|(index, grip)| Some((index_now(index)?, grip)));
        if self.buffers.fit(&descriptors) && survivors.len() == before.ids.len() {
            let restarted = survivors.iter().filter(|(.., carries_on)| !carries_on).map(|&(_, to, _)| to);
            return self.edit_in_place(descriptors, &restarted.collect::<Vec<_>>(), cause);
        }
        let old = self.replace_buffers(descriptors);
        self.take_on_hulls(&before.hulls, cause, false);

        let gpu = self.gpu.clone();
        let mut recorder = gpu.record(0);
        copy_items(&mut recorder, [&old.states, &self.buffers.states], STATE, &mut carried());
        let mut pools =
            carried().flat_map(|(from, to)| pools_of(&before, from).zip(pools_of(&self.buffers.descriptors, to)));
        copy_items(&mut recorder, [&old.pools, &self.buffers.pools], POOL, &mut pools);
        let (from, to) = (&old.traces.marks, &self.buffers.traces.marks);
        recorder.copy_buffer((from, 0), (to, 0), from.bytes().min(to.bytes()));
        if cause == Cause::Undo {
            self.bring_back(&mut recorder, &survivors.iter().map(|&(_, to, _)| to).collect());
        }
        if cause != Cause::Keyframes && survivors.len() < before.ids.len() {
            let stayed: HashSet<usize> = survivors.iter().map(|&(from, ..)| from).collect();
            let gone: Vec<_> = starts(&before).filter(|(body, _)| !stayed.contains(body)).collect();
            let states = gpu.storage("removed bodies", gone.len() * STATE);
            copy_items(&mut recorder, [&old.states, &states], STATE, &mut gone.iter().map(|(body, _)| *body).zip(0..));
            let (mut flooded, mut bodies) = (Vec::new(), Vec::new());
            for (body, start) in gone {
                let first = flooded.len();
                flooded.extend(pools_of(&before, body));
                bodies.push((before.ids[body].clone(), start.clone(), first..flooded.len()));
            }
            let pools = gpu.storage("removed bodies", flooded.len() * POOL);
            copy_items(&mut recorder, [&old.pools, &pools], POOL, &mut flooded.into_iter().zip(0..));
            self.removals.push(Removal { bodies, states, pools });
        }
        if cause == Cause::Undo || carried().next().is_some() {
            self.carry_over(&mut recorder);
        }
        recorder.submit();

        let count = |removals: &[Removal]| removals.iter().map(|removal| removal.bodies.len()).sum::<usize>();
        while self.removals.len() > MAX_REMOVALS || count(&self.removals) > MAX_OBJECTS {
            self.removals.remove(0);
        }
    }

    /// Allocates nothing, and keeps what the water remembers of each body. Keys come this way at every step.
    fn edit_in_place(&mut self, descriptors: BodyDescriptors, restarted: &[usize], cause: Cause) {
        let before = self.buffers.descriptors.clone();
        let looks_alike = before.members.iter().zip(&descriptors.members).all(|(old, new)| old.looks_like(new));
        let is_same_gravity = before.gravity == descriptors.gravity;
        self.buffers.rewrite(descriptors.into());
        self.revision += u64::from(cause != Cause::Keyframes || !looks_alike);
        self.take_on_hulls(&before.hulls, cause, is_same_gravity);
        let mut recorder = self.gpu.record(0);
        self.carry_over(&mut recorder);
        recorder.submit();
        for run in restarted.chunk_by(|a, b| a + 1 == *b) {
            self.buffers.states.write_at(run[0] * STATE, &self.buffers.descriptors.first_states[run[0]..][..run.len()]);
        }
    }

    /// Gives each body that is not among `stayed` the state that it was last removed in, if it was.
    fn bring_back(&self, recorder: &mut Recorder, stayed: &HashSet<usize>) {
        let descriptors = &self.buffers.descriptors;
        let new = starts(descriptors).filter(|(body, _)| !stayed.contains(body));
        let mut wanted: HashMap<&str, _> = new.map(|(body, start)| (&*descriptors.ids[body], (body, start))).collect();
        for Removal { bodies, states, pools } in self.removals.iter().rev() {
            let found = bodies.iter().enumerate().filter_map(|(from, (id, start, _))| {
                wanted.remove(&**id).filter(|(_, wanted)| *wanted == start).map(|(to, _)| (from, to))
            });
            let pairs: Vec<_> = found.collect();
            copy_items(recorder, [states, &self.buffers.states], STATE, &mut pairs.iter().copied());
            let mut flooded =
                pairs.iter().flat_map(|&(from, to)| bodies[from].2.clone().zip(pools_of(descriptors, to)));
            copy_items(recorder, [pools, &self.buffers.pools], POOL, &mut flooded);
        }
    }
}
