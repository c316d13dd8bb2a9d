//! Writes the JavaScript bindings of a wasm module. Being part of the workspace, it always matches the
//! `wasm-bindgen` that the module was built with.

mod imports;

use std::{env, error::Error, fs, path::Path};

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [module, directory, flags @ ..] = arguments.as_slice() else {
        return Err("usage: spindrift-bindgen MODULE.wasm OUTPUT_DIRECTORY [--small]".into());
    };
    let mut bindgen = Bindgen::new();
    // The web layer fetches the module itself, so that a failure can name the URL.
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.generate_output()?;
    if flags != ["--small"] {
        return Ok(output.emit(directory)?);
    }
    let names = imports::shorten(output.wasm_mut());
    output.emit(directory)?;
    let script = Path::new(directory).join(bindgen.stem()?).with_extension("js");
    Ok(fs::write(&script, imports::rename_in(fs::read_to_string(&script)?, &names)?)?)
}
