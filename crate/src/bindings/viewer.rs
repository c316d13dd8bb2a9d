//! One engine drawing into one canvas.

use super::convert::{promise, settle};
use super::device::Device;
use super::draft::Draft;
use super::queries::Picked;
use crate::engine::Engine;
use crate::render::{Canvas, Outcome, Quality};
use crate::scene::{Camera, Code, OceanError, Source};
use glam::{DVec2, UVec2};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct Viewer {
    pub(super) engine: Engine,
    canvas: HtmlCanvasElement,
    /// `None` where a host has the canvas.
    surface: Option<(wgpu::Surface<'static>, wgpu::SurfaceConfiguration)>,
}

impl Viewer {
    pub(super) fn hosted(engine: Engine, canvas: HtmlCanvasElement) -> Self {
        Self { engine, canvas, surface: None }
    }
}

#[wasm_bindgen]
impl Viewer {
    #[wasm_bindgen(constructor)]
    pub fn new(device: &Device, canvas: HtmlCanvasElement, draft: Draft) -> Result<Viewer, OceanError> {
        let (document, gpu) = (draft.0, device.gpu.clone());
        let error = || {
            OceanError::new(
                Code::NoWebGpu,
                "The canvas gives no WebGPU context; it may already have one of another kind.",
            )
        };
        let surface = gpu.instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone())).map_err(|_| error())?;
        let configuration = surface.get_default_config(&gpu.adapter, 0, 0).ok_or_else(error)?;
        Ok(Self {
            engine: Engine::new(&gpu, document, configuration.format),
            canvas,
            surface: Some((surface, configuration)),
        })
    }

    /// Carries on on another device.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, device: &Device) {
        let Some((_, configuration)) = &mut self.surface else { return };
        // So that the next frame gives the canvas to this device.
        configuration.width = 0;
        self.engine.move_to(&device.gpu, configuration.format);
    }

    #[wasm_bindgen(js_name = rememberObjects, unchecked_return_type = "Promise<void> | undefined")]
    pub fn remember_objects(&mut self) -> Option<Promise> {
        self.engine.remember_objects().map(|reading| promise(reading, |()| ()))
    }

    #[wasm_bindgen(js_name = stepAndRemember, unchecked_return_type = "Promise<void> | undefined")]
    pub fn step_and_remember(&mut self, steps: u32) -> Option<Promise> {
        self.engine.step_and_remember(steps).map(|reading| promise(reading, |()| ()))
    }

    pub fn scene(&self) -> String {
        self.engine.document().text()
    }

    /// The scene with the data of its assets left empty.
    pub fn outline(&self) -> String {
        self.engine.document().outline_text()
    }

    #[wasm_bindgen(js_name = assetBytes)]
    pub fn asset_bytes(&self) -> usize {
        let bytes = |source: &Source| if let Source::Base64(data) = source { data.len() / 4 * 3 } else { 0 };
        self.engine.document().files().iter().map(|file| bytes(&file.source)).sum()
    }

    /// A draft of this scene, or of another that shares what models it can.
    pub fn draft(&self, text: Option<String>) -> Result<Draft, OceanError> {
        let Some(text) = text else { return Ok(self.engine.document().clone().into()) };
        let mut draft = Draft::new(&text)?;
        draft.0.inherit(self.engine.document(), false)?;
        Ok(draft)
    }

    pub fn load(&mut self, draft: Draft) {
        self.engine.load(draft.0);
    }

    /// `pointer` is where the draft was edited.
    pub fn edit(&mut self, draft: Draft, pointer: &str, smooth: bool) {
        self.engine.edit_at(pointer, draft.0, smooth);
    }

    /// An edit that goes back to an earlier scene.
    pub fn restore(&mut self, draft: Draft, smooth: bool) {
        self.engine.restore(draft.0, smooth);
    }

    pub fn settle(&mut self) {
        self.engine.settle();
    }

    pub fn time(&self) -> f64 {
        self.engine.time()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.engine.advance(seconds);
    }

    pub fn step(&mut self, count: u32) {
        self.engine.step(count);
    }

    /// Position, target and field of view.
    pub fn camera(&self) -> Vec<f64> {
        let Camera { position, target, fov, .. } = self.engine.camera;
        [&position[..], &target, &[fov]].concat()
    }

    #[wasm_bindgen(js_name = setCamera)]
    pub fn set_camera(&mut self, values: &[f64]) {
        if let [px, py, pz, tx, ty, tz, fov] = *values
            && values.iter().all(|value| value.abs() < 1e8)
        {
            let camera = &mut self.engine.camera;
            (camera.position, camera.target, camera.fov) = ([px, py, pz], [tx, ty, tz], fov.clamp(1.0, 140.0));
        }
    }

    pub fn clearance(&self, x: f64, z: f64) -> f64 {
        self.engine.ground_height(DVec2::new(x, z)).unwrap_or(f64::NEG_INFINITY)
    }

    /// The same under a camera, given as its position and target.
    #[wasm_bindgen(js_name = clearanceUnder)]
    pub fn clearance_under(&self, values: &[f64]) -> f64 {
        let [px, py, pz, tx, ty, tz] = *values else { return f64::NEG_INFINITY };
        let camera = Camera { position: [px, py, pz], target: [tx, ty, tz], ..self.engine.camera.clone() };
        let point = self.engine.viewpoint(&camera).ground_point();
        self.clearance(point.x, point.y)
    }

    #[wasm_bindgen(js_name = planetRadius)]
    pub fn planet_radius(&self) -> Option<f64> {
        self.engine.planet_radius()
    }

    /// Whether the heights that the next frame needs have come back from the GPU.
    pub fn survey(&mut self) -> bool {
        self.engine.survey()
    }

    #[wasm_bindgen(js_name = setQuality)]
    pub fn set_quality(&mut self, name: &str, render_scale: f32) {
        self.engine.render_scale = render_scale;
        self.engine.set_quality(Quality::named(name).unwrap_or(Quality::High));
    }

    fn size(&self) -> Option<UVec2> {
        let size = UVec2::new(self.canvas.width(), self.canvas.height());
        (size.min_element() > 0)
            .then(|| size.min(UVec2::splat(self.engine.gpu().device.limits().max_texture_dimension_2d)))
    }

    #[wasm_bindgen(js_name = canRefine)]
    pub fn can_refine(&self) -> bool {
        self.size().is_some_and(|size| self.engine.can_refine(size))
    }

    /// Returns the `Outcome`, by its place in that list.
    pub fn draw(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "'any' | 'whole' | 'sample' | 'still'")] wanted: &str,
    ) -> u32 {
        let (Some(size), Some((surface, configuration))) = (self.size(), &mut self.surface) else {
            return Outcome::Whole as u32;
        };
        let (gpu, mut shown) = (self.engine.gpu().clone(), None);
        let view = &mut || {
            if (configuration.width, configuration.height) != (size.x, size.y) {
                (configuration.width, configuration.height) = (size.x, size.y);
                surface.configure(&gpu.device, configuration);
            }
            let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else { return None };
            Some(shown.insert(frame).texture.create_view(&Default::default()))
        };
        let outcome = match wanted {
            "still" => self.engine.draw_still(self.engine.still_samples(), size, view),
            "sample" => self.engine.refine(size, view),
            _ => self.engine.draw(size, Some(Canvas { view, wants_whole: wanted == "whole" })),
        };
        shown.into_iter().for_each(|frame| gpu.queue.present(frame));
        outcome as u32
    }

    #[wasm_bindgen(unchecked_return_type = "Promise<void>")]
    pub fn finished(&self) -> Promise {
        let finished = self.engine.gpu().finished();
        settle(Box::pin(async {
            finished.await;
            Ok(JsValue::UNDEFINED)
        }))
    }

    /// Where a point is drawn, from 0 to 1 across and down a picture of this size.
    pub fn project(&mut self, x: f64, y: f64, z: f64, width: u32, height: u32) -> Option<Vec<f64>> {
        Some(self.engine.project([x, y, z].into(), UVec2::new(width, height).max(UVec2::ONE))?.to_array().into())
    }

    /// `x` and `y` run from 0 to 1 across and down the canvas.
    #[wasm_bindgen(unchecked_return_type = "Promise<Picked | null>")]
    pub fn pick(&mut self, x: f64, y: f64) -> Promise {
        let size = self.size().unwrap_or(UVec2::ONE);
        promise(self.engine.pick(DVec2::new(x, y), size), |hit| hit.map(Picked::from))
    }
}
