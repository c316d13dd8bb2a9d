//! Land that a graph gives: its kernels, and the rings that it fills.

use super::Channels;
use super::lattice::Lattice;
use super::rings::Rings;
use super::survey::{self, Survey};
use crate::constants::HAS_RIVERS;
use crate::gpu::{Bind, Bindings, Buffer, ComputePass, Gpu, Kernel, Reading, Texture, TextureSetup};
use crate::graph::{Role, compile};
use crate::scene::{GraphTerrain, Scene};
use glam::{DVec2, UVec2, Vec4};

struct Kernels {
    wgsl: String,
    fill_chunk: Kernel,
    fill_ring: Kernel,
    sample: Kernel,
}

pub struct GraphLand {
    pub rings: Rings,
    pub planet_radius: Option<f64>,
    /// Of `rings`, and of those about a camera that has left them.
    pub(super) surveys: [Survey; 2],
    kernels: Kernels,
    features: u32,
    /// Arithmetic operations for one sample.
    work: f64,
    /// The job and the graph's settings, each with its group. The first group also has the channels.
    inputs: [(Buffer, Bindings); 2],
}

impl GraphLand {
    /// If only numbers have changed, it keeps the pipelines of `before`, and its heights until new ones are read.
    pub(super) fn new(
        gpu: &Gpu,
        scene: &Scene,
        source: &GraphTerrain,
        channels: &Channels,
        before: Option<Self>,
    ) -> Option<Self> {
        let program = compile(&source.graph, Role::Terrain).ok()?;
        let before = before.filter(|before| before.kernels.wgsl == program.wgsl);
        let (kernels, mut surveys) = before.map(|before| (Some(before.kernels), before.surveys)).unwrap_or_default();
        for survey in &mut surveys {
            survey.asked = None;
        }
        let kernel = |entry| Kernel::joined(shader!("terrain/graph"), entry, HAS_RIVERS, &program.wgsl);
        let kernels = kernels.unwrap_or_else(|| Kernels {
            wgsl: program.wgsl.clone(),
            fill_chunk: kernel("fill_chunk"),
            fill_ring: Kernel::joined(shader!("terrain/graph"), "fill_ring", 0, &program.wgsl),
            sample: kernel("sample_corners"),
        });
        let radius = (source.planet_radius.unwrap_or(0.0) as f32).to_bits();
        let inputs = [&[radius, 0, 0][..], &program.settings].map(|words| {
            let buffer = gpu.buffer_of("terrain graph", words, wgpu::BufferUsages::STORAGE);
            let bindings = gpu.bindings(&[Bind::Read(&buffer)]);
            (buffer, bindings)
        });
        let mut land = Self {
            rings: Rings::about_zones(scene),
            planet_radius: source.planet_radius,
            surveys,
            kernels,
            features: 0,
            work: program.work,
            inputs,
        };
        land.carve(gpu, channels);
        Some(land)
    }

    pub(super) fn carve(&mut self, gpu: &Gpu, channels: &Channels) {
        self.features = channels.features();
        self.inputs[0].1 = gpu.bindings(&[Bind::Read(&self.inputs[0].0), Bind::Texture(&channels.texture)]);
    }

    /// The lowest and highest of the heights that have been read back.
    pub fn known_range(&self) -> [f64; 2] {
        survey::overall(&self.surveys)
    }

    fn groups<'a>(&'a self, own: &'a Bindings) -> [&'a Bindings; 3] {
        [&self.inputs[0].1, own, &self.inputs[1].1]
    }

    fn run(&self, gpu: &Gpu, kernel: &Kernel, lattices: &[Lattice], output: Bind, workgroups: [u32; 3]) {
        let list = gpu.buffer_of("lattices", lattices, wgpu::BufferUsages::STORAGE);
        let own = gpu.bindings(&[Bind::Read(&list), output]);
        self.run_in_batches(gpu, kernel, &own, workgroups);
    }

    /// Workgroups run along a lattice in x, and from lattice to lattice in y. A submission takes whole ones if it can.
    fn run_in_batches(&self, gpu: &Gpu, kernel: &Kernel, own: &Bindings, [across, lattices, _]: [u32; 3]) {
        let start_at = |thread: usize, lattice: usize| self.inputs[0].0.write_at(4, &[thread as u32, lattice as u32]);
        for rows in gpu.load.batches(lattices as usize, 64.0 * self.work * f64::from(across), 1) {
            for columns in gpu.load.batches(across as usize, 64.0 * self.work, 1) {
                start_at(64 * columns.start, rows.start);
                let mut recorder = gpu.record(self.features, None);
                let workgroups = [columns.len() as u32, rows.len() as u32, 1];
                recorder.compute("terrain graph").run(kernel, &self.groups(own), workgroups);
                recorder.submit();
            }
        }
        start_at(0, 0);
    }

    pub(super) fn fill(&self, gpu: &Gpu, rings: &Rings) -> Texture {
        let setup = TextureSetup {
            format: wgpu::TextureFormat::R32Float,
            usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC,
            ..TextureSetup::computed(rings.samples, rings.samples * rings.count)
        };
        let (heights, workgroups) =
            (gpu.texture("terrain", setup), [rings.samples.pow(2).div_ceil(64), rings.count, 1]);
        self.run(gpu, &self.kernels.fill_ring, &rings.lattices(), Bind::Image(&heights, 0), workgroups);
        heights
    }

    /// In the frame's own pass if that leaves the frame room, and otherwise ahead of it.
    pub(super) fn fill_chunks(&self, pass: &mut ComputePass, chunks: &Bindings, workgroups: [u32; 3]) {
        let gpu = pass.gpu;
        if 64.0 * self.work * f64::from(workgroups[0] * workgroups[1]) < 0.25 * gpu.load.most_work.get() {
            pass.run(&self.kernels.fill_chunk, &self.groups(chunks), workgroups);
        } else {
            self.run_in_batches(gpu, &self.kernels.fill_chunk, chunks, workgroups);
        }
    }

    /// `heights` are those of its own rings.
    pub(super) fn survey(&mut self, gpu: &Gpu, heights: &Texture, eye: DVec2) -> bool {
        let [mut zones, mut camera] = std::mem::take(&mut self.surveys);
        let is_complete = zones.keep_up(Some(self.rings), &|_| gpu.read_texture(heights, 0))
            & camera.keep_up(self.rings.about_eye(eye), &|rings| gpu.read_texture(&self.fill(gpu, rings), 0));
        self.surveys = [zones, camera];
        is_complete
    }

    /// The exact height at each point, then its normal at any length.
    pub fn sample(&self, gpu: &Gpu, points: &[DVec2]) -> Reading<Vec<Vec4>> {
        let lattices: Vec<_> = points.iter().map(|&point| Lattice::flat(point, 0.0, UVec2::ZERO)).collect();
        let samples = gpu.storage("terrain samples", size_of::<Vec4>() * points.len());
        let workgroups = [points.len().div_ceil(64) as u32, 1, 1];
        self.run(gpu, &self.kernels.sample, &lattices, Bind::Write(&samples), workgroups);
        gpu.read(&samples, points.len())
    }
}
