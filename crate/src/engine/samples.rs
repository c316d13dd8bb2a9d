//! Questions about the water and the ground at given points.

use super::Engine;
use crate::constants::IS_WHOLE;
use crate::gpu::Reading;
use crate::scene::{Code, MAX_DISTANCE, OceanError};
use crate::water::{Answer, Subject};
use glam::{DVec2, DVec3};

/// Keeps an answer within what a tab can hold.
const MAX_POINTS: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct WaterSample {
    pub time: f64,
    /// The body's id; `None` off the water, where the height and normal are the ground's.
    pub water: Option<String>,
    pub height: f64,
    pub normal: DVec3,
    pub velocity: DVec3,
    pub depth: f64,
    pub foam: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainSample {
    /// `None` in a scene with no terrain.
    pub height: Option<f64>,
    pub normal: DVec3,
}

/// For a question that is asked at so many `times`.
fn check_points(points: &[DVec2], times: usize) -> Result<(), OceanError> {
    let count = points.len().saturating_mul(times);
    if count > MAX_POINTS {
        return Err(OceanError::new(Code::Limit, format!("A query may have {MAX_POINTS} points, not {count}.")));
    }
    match points.iter().position(|point| !point.abs().cmple(DVec2::splat(MAX_DISTANCE)).all()) {
        Some(index) => {
            Err(OceanError::new(Code::Limit, format!("Point {index} is not within 10,000 km of the origin.")))
        }
        None => Ok(()),
    }
}

impl Engine {
    /// Every point at the first time, then at the second, and so on. The waves keep the settings that they have now, and
    /// the water fields their states.
    pub(super) fn ask(
        &mut self,
        subject: Subject,
        points: &[DVec2],
        times: &[f64],
    ) -> Result<Reading<Vec<Answer>>, OceanError> {
        check_points(points, times.len())?;
        self.animate_world();
        let mut recorder = self.gpu.record(0);
        self.world.prepare_surface(&mut recorder, self.timeline.now());
        recorder.submit();
        if IS_WHOLE && matches!(subject, Subject::Water) && self.world.terrain.graph.is_some() {
            return self.world.water.ask_over_graph(&self.world.terrain, points, times);
        }
        Ok(self.world.water.ask(&self.world.terrain, subject, points, times))
    }

    pub fn sample_water(&mut self, points: &[DVec2]) -> Reading<Vec<WaterSample>> {
        let (answers, time) = (self.ask(Subject::Water, points, &[self.time()]), self.time());
        let ids = self.world.water.ids();
        let sample = move |answer: &Answer| WaterSample {
            time,
            water: ids.get(answer.body as usize).cloned(),
            height: f64::from(answer.height),
            normal: answer.normal.as_dvec3(),
            velocity: answer.velocity.as_dvec3(),
            depth: f64::from(answer.depth),
            foam: f64::from(answer.foam),
        };
        Box::pin(async move { Ok(answers?.await?.iter().map(sample).collect()) })
    }

    pub fn sample_terrain(&mut self, points: &[DVec2]) -> Reading<Vec<TerrainSample>> {
        let (answers, has_land) = (self.ask(Subject::Terrain, points, &[self.time()]), self.world.terrain.exists());
        let sample = move |answer: &Answer| TerrainSample {
            height: has_land.then_some(f64::from(answer.height)),
            normal: if has_land { answer.normal.as_dvec3() } else { DVec3::Y },
        };
        Box::pin(async move { Ok(answers?.await?.iter().map(sample).collect()) })
    }
}
