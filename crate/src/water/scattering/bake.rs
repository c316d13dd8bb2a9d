//! The passes that work out what land and fixed objects do to one sea.

use super::sea::{IncidentSea, Mode};
use super::window::Window;
use crate::constants::{MAX_MODES, SCATTER_COURANT, SCATTER_STRIP, SPILLING_FREEBOARD};
use crate::gpu::shaders::water::scattering::{overtopping, resolve, site, solve, store, survey};
use crate::gpu::{Buffer, Gpu, Place, Recorder, Texture, TextureSetup};
use crate::water::Surface;
use crate::water::rocks::Rock;
use glam::{Vec2, Vec3, Vec4};
use std::f64::consts::{PI, SQRT_2, TAU};
use wgpu::TextureFormat;

/// The waves are stepped until they could have crossed the window this often, and then summed over so many periods.
const CROSSINGS: f64 = 1.1;
const SUMMED_PERIODS: f64 = 3.0;
/// A lone wave's speed follows its height after every so many passes.
const QUICKENING_PASSES: u32 = 24;
/// Arithmetic operations for a cell: of a pass of the solver, and of any other at most.
const PASS_WORK: f64 = 200.0;
const SURVEY_WORK: f64 = 1e5;

records! {
    in "water/scattering/solve";
    ModeRecord {
        k: Vec2,
        weight: f32,
        deep_wavelength: f32,
        radians: f32,
        train: u32,
        pace: f32,
        spare: f32,
    }

    ScatterJob {
        corner: Place,
        cell: f32,
        size: u32,
        body: u32,
        mode_count: u32,
        level: f32,
        open_depth: f32,
        meets_land: u32,
        feels_bed: u32,
        wavelength: f32,
        height: f32,
        spilling_height: f32,
        padding: u32,
        headings: Vec4,
        wind: Vec2,
        is_regular: u32,
        first_layer: u32,
        handover: Vec4,
        in_wide: Vec3,
        jump: f32,
        modes: [ModeRecord; MAX_MODES as usize],
    }

    Beat {
        number: f32,
        weight: f32,
    }
}

pub struct Bake<'a> {
    pub sea: &'a IncidentSea,
    /// The fine one and the wide one.
    pub windows: [Window; 2],
    pub body: u32,
    /// Where the train of each mode's field lies in the table, or 0.
    pub trains: Vec<u32>,
    pub first_layer: u32,
}

/// What the sea meets in a window, and what reaches each cell in a straight line.
struct Site {
    ground: Texture,
    light: Texture,
    spill: Texture,
    walls: Buffer,
}

fn scratch(gpu: &Gpu, window: &Window, format: TextureFormat, layers: Option<u32>) -> Texture {
    gpu.texture(
        "scattering bake",
        TextureSetup { format, layers, ..TextureSetup::computed(window.cells, window.cells) },
    )
}

