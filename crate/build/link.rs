//! Links each shader module that has an entry point into plain WGSL.

use super::pointers::dereferenced;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use wesl::{SourceMap, syntax::GlobalDeclaration};

/// A function, a type, a constant or a variable.
pub struct Declaration {
    pub name: String,
    /// The file that it was written in, as a path under `shaders/` with no extension.
    pub module: String,
    pub text: String,
}

impl Declaration {
    /// Whether code that is made from a graph at run time takes its place.
    pub fn is_stand_in(&self) -> bool {
        self.module.ends_with("stand_in")
    }
}

pub struct Shader {
    pub module: String,
    pub declarations: Vec<Declaration>,
}

impl Shader {
    pub fn text(&self) -> String {
        self.declarations.iter().map(|item| &*item.text).collect::<Vec<_>>().join("\n\n")
    }
}

fn files_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

fn name_of(declaration: &GlobalDeclaration) -> String {
    match declaration {
        GlobalDeclaration::Declaration(item) => item.ident.to_string(),
        GlobalDeclaration::TypeAlias(item) => item.ident.to_string(),
        GlobalDeclaration::Struct(item) => item.ident.to_string(),
        GlobalDeclaration::Function(item) => item.ident.to_string(),
        _ => String::new(),
    }
}

pub fn link(folder: &Path) -> Result<Vec<Shader>, Box<dyn Error>> {
    let mut compiler = wesl::Wesl::new(folder);
    compiler.set_mangler(wesl::ManglerKind::None);
    let mut shaders = Vec::new();
    for file in files_under(folder)? {
        let source = fs::read_to_string(&file).unwrap_or_default();
        if !["@compute", "@vertex", "@fragment"].iter().any(|stage| source.contains(stage)) {
            continue;
        }
        let module = file.strip_prefix(folder)?.with_extension("").to_string_lossy().replace('\\', "/");
        let path = format!("package::{}", module.replace('/', "::"));
        let linked = compiler.compile(&path.parse()?).unwrap_or_else(|error| panic!("{module}: {error}"));
        assert!(linked.syntax.global_directives.is_empty(), "{module}: packing keeps no directive; see gpu/shader.rs");
        let own: wesl::syntax::TranslationUnit = source.parse().unwrap_or_else(|error| panic!("{module}: {error}"));
        let own: Vec<String> = own.global_declarations.iter().map(|item| name_of(item)).collect();
        let declarations = linked.syntax.global_declarations.iter().map(|item| {
            let name = name_of(item);
            let imported =
                linked.sourcemap.as_ref().and_then(|map| map.get_decl(&name)).filter(|_| !own.contains(&name));
            let module = imported.map_or(module.clone(), |(path, _)| path.components.join("/"));
            Declaration { name, module, text: dereferenced(item.to_string().trim()) }
        });
        shaders.push(Shader { declarations: declarations.collect(), module });
    }
    Ok(shaders)
}
