//! Works out how one hull floats and what the water does to it, a turn at a time. Equal hulls share the work.

use super::built::Built;
use crate::scene::{Mode, Object, Shape};
use crate::shape::{MassProperties, Rest, SEA_DENSITY, Underbody, attitude};
use glam::DVec3;
use spindrift_hydrodynamics::{Coefficients, Solver};
use spindrift_model::Model;
use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::{self, Arc};

/// So many results outlive their scenes, for an undo or a reload.
const KEPT_RESULTS: usize = 16;

/// All that a job depends on besides the shape.
#[derive(Clone, Copy, PartialEq)]
pub struct Loading {
    mass: f64,
    center: DVec3,
    /// At the start, in the shape's frame.
    up: DVec3,
    is_held: bool,
    is_boat: bool,
}

pub struct SolvedHull {
    pub rest: Rest,
    pub underbody: Underbody,
    pub coefficients: Coefficients,
    /// As in `hull.wesl`.
    pub roundness: u32,
}

enum Stage {
    Waiting,
    Solving(Rest, Box<Underbody>, Box<Solver>),
    /// With nothing for a shape that has no stable attitude.
    Done(Option<Rc<SolvedHull>>),
}

pub struct HullJob {
    pub built: Rc<Built>,
    loading: Loading,
    stage: RefCell<Stage>,
}

/// What a job came to. It holds neither the solid nor the model, which may take hundreds of megabytes.
struct Kept {
    shape: Shape,
    model: Option<sync::Weak<Model>>,
    loading: Loading,
    result: Option<Rc<SolvedHull>>,
}

impl Kept {
    fn is_for(&self, built: &Built, loading: Loading) -> bool {
        let is_same_model = self.model.as_ref().map(sync::Weak::as_ptr) == built.model.as_ref().map(Arc::as_ptr);
        self.loading == loading && self.shape == built.shape && (is_same_model || !matches!(self.shape, Shape::Mesh(_)))
    }
}

thread_local! {
    static JOBS: RefCell<Vec<Weak<HullJob>>> = RefCell::default();
    /// The latest is last.
    static KEPT: RefCell<Vec<Kept>> = RefCell::default();
}

impl Loading {
    /// `None` for an object that does not float on its own shape.
    pub fn of(object: &Object, built: &Built, properties: &MassProperties) -> Option<Self> {
        let build = &built.build;
        let volumes =
            build.forms().map(|form| form.moments().volume).chain(build.holds.iter().map(|hold| hold.capacity()));
        let floats = (1e-3..0.98).contains(&(properties.mass / (SEA_DENSITY * volumes.sum::<f64>())));
        let is_plain = !object.fixed && object.pontoons.is_empty() && object.damping > 0.0;
        (floats && is_plain && (properties.solidity - 1.0).abs() < 0.02).then(|| Self {
            mass: properties.mass,
            center: properties.center,
            // Coarse, so that small edits of the attitude keep the job.
            up: ((attitude(object.rotation).inverse() * DVec3::Y) * 8.0).round().normalize(),
            is_held: object.hold.iter().any(|mode| matches!(mode, Mode::Pitch | Mode::Roll)),
            is_boat: object.is_boat(),
        })
    }
}

impl Drop for HullJob {
    fn drop(&mut self) {
        let Stage::Done(result) = self.stage.replace(Stage::Waiting) else { return };
        let (shape, model) = (self.built.shape.clone(), self.built.model.as_ref().map(Arc::downgrade));
        // A thread that is ending may have dropped the list first.
        _ = KEPT.try_with(|kept| {
            let mut kept = kept.borrow_mut();
            kept.push(Kept { shape, model, loading: self.loading, result });
            if kept.len() > KEPT_RESULTS {
                kept.remove(0);
            }
        });
    }
}

impl HullJob {
    pub fn of(built: &Rc<Built>, loading: Loading) -> Rc<Self> {
        JOBS.with_borrow_mut(|jobs| {
            jobs.retain(|job| job.strong_count() > 0);
            let is_same = |job: &Rc<Self>| Rc::ptr_eq(&job.built, built) && job.loading == loading;
            jobs.iter().filter_map(Weak::upgrade).find(is_same).unwrap_or_else(|| {
                let kept = KEPT.with_borrow_mut(|kept| {
                    kept.iter().position(|kept| kept.is_for(built, loading)).map(|index| kept.remove(index))
                });
                let stage = kept.map_or(Stage::Waiting, |kept| Stage::Done(kept.result));
                let job = Rc::new(Self { built: built.clone(), loading, stage: stage.into() });
                jobs.push(Rc::downgrade(&job));
                job
            })
        })
    }

    pub fn is_done(&self) -> bool {
        matches!(*self.stage.borrow(), Stage::Done(_))
    }

    pub fn result(&self) -> Option<Rc<SolvedHull>> {
        if let Stage::Done(result) = &*self.stage.borrow() { result.clone() } else { None }
    }

    pub fn work(&self) {
        let next = match self.stage.replace(Stage::Waiting) {
            Stage::Waiting => self.start().unwrap_or(Stage::Done(None)),
            Stage::Solving(rest, underbody, mut solver) => match solver.work() {
                None => Stage::Solving(rest, underbody, solver),
                Some(coefficients) => {
                    let is_sound = coefficients.radiation.as_flattened().as_flattened().iter().all(|it| it.is_finite());
                    let roundness = self.roundness(&rest);
                    Stage::Done(
                        is_sound.then(|| Rc::new(SolvedHull { rest, underbody: *underbody, coefficients, roundness })),
                    )
                }
            },
            done => done,
        };
        self.stage.replace(next);
    }

    fn start(&self) -> Option<Stage> {
        let (Loading { mass, center, up, is_held, is_boat }, build) = (self.loading, &self.built.build);
        let [low, high] = build.bounds();
        // A boat's bow points along -Z whatever its proportions.
        let lengths = (high - low) * DVec3::new(1.0, 1.0, 1.01);
        let lengths = if is_boat { lengths.with_z(1.01 * lengths.max_element()) } else { lengths };
        let mut rest = Rest::find(build, mass, center, up, lengths, is_held)?;
        let (underbody, wetted) = Underbody::of(&mut rest, build, center)?;
        let solver = Solver::new(wetted, DVec3::NEG_Y * rest.level);
        Some(Stage::Solving(rest, underbody.into(), solver.into()))
    }

    fn roundness(&self, rest: &Rest) -> u32 {
        let center = self.loading.center.abs() / rest.volume.cbrt();
        let is_on_axis = center.x.max(center.z) < 1e-3;
        match self.built.shape {
            Shape::Sphere(_) if is_on_axis && center.y < 1e-3 => 2,
            Shape::Cylinder(_) | Shape::Capsule(_) if is_on_axis && rest.axes.z_axis.y.abs() > 0.9 => 1,
            _ => 0,
        }
    }
}