impl Bake<'_> {
    fn groups(&self) -> u32 {
        self.sea.modes.len().div_ceil(4) as u32
    }

    /// `deepest` is the depth at which the waves run fastest.
    fn job(&self, window: &Window, deepest: f64, rocks: &[Rock]) -> ScatterJob {
        let (sea, wide) = (self.sea, &self.windows[1]);
        let variance: f64 = sea.modes.iter().map(|mode| mode.amplitude.powi(2)).sum();
        let record = |mode: &Mode, train: u32| {
            let k = crate::sea::dispersion::Medium { depth: deepest, ..sea.medium }.wavenumber(mode.frequency)
                * window.cell;
            // As `grid_wavenumber_squared` has it.
            let on_grid = (0.5 * k * (PI / 8.0).cos()).sin().hypot((0.5 * k * (PI / 8.0).sin()).sin());
            ModeRecord {
                k: (mode.heading / sea.medium.wavelength(mode.frequency)).as_vec2(),
                weight: (mode.amplitude.powi(2) / variance) as f32,
                deep_wavelength: (sea.medium.gravity / (TAU * mode.frequency.powi(2))) as f32,
                radians: 2.0 * (f64::from(SCATTER_COURANT) * on_grid).min(1.0).asin() as f32,
                train,
                pace: (mode.frequency / mode.swell.frequency) as f32,
                spare: 0.0,
            }
        };
        let (last, height) = (sea.modes.len() - 1, 2.0 * variance.sqrt());
        let is_regular = sea.main().irregularity.is_none();
        // The modes of a sea add up to its root-mean-square height.
        let significant = if is_regular { height } else { SQRT_2 * height };
        let spilling = sea.level - sea.wavelength()..sea.level + f64::from(SPILLING_FREEBOARD) * significant;
        let may_spill = rocks.iter().any(|rock| spilling.contains(&rock.heights[1]));
        let [first, second] = [0, last.min(4)].map(|number| sea.modes[number].swell.heading.as_vec2());
        let in_wide =
            ((window.corner - wide.corner) / wide.cell + 0.5).extend(window.cell / wide.cell) / f64::from(wide.cells);
        ScatterJob {
            corner: Place::of(window.corner),
            cell: window.cell as f32,
            size: window.cells,
            body: self.body,
            mode_count: sea.modes.len() as u32,
            level: sea.level as f32,
            open_depth: sea.medium.depth as f32,
            meets_land: sea.meets_land.into(),
            feels_bed: sea.feels_bed.into(),
            wavelength: sea.wavelength() as f32,
            height: height as f32,
            spilling_height: if may_spill { significant as f32 } else { 0.0 },
            headings: (first, second).into(),
            wind: sea.wind.as_vec2(),
            is_regular: is_regular.into(),
            first_layer: self.first_layer,
            handover: Vec4::from(sea.handover.map(|number| number as f32)),
            in_wide: in_wide.as_vec3(),
            modes: std::array::from_fn(|number| record(&sea.modes[number.min(last)], self.trains[number.min(last)])),
            ..ScatterJob::default()
        }
    }

    pub fn run(&self, recorder: &mut Recorder, surface: Surface, scattering_out: &Texture) {
        let ([fine, wide], sea, gpu) = (&self.windows, self.sea, recorder.gpu.clone());
        let heights = surface.land.grid.as_ref().map(|grid| grid.height_range(fine.corner, fine.corner + fine.side()));
        let deepest =
            heights.filter(|_| sea.feels_bed).map_or(sea.medium.depth, |[lowest, _]| (sea.level - lowest).max(1e-3));
        let [job, wide_job] = [fine, wide].map(|window| self.job(window, deepest, &surface.waters.obstacles.rocks));
        let shadows = survey_site(recorder, surface, wide, wide_job, None);
        let site = survey_site(recorder, surface, fine, job, Some(&shadows.light));
        let amplitudes = self.solve(recorder, surface, job, &site);

        let resolved = &scratch(&gpu, fine, TextureFormat::Rgba32Float, Some(1 + MAX_MODES / 2));
        let (surface, threads) = (surface.again(recorder), [fine.cells, fine.cells, 1]);
        let mut pass = recorder.compute("scattering");
        let (own, stored) = (site.bindings(pass.push(job)), store::Bindings { resolved, scattering_out });
        let resolving = resolve::Bindings { amplitudes: &amplitudes, resolved_out: resolved, walls: &site.walls };
        pass.run(&resolve::RESOLVE_MODES, &((own, resolving), surface), threads);
        pass.run(&store::STORE_MODES, &((own, site.spill_bindings()), stored), threads);
        let own = shadows.bindings(pass.push(wide_job));
        pass.run(&store::STORE_SHADOWS, &((own, shadows.spill_bindings()), stored), [wide.cells, wide.cells, 1]);
        recorder.flush();
    }

    /// Returns the real and the imaginary parts of each group's amplitudes.
    fn solve(&self, recorder: &mut Recorder, surface: Surface, job: ScatterJob, site: &Site) -> Texture {
        let (gpu, window, groups) = (recorder.gpu.clone(), &self.windows[0], self.groups());
        let texture = |each: u32| scratch(&gpu, window, TextureFormat::Rgba32Float, Some(each * groups));
        let (medium, mut states, mut sums) = (texture(4), [1; 3].map(texture), [2; 2].map(texture));
        let radians = job.modes.map(|mode| f64::from(mode.radians));
        // The quickest mode is sampled four times a period.
        let stride = (0.5 * PI / radians.into_iter().fold(0.0, f64::max)).floor().max(1.0) as u32;
        let samples = (SUMMED_PERIODS * TAU / (radians.into_iter().fold(f64::MAX, f64::min) * f64::from(stride)))
            .min(64.0) as u32;
        let middle = (CROSSINGS * f64::from(window.cells) / f64::from(SCATTER_COURANT)) as u32;
        let first_summed = middle.saturating_sub(samples * stride / 2).max(middle / 2);

        let (threads, strips) =
            ([window.cells, window.cells, groups], [window.cells, window.cells / SCATTER_STRIP, groups]);
        for number in 0..first_summed + samples * stride {
            recorder.make_room(PASS_WORK * f64::from(window.cells.pow(2) * groups));
            let is_quickened = job.mode_count == 1 && number < first_summed && number.is_multiple_of(QUICKENING_PASSES);
            let surface = (number == 0 || is_quickened).then(|| surface.again(recorder));
            let mut pass = recorder.compute("scattering");
            // A Hann window, scaled so that the sums are amplitudes.
            let rank = number
                .checked_sub(first_summed)
                .filter(|since| since.is_multiple_of(stride))
                .map(|since| since / stride);
            let weight = |rank: u32| {
                4.0 * (PI * (f64::from(rank) + 0.5) / f64::from(samples)).sin().powi(2) / f64::from(samples)
            };
            let beat = pass.push(Beat { number: number as f32, weight: rank.map_or(0.0, weight) as f32 });
            let (own, [latest, earlier, next]) =
                (site.bindings(pass.push(job)), states.each_ref().map(|state| &**state));
            let passing = solve::Bindings {
                beat,
                medium: &medium,
                latest,
                earlier,
                medium_out: &medium,
                latest_out: next,
                earlier_out: next,
            };
            if let (0, Some(surface)) = (number, surface) {
                let starting = solve::Bindings { latest_out: latest, earlier_out: earlier, ..passing };
                pass.run(&solve::PREPARE_MEDIUM, &((own, starting), surface), threads);
            } else if let Some(surface) = surface {
                pass.run(&solve::QUICKEN_MEDIUM, &((own, passing), surface), threads);
            }
            pass.run(&solve::ADVANCE_MODES, &(own, passing), strips);
            if rank.is_some() {
                pass.run(
                    &solve::SUM_MODES,
                    &(own, solve::Bindings { earlier: &sums[0], earlier_out: &sums[1], ..passing }),
                    threads,
                );
                sums.swap(0, 1);
            }
            states.rotate_right(1);
        }
        recorder.flush();
        let [amplitudes, _] = sums;
        amplitudes
    }
}

