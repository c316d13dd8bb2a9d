//! Asks the GPU for the water or the ground at given points.

use super::{Reader, TRANSFORM_WORK, Waters};
use crate::gpu::shaders::water::query;
use crate::gpu::{Place, Reading};
use crate::terrain::Land;
use glam::{DVec2, Vec3, Vec4, Vec4Swizzles};

/// The most that `sample_water` takes to undo the sideways displacement.
const ROUNDS: f64 = 24.0;

records! {
    in "water/query";
    Answer {
        normal: Vec3,
        height: f32,
        velocity: Vec3,
        depth: f32,
        /// Index of the water body, or `NO_BODY`.
        body: u32,
        foam: f32,
        padding: [u32; 2],
    }
}

#[derive(Clone, Copy)]
pub enum Subject {
    Water,
    Terrain,
}

fn joined(batches: Vec<Reading<Vec<Answer>>>) -> Reading<Vec<Answer>> {
    Box::pin(async move {
        let mut answers = Vec::new();
        for batch in batches {
            answers.extend(batch.await?);
        }
        Ok(answers)
    })
}

impl Waters {
    /// Every point at the first time, then at the second, and so on.
    pub fn ask(&mut self, land: &Land, subject: Subject, points: &[DVec2], times: &[f64]) -> Reading<Vec<Answer>> {
        let (gpu, point_work) = (self.gpu.clone(), self.work_to_sample(land, ROUNDS));
        let batches: Vec<_> = gpu.load.batches(points.len(), point_work, 64).collect();
        if let (Subject::Terrain, Some(graph)) = (subject, &land.graph) {
            let answer = |land: &Vec4| Answer { height: land.x, normal: land.yzw().normalize(), ..Answer::default() };
            let ask_batch = |batch| -> Reading<Vec<Answer>> {
                let samples = graph.sample(&gpu, &land.channels, &points[batch]);
                Box::pin(async move { Ok(samples.await?.iter().map(answer).collect()) })
            };
            return joined(batches.into_iter().map(ask_batch).collect());
        }
        let buffers = |batch: &std::ops::Range<usize>| {
            let places: Vec<Place> = points[batch.clone()].iter().map(|&point| Place::of(point)).collect();
            let questions = gpu.buffer_of("questions", &places, wgpu::BufferUsages::STORAGE);
            // A buffer may be longer than was asked for, and the kernel answers all of it.
            (gpu.storage("answers", questions.bytes() / size_of::<Place>() * size_of::<Answer>()), questions)
        };
        let buffers: Vec<_> = batches.iter().map(buffers).collect();
        let kernel = if matches!(subject, Subject::Water) { &query::SAMPLE_WATER } else { &query::SAMPLE_TERRAIN };
        let (all, mut recorder) =
            (gpu.storage("record", times.len() * points.len() * size_of::<Answer>()), gpu.record(0));
        for (moment, &time) in times.iter().enumerate() {
            self.upload(land, &mut recorder, time);
            for (batch, (answers, questions)) in batches.iter().zip(&buffers) {
                // Even a few points take as long as the thousands that a GPU runs side by side.
                recorder.make_room(TRANSFORM_WORK + batch.len().max(1024) as f64 * point_work);
                let surface = self.surface_for(Reader::Questions, land, &mut recorder, time);
                if batch.start == 0 && matches!(subject, Subject::Water) {
                    surface.transform(&mut recorder.compute("query"));
                    surface.transform_velocities(&mut recorder.compute("query"));
                }
                recorder.compute("query").run_list(
                    kernel,
                    &(query::Bindings { questions, answers }, surface),
                    batch.len(),
                );
                let at = (moment * points.len() + batch.start) * size_of::<Answer>();
                recorder.copy_buffer((answers, 0), (&all, at), batch.len() * size_of::<Answer>());
            }
        }
        recorder.submit();
        gpu.read::<Answer>(&all, times.len() * points.len())
    }
}
