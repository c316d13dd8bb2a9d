//! A glTF file's JSON and the bytes that it points to: in a GLB chunk, a data URI or another file.

use std::borrow::Cow;

use serde_json::Value;

use crate::mesh::read::Folder;
use crate::{File, Refusal, text};

pub const GLB_MAGIC: &[u8] = b"glTF";
/// A tree of JSON takes far more memory than its text.
const MAX_JSON_VALUES: usize = 4_000_000;

/// Required extensions that the reader follows, or that change only the shading.
const READ_EXTENSIONS: [&str; 5] =
    ["KHR_mesh_quantization", "KHR_texture_", "EXT_texture_", "KHR_materials_", "KHR_lights_punctual"];

pub struct Container<'a> {
    name: &'a str,
    pub json: Value,
    /// Or the reason why there is none, which matters only if the buffer is used.
    buffers: Vec<Result<Cow<'a, [u8]>, Refusal>>,
}

/// An index, a count or an offset. One too large for memory stays out of every range.
pub fn whole(value: &Value) -> Option<usize> {
    let number = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0)?;
    Some(number as usize)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn numbers<const N: usize>(value: &Value, default: [f64; N]) -> [f64; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap_or(default[index]))
}

fn damaged(name: &str, finding: &str) -> Refusal {
    Refusal::unsupported(format!("{name} is damaged or incomplete: {finding}. Export it again."))
}

/// The JSON, and a GLB's binary chunk.
pub fn unpack(file: &File) -> Result<(Value, Option<&[u8]>), Refusal> {
    let name = file.name();
    let (text, binary) = if file.bytes().starts_with(GLB_MAGIC) {
        if file.bytes().get(4) == Some(&1) {
            return Err(first_version(name));
        }
        let mut rest = file.bytes().get(12..).unwrap_or_default();
        let json = take_chunk(&mut rest, b"JSON").ok_or_else(|| damaged(name, "its JSON is cut short"))?;
        (text::decode(json), take_chunk(&mut rest, b"BIN\0"))
    } else {
        (file.text(), None)
    };
    if text.bytes().filter(|letter| matches!(letter, b',' | b'[' | b'{')).count() > MAX_JSON_VALUES {
        return Err(Refusal::limit(format!("{name} has more than 4 million values in its JSON. Join its parts.")));
    }
    let json = serde_json::from_str(text.trim_end_matches('\0'));
    Ok((json.map_err(|error| damaged(name, &format!("it is not valid glTF JSON ({error})")))?, binary))
}

fn take_chunk<'a>(rest: &mut &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let (chunk, after) = after.strip_prefix(kind)?.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *rest = after;
    Some(chunk)
}

fn first_version(name: &str) -> Refusal {
    Refusal::unsupported(format!("{name} is glTF 1. Export it again as glTF 2."))
}

fn check_extensions(name: &str, json: &Value) -> Result<(), Refusal> {
    let mut required = list(&json["extensionsRequired"]).iter().filter_map(Value::as_str);
    let Some(extension) = required.find(|wanted| !READ_EXTENSIONS.iter().any(|known| wanted.starts_with(known))) else {
        return Ok(());
    };
    let remedy = if extension.ends_with("_compression") {
        "Export it again with compression off, or unpack it with: npx @gltf-transform/cli copy in.glb out.glb"
    } else {
        "Export it again without that extension."
    };
    let common_name = if extension.contains("draco") { " (Draco)" } else { "" };
    Err(Refusal::unsupported(format!("{name} needs {extension}{common_name}, which Spindrift does not read. {remedy}")))
}

/// The path in a `uri`, without its percent escapes. `None` for a data URI.
pub fn path_in(uri: &str) -> Option<String> {
    if uri.starts_with("data:") {
        return None;
    }
    let mut parts = uri.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend([b'%'].into_iter().chain(part.bytes())),
        }
    }
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

impl<'a> Container<'a> {
    pub fn open(file: &'a File, folder: &mut Folder<'a>) -> Result<Self, Refusal> {
        let (name, (json, binary)) = (file.name(), unpack(file)?);
        if json["asset"]["version"].as_str().is_some_and(|version| version.starts_with('1')) {
            return Err(first_version(name));
        }
        check_extensions(name, &json)?;
        let mut open = |buffer: &Value| {
            let Some(uri) = buffer["uri"].as_str() else {
                return binary.map(Cow::from).ok_or_else(|| damaged(name, "its binary part is missing or cut short"));
            };
            let Some(path) = path_in(uri) else {
                return text::from_base64(uri).map(Cow::from).ok_or_else(|| damaged(name, "a buffer is not base64"));
            };
            let missing = || Refusal::unsupported(format!("{name} keeps its shape in {path}. Open the two together."));
            folder.find(&path).map(|file| file.bytes().into()).ok_or_else(missing)
        };
        let buffers = list(&json["buffers"]).iter().map(&mut open).collect();
        Ok(Self { name, json, buffers })
    }

    pub fn damaged(&self, finding: &str) -> Refusal {
        damaged(self.name, finding)
    }

    /// The item of a top-level list, such as `accessors`, that `index` points to.
    pub fn item(&self, kind: &str, index: &Value) -> Result<&Value, Refusal> {
        let item = whole(index).and_then(|index| self.json[kind].get(index));
        item.ok_or_else(|| self.damaged(&format!("it points to one of its {kind} that it does not have")))
    }

    /// The bytes of the buffer view that `user` names, from its own offset on.
    pub fn bytes_of(&self, user: &Value) -> Result<&[u8], Refusal> {
        let view = self.item("bufferViews", &user["bufferView"])?;
        let too_short = || self.damaged("a buffer is shorter than its contents");
        let buffer = whole(&view["buffer"]).and_then(|index| self.buffers.get(index)).ok_or_else(too_short)?;
        let buffer = buffer.as_ref().map_err(Refusal::clone)?;
        let offset = |owner: &Value| whole(&owner["byteOffset"]).unwrap_or(0);
        let within = || buffer.get(offset(view)..)?.get(offset(user)..whole(&view["byteLength"])?);
        within().ok_or_else(too_short)
    }
}
