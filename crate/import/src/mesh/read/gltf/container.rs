//! A glTF file's JSON and the bytes that it points to: in a GLB chunk, a data URI or another file.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use serde_json::{Value, json};

use crate::mesh::read::{self, Folder, over_limit};
use crate::{File, ImportError, MAX_FILE_BYTES, text};

pub const GLB_MAGIC: &[u8] = b"glTF";
/// A tree of JSON takes far more memory than its text.
const MAX_JSON_VALUES: usize = 4_000_000;

pub const DRACO: &str = "KHR_draco_mesh_compression";
pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
/// Required extensions that the reader follows, or that change only the shading.
const READ_EXTENSIONS: [&str; 9] = [
    DRACO,
    MESHOPT[0],
    MESHOPT[1],
    INSTANCING,
    "KHR_mesh_quantization",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_materials_",
    "KHR_lights_punctual",
];

pub struct Container<'a> {
    pub name: &'a str,
    pub json: Value,
    /// Or the reason why there is none, which matters only if the buffer is used.
    buffers: Vec<Result<Cow<'a, [u8]>, ImportError>>,
    /// By buffer view, for those that meshopt has packed.
    unpacked: Vec<OnceCell<Vec<u8>>>,
    bytes_left: Cell<usize>,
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

fn damaged(name: &str, finding: &str) -> ImportError {
    ImportError::unsupported(format!("{name} is damaged or incomplete: {finding}. Export it again."))
}

/// The JSON, and a GLB's binary chunk.
pub fn split(file: &File) -> Result<(Value, Option<&[u8]>), ImportError> {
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
        return Err(ImportError::limit(format!("{name} has more than 4 million values in its JSON. Join its parts.")));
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

fn first_version(name: &str) -> ImportError {
    ImportError::unsupported(format!("{name} is glTF 1. Export it again as glTF 2."))
}

fn check_extensions(name: &str, json: &Value) -> Result<(), ImportError> {
    let mut required = list(&json["extensionsRequired"]).iter().filter_map(Value::as_str);
    let Some(extension) = required.find(|wanted| !READ_EXTENSIONS.iter().any(|known| wanted.starts_with(known))) else {
        return Ok(());
    };
    let remedy = "Export it again without that extension";
    Err(ImportError::unsupported(format!("{name} needs {extension}, which Spindrift does not read. {remedy}.")))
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
    pub fn open(file: &'a File, folder: &mut Folder<'a>) -> Result<Self, ImportError> {
        let (name, (json, binary)) = (file.name(), split(file)?);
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
            let missing =
                || ImportError::unsupported(format!("{name} keeps its shape in {path}. Open the two together."));
            folder.find(&path).map(|file| file.bytes().into()).ok_or_else(missing)
        };
        let buffers = list(&json["buffers"]).iter().map(&mut open).collect();
        let unpacked = vec![OnceCell::new(); list(&json["bufferViews"]).len()];
        Ok(Self { name, json, buffers, unpacked, bytes_left: Cell::new(MAX_FILE_BYTES) })
    }

    pub fn damaged(&self, finding: &str) -> ImportError {
        damaged(self.name, finding)
    }

    /// The item of a top-level list, such as `accessors`, that `index` points to.
    pub fn item(&self, kind: &str, index: &Value) -> Result<&Value, ImportError> {
        let item = whole(index).and_then(|index| self.json[kind].get(index));
        item.ok_or_else(|| self.damaged(&format!("it points to one of its {kind} that it does not have")))
    }

    /// The bytes of the buffer view that `user` names, from its own offset on.
    pub fn bytes_of(&self, user: &Value) -> Result<&[u8], ImportError> {
        let view = self.item("bufferViews", &user["bufferView"])?;
        let packed = MESHOPT.iter().find_map(|name| view["extensions"].get(name));
        let bytes = match packed.zip(whole(&user["bufferView"])) {
            Some((packed, index)) if !self.has_fallback(view) => self.unpacked_view(packed, &self.unpacked[index])?,
            _ => self.span(view)?,
        };
        bytes.get(offset(user)..).ok_or_else(|| self.too_short())
    }

    /// Calls the codec, within one allowance for the whole file. What is read counts too, as views may overlap.
    pub fn unpack(&self, mut request: Value, bytes: &[u8], expected: usize) -> Result<Vec<u8>, ImportError> {
        let left = self.bytes_left.get().checked_sub(bytes.len()).filter(|&left| left >= expected);
        let left = left.ok_or_else(|| over_limit(self.name, "the 256 MB allowed a mesh once it is unpacked"))?;
        request["maxBytes"] = left.into();
        let unpacked = read::unpack(self.name, &request, bytes)?;
        self.bytes_left.set(left.saturating_sub(unpacked.len()));
        Ok(unpacked)
    }

    fn too_short(&self) -> ImportError {
        self.damaged("a buffer is shorter than its contents")
    }

    fn span(&self, view: &Value) -> Result<&[u8], ImportError> {
        let buffer = whole(&view["buffer"]).and_then(|index| self.buffers.get(index));
        let buffer = buffer.ok_or_else(|| self.too_short())?.as_ref().map_err(ImportError::clone)?;
        let within = || buffer.get(offset(view)..)?.get(..whole(&view["byteLength"])?);
        within().ok_or_else(|| self.too_short())
    }

    /// Whether the plain bytes of a packed view are here too. A GLB's own chunk is only ever its first buffer.
    fn has_fallback(&self, view: &Value) -> bool {
        let Ok(buffer) = self.item("buffers", &view["buffer"]) else { return false };
        let is_chunk = view["buffer"] == 0 && buffer["extensions"].is_null();
        (is_chunk || buffer["uri"].is_string()) && self.span(view).is_ok()
    }

    fn unpacked_view<'b>(&self, packed: &Value, kept: &'b OnceCell<Vec<u8>>) -> Result<&'b [u8], ImportError> {
        if let Some(bytes) = kept.get() {
            return Ok(bytes);
        }
        let [count, stride] = ["count", "byteStride"].map(|name| whole(&packed[name]).unwrap_or(0));
        let [mode, filter] = ["mode", "filter"].map(|name| packed[name].as_str());
        let request =
            json!({ "kind": "meshopt", "count": count, "byteStride": stride, "mode": mode, "filter": filter });
        let bytes = self.unpack(request, self.span(packed)?, count.saturating_mul(stride))?;
        Ok(kept.get_or_init(|| bytes))
    }
}

fn offset(owner: &Value) -> usize {
    whole(&owner["byteOffset"]).unwrap_or(0)
}
