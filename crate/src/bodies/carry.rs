//! Carries bodies over an edit: an edit moves only those whose start it changes.

use super::Bodies;
use super::descriptors::BodyDescriptors;
use super::records::State;
use crate::gpu::{Buffer, Recorder};
use crate::scene::{Document, MAX_OBJECTS, Object};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// As many removals as the playground can undo.
const MAX_REMOVALS: usize = 1000;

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
}

/// The bodies that one edit removed, each with its id.
pub struct Removal {
    bodies: Vec<(String, Start)>,
    states: Buffer,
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

/// Copies states from one index to another, neighbours together.
fn copy_states(recorder: &mut Recorder, buffers: [&Buffer; 2], pairs: &mut dyn Iterator<Item = (usize, usize)>) {
    let mut runs: Vec<(usize, usize, usize)> = Vec::new();
    for (from, to) in pairs {
        match runs.last_mut() {
            Some(run) if (run.0 + run.2, run.1 + run.2) == (from, to) => run.2 += 1,
            _ => runs.push((from, to, 1)),
        }
    }
    let size = size_of::<State>();
    for (from, to, count) in runs {
        recorder.copy_buffer((buffers[0], from * size), (buffers[1], to * size), count * size);
    }
}

/// Each body's index and start.
fn starts(descriptors: &BodyDescriptors) -> impl Iterator<Item = (usize, &Start)> {
    descriptors.members.iter().flat_map(|member| member.bodies.clone().map(|body| (body, &member.start)))
}

impl Bodies {
    /// Takes on the scene's objects.
    pub fn edit(&mut self, document: &Document, cause: Cause) {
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
        let old = self.replace_buffers(descriptors);

        let gpu = self.gpu.clone();
        let mut recorder = gpu.record(0);
        copy_states(&mut recorder, [&old.states, &self.buffers.states], &mut carried());
        let (from, to) = (&old.traces.marks, &self.buffers.traces.marks);
        recorder.copy_buffer((from, 0), (to, 0), from.bytes().min(to.bytes()));
        if cause == Cause::Undo {
            self.bring_back(&mut recorder, &survivors.iter().map(|&(_, to, _)| to).collect());
        }
        if cause != Cause::Keyframes && survivors.len() < before.ids.len() {
            let stayed: HashSet<usize> = survivors.iter().map(|&(from, ..)| from).collect();
            let gone: Vec<_> = starts(&before).filter(|(body, _)| !stayed.contains(body)).collect();
            let states = gpu.storage("removed bodies", gone.len() * size_of::<State>());
            copy_states(&mut recorder, [&old.states, &states], &mut gone.iter().map(|(body, _)| *body).zip(0..));
            let bodies = gone.into_iter().map(|(body, start)| (before.ids[body].clone(), start.clone())).collect();
            self.removals.push(Removal { bodies, states });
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

    /// Gives each body that is not among `stayed` the state that it was last removed in, if it was.
    fn bring_back(&self, recorder: &mut Recorder, stayed: &HashSet<usize>) {
        let descriptors = &self.buffers.descriptors;
        let new = starts(descriptors).filter(|(body, _)| !stayed.contains(body));
        let mut wanted: HashMap<&str, _> = new.map(|(body, start)| (&*descriptors.ids[body], (body, start))).collect();
        for Removal { bodies, states } in self.removals.iter().rev() {
            let mut pairs = bodies.iter().enumerate().filter_map(|(from, (id, start))| {
                wanted.remove(&**id).filter(|(_, wanted)| *wanted == start).map(|(to, _)| (from, to))
            });
            copy_states(recorder, [states, &self.buffers.states], &mut pairs);
        }
    }
}
