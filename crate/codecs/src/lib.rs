//! Libraries that are too heavy for every import to download. Each module is a wasm file of its own, which the page
//! fetches when the importer first calls it. Only bytes and JSON cross between the two.

#[cfg(feature = "mesh")]
mod mesh;
#[cfg(feature = "netcdf")]
mod netcdf;
#[cfg(feature = "raster")]
mod raster;

use serde_json::Value;

/// Does what the JSON of `request` asks with `bytes`. An error is a clause that says what is wrong with them.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub fn decode(module: &str, request: &str, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let request: Value = serde_json::from_str(request).map_err(|error| error.to_string())?;
    match module {
        #[cfg(feature = "mesh")]
        "mesh" => mesh::decode(&request, bytes),
        #[cfg(feature = "raster")]
        "raster" => raster::decode(&request, bytes),
        #[cfg(feature = "netcdf")]
        "netcdf" => netcdf::decode(&request, bytes),
        _ => Err(format!("there is no decoder {module}")),
    }
}
