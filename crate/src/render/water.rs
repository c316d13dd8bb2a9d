//! Draws the water: picks its tiles, fills their vertices and cascade pages, and shades them.

use super::mesh::{ATTRIBUTES, Mesh};
use super::optics::Optics;
use super::quadtree::{Selection, Sheet};
use super::view::View;
use super::{Groups, HDR, Shot};
use crate::constants::*;
use crate::gpu::*;
use crate::scene::MAX_WATER_BODIES;
use crate::sea::bands::{self, BANDS};
use crate::water::{Body, Waters};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

records! {
    in "render/water";
    Band {
        origin: Vec2,
        scale: f32,
        finer_variance: f32,
        own_gain: f32,
        table_gain: f32,
        fold_gain: f32,
        finer_fold_variance: f32,
    }

    WaterLook {
        bands: [Band; BANDS],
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

pub struct WaterPass {
    pub mesh: Mesh,
    pages: Texture,
    page_bindings: Bindings,
    looks: Buffer,
    /// `None` when something in it has been replaced.
    pub bindings: Option<Bindings>,
    /// Each body's tiles.
    draws: Vec<Range<u32>>,
    place: Kernel,
    fill_page: Kernel,
    /// For an eye that may see the underside, and for one that cannot.
    painters: [Painter; 2],
}

fn pages_for(gpu: &Gpu, mesh: &Mesh) -> (Texture, Bindings) {
    let rows = (mesh.capacity as u32).div_ceil(PAGES_PER_ROW).max(1);
    let pages = gpu.texture("cascade pages", TextureSetup::computed(PAGES_PER_ROW * PAGE_TEXELS, rows * PAGE_TEXELS));
    let bindings = gpu.bindings(&[Bind::Read(&mesh.tiles), Bind::Image(&pages, 0)]);
    (pages, bindings)
}

/// The eye's height over a body for the choice of detail. Crests come nearer than the mean level does.
fn eye_height(body: &Body, view: &View) -> f64 {
    let height = body.character.height;
    ((view.eye.y - body.level_near(view.eye.xz())).abs() - 0.5 * height).max(1.2 + 0.35 * height)
}

impl WaterPass {
    pub fn new(gpu: &Gpu) -> Self {
        let mesh = Mesh::new(gpu, 0);
        let (pages, page_bindings) = pages_for(gpu, &mesh);
        let setup = PainterSetup {
            features: !HAS_CUSTOM_WAVES,
            ..PainterSetup::solid("water_vertex", "water_fragment", HDR, ATTRIBUTES)
        };
        Self {
            mesh,
            pages,
            page_bindings,
            looks: gpu.uniform_slots("water looks", MAX_WATER_BODIES),
            bindings: None,
            draws: Vec::new(),
            place: Kernel::specialised(shader!("render/mesh"), "place_water", Waters::FEATURES | HAS_OBJECTS),
            fill_page: Kernel::specialised(shader!("render/cascades"), "fill_page", HAS_CUSTOM_WAVES),
            painters: [None, setup.cull]
                .map(|cull| Painter::new(shader!("render/water"), PainterSetup { cull, ..setup })),
        }
    }

    pub fn choose(&mut self, gpu: &Gpu, shot: &Shot, view: &View, detail: f64, backdrop: &Texture) {
        let (waters, draws) = (shot.waters, &mut self.draws);
        let is_replaced = self.mesh.choose(gpu, detail, &mut |selection, detail| {
            draws.clear();
            for (index, body) in waters.bodies.iter().enumerate() {
                let first = selection.tiles.len() as u32;
                add_body(selection, waters, index as u32, body, view, detail);
                draws.push(first..selection.tiles.len() as u32);
            }
        });
        if is_replaced {
            (self.pages, self.page_bindings) = pages_for(gpu, &self.mesh);
            self.bindings = None;
        }
        for (index, (body, tiles)) in waters.bodies.iter().zip(&mut self.draws).enumerate() {
            *tiles = tiles.start.min(self.mesh.count())..tiles.end.min(self.mesh.count());
            if tiles.start < tiles.end || body.course.is_some() || body.contains(view.eye.xz()) {
                let detail = self.mesh.selection.tiles.first().map_or(detail as f32, |tile| tile.detail);
                self.looks.write_slot(index, look(index, body, waters.detail_sea(body), view, detail));
            }
        }
        self.bindings.get_or_insert_with(|| {
            gpu.bindings(&[
                Bind::ReadSlot(&self.looks),
                Bind::Texture(&self.pages),
                Bind::Texture(&waters.tiles.storage.slopes.texture),
                Bind::Texture(backdrop),
                Bind::Texture(&shot.effects.history),
                Bind::Read(&self.looks),
            ])
        });
    }

    pub fn fill(&self, recorder: &mut Recorder, groups: Groups) {
        let tiles = [self.mesh.count(), 1, 1];
        recorder.compute("water mesh").run(&self.place, &[groups.surface, groups.frame, &self.mesh.bindings], tiles);
        if recorder.features & HAS_GERSTNER != 0 {
            recorder.compute("cascades").run(
                &self.fill_page,
                &[groups.surface, groups.frame, &self.page_bindings],
                tiles,
            );
        }
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups, is_from_above: bool) {
        self.draw_with(pass, &self.painters[usize::from(is_from_above)], groups);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painter: &Painter, groups: Groups) {
        let Some(bindings) = &self.bindings else { return };
        for (body, tiles) in self.draws.iter().enumerate().filter(|(_, tiles)| !tiles.is_empty()) {
            pass.set(painter, &[groups.surface, groups.frame, groups.light, bindings], body);
            self.mesh.draw(pass, tiles.clone());
        }
    }
}

fn add_body(selection: &mut Selection, waters: &Waters, index: u32, body: &Body, view: &View, detail: f64) {
    let level = body.water.level;
    let (rise, sway) = (body.rise(), body.sway());
    let heights = |low: DVec2, high: DVec2| {
        let rivers = waters.bodies.iter().filter(|other| body.course.is_none() || std::ptr::eq(*other, body));
        let keys = rivers
            .flat_map(|river| &river.course)
            .flat_map(|course| course.keys_within(low, high, |key| key.half_width));
        let own = body.course.is_none().then_some(level);
        let levels = keys.map(|key| key.level).filter(|key| own.is_none_or(|own| *key < own + 3.0));
        let [least, most] = levels
            .flat_map(|key| [key - 1.0, key + 1.0])
            .chain(own)
            .chain(body.field.iter().flat_map(|field| field.levels_within(low, high)).flatten())
            .fold([f64::MAX, f64::MIN], |[least, most], level| [least.min(level), most.max(level)]);
        let is_buried = waters.land.height_range(low, high).is_some_and(|[bottom, _]| bottom > most + rise);
        (least <= most && !is_buried).then_some([least - rise, most + rise])
    };
    let eye_height = eye_height(body, view);
    let sheet = Sheet {
        body: index,
        area: waters.bounds(body).unwrap_or([DVec2::splat(-1e9), DVec2::splat(1e9)]),
        range: view.horizon(eye_height + rise, 0.0).max(3.0 * eye_height),
        detail,
        eye_height,
        least_side: 0.125,
        sway: sway.max(4.0 * body.surf_height()),
        heights: &heights,
    };
    selection.add(&sheet, view);
}

fn look(index: usize, body: &Body, sea: usize, view: &View, detail: f32) -> WaterLook {
    let character = &body.character;
    let (mut finer_variance, mut finer_fold_variance) = (character.finest_variance, 0.0);
    let bands = std::array::from_fn(|band| {
        let (scale, gains) = (1.0 / bands::tile_size(band), character.bands[band]);
        let record = Band {
            origin: (view.place.origin() * scale).fract().as_vec2(),
            scale: scale as f32,
            finer_variance: finer_variance as f32,
            own_gain: gains.own_gain as f32,
            table_gain: gains.table_gain as f32,
            fold_gain: gains.fold_gain as f32,
            finer_fold_variance: finer_fold_variance as f32,
        };
        finer_variance += gains.variance;
        finer_fold_variance += gains.fold_variance;
        record
    });
    let downwind = DVec2::from(character.wind).normalize_or_zero();
    let along_wind = DVec2::new(downwind.dot(view.place.origin()), downwind.perp_dot(view.place.origin()));
    let streak_origin = along_wind / Vec2::new(STREAK_LENGTH, STREAK_WIDTH).as_dvec2();
    let optics = Optics::of(&body.water);
    WaterLook {
        bands,
        attenuation: optics.attenuation.as_vec3(),
        body: index as u32,
        backscatter: optics.backscatter.as_vec3(),
        first_layer: sea as u32 * BAND_COUNT,
        foam_color: DVec3::from(body.water.look.foam_color).as_vec3(),
        level: body.level_near(view.eye.xz()) as f32,
        wind: DVec2::from(character.wind).as_vec2(),
        foam_threshold: DVec2::from(character.foam_threshold).as_vec2(),
        height: character.height as f32,
        detail,
        eye_height: eye_height(body, view) as f32,
        last_own_band: bands::position(character.longest_own_wavelength.max(1e-3)) as f32,
        scattering: optics.scattering.as_vec3(),
        streak_cover: character.streak_cover() as f32,
        trail_margin: (0.75 * character.fold_deviation()) as f32,
        deep_reflectance: optics.deep_reflectance().as_vec3(),
        bubble_color: optics.bubble_color().as_vec3(),
        streak_origin: streak_origin.fract().as_vec2(),
        padding_a: 0,
        padding_b: [0; 2],
    }
}
