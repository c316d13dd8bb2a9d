//! Calls the heavy decoders of `spindrift-codecs`. In a page they are other wasm modules: a call to one that has not
//! been fetched fails, and the page then fetches it and starts the import again.

use serde_json::Value;

#[cfg(not(target_arch = "wasm32"))]
use spindrift_codecs::decode as call;

#[cfg(target_arch = "wasm32")]
use crate::bindings::call_codec as call;

#[derive(Clone, Copy)]
pub enum Codec {
    Mesh,
    Raster,
    Netcdf,
}

impl Codec {
    /// An error is a clause that says what is wrong with `bytes`.
    pub fn decode(self, request: &Value, bytes: &[u8]) -> Result<Vec<u8>, String> {
        call(["mesh", "raster", "netcdf"][self as usize], &request.to_string(), bytes)
    }
}
