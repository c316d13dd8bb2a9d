//! Links each shader module that has an entry point into plain WGSL.

use super::pointers::dereferenced;
use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

/// A linked shader's functions, types, constants and variables.
pub type Declarations = Vec<String>;

/// By path under `folder`, with no extension.
pub fn link(folder: &Path) -> Result<BTreeMap<PathBuf, Declarations>, Box<dyn Error>> {
    let mut compiler = wesl::Wesl::new(folder);
    compiler.set_mangler(wesl::ManglerKind::None);
    let mut shaders = BTreeMap::new();
    for room in fs::read_dir(folder)? {
        for file in fs::read_dir(room?.path()).into_iter().flatten() {
            let file = file?.path();
            let source = fs::read_to_string(&file).unwrap_or_default();
            if !["@compute", "@vertex", "@fragment"].iter().any(|stage| source.contains(stage)) {
                continue;
            }
            let name = file.strip_prefix(folder)?.with_extension("");
            let module = format!("package::{}", name.to_string_lossy().replace(['/', '\\'], "::"));
            // Such a module uses names that only the joined code declares.
            let validate = !source.contains("joined at run time");
            compiler.set_options(wesl::CompileOptions { validate, ..Default::default() });
            let linked = compiler.compile(&module.parse()?).unwrap_or_else(|error| panic!("{module}: {error}")).syntax;
            assert!(linked.global_directives.is_empty(), "{module}: packing keeps no directive; see gpu/pipeline.rs");
            shaders.insert(
                name,
                linked.global_declarations.iter().map(|item| dereferenced(item.to_string().trim())).collect(),
            );
        }
    }
    Ok(shaders)
}
