//! Land that a graph gives: its code, and the rings that it fills.

use super::lattice::Lattice;
use super::rings::Rings;
use super::survey::{self, Survey};
use super::{Channels, SectorJob, Sectors};
use crate::constants::SECTOR_BATCH;
use crate::gpu::shaders::terrain::{channels, graph as shader, graph_stand_in, lattice, sector_samples};
use crate::gpu::*;
use crate::graph::{Role, compile};
use crate::scene::{GraphTerrain, Scene};
use glam::{DVec2, UVec2, Vec4};
use std::ops::Range;
use std::rc::Rc;

records! {
    in "terrain/graph";
    LandJob {
        planet_radius: f32,
        first_thread: u32,
        first_lattice: u32,
    }
}

pub struct GraphLand {
    pub rings: Rings,
    pub planet_radius: Option<f64>,
    /// Of `rings`, and of those about a camera that has left them.
    pub(super) surveys: [Survey; 2],
    code: Rc<str>,
    /// Arithmetic operations for one sample.
    work: f64,
    settings: Buffer,
}

/// One of the graph's kernels, and all that it works on.
struct Fill<'a> {
    kernel: &'static Entry,
    /// With none, the land is left as the graph gives it.
    channels: Option<&'a Channels>,
    lattices: &'a Buffer,
    /// Those that the kernel does not write may be anything.
    textures: [&'a TextureView; 2],
    samples: &'a Buffer,
    /// Along each lattice, and the number of lattices.
    workgroups: [u32; 2],
}

impl GraphLand {
    /// If only numbers have changed, it keeps the pipelines of `before`, and its heights until new ones are read.
    pub(super) fn new(gpu: &Gpu, scene: &Scene, source: &GraphTerrain, before: Option<Self>) -> Option<Self> {
        let program = compile(&source.graph, Role::Terrain).ok()?;
        let before = before.filter(|before| *before.code == program.wgsl);
        let (code, mut surveys) =
            before.map_or_else(|| (program.wgsl.into(), Default::default()), |before| (before.code, before.surveys));
        for survey in &mut surveys {
            survey.asked = None;
        }
        Some(Self {
            rings: Rings::about_zones(scene),
            planet_radius: source.planet_radius,
            surveys,
            code,
            work: program.work,
            settings: gpu.buffer_of("terrain graph", &program.settings, wgpu::BufferUsages::STORAGE),
        })
    }

    /// The lowest and highest of the heights that have been read back.
    pub fn known_range(&self) -> [f64; 2] {
        survey::overall(&self.surveys)
    }

    fn record(&self, pass: &mut ComputePass, fill: &Fill, columns: Range<usize>, rows: Range<usize>) {
        let planet_radius = self.planet_radius.unwrap_or(0.0) as f32;
        let land_job = pass.push(LandJob {
            planet_radius,
            first_thread: 64 * columns.start as u32,
            first_lattice: rows.start as u32,
        });
        let [heights_out, normals_out] = fill.textures;
        let own = (
            shader::Bindings { land_job, samples_out: fill.samples },
            graph_stand_in::Bindings { settings: &self.settings },
        );
        let channels = channels::Bindings { channels: fill.channels.map_or(heights_out, |channels| &channels.texture) };
        let bindings = (own, (channels, lattice::Bindings { lattices: fill.lattices, heights_out, normals_out }));
        let variant = Variant { features: fill.channels.map_or(0, Channels::features), code: Some(self.code.clone()) };
        let outer = std::mem::replace(&mut pass.variant, variant);
        pass.dispatch(fill.kernel, &bindings, [columns.len() as u32, rows.len() as u32, 1]);
        pass.variant = outer;
    }

    /// A submission takes whole lattices if it can.
    fn run(&self, gpu: &Gpu, fill: &Fill) {
        let [across, lattices] = fill.workgroups;
        for rows in gpu.load.batches(lattices as usize, 64.0 * self.work * f64::from(across), 1) {
            for columns in gpu.load.batches(across as usize, 64.0 * self.work, 1) {
                let mut recorder = gpu.record(0);
                self.record(&mut recorder.compute("terrain graph"), fill, columns, rows.clone());
                recorder.submit();
            }
        }
    }

