//! A thin layer over wgpu: resources that count their bytes, pipelines built on first use, readback and timing.

#[macro_use]
mod layout;
#[macro_use]
mod shader;
mod bindings;
mod device;
mod load;
mod mips;
mod pipeline;
mod place;
mod prune;
mod readback;
mod recorder;
mod resource;
mod splice;
mod timing;

pub use bindings::{Bind, Bindings};
pub use device::Gpu;
pub use load::{Load, MOST_WORK};
pub use mips::MipChain;
pub use pipeline::{Blend, Depth, Kernel, Painter, PainterSetup};
pub use place::Place;
pub use readback::{Reading, Staging};
pub use recorder::{ComputePass, Recorder, RenderPass, Target};
pub use resource::{Buffer, Texture, TextureSetup};
pub use shader::Shader;
pub use splice::Splice;
pub use timing::Timer;

#[cfg(test)]
pub(crate) use layout::assert_layout;