impl Site {
    fn bindings<'a>(&'a self, scatter_job: crate::gpu::Slot<'a>) -> site::Bindings<'a> {
        site::Bindings { scatter_job, ground_cells: &self.ground, light: &self.light }
    }

    fn spill_bindings(&self) -> overtopping::Bindings<'_> {
        overtopping::Bindings { spill: &self.spill, spill_out: &self.spill }
    }
}

/// `wide_light` has the shadows of what lies outside the window.
fn survey_site(
    recorder: &mut Recorder,
    surface: Surface,
    window: &Window,
    job: ScatterJob,
    wide_light: Option<&Texture>,
) -> Site {
    let gpu = recorder.gpu.clone();
    let texture = |format| scratch(&gpu, window, format, None);
    let mut site = Site {
        ground: texture(TextureFormat::Rgba32Uint),
        light: texture(TextureFormat::Rgba16Float),
        spill: texture(TextureFormat::Rgba16Float),
        walls: gpu.storage("walls", 32 * size_of::<u32>()),
    };
    let mut other = texture(TextureFormat::Rgba16Float);
    recorder.make_room(SURVEY_WORK * f64::from(window.cells.pow(2)));
    let surface = surface.again(recorder);
    let jumps = (0..=(window.cells - 1).ilog2()).map(|power| (1 << power) as f32);
    let spreading = jumps.clone().map(|jump| (&survey::SPREAD_SHADOWS, jump));
    let from_afar = wide_light.map(|_| (&survey::SHADE_FROM_AFAR, 0.0));
    for (kernel, jump) in [(&survey::SURVEY_GROUND, 0.0)].into_iter().chain(spreading).chain(from_afar) {
        let mut pass = recorder.compute("scattering");
        let own = survey::Bindings {
            ground_out: &site.ground,
            light_out: &other,
            wide_light: wide_light.unwrap_or(&other),
            walls_out: &site.walls,
        };
        let bindings = ((site.bindings(pass.push(ScatterJob { jump, ..job })), own), (site.spill_bindings(), surface));
        pass.run(kernel, &bindings, [window.cells, window.cells, 1]);
        std::mem::swap(&mut site.light, &mut other);
    }
    for jump in jumps.filter(|_| job.spilling_height > 0.0) {
        let mut pass = recorder.compute("scattering");
        let from = site::Bindings { light: &site.spill, ..site.bindings(pass.push(ScatterJob { jump, ..job })) };
        let to = survey::Bindings {
            ground_out: &site.ground,
            light_out: &other,
            wide_light: &other,
            walls_out: &site.walls,
        };
        pass.run(&survey::SPREAD_SPILL, &((from, to), surface), [window.cells, window.cells, 1]);
        std::mem::swap(&mut site.spill, &mut other);
    }
    recorder.flush();
    site
}
