//! The frame, as one table of passes.
//!
//! For each row that runs, every drawable may first compute and then draw. The first row to draw into a target from
//! a viewpoint clears it, and an opaque copy is taken for a row that reads one. A debug build checks that a row binds
//! only what it lists.

use super::drawable::Drawable;
use super::frame::Frame;
use super::targets::Target::{self, *};
use super::view::CameraRecord;
use crate::constants::*;
use crate::gpu::shaders::render::opaque_surface;
use crate::gpu::{Attachment, Attachments, Recorder};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pass {
    Maps,
    Wakes,
    Shadows,
    Opaque,
    Mirror,
    AmbientOcclusion,
    Water,
    Sky,
    Breakers,
    Translucent,
    Spray,
    Underwater,
    Globe,
    Resolve,
    Bloom,
    ToneMap,
    Overlay,
    Selection,
    Outline,
    Host,
    Pick,
}

pub struct Row {
    pub pass: Pass,
    /// As the GPU's times list it.
    name: &'static str,
    runs: fn(&Frame) -> bool,
    pub reads: &'static [Target],
    /// Those that its kernels write.
    pub computes: &'static [Target],
    /// By location.
    colors: &'static [Target],
    depth: Option<Target>,
    pub seen_from: SeenFrom,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SeenFrom {
    Eye,
    Mirror,
    /// With the cascade, which is a layer of the depth target.
    Light(u32),
}

const fn row(
    pass: Pass,
    name: &'static str,
    runs: fn(&Frame) -> bool,
    reads: &'static [Target],
    colors: &'static [Target],
    depth: Option<Target>,
) -> Row {
    Row { pass, name, runs, reads, computes: &[], colors, depth, seen_from: SeenFrom::Eye }
}

const fn cascade(layer: u32, runs: fn(&Frame) -> bool) -> Row {
    Row { seen_from: SeenFrom::Light(layer), ..row(Pass::Shadows, "shadows", runs, &[], &[], Some(ShadowMap)) }
}

fn has_mirror(frame: &Frame) -> bool {
    frame.shows_flat_world() && frame.mirror.is_some()
}

fn has_shadows(frame: &Frame) -> bool {
    frame.flat_with(HAS_OBJECTS | HAS_PLANT_SHADOWS)
}

const SURFACES: &[Target] = &[Color, Material, Motion];
const LIGHT: &[Target] = &[SkyMap, GroundMap, ShadowMap];
/// Wet sand shows what the mirror saw. The mirror's own view of it binds that too, and leaves it unread.
const MIRRORED: &[Target] = &[SkyMap, GroundMap, ShadowMap, OpaqueColor];

#[rustfmt::skip]
pub const FRAME: &[Row] = &[
    Row { computes: &[SkyMap, GroundMap], ..row(Pass::Maps, "maps", |_| true, &[], &[], None) },
    row(Pass::Wakes,      "wakes",      |f| f.flat_with(HAS_PATCHES),     &[],           &[WakeMap], None),
    cascade(0, has_shadows),
    cascade(1, |f| has_shadows(f) && f.has(IS_LAVISH)),
    cascade(2, |f| has_shadows(f) && f.has(IS_LAVISH)),
    Row { seen_from: SeenFrom::Mirror,
        ..row(Pass::Opaque, "mirror",   has_mirror,                       MIRRORED,      SURFACES,   Some(Depth)) },
    Row { seen_from: SeenFrom::Mirror, computes: &[OpaqueColor],
        ..row(Pass::Mirror, "mirror",   has_mirror,                       &[Color, Material, Depth], &[], None) },
    row(Pass::Opaque,     "solids",     |f| f.flat_with(HAS_SOLIDS),      MIRRORED,      SURFACES,   Some(Depth)),
    row(Pass::AmbientOcclusion, "ambient occlusion",
        |f| f.flat_with(HAS_SOLIDS) && f.has(IS_LAVISH),                  &[Depth],      &[Color],   None),
    row(Pass::Water,      "water",      |f| f.shows_flat_world(),
        &[SkyMap, GroundMap, ShadowMap, WakeMap, Depth, OpaqueColor, OpaqueSurface],     SURFACES,   Some(Depth)),
    row(Pass::Sky,        "sky",        |f| f.shows_flat_world(),         &[],           SURFACES,   Some(Depth)),
    row(Pass::Breakers,   "breakers",   |f| f.shows_effects(),            LIGHT,         &[Color],   Some(Depth)),
    row(Pass::Translucent, "solids",    |f| f.flat_with(HAS_OBJECTS),     LIGHT,         &[Color],   Some(Depth)),
    row(Pass::Spray,      "spray",      |f| f.shows_effects(),            LIGHT,         &[Color],   Some(Depth)),
    row(Pass::Underwater, "underwater", |f| f.flat_with(IS_NEAR_SURFACE),
        &[OpaqueColor, Material, Depth],                                                 &[Color],   None),
    row(Pass::Globe,      "globe",      |f| f.globe_share > 0.0,          &[],           SURFACES,   Some(Depth)),
    row(Pass::Resolve,    "resolve",    |f| f.has(IS_TEMPORAL),
        &[Color, Material, Motion, Depth, History],                                      &[Resolved], None),
    Row { computes: &[BloomLevels, Bloom],
        ..row(Pass::Bloom, "bloom",     |f| f.output.is_some() && f.has(IS_TEMPORAL), &[Resolved], &[], None) },
    row(Pass::ToneMap,    "tone map",   |f| f.output.is_some(), &[Color, Material, Resolved, Bloom], &[Output], None),
    row(Pass::Overlay,    "overlay",    |f| f.output.is_some(),           &[],           &[Output],  None),
    row(Pass::Selection,  "selection",  |f| f.shows_selection(),          &[],           &[Mask],    Some(Depth)),
    row(Pass::Outline,    "selection",  |f| f.shows_selection(),          &[Mask, Material], &[Output], None),
    row(Pass::Host,       "host",       |f| f.output.is_some() && f.has(HAS_HOST), &[SkyMap, Depth], &[], None),
];

impl Row {
    pub fn draws_on_canvas(&self) -> bool {
        self.colors.contains(&Output)
    }
}

/// Draws the last frame's triangles again, into one pixel.
pub const PICK: &[Row] = &[row(Pass::Pick, "pick", |_| true, &[], &[PickPosition], Some(PickDepth))];

/// `cameras` gives each drawable its view in a pass, by its place in the list.
pub fn record(
    table: &'static [Row],
    drawables: &[Box<dyn Drawable>],
    recorder: &mut Recorder,
    frame: &Frame,
    cameras: &dyn Fn(&Row, usize) -> Option<CameraRecord>,
) {
    let mut drawn: Vec<Target> = Vec::new();
    for row in table.iter().filter(|row| (row.runs)(frame)) {
        recorder.is_optional = false;
        if drawn.contains(&Color) {
            take_copies(row, recorder, frame);
        }
        // Drawables mostly share their view, and a submission has room for only so many records.
        let mut last: Option<(CameraRecord, _)> = None;
        let slot = |index: usize| {
            let camera = cameras(row, index)?;
            last = last.filter(|(known, _)| bytemuck::bytes_of(known) == bytemuck::bytes_of(&camera));
            Some(last.get_or_insert_with(|| (camera, recorder.push(camera))).1)
        };
        let slots: Vec<_> = (0..drawables.len()).map(slot).collect();
        for (drawable, slot) in drawables.iter().zip(&slots) {
            recorder.is_optional = !drawable.is_essential(row.pass);
            drawable.compute(row.pass, recorder, &frame.in_row(row, *slot));
        }
        if row.colors.is_empty() && row.depth.is_none() {
            continue;
        }
        // The globe is a picture of its own, which is blended over the flat world's.
        drawn.retain(|target| (row.pass, *target) != (Pass::Globe, Depth));
        let layer = if let SeenFrom::Light(cascade) = row.seen_from { Some(cascade) } else { None };
        let mut attach = |target: Target| {
            let is_first = !drawn.contains(&target);
            drawn.extend((row.seen_from == SeenFrom::Eye).then_some(target));
            match target {
                Output => frame.output.map(|format| Attachment::output(format, is_first)),
                Motion if !frame.has(IS_TEMPORAL) => None,
                _ => Some(Attachment::of(&frame.targets[target], layer, is_first)),
            }
        };
        let colors = std::array::from_fn(|location| attach(*row.colors.get(location)?));
        let mut pass = recorder.render(row.name, Attachments { colors, depth: row.depth.and_then(attach) });
        for (drawable, slot) in drawables.iter().zip(&slots) {
            pass.set_optional(!drawable.is_essential(row.pass));
            drawable.draw(row.pass, &mut pass, &frame.in_row(row, *slot));
        }
    }
}

fn take_copies(row: &Row, recorder: &mut Recorder, frame: &Frame) {
    if row.reads.contains(&OpaqueColor) {
        recorder.copy_texture(&frame.targets[Color], &frame.targets[OpaqueColor], 0);
    }
    if row.reads.contains(&OpaqueSurface) {
        let (own, size) = (opaque_surface::Bindings { surface_out: &frame.targets[OpaqueSurface] }, frame.context.size);
        recorder.compute("opaque copy").run(&opaque_surface::COPY_SURFACE, &(own, frame), [size.x, size.y, 1]);
    }
}

#[test]
fn each_pass_reads_only_what_an_earlier_one_wrote() {
    // By the frame before.
    let mut written = vec![History];
    for row in FRAME {
        for target in row.reads {
            let sources = match target {
                OpaqueColor if row.seen_from == SeenFrom::Mirror => &[][..],
                OpaqueColor => &[Color],
                OpaqueSurface => &[Material, Depth],
                _ => std::slice::from_ref(target),
            };
            assert!(sources.iter().all(|source| written.contains(source)), "{:?} reads {target:?}", row.pass);
        }
        written.extend(row.computes.iter().chain(row.colors).chain(&row.depth));
    }
}
