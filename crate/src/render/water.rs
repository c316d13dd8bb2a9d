//! Draws the water: fills its tiles' vertices and wave pages, and shades them from above and below.

use super::drawable::{Counts, Drawable, Identify};
use super::frame::{Frame, FrameContext, Thing};
use super::optics::Optics;
use super::passes::Pass;
use super::surf_pages::SurfPages;
use super::tiles::{WaterTiles, eye_height};
use super::view::View;
use crate::constants::*;
use crate::gpu::shaders::render as shaders;
use crate::gpu::*;
use crate::scene::{DebugView, MAX_WATER_BODIES};
use crate::sea::bands::{self, BANDS};
use crate::water::{WaterBody, Waters};
use crate::world::World;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles, Vec4};

records! {
    in "render/water";
    Band {
        origin: Vec2,
        range: Vec2,
        scale: f32,
        finer_variance: f32,
        own_gain: f32,
        table_gain: f32,
        jacobian_gain: f32,
        finer_jacobian_variance: f32,
    }

    WaterLook {
        bands: [Band; BANDS],
        padding_bands: Vec2,
        attenuation: Vec3,
        body: u32,
        backscatter: Vec3,
        first_layer: u32,
        foam_color: Vec3,
        level: f32,
        wind: Vec2,
        foam_threshold: Vec2,
        height: f32,
        detail: f32,
        eye_height: f32,
        last_own_band: f32,
        scattering: Vec3,
        streak_cover: f32,
        deep_reflectance: Vec3,
        trail_margin: f32,
        bubble_color: Vec3,
        padding_a: u32,
        streak_origin: Vec2,
        padding_b: [u32; 2],
    }
}

pub struct WaterSurface {
    tiles: WaterTiles,
    surf: SurfPages,
    looks: Buffer,
    /// The plane of the surface at the eye.
    lens: Buffer,
}

fn may_rise_over(waters: &Waters, body: &WaterBody, eye: DVec3) -> bool {
    eye.y <= body.level_near(eye.xz()) + body.rise() + waters.added_rise() + 0.5
}

