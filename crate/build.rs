//! Links each shader module that has an entry point into plain WGSL, and gives Rust the shaders' shared constants.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const SHADERS: &str = "../shaders";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SHADERS}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let shared = fs::read_to_string(Path::new(SHADERS).join("constants.wesl"))?;
    fs::write(out.join("constants.rs"), shared.replace("\nconst ", "\npub const "))?;
    #[cfg(feature = "engine")]
    link(&out)?;
    Ok(())
}

#[cfg(feature = "engine")]
fn link(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut compiler = wesl::Wesl::new(SHADERS);
    // Names stay as written, so that a browser's message or a GPU capture can be matched to the source.
    compiler.set_mangler(wesl::ManglerKind::None);
    for room in fs::read_dir(SHADERS)? {
        let room = room?.path();
        for file in fs::read_dir(&room).into_iter().flatten() {
            let file = file?.path();
            let source = fs::read_to_string(&file).unwrap_or_default();
            if !["@compute", "@vertex", "@fragment"].iter().any(|stage| source.contains(stage)) {
                continue;
            }
            let name = file.strip_prefix(SHADERS)?.with_extension("");
            let module = format!("package::{}", name.to_string_lossy().replace(['/', '\\'], "::"));
            // Such a module uses names that only the joined code declares.
            let validate = !source.contains("joined at run time");
            compiler.set_options(wesl::CompileOptions { validate, ..Default::default() });
            let linked = compiler.compile(&module.parse()?).unwrap_or_else(|error| panic!("{module}: {error}"));
            let target = out.join(name).with_extension("wgsl");
            fs::create_dir_all(target.parent().unwrap_or(out))?;
            fs::write(target, linked.to_string().lines().map(str::trim_start).collect::<Vec<_>>().join("\n"))?;
        }
    }
    Ok(())
}
