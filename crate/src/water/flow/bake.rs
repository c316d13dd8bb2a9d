//! One bake, from soundings to a field. It is a future that gives way after each small submission.

use super::basin::Basin;
use super::field::Field;
use super::key::BakeKey;
use super::reach::reaches;
use super::site::{BedSample, Site};
use super::solver::{Physics, Solver};
use crate::gpu::{Gpu, Reading};
use crate::scene::OceanError;
use crate::terrain::Course;
use glam::{Vec4, Vec4Swizzles};
use std::cell::Cell;
use std::rc::Rc;
use std::task::Poll;

/// Cells times steps in one submission: a few tenths of a second in software.
const SUBMISSION_WORK: usize = 600_000;
/// A round has this many steps for each cell across the river, in which the water moves on by about two widths.
const STEPS_A_CELL_ACROSS: f64 = 12.0;
const MAX_ROUNDS: usize = 48;
/// Eddies that never settle are averaged over this many rounds.
const MEAN_ROUNDS: usize = 3;
/// Shares of the discharge by which a steady flow may still fill or drain, and change from one round to the next.
const DRIFT: f64 = 0.01;
const UNREST: f64 = 0.01;
const DRIFT_BINS: usize = 32;

struct Round {
    seconds: f64,
    means: Vec<Vec4>,
}

impl Round {
    /// A cell that joined later was dry.
    fn mean(&self, slot: usize) -> Vec4 {
        self.means.get(slot).copied().unwrap_or_default()
    }
}

async fn give_way() {
    let mut has_waited = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
        .await
}

/// The most water a second that fails to pass any section, between the middles of the first and last of `rounds`.
fn drift(basin: &Basin, rounds: &[Round]) -> f64 {
    let (first, last) = (&rounds[0], &rounds[rounds.len() - 1]);
    let seconds = rounds.iter().map(|round| round.seconds).sum::<f64>() - 0.5 * (first.seconds + last.seconds);
    let (start, end) = (basin.reaches[0].start, basin.reaches[basin.reaches.len() - 1].end);
    let mut gains = [0.0; DRIFT_BINS];
    for (slot, &index) in basin.indices.iter().enumerate() {
        let bin = (f64::from(basin.site.spots[index].along) - start) / (end - start) * DRIFT_BINS as f64;
        gains[(bin as usize).min(DRIFT_BINS - 1)] += f64::from(last.mean(slot).z - first.mean(slot).z);
    }
    let (_, most) =
        gains.iter().fold((0.0, 0.0), |(sum, most): (f64, f64), gain| (sum + gain, most.max((sum + gain).abs())));
    most * basin.site.grid.cell.element_product() / seconds
}

fn unrest(before: &Round, after: &Round) -> f64 {
    let change: f32 =
        after.means.iter().enumerate().map(|(slot, mean)| mean.xy().distance(before.mean(slot).xy())).sum();
    let scale: f32 = after.means.iter().map(|mean| mean.xy().length() + 0.01 * mean.z).sum();
    f64::from(change / scale.max(1e-9))
}

/// How many of the last rounds make the steady flow, if it has come.
fn settled_rounds(basin: &Basin, rounds: &[Round], number: usize, discharge: f64) -> Option<usize> {
    // A river that fills a wide hollow might take hours, so patience wears thin.
    let most_drift = DRIFT * discharge * (1.0 + number as f64 / 8.0);
    let [.., before, last] = rounds else { return None };
    if unrest(before, last) < UNREST && drift(basin, &rounds[rounds.len() - 2..]) < most_drift {
        return Some(1);
    }
    (number > MEAN_ROUNDS + 1 && drift(basin, rounds) < most_drift || number == MAX_ROUNDS).then_some(MEAN_ROUNDS)
}

pub struct Bake {
    pub gpu: Gpu,
    pub bake_key: Rc<BakeKey>,
    pub course: Rc<Course>,
    /// From 0 to under 1.
    pub done: Rc<Cell<f64>>,
}

impl Bake {
    /// There is no field if the river does not run through the area.
    pub async fn run(self, bed_samples: Reading<Vec<BedSample>>) -> Result<Option<Field>, OceanError> {
        let BakeKey { grid, stream, .. } = *self.bake_key;
        // An edit that follows at once then costs next to nothing.
        give_way().await;
        let site = Site::new(grid, self.course.clone(), bed_samples.await?, &self.bake_key.rocks);
        let reaches = reaches(&site);
        let Some(first) = reaches.first() else { return Ok(None) };
        let key = site.key_at(0.5 * (first.start + first.end));
        let steps = (STEPS_A_CELL_ACROSS * 2.0 * key.half_width / grid.step()).clamp(128.0, 384.0) as u32;
        let trickle = 0.02 * key.half_width * key.depth;
        give_way().await;

        let mut basin = Basin::new(site, reaches, stream);
        if basin.cells.is_empty() {
            return Ok(Some(Field::new(&basin, &[], stream.gravity)));
        }
        let (mut rounds, mut number) = (Vec::new(), 0);
        let count = loop {
            number += 1;
            rounds.push(self.round(&mut basin, number, steps).await?);
            rounds.drain(..rounds.len().saturating_sub(MEAN_ROUNDS + 1));
            if let Some(count) = settled_rounds(&basin, &rounds, number, stream.discharge.max(trickle)) {
                break count;
            }
            basin.grow();
        };
        let last = &rounds[rounds.len() - count..];
        let mean = |slot: usize| last.iter().map(|round| round.mean(slot)).sum::<Vec4>() / count as f32;
        let means: Vec<Vec4> = (0..basin.cells.len()).map(mean).collect();
        Ok(Some(Field::new(&basin, &means, stream.gravity)))
    }

    async fn round(&self, basin: &mut Basin, number: usize, steps: u32) -> Result<Round, OceanError> {
        let BakeKey { grid, stream, .. } = *self.bake_key;
        let physics =
            Physics { cell: grid.cell.as_vec2(), gravity: stream.gravity as f32, manning: stream.manning as f32 };
        let mut solver = Solver::new(&self.gpu, physics, &basin.cells, &basin.links, f32::MAX);
        let at_once = (SUBMISSION_WORK / basin.cells.len()).max(1);
        for taken in (0..steps).step_by(at_once) {
            if taken > 0 {
                give_way().await;
            }
            solver.run((steps - taken).min(at_once as u32));
            // Nobody knows how many rounds it will take. Most need under ten.
            let rounds = (number - 1) as f64 + f64::from(taken) / f64::from(steps);
            self.done.set(1.0 - 0.97 / (1.0 + rounds / 6.0).powi(2));
        }
        let outcome = solver.outcome();
        give_way().await;
        let outcome = outcome.await?;
        basin.cells = outcome.cells;
        Ok(Round { seconds: outcome.seconds.into(), means: outcome.means })
    }
}
