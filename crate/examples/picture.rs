//! Draws a scene to PNG files with no browser: quick to run while working on a shader.
//!
//! `cargo run --example picture -- SCENE.json [size=960x540] [quality=high] [samples=COUNT] [play=FRAMES] [scale=SHARE] [step=SECONDS] [profile=FRAMES] [objects=] [select=ID] [/pointer=JSON]... OUT.png...`
//!
//! Arguments act in order, so one run can edit the scene and draw it many times. An asset's `url` is read as
//! a path from the current folder. A picture is a still, or with `play` the last of so many frames of play.

#[path = "../tests/common/models.rs"]
mod models;

use glam::UVec2;
use spindrift::engine::{Engine, Selection};
use spindrift::gpu::Gpu;
use spindrift::render::Quality;
use spindrift::scene::{Document, read_json};
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;

fn main() -> Result<(), Box<dyn Error>> {
    let gpu = pollster::block_on(Gpu::request())?;
    let mut engine = Engine::new(&gpu, Document::parse("{}")?, Engine::SNAPSHOT_FORMAT);
    let (mut size, mut samples) = (UVec2::new(960, 540), None);
    let mut frames = 0;
    for argument in std::env::args().skip(1) {
        match argument.split_once('=') {
            Some(("size", value)) => {
                let (width, height) = value.split_once('x').ok_or("size is WIDTHxHEIGHT")?;
                size = UVec2::new(width.parse()?, height.parse()?);
            }
            Some(("quality", name)) => engine.set_quality(Quality::named(name).ok_or("no such quality")?),
            Some(("samples", count)) => samples = Some(count.parse()?),
            Some(("play", count)) => frames = count.parse()?,
            Some(("scale", share)) => engine.render_scale = share.parse()?,
            Some(("step", seconds)) => engine.step((seconds.parse::<f64>()? * 60.0).round() as u32),
            Some(("objects", _)) => {
                pollster::block_on(engine.objects())?.iter().for_each(|body| println!("{body:.3?}"))
            }
            Some(("select", id)) => {
                let mut tried = [Selection::Water, Selection::Object].into_iter();
                tried.any(|kind| engine.select(Some(kind(id.into())))).then_some(()).ok_or("no such id")?
            }
            Some(("profile", frames)) => profile(&mut engine, size, frames.parse()?)?,
            Some((pointer, json)) => {
                let edited = engine.document().with(pointer, Some(read_json(json)?))?;
                engine.edit_at(pointer, models::supplied(edited)?, false);
            }
            None if argument.ends_with(".png") => {
                let mut pixels = pollster::block_on(engine.still(size, samples.unwrap_or(engine.still_samples())))?;
                for _ in 0..frames {
                    engine.advance(1.0 / 60.0);
                    pixels = pollster::block_on(engine.film(size))?;
                }
                let mut encoder = png::Encoder::new(fs::File::create(&argument)?, size.x, size.y);
                encoder.set_color(png::ColorType::Rgba);
                encoder.set_compression(png::Compression::Fastest);
                encoder.write_header()?.write_image_data(pixels.as_flattened())?;
            }
            None => engine.load(models::supplied(Document::parse(&fs::read_to_string(&argument)?)?)?),
        }
        engine.finish_bakes();
    }
    Ok(())
}

/// Prints each pass's least GPU time over frames of a slow device, which runs four steps in each.
fn profile(engine: &mut Engine, size: UVec2, frames: usize) -> Result<(), Box<dyn Error>> {
    let mut times: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    engine.stats();
    for _ in 0..frames {
        engine.advance(1.0);
        pollster::block_on(engine.film(size))?;
        engine.stats().passes.into_iter().for_each(|(pass, ms)| times.entry(pass).or_default().push(ms));
    }
    for (pass, mut times) in times {
        times.sort_by(f64::total_cmp);
        println!("{pass:>12} {:8.2} ms in {} frames", times[0], times.len());
    }
    println!("{:?}, {} kB", engine.stats().tiles, engine.stats().gpu_bytes / 1000);
    Ok(())
}
