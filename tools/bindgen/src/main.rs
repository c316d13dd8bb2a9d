//! Writes the JavaScript bindings of a wasm module. Being part of the workspace, it always matches the
//! `wasm-bindgen` that the module was built with.

use std::{env, error::Error};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [module, directory] = arguments.as_slice() else {
        return Err("usage: spindrift-bindgen MODULE.wasm OUTPUT_DIRECTORY".into());
    };
    // The web layer fetches the module itself, so that a failure can name the URL.
    Bindgen::new().input_path(module).web(true)?.typescript(true).omit_default_module_path(true).generate(directory)?;
    Ok(())
}
