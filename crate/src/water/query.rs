//! Asks the GPU for the water or the ground at given points.

use super::Waters;
use super::records::{Clock, epoch_of};
use crate::gpu::{Bind, Buffer, Gpu, Kernel, Place, Reading};
use glam::{DVec2, Vec3, Vec4, Vec4Swizzles};

/// The most that `sample_water` takes to undo the sideways displacement.
const ROUNDS: f64 = 24.0;
/// Arithmetic operations in `Waters::prepare`, for four seas.
const TRANSFORMS: f64 = 1e9;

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

pub struct Queries([Kernel; 2]);

impl Default for Queries {
    fn default() -> Self {
        Self(
            ["sample_water", "sample_terrain"]
                .map(|entry| Kernel::specialised(shader!("water/query"), entry, Waters::FEATURES)),
        )
    }
}

/// A buffer may be longer than was asked for, and the kernel answers all of it.
fn answers_for(gpu: &Gpu, questions: &Buffer) -> Buffer {
    gpu.storage("answers", questions.bytes() / size_of::<Place>() * size_of::<Answer>())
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

impl Queries {
    /// The water at the same points at each time. Times that share the table's phases go together.
    pub fn record(&self, gpu: &Gpu, waters: &mut Waters, points: &[DVec2], times: &[f64]) -> Reading<Vec<Answer>> {
        // Even a few points take as long as the thousands that a GPU runs side by side.
        let work = TRANSFORMS + points.len().max(1024) as f64 * waters.work_to_sample(ROUNDS);
        if work > gpu.load.most_work.get() {
            let ask_at = |&time: &f64| {
                waters.set_time(time);
                let mut recorder = gpu.record(waters.features(), None);
                waters.prepare(&mut recorder.compute("query"), true);
                recorder.submit();
                self.ask(gpu, waters, Subject::Water, points)
            };
            return joined(times.iter().map(ask_at).collect());
        }
        let places: Vec<Place> = points.iter().map(|&point| Place::of(point)).collect();
        let questions = gpu.buffer_of("questions", &places, wgpu::BufferUsages::STORAGE);
        let bytes = places.len() * size_of::<Answer>();
        let (answers, record) = (answers_for(gpu, &questions), gpu.storage("record", times.len() * bytes));
        let bindings = gpu.bindings(&[Bind::Read(&questions), Bind::Write(&answers)]);
        let mut written = 0;
        let batches = gpu.load.batches(times.len(), work, 1);
        for run in batches.flat_map(|batch| times[batch].chunk_by(|a, b| epoch_of(*a) == epoch_of(*b))) {
            waters.set_time(run[0]);
            let clocks: Vec<Clock> = run.iter().map(|&time| waters.clock_at(time)).collect();
            let clocks = gpu.buffer_of("clocks", &clocks, wgpu::BufferUsages::COPY_SRC);
            let mut recorder = gpu.record(waters.features(), None);
            for index in 0..run.len() {
                recorder.copy_buffer((&clocks, index * size_of::<Clock>()), (&waters.clock, 0), size_of::<Clock>());
                let mut pass = recorder.compute("query");
                waters.prepare(&mut pass, true);
                pass.run_list(&self.0[Subject::Water as usize], &[waters.bindings(), &bindings], places.len());
                drop(pass);
                recorder.copy_buffer((&answers, 0), (&record, written), bytes);
                written += bytes;
            }
            recorder.submit();
        }
        gpu.read::<Answer>(&record, times.len() * places.len())
    }

    /// `waters` must be ready for physics at the time that is asked about.
    pub fn ask(&self, gpu: &Gpu, waters: &Waters, subject: Subject, points: &[DVec2]) -> Reading<Vec<Answer>> {
        let ask_batch = |points: &[DVec2]| -> Reading<Vec<Answer>> {
            if let (Subject::Terrain, Some(graph)) = (subject, &waters.land.graph) {
                let answer =
                    |land: &Vec4| Answer { height: land.x, normal: land.yzw().normalize(), ..Answer::default() };
                let samples = graph.sample(gpu, points);
                return Box::pin(async move { Ok(samples.await?.iter().map(answer).collect()) });
            }
            let places: Vec<Place> = points.iter().map(|&point| Place::of(point)).collect();
            let questions = gpu.buffer_of("questions", &places, wgpu::BufferUsages::STORAGE);
            let answers = answers_for(gpu, &questions);
            let bindings = gpu.bindings(&[Bind::Read(&questions), Bind::Write(&answers)]);
            let mut recorder = gpu.record(waters.features(), None);
            recorder.compute("query").run_list(
                &self.0[subject as usize],
                &[waters.bindings(), &bindings],
                places.len(),
            );
            recorder.submit();
            gpu.read::<Answer>(&answers, places.len())
        };
        let batches = gpu.load.batches(points.len(), waters.work_to_sample(ROUNDS), 64);
        joined(batches.map(|batch| ask_batch(&points[batch])).collect())
    }
}
