//! Files that travel with a scene: the rules for them, and their data, which every edit of a scene shares.

use super::{Scene, Shape, Terrain};
use crate::parameter::{OceanError, Path, edits};
use serde_json::Value;
use spindrift_model::Model;
use std::sync::Arc;

const MESH_EXTENSIONS: [&str; 7] = ["glb", "gltf", "obj", "stl", "ply", "3mf", "gdf"];

/// An asset with its content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssetFile {
    pub name: String,
    pub source: Source,
    pub path: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Url(String),
    Base64(Arc<String>),
}

/// Moves each asset's data out of `json`, leaving it empty there. Data that `kept` gives was moved out before.
pub fn lift(json: &mut Value, kept: &dyn Fn(&str) -> Option<Source>) -> Vec<AssetFile> {
    let assets = json.get_mut("assets").and_then(Value::as_object_mut).into_iter().flatten();
    let file = |(name, asset): (&String, &mut Value)| {
        let source = match asset.get_mut("data") {
            Some(Value::String(data)) => kept(name).unwrap_or_else(|| Source::Base64(std::mem::take(data).into())),
            _ => Source::Url(asset.get("url")?.as_str()?.into()),
        };
        Some(AssetFile { name: name.clone(), source, path: asset.get("path").and_then(Value::as_str).map(Into::into) })
    };
    assets.filter_map(file).collect()
}

/// The asset of a mesh, and then those that may hold its buffers, materials and textures. One named `boat/wood.png`
/// serves only the asset `boat`, if there is one, and comes before those that serve any.
pub fn files_of<'a>(files: &'a [AssetFile], mesh: &str) -> Vec<&'a AssetFile> {
    let mut ranked = [Vec::new(), Vec::new(), Vec::new()];
    for file in files {
        let owner = file.name.rsplit_once('/').map(|(folder, _)| folder);
        let extension = file.name.rsplit_once('.').unwrap_or_default().1;
        let is_a_mesh = MESH_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension));
        if file.name == mesh {
            ranked[0].push(file);
        } else if owner == Some(mesh) {
            ranked[1].push(file);
        } else if !is_a_mesh && owner.is_none_or(|owner| files.iter().all(|other| other.name != owner)) {
            ranked[2].push(file);
        }
    }
    ranked.concat()
}

pub fn check(scene: &Scene) -> Result<(), OceanError> {
    let (assets, objects) = (Path::Root.key("assets"), Path::Root.key("objects"));
    for (name, asset) in &scene.assets.0 {
        assets.key(name).require(asset.url.is_some() != asset.data.is_some(), "must have either a url or data")?;
        let cause = "must be a relative address, or an http or https one with no user name or password";
        assets.key(name).key("url").require(asset.url.as_deref().is_none_or(is_plain_address), cause)?;
    }
    if let Some(Terrain::Heightmap(heightmap)) = &scene.terrain {
        check_name(scene, &heightmap.settings.asset, "heightmap", &Path::Root.key("terrain").key("asset"))?;
    }
    if let Some(panorama) = &scene.sky.environment {
        check_name(scene, panorama, "panorama", &Path::Root.key("sky").key("environment"))?;
    }
    for (index, object) in scene.objects.iter().enumerate() {
        match &object.shape {
            Shape::Mesh(mesh) => {
                check_name(scene, &mesh.asset, "mesh", &objects.index(index).key("shape").key("asset"))?
            }
            _ => check_sockets(scene, index, &Model::default())?,
        }
    }
    Ok(())
}

fn check_name(scene: &Scene, asset: &str, kind: &str, path: &Path) -> Result<(), OceanError> {
    let names = || scene.assets.0.iter().map(|(name, _)| name);
    if names().any(|name| name == asset) {
        return Ok(());
    }
    let help = match names().min_by_key(|name| edits(asset, name)) {
        Some(nearest) => format!("the nearest is \"{nearest}\""),
        None => format!("the scene has none, so import a {kind} file"),
    };
    Err(path.invalid(&format!("names \"{asset}\", which is not an asset; {help}")))
}

/// Refuses an animation that this object's `model` does not have.
pub fn check_animation(scene: &Scene, object: usize, model: &Model) -> Result<(), OceanError> {
    let names = || model.rig.clips.iter().map(|clip| &clip.name);
    let Some(wanted) = scene.objects[object].animation.as_ref().filter(|wanted| names().all(|name| name != *wanted))
    else {
        return Ok(());
    };
    let help = names()
        .min_by_key(|name| edits(wanted, name))
        .map_or("it has none".into(), |name| format!("the nearest is \"{name}\""));
    let cause = format!("names \"{wanted}\", which is not an animation of the mesh; {help}");
    Err(Path::Root.key("objects").index(object).key("animation").invalid(&cause))
}

/// Refuses a pontoon of this object whose socket `model` does not have.
pub fn check_sockets(scene: &Scene, object: usize, model: &Model) -> Result<(), OceanError> {
    const MAX_LISTED: usize = 24;
    let names = || model.sockets.iter().map(|(name, _)| name);
    for (index, pontoon) in scene.objects[object].pontoons.iter().enumerate() {
        let Some(socket) = pontoon.socket.as_ref().filter(|socket| names().all(|name| name != *socket)) else {
            continue;
        };
        let mut cause = format!("names \"{socket}\", but the shape has no named nodes");
        if let Some(nearest) = names().min_by_key(|name| edits(socket, name)) {
            cause = format!("names \"{socket}\", which is not a node of the mesh; it has \"{nearest}\"");
            names().filter(|name| *name != nearest).take(MAX_LISTED).for_each(|name| cause += &format!(", \"{name}\""));
            cause += if names().count() > MAX_LISTED + 1 { " and more" } else { "" };
        }
        return Err(Path::Root.key("objects").index(object).key("pontoons").index(index).key("socket").invalid(&cause));
    }
    Ok(())
}

/// Reads it as a browser does, which skips blanks and takes a backslash for a slash.
fn is_plain_address(url: &str) -> bool {
    let letters = url.bytes().filter(|&letter| letter > b' ');
    let url: Vec<u8> = letters.map(|letter| if letter == b'\\' { b'/' } else { letter.to_ascii_lowercase() }).collect();
    let mut parts = url.split(|letter| matches!(letter, b'/' | b'?' | b'#'));
    let has_no_scheme = !parts.next().unwrap_or_default().contains(&b':');
    let has_host = [&b"//"[..], b"http://", b"https://"].iter().any(|start| url.starts_with(start));
    if has_host { parts.find(|part| !part.is_empty()).is_some_and(|host| !host.contains(&b'@')) } else { has_no_scheme }
}