    pub(super) fn fill(&self, gpu: &Gpu, rings: &Rings) -> Texture {
        let setup = TextureSetup {
            format: wgpu::TextureFormat::R32Float,
            usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_SRC,
            ..TextureSetup::computed(rings.samples, rings.samples * rings.count)
        };
        let (heights, workgroups) = (gpu.texture("terrain", setup), [rings.samples.pow(2).div_ceil(64), rings.count]);
        let lattices = &gpu.buffer_of("lattices", &rings.lattices(), wgpu::BufferUsages::STORAGE);
        let (kernel, textures) = (&shader::FILL_RING, [&*heights; 2]);
        self.run(gpu, &Fill { kernel, channels: None, lattices, textures, samples: lattices, workgroups });
        heights
    }

    /// In the frame's own pass if that leaves the frame room, and otherwise ahead of it.
    pub(super) fn fill_chunks(
        &self,
        pass: &mut ComputePass,
        channels: &Channels,
        chunks: lattice::Bindings,
        workgroups: [u32; 2],
    ) {
        let (lattices, textures, [across, count]) =
            (chunks.lattices, [chunks.heights_out, chunks.normals_out], workgroups);
        let fill = Fill {
            kernel: &shader::FILL_CHUNK,
            channels: Some(channels),
            lattices,
            textures,
            samples: lattices,
            workgroups,
        };
        if 64.0 * self.work * f64::from(across * count) < 0.25 * pass.gpu.load.max_work.get() {
            self.record(pass, &fill, 0..across as usize, 0..count as usize);
        } else {
            self.run(&pass.gpu, &fill);
        }
    }

    /// For a batch of sectors; with no `workgroups`, for the one that the queue has.
    pub fn sample_sectors(
        &self,
        recorder: &mut Recorder,
        channels: &Channels,
        sectors: &Sectors,
        pyramids: &Buffer,
        job: SectorJob,
        workgroups: Option<(&Buffer, usize)>,
    ) {
        let (groups, planet_radius) = (self.sector_groups(&recorder.gpu), self.planet_radius.unwrap_or(0.0) as f32);
        recorder.variant = Variant { features: channels.features(), code: Some(self.code.clone()) };
        for first_thread in (0..job.pyramid_samples).step_by(64 * groups as usize) {
            recorder.make_room(64.0 * self.work * f64::from(SECTOR_BATCH * groups));
            let land_job = recorder.push(LandJob { planet_radius, first_thread, first_lattice: 0 });
            let own = (
                shader::Bindings { land_job, samples_out: pyramids },
                graph_stand_in::Bindings { settings: &self.settings },
            );
            let bindings = (
                own,
                (channels::Bindings { channels: &channels.texture }, sectors.bindings(recorder.push(job), pyramids)),
            );
            let (mut pass, kernel) = (recorder.compute("sectors"), &sector_samples::SAMPLE_SECTORS);
            match workgroups {
                Some(counts) => pass.dispatch_indirect(kernel, &bindings, counts),
                None => pass.dispatch(kernel, &bindings, [groups, 1, 1]),
            }
        }
    }

    /// The workgroups for each sector of a batch that fit in a submission.
    pub fn sector_groups(&self, gpu: &Gpu) -> u32 {
        let all = SectorJob::from_level(0).pyramid_samples.div_ceil(64) as usize;
        let mut pieces = gpu.load.batches(all, 64.0 * self.work * f64::from(SECTOR_BATCH), 1);
        pieces.next().map_or(1, |piece| piece.len() as u32)
    }

    pub(super) fn survey_zones(&mut self, gpu: &Gpu, heights: &Texture) -> bool {
        self.surveys[0].keep_up(Some(self.rings), &|_| gpu.read_texture(heights, 0))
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
    pub fn sample(&self, gpu: &Gpu, channels: &Channels, points: &[DVec2]) -> Reading<Vec<Vec4>> {
        let lattices: Vec<_> = points.iter().map(|&point| Lattice::flat(point, 0.0, UVec2::ZERO)).collect();
        let samples = gpu.storage("terrain samples", size_of::<Vec4>() * points.len());
        let lattices = &gpu.buffer_of("lattices", &lattices, wgpu::BufferUsages::STORAGE);
        let (kernel, textures, workgroups) =
            (&shader::SAMPLE_CORNERS, [&*channels.texture; 2], [points.len().div_ceil(64) as u32, 1]);
        self.run(gpu, &Fill { kernel, channels: Some(channels), lattices, textures, samples: &samples, workgroups });
        gpu.read(&samples, points.len())
    }
}
