//! Draws scenes off screen on this machine's GPU, and reports the time of each pass.
//!
//! `npm run bench:native -- [NAME]... [size=1920x1080] [quality=high] [frames=240]`
//!
//! A name is one of `NAMES`, which the binary holds so that it can be taken to another machine, or any preset's.
//! `sea` is the benchmark sea, and `surf-off` is the preset `surf` without its surf.

use glam::UVec2;
use spindrift::engine::Engine;
use spindrift::gpu::{Gpu, TextureSetup};
use spindrift::render::{Canvas, Quality};
use spindrift::scene::Document;
use std::error::Error;
use std::time::Instant;

const SEA: &str = include_str!("../../web/benchmark/sea.json");
const NAMES: [&str; 7] = ["sea", "sea-fft", "island", "island-ultra", "surf", "surf-off", "harbour"];

struct Settings {
    size: UVec2,
    quality: Quality,
    frames: u32,
}

/// Milliseconds, as means over frames of 1/60 s: a pass that runs now and then counts by its share.
struct Costs {
    passes: Vec<(&'static str, f64)>,
    cpu: f64,
    megabytes: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings { size: UVec2::new(1920, 1080), quality: Quality::High, frames: 240 };
    let mut names = Vec::new();
    for argument in std::env::args().skip(1) {
        match argument.split_once('=') {
            Some(("size", value)) => {
                let (width, height) = value.split_once('x').ok_or("size is WIDTHxHEIGHT")?;
                settings.size = UVec2::new(width.parse()?, height.parse()?);
            }
            Some(("quality", name)) => settings.quality = Quality::named(name).ok_or("no such quality")?,
            Some(("frames", count)) => settings.frames = count.parse::<u32>()?.max(1),
            Some((name, _)) => return Err(format!("{name} is none of size, quality and frames").into()),
            None => names.push(argument),
        }
    }
    if names.is_empty() {
        names.extend(NAMES.map(String::from));
    }

    let gpu = pollster::block_on(Gpu::request())?;
    let (info, Settings { size, quality, frames }) = (gpu.adapter.get_info(), &settings);
    println!("{} ({:?}, {} {})", info.name, info.backend, info.driver, info.driver_info);
    println!("{}x{} at {quality:?}, means of {frames} frames", size.x, size.y);
    let mut totals = Vec::new();
    for name in &names {
        let quality = if name == "island-ultra" { Quality::Ultra } else { *quality };
        let settings = Settings { quality, ..settings };
        let Costs { mut passes, cpu, megabytes } = measure(&gpu.for_another_user(), scene(name)?, &settings)?;
        let total: f64 = passes.iter().map(|(_, ms)| ms).sum();
        println!("\n{name}: GPU {total:.3} ms, CPU {cpu:.3} ms, {megabytes} MB");
        passes.sort_by(|a, b| b.1.total_cmp(&a.1));
        passes.iter().for_each(|(pass, ms)| println!("{pass:>16} {ms:8.3}"));
        totals.push((name.as_str(), total));
    }
    let total_of = |name: &str| totals.iter().find(|(known, _)| *known == name).map(|(_, ms)| ms);
    println!("\nTargets for a desktop card at 1920x1080:");
    if let Some(sea) = total_of("sea") {
        println!("  the benchmark sea takes {sea:.3} ms, against 1");
    }
    if let Some(island) = total_of("island-ultra") {
        println!("  island at ultra takes {island:.3} ms, against 4");
    }
    if let Some((with, without)) = total_of("surf").zip(total_of("surf-off")) {
        println!("  surf adds {:.3} ms, against 0.5", with - without);
    }
    Ok(())
}

fn scene(name: &str) -> Result<Document, Box<dyn Error>> {
    Ok(match name {
        "sea" => Document::parse(SEA)?,
        "sea-fft" => scene("sea")?.with("/water/0/waves/system", Some("fft".into()))?,
        "surf-off" => scene("surf")?.with("/water/0/surf/enabled", Some(false.into()))?,
        "island" | "island-ultra" => Document::parse(include_str!("../../scenes/island.json"))?,
        "surf" => Document::parse(include_str!("../../scenes/surf.json"))?,
        "harbour" => Document::parse(include_str!("../../scenes/harbour.json"))?,
        preset => {
            let path = format!("scenes/{preset}.json");
            Document::parse(&std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?)?
        }
    })
}

fn measure(gpu: &Gpu, document: Document, settings: &Settings) -> Result<Costs, Box<dyn Error>> {
    let &Settings { size, quality, frames } = settings;
    let (format, usage) = (Engine::SNAPSHOT_FORMAT, wgpu::TextureUsages::RENDER_ATTACHMENT);
    let picture = gpu.texture("picture", TextureSetup { format, usage, ..TextureSetup::computed(size.x, size.y) });
    let mut engine = Engine::new(gpu, document, format);
    engine.set_quality(quality);
    engine.finish_bakes();
    engine.time_passes(true).then_some(()).ok_or("this device has no timestamp queries")?;

    let mut costs = Costs { passes: Vec::new(), cpu: 0.0, megabytes: 0 };
    // Frames before the count build the pipelines, and let the GPU's clock rise.
    let uncounted = frames.div_ceil(2) + 2;
    for frame in 0..uncounted + frames {
        let start = Instant::now();
        engine.advance(1.0 / 60.0);
        engine.draw(size, Some(Canvas { view: &mut || Some(picture.view().clone()), wants_whole: true }));
        let cpu = 1000.0 * start.elapsed().as_secs_f64();
        pollster::block_on(gpu.finished());
        let stats = engine.stats();
        if frame < uncounted {
            continue;
        }
        costs.cpu += cpu / f64::from(frames);
        costs.megabytes = stats.gpu_bytes / 1_000_000;
        for (pass, ms) in stats.passes {
            let share = ms / f64::from(frames);
            match costs.passes.iter_mut().find(|(known, _)| *known == pass) {
                Some((_, mean)) => *mean += share,
                None => costs.passes.push((pass, share)),
            }
        }
    }
    Ok(costs)
}
