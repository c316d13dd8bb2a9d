//! Runs the shallow-water kernels over a list of cells. It knows nothing of rivers.

use crate::gpu::shaders::water::flow_solver as shader;
use crate::gpu::{Buffer, Gpu, Reading};
use glam::{UVec4, Vec2, Vec4};
use wgpu::BufferUsages;

/// Steps between the terms of the mean.
const TALLY_STEPS: u32 = 8;

records! {
    in "water/flow_solver";
    FlowSetup {
        cell: Vec2,
        gravity: f32,
        manning: f32,
        count: u32,
        least_speed: f32,
        until: f32,
        padding: u32,
    }

    FlowCell {
        velocity: Vec2,
        depth: f32,
        bed: f32,
    }

    /// What lies about a cell; `shaders/water/flow_solver.wesl` explains the fields.
    FlowLinks {
        sides: UVec4,
        opening: Vec4,
    }

    Pace {
        time: f32,
        step: f32,
        turn: u32,
        next_turn: u32,
        fastest: [f32; 2],
    }
}

#[derive(Clone, Copy)]
pub struct Physics {
    pub cell: Vec2,
    pub gravity: f32,
    pub manning: f32,
}

/// Where a run has got to.
pub struct Outcome {
    pub seconds: f32,
    pub cells: Vec<FlowCell>,
    /// Each cell's mean discharge per width along x and z, then its mean depth.
    pub means: Vec<Vec4>,
}

pub struct Solver {
    gpu: Gpu,
    count: usize,
    steps: u32,
    cells: Buffer,
    pace: Buffer,
    sums: Buffer,
    setup: FlowSetup,
    links: Buffer,
    shapes: Buffer,
}

impl Solver {
    /// A run from time 0, which stands still once it reaches `until`.
    pub fn new(gpu: &Gpu, physics: Physics, cells: &[FlowCell], links: &[FlowLinks], until: f32) -> Self {
        let Physics { cell, gravity, manning } = physics;
        let signal = |velocity: Vec2, depth: f32| velocity.abs().element_sum() + 2.0 * (gravity * depth).sqrt();
        let inlets = links.iter().filter(|links| links.sides.to_array().contains(&crate::constants::SIDE_INLET));
        let entering = inlets.map(|&FlowLinks { opening: at, .. }| signal(Vec2::new(at.x, at.y) / at.z, at.z));
        let least_speed = entering.fold(0.01, f32::max);
        let fastest = cells.iter().map(|cell| signal(cell.velocity, cell.depth)).fold(0.0, f32::max);

        let count = cells.len();
        let setup = FlowSetup { cell, gravity, manning, count: count as u32, least_speed, until, padding: 0 };
        let links = gpu.buffer_of("flow links", links, BufferUsages::STORAGE);
        let cells = gpu.buffer_of("flow cells", cells, BufferUsages::STORAGE);
        let shapes = gpu.storage("flow shapes", 3 * size_of::<Vec4>() * count);
        let pace = Pace { fastest: [fastest; 2], ..Pace::default() };
        let pace = gpu.buffer_of("flow pace", &[pace], BufferUsages::STORAGE);
        let sums = gpu.storage("flow sums", size_of::<Vec4>() * count);
        Self { gpu: gpu.clone(), count, steps: 0, cells, pace, sums, setup, links, shapes }
    }

    /// One submission. How a run is divided into these does not change its result.
    pub fn run(&mut self, steps: u32) {
        let mut recorder = self.gpu.record(0);
        let Self { links, cells, shapes, pace, sums, .. } = &*self;
        let bindings = shader::Bindings { setup: recorder.push(self.setup), links, cells, shapes, pace, sums };
        let mut pass = recorder.compute("flow");
        for step in self.steps + 1..=self.steps + steps {
            pass.run_list(&shader::PREDICT, &bindings, self.count);
            pass.run_list(&shader::ADVANCE, &bindings, self.count);
            if step.is_multiple_of(TALLY_STEPS) {
                pass.run_list(&shader::TALLY, &bindings, self.count);
            }
        }
        recorder.submit();
        self.steps += steps;
    }

    pub fn outcome(&self) -> Reading<Outcome> {
        let pace = self.gpu.read::<Pace>(&self.pace, 1);
        let (cells, sums) = (self.gpu.read(&self.cells, self.count), self.gpu.read::<Vec4>(&self.sums, self.count));
        Box::pin(async move {
            let means = sums.await?.into_iter().map(|sum| sum / sum.w.max(1.0)).collect();
            Ok(Outcome { seconds: pace.await?[0].time, cells: cells.await?, means })
        })
    }
}
