//! Prepares the shaders for the engine, and gives Rust the constants that it shares with them.

#[cfg(feature = "engine")]
mod generate;
#[cfg(feature = "engine")]
mod link;
#[cfg(feature = "engine")]
mod pack;
#[cfg(feature = "engine")]
mod pointers;
#[cfg(feature = "engine")]
mod reference;
#[cfg(feature = "engine")]
mod reflect;
#[cfg(feature = "engine")]
mod shorten;
#[cfg(feature = "engine")]
mod tokens;
#[cfg(feature = "engine")]
mod variants;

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
    write_shaders(&out)?;
    #[cfg(feature = "engine")]
    reference::look_for_files("..");
    Ok(())
}

#[cfg(feature = "engine")]
fn write_shaders(out: &Path) -> Result<(), Box<dyn Error>> {
    let shaders = link::link(Path::new(SHADERS))?;
    let mut reflection = reflect::Reflection::default();
    shaders.iter().for_each(|shader| reflection.add(shader));

    let texts = |shader: &link::Shader| shader.declarations.iter().map(|item| item.text.clone()).collect();
    let (plain, short): (Vec<_>, _) = (shaders.iter().map(texts).collect(), shorten::shorten(&shaders));
    // Other builds keep the names as written, so that a browser's message or a GPU capture matches the source.
    let is_for_size = matches!(&*env::var("OPT_LEVEL")?, "s" | "z");
    let packed = pack::pack(&shaders, if is_for_size { &short } else { &plain });
    fs::create_dir_all(out.join("volumes"))?;
    for ((name, _), text) in pack::VOLUMES.iter().zip(&packed.volumes) {
        fs::write(out.join("volumes").join(name).with_extension("wgsl"), text)?;
    }
    let choices = shaders.iter().map(|shader| &*shader.module).zip(&packed.choices);
    let choices = choices.map(|(module, choice)| (module, &choice[..])).collect();
    fs::write(out.join("shaders.rs"), generate::generate(&reflection, &choices))?;
    for (index, shader) in shaders.iter().enumerate() {
        let path = out.join(&shader.module);
        fs::create_dir_all(path.parent().unwrap_or(out))?;
        // For tests, and for reading.
        fs::write(path.with_extension("wgsl"), shader.text())?;
        fs::write(path.with_extension("short"), short[index].join("\n\n"))?;
    }
    Ok(())
}