/// The body that may cover some of the lens. Whether it does is left to the GPU.
fn body_about_eye(context: &FrameContext) -> Option<usize> {
    let (waters, eye) = (&context.world.water, context.eye());
    let is_drawn = |body: &WaterBody| {
        waters.bounds(body).is_none_or(|[low, high]| eye.xz().clamp(low.min(high), high) == eye.xz())
    };
    let may_cover =
        |(_, body): &(usize, &WaterBody)| may_rise_over(waters, body, eye) && body.contains(eye.xz()) && is_drawn(body);
    let covering = waters.bodies.iter().enumerate().filter(may_cover).max_by_key(|(_, body)| body.water.r#type as u8);
    covering.map(|(index, _)| index).filter(|_| !context.scene().render.debug.replaces_picture())
}

impl WaterSurface {
    pub fn new(gpu: &Gpu) -> Self {
        let (looks, lens) = (gpu.slots("water looks", MAX_WATER_BODIES), gpu.storage("lens", size_of::<Vec4>()));
        Self { tiles: WaterTiles::new(gpu), surf: SurfPages::new(gpu), looks, lens }
    }

    fn bindings<'a>(&'a self, frame: &'a Frame, body: usize) -> impl Bind<'a> {
        let own = shaders::water_look::Bindings {
            look: self.looks.slot(body),
            looks: &self.looks,
            pages: &self.tiles.mesh.pages,
            slope_cascades: &frame.world.water.cascades.storage.slopes,
            surf_pages: &self.surf.list,
            surf_atlas: &self.surf.atlas,
        };
        ((own, shaders::underwater::Bindings { lens: self.lens.slot(0) }), frame)
    }

    /// Picks the tiles, and makes those alone. The solids must have been drawn.
    fn fill(&self, recorder: &mut Recorder, frame: &Frame) {
        let (chosen, mesh) = (&self.tiles, &self.tiles.mesh);
        chosen.choose(recorder, frame);
        for body in chosen.bodies().filter(|_| chosen.may_overflow()) {
            let look_detail = body * Slot::STRIDE + std::mem::offset_of!(WaterLook, detail);
            recorder.copy_buffer(chosen.counter.detail(), (&self.looks, look_detail), size_of::<f32>());
        }
        let (tiles, vertices) = (&mesh.tiles, &mesh.vertices);
        let placing = (shaders::mesh::Bindings { tiles, vertices }, frame);
        recorder.compute("water mesh").dispatch_indirect(&shaders::mesh::PLACE_WATER, &placing, chosen.by_tile());
        if mesh.is_trimmed {
            let own = shaders::trim::Bindings {
                tiles,
                attributes: vertices,
                indices: &mesh.indices,
                tally: &chosen.counter.tally,
            };
            recorder.compute("trim").dispatch_indirect(&shaders::trim::TRIM_TILES, &(own, frame), chosen.by_thread());
        }
        self.surf.fill(recorder, frame, chosen);
        if frame.has(HAS_GERSTNER) {
            let paging = (shaders::wave_pages::Bindings { tiles, pages_out: &mesh.pages }, frame);
            recorder.compute("wave pages").dispatch_indirect(
                &shaders::wave_pages::FILL_PAGE,
                &paging,
                chosen.by_tile(),
            );
        }
    }
}

impl Drawable for WaterSurface {
    fn features(&self, context: &FrameContext) -> u32 {
        let waters = &context.world.water;
        let is_from_above = !waters.bodies.iter().any(|body| may_rise_over(waters, body, context.eye()));
        (u32::from(body_about_eye(context).is_some()) * IS_NEAR_SURFACE) | (u32::from(is_from_above) * IS_FROM_ABOVE)
    }

    fn is_essential(&self, pass: Pass) -> bool {
        pass != Pass::Selection
    }

    fn prepare(&mut self, frame: &Frame) {
        let (waters, detail) = (&frame.world.water, self.tiles.prepare(frame));
        self.surf.prepare(frame, &self.tiles);
        for (index, body) in waters.bodies.iter().enumerate() {
            self.looks.write_slot(index, look(index, body, waters, frame.view, detail as f32));
        }
    }

    fn compute(&self, pass: Pass, recorder: &mut Recorder, frame: &Frame) {
        if pass == Pass::Water {
            frame.surface.transform(&mut recorder.compute("cascades"));
            frame.surface.transform_slopes(&mut recorder.compute("cascades"));
            if frame.has(IS_TEMPORAL) {
                frame.surface.transform_velocities(&mut recorder.compute("cascades"));
            }
            if self.tiles.bodies().next().is_some() {
                self.fill(recorder, frame);
            }
        } else if pass == Pass::Underwater {
            let bindings = (shaders::lens::Bindings { lens_out: &self.lens }, frame);
            recorder.compute("underwater").dispatch(&shaders::lens::FIND_WATERLINE, &bindings, [1; 3]);
        }
    }

    fn draw(&self, pass: Pass, draws: &mut RenderPass, frame: &Frame) {
        use shaders::{pick, shore_view, underwater, water};
        let two_sided = |vertex, fragment| RenderPipeline {
            cull: None,
            ..RenderPipeline::solid(vertex, fragment, VERTEX_ATTRIBUTES)
        };
        let pipeline = match pass {
            Pass::Water => {
                let is_shore_view = frame.has(IS_DEBUG) && frame.context.scene().render.debug == DebugView::Shore;
                let pipeline = match is_shore_view {
                    true => two_sided(&shore_view::SHORE_VERTEX, &shore_view::SHORE_FRAGMENT),
                    false => two_sided(&water::WATER_VERTEX, &water::WATER_FRAGMENT),
                };
                RenderPipeline { cull: frame.has(IS_FROM_ABOVE).then_some(wgpu::Face::Back), ..pipeline }
            }
            Pass::Selection if matches!(frame.context.selected, Some(Thing::Water(_))) => {
                RenderPipeline { depth: Depth::Test, ..two_sided(&pick::MASK_VERTEX, &pick::MASK_WATER) }
            }
            Pass::Pick if frame.is_mostly_flat() => two_sided(&pick::PICK_VERTEX, &pick::PICK_WATER),
            Pass::Underwater => {
                let Some(body) = body_about_eye(frame.context) else { return };
                let pipeline = RenderPipeline::flat(&underwater::UNDERWATER_VERTEX, &underwater::UNDERWATER_FRAGMENT);
                return draws.draw(pipeline, &self.bindings(frame, body), 0..3, 0..1);
            }
            _ => return,
        };
        let mesh = [&self.tiles.mesh.vertices, &self.tiles.mesh.indices];
        for body in self.tiles.bodies() {
            draws.draw_indirect(pipeline, &self.bindings(frame, body), Some(mesh), self.tiles.draw_of(body));
        }
    }

    fn finish(&mut self, recorder: &mut Recorder, _: &Frame) {
        self.tiles.counter.send_for_counts(recorder);
    }

    fn identify(&self, world: &World) -> Option<Identify> {
        let ids = world.water.ids();
        Some(Box::new(move |index| ("water", ids.get(index).cloned())))
    }

    fn count(&mut self, counts: &mut Counts) {
        counts.tiles = self.tiles.counter.latest();
    }
}

fn look(index: usize, body: &WaterBody, waters: &Waters, view: &View, detail: f32) -> WaterLook {
    let (statistics, sea) = (&body.statistics, waters.detail_sea(body));
    let (mut finer_variance, mut finer_jacobian_variance) = (statistics.finest_variance, 0.0);
    let bands = std::array::from_fn(|band| {
        let (scale, gains) = (1.0 / bands::cascade_size(band), statistics.bands[band]);
        let record = Band {
            origin: (view.place.origin() * scale).fract().as_vec2(),
            range: waters.cascades.range(sea, band),
            scale: scale as f32,
            finer_variance: finer_variance as f32,
            own_gain: gains.own_gain as f32,
            table_gain: gains.table_gain as f32,
            jacobian_gain: gains.jacobian_gain as f32,
            finer_jacobian_variance: finer_jacobian_variance as f32,
        };
        finer_variance += gains.variance;
        finer_jacobian_variance += gains.jacobian_variance;
        record
    });
    let downwind = DVec2::from(statistics.wind).normalize_or_zero();
    let along_wind = DVec2::new(downwind.dot(view.place.origin()), downwind.perp_dot(view.place.origin()));
    let streak_origin = along_wind / Vec2::new(STREAK_LENGTH, STREAK_WIDTH).as_dvec2();
    let optics = Optics::of(&body.water);
    WaterLook {
        bands,
        padding_bands: Vec2::ZERO,
        attenuation: optics.attenuation.as_vec3(),
        body: index as u32,
        backscatter: optics.backscatter.as_vec3(),
        first_layer: sea as u32 * BAND_COUNT,
        foam_color: DVec3::from(body.water.look.foam_color).as_vec3(),
        level: body.level_near(view.eye.xz()) as f32,
        wind: DVec2::from(statistics.wind).as_vec2(),
        foam_threshold: DVec2::from(statistics.foam_threshold).as_vec2(),
        height: statistics.height as f32,
        detail,
        eye_height: eye_height(body, view) as f32,
        last_own_band: bands::position(statistics.longest_own_wavelength.max(1e-3)) as f32,
        scattering: optics.scattering.as_vec3(),
        streak_cover: statistics.streak_cover() as f32,
        trail_margin: (0.75 * statistics.jacobian_deviation()) as f32,
        deep_reflectance: optics.deep_reflectance().as_vec3(),
        bubble_color: optics.bubble_color().as_vec3(),
        streak_origin: streak_origin.fract().as_vec2(),
        padding_a: 0,
        padding_b: [0; 2],
    }
}
