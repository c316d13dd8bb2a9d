//! Draws the water: fills its tiles' vertices and cascade pages, and shades them.

use super::mesh::ATTRIBUTES;
use super::optics::Optics;
use super::surf_pages::SurfPages;
use super::tiles::{WaterTiles, eye_height};
use super::view::View;
use super::{Groups, HDR, Shot};
use crate::constants::*;
use crate::gpu::*;
use crate::scene::MAX_WATER_BODIES;
use crate::sea::bands::{self, BANDS};
use crate::water::{Body, Waters};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

records! {
    in "render/water";
    Band {
        origin: Vec2,
        range: Vec2,
        scale: f32,
        finer_variance: f32,
        own_gain: f32,
        table_gain: f32,
        fold_gain: f32,
        finer_fold_variance: f32,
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

pub struct WaterPass {
    pub tiles: WaterTiles,
    surf: SurfPages,
    looks: Buffer,
    /// `None` when something in it has been replaced.
    pub bindings: Option<Bindings>,
    place: Kernel,
    trim: Kernel,
    fill_page: Kernel,
    /// For an eye that may see the underside, and for one that cannot.
    painters: [Painter; 2],
}

impl WaterPass {
    pub fn new(gpu: &Gpu) -> Self {
        let setup = PainterSetup {
            features: !HAS_CUSTOM_WAVES,
            ..PainterSetup::solid("water_vertex", "water_fragment", HDR, ATTRIBUTES)
        };
        Self {
            tiles: WaterTiles::new(gpu),
            surf: SurfPages::new(gpu),
            looks: gpu.uniform_slots("water looks", MAX_WATER_BODIES),
            bindings: None,
            place: Kernel::specialised(shader!("render/mesh"), "place_water", Waters::FEATURES | HAS_OBJECTS),
            trim: Kernel::new(shader!("render/trim"), "trim_tiles"),
            fill_page: Kernel::specialised(shader!("render/cascades"), "fill_page", HAS_CUSTOM_WAVES),
            painters: [None, setup.cull]
                .map(|cull| Painter::new(shader!("render/water"), PainterSetup { cull, ..setup })),
        }
    }

    pub fn follow(&mut self, gpu: &Gpu, shot: &Shot, view: &View, mut detail: f64, backdrop: &Texture) {
        let waters = shot.waters;
        let features = super::features(shot);
        let is_mesh_new = self.tiles.plan(gpu, shot, view, features, &mut detail);
        let surf_picture = (features & HAS_TERRAIN != 0).then_some(shot.size);
        if self.surf.follow(gpu, &self.tiles, is_mesh_new, surf_picture) || is_mesh_new {
            self.bindings = None;
        }
        for (index, body) in waters.bodies.iter().enumerate() {
            self.looks.write_slot(index, look(index, body, waters, view, detail as f32));
        }
        self.bindings.get_or_insert_with(|| {
            gpu.bindings(&[
                Bind::ReadSlot(&self.looks),
                Bind::Texture(&self.tiles.mesh.pages),
                Bind::Texture(&waters.tiles.storage.slopes.texture),
                Bind::Texture(backdrop),
                Bind::Texture(&shot.effects.history),
                Bind::Read(&self.looks),
                Bind::Read(&self.surf.list),
                Bind::TextureFor(&self.surf.atlas, wgpu::ShaderStages::FRAGMENT),
            ])
        });
    }

    /// Picks the tiles, and makes those alone. The solids must have been drawn.
    pub fn fill(&self, recorder: &mut Recorder, groups: Groups) {
        let (tiles, mesh) = (&self.tiles, &self.tiles.mesh);
        if tiles.bodies().next().is_none() {
            return;
        }
        tiles.choose(recorder, groups);
        for body in tiles.bodies().filter(|_| tiles.may_overflow()) {
            let look_detail = body * Bindings::STRIDE + std::mem::offset_of!(WaterLook, detail);
            recorder.copy_buffer(tiles.counter.detail(), (&self.looks, look_detail), size_of::<f32>());
        }
        let with = |own| [groups.surface, groups.frame, own];
        tiles.run_by_tile(&mut recorder.compute("water mesh"), &self.place, &with(&mesh.placing));
        if mesh.is_trimmed {
            tiles.run_by_thread(&mut recorder.compute("trim"), &self.trim, &with(&mesh.trimming));
        }
        self.surf.fill(recorder, groups, tiles);
        if recorder.features & HAS_GERSTNER != 0 {
            tiles.run_by_tile(&mut recorder.compute("cascades"), &self.fill_page, &with(&mesh.paging));
        }
    }

    pub fn draw(&self, pass: &mut RenderPass, groups: Groups, is_from_above: bool) {
        self.draw_with(pass, &self.painters[usize::from(is_from_above)], groups);
    }

    pub fn draw_with(&self, pass: &mut RenderPass, painter: &Painter, groups: Groups) {
        let Some(bindings) = &self.bindings else { return };
        self.tiles.mesh.bind(pass);
        for body in self.tiles.bodies() {
            pass.set(painter, &[groups.surface, groups.frame, groups.light, bindings], body);
            self.tiles.draw(pass, body);
        }
    }
}

fn look(index: usize, body: &Body, waters: &Waters, view: &View, detail: f32) -> WaterLook {
    let (character, sea) = (&body.character, waters.detail_sea(body));
    let (mut finer_variance, mut finer_fold_variance) = (character.finest_variance, 0.0);
    let bands = std::array::from_fn(|band| {
        let (scale, gains) = (1.0 / bands::tile_size(band), character.bands[band]);
        let record = Band {
            origin: (view.place.origin() * scale).fract().as_vec2(),
            range: waters.tiles.range(sea, band),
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
        padding_bands: Vec2::ZERO,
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
