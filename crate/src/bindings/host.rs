//! A viewer that draws into a host's textures.

use super::device::Device;
use super::draft::Draft;
use super::viewer::Viewer;
use crate::engine::{Engine, HostCamera};
use crate::gpu::Texture;
use crate::render::HostTextures;
use glam::{DMat4, UVec2};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{TextureFormat, TextureUsages};

/// The engine's handle on one of the host's textures.
#[wasm_bindgen]
pub struct HostTexture(Rc<Texture>);

#[wasm_bindgen]
impl HostTexture {
    pub fn share(&self) -> HostTexture {
        Self(self.0.clone())
    }
}

#[wasm_bindgen]
impl Viewer {
    /// The canvas only says where a pick looks.
    #[wasm_bindgen(js_name = forHost)]
    pub fn for_host(device: &Device, canvas: HtmlCanvasElement, draft: Draft) -> Viewer {
        Self::hosted(Engine::new(&device.gpu, draft.0, TextureFormat::Rgba16Float), canvas)
    }

    /// It is `depth32float` or else `rgba16float`.
    #[wasm_bindgen(js_name = borrowTexture)]
    pub fn borrow_texture(
        &self,
        #[wasm_bindgen(unchecked_param_type = "GPUTexture")] texture: JsValue,
        width: u32,
        height: u32,
        is_depth: bool,
    ) -> HostTexture {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: if is_depth { TextureFormat::Depth32Float } else { TextureFormat::Rgba16Float },
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let gpu = self.engine.gpu();
        let raw = gpu.device.create_texture_from_webgpu_handle(texture.unchecked_into(), &descriptor, None);
        HostTexture(Rc::new(gpu.borrow_texture(raw)))
    }

    #[wasm_bindgen(js_name = nextShift)]
    pub fn next_shift(&mut self, width: u32, height: u32) -> Vec<f32> {
        self.engine.next_shift(UVec2::new(width, height)).to_array().into()
    }

    /// A direction, and then an irradiance.
    pub fn sunlight(&mut self) -> Vec<f32> {
        self.engine.sunlight().map(|vector| vector.to_array()).concat()
    }

    /// `matrices` are the camera's to the world, and its projection, by columns. Returns what `draw` does.
    #[wasm_bindgen(js_name = drawHosted)]
    pub fn draw_hosted(
        &mut self,
        matrices: &[f64],
        color: HostTexture,
        depth: HostTexture,
        surroundings: Option<HostTexture>,
        is_tone_mapped: bool,
    ) -> u32 {
        let [to_world, projection] = [0, 16].map(|first| DMat4::from_cols_slice(&matrices[first..]));
        let textures = HostTextures { color: color.0, depth: depth.0, surroundings: surroundings.map(|map| map.0) };
        self.engine.draw_hosted(&HostCamera { to_world, projection }, textures, is_tone_mapped) as u32
    }
}
