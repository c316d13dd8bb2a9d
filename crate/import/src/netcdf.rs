//! A NetCDF file, classic or version 4, as variables with dimensions and attributes. The `netcdf` codec reads it.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use crate::codec::Codec;
use crate::{File, ImportError};

/// In one read. They take 134 MB.
pub const MAX_NUMBERS: usize = 1 << 24;
const MAX_NAMED: usize = 12;

thread_local! {
    /// The number of the header whose file the codec has open, which spares sending it again.
    static OPEN: Cell<Option<u32>> = const { Cell::new(None) };
}

/// Version 4 is HDF5, so other HDF5 files are taken too, and refused by what they hold.
pub fn recognises(file: &File) -> bool {
    [&b"CDF\x01"[..], b"CDF\x02", b"CDF\x05", b"\x89HDF\r\n\x1a\n"].iter().any(|start| file.bytes().starts_with(start))
}

#[derive(Debug, Clone)]
pub struct Attributes(Value);

impl Attributes {
    /// Producers differ in the case of names.
    fn get(&self, name: &str) -> Option<&Value> {
        self.0.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Without padding, and `None` if it is blank.
    pub fn text(&self, name: &str) -> Option<&str> {
        Some(unpadded(self.get(name)?.as_str()?)).filter(|text| !text.is_empty())
    }

    pub fn numbers(&self, name: &str) -> Vec<f64> {
        items(self.get(name).unwrap_or(&Value::Null)).map(|number| number.as_f64().unwrap_or(f64::NAN)).collect()
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers(name).first().copied().or_else(|| self.text(name)?.parse().ok())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dimension {
    pub name: String,
    pub size: usize,
}

#[derive(Debug, Clone)]
pub struct Variable {
    /// With its path, if it is in a group: `group/name`.
    pub name: String,
    /// The last varies fastest.
    pub dimensions: Vec<Dimension>,
    /// Characters or strings, for [`Dataset::texts`].
    pub is_text: bool,
    pub attributes: Attributes,
}

/// Along one dimension: every `step`th index from `start` to before `end`.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub start: usize,
    pub end: usize,
    pub step: usize,
}

impl Span {
    pub fn all(dimension: &Dimension) -> Self {
        Self { start: 0, end: dimension.size, step: 1 }
    }

    pub fn one(index: usize) -> Self {
        Self { start: index, end: index + 1, step: 1 }
    }
}

/// Kept by its [`File`], as each importer asks what the file holds.
#[derive(Debug, Clone)]
pub struct Header {
    number: u32,
    attributes: Attributes,
    variables: Vec<Variable>,
}

#[derive(Clone, Copy)]
pub struct Dataset<'a> {
    pub file: &'a File,
    /// The global ones.
    pub attributes: &'a Attributes,
    pub variables: &'a [Variable],
    number: u32,
}

impl<'a> Dataset<'a> {
    /// Only the first call for a file costs anything.
    pub fn open(file: &'a File) -> Result<Self, ImportError> {
        let header = match file.netcdf.get() {
            Some(header) => header,
            None => read_header(file).map(|header| file.netcdf.get_or_init(|| header))?,
        };
        Ok(Self { file, attributes: &header.attributes, variables: &header.variables, number: header.number })
    }

    /// `None` for another kind of file, or a damaged one.
    pub fn of(file: &'a File) -> Option<Self> {
        recognises(file).then(|| Self::open(file).ok())?
    }

    /// By its name in any case, in any group.
    pub fn variable(&self, name: &str) -> Option<&'a Variable> {
        let is_near = |variable: &&Variable| variable.plain_name().eq_ignore_ascii_case(name);
        self.variables.iter().find(|variable| variable.name == name).or_else(|| self.variables.iter().find(is_near))
    }

    /// The whole of a variable, as [`Self::slab`] gives it.
    pub fn numbers(&self, variable: &Variable) -> Result<Vec<f64>, ImportError> {
        self.slab(variable, &variable.dimensions.iter().map(Span::all).collect::<Vec<_>>())
    }

    /// Takes a span for each dimension. Numbers come unpacked, with NaN for what is missing or not valid.
    pub fn slab(&self, variable: &Variable, spans: &[Span]) -> Result<Vec<f64>, ImportError> {
        let count = self.count(variable, spans)?;
        if count == 0 {
            return Ok(Vec::new());
        }
        let slab: Value = spans.iter().map(|span| json!([span.start, span.end, span.step])).collect();
        let bytes = ask(self.file, self.number, &json!({ "numbers": variable.name, "slab": slab }))?;
        if bytes.len() != 8 * count {
            return Err(damaged(self.file, &format!("{} is shorter than its dimensions", variable.name)));
        }
        Ok(bytes.as_chunks().0.iter().map(|&number| f64::from_le_bytes(number)).collect())
    }

    /// Without padding. In a variable of characters, each run of the last dimension is one text.
    pub fn texts(&self, variable: &Variable) -> Result<Vec<String>, ImportError> {
        self.count(variable, &variable.dimensions.iter().map(Span::all).collect::<Vec<_>>())?;
        let texts = ask(self.file, self.number, &json!({ "texts": variable.name }))?;
        let texts: Vec<String> = serde_json::from_slice(&texts).unwrap_or_default();
        Ok(texts.iter().map(|text| unpadded(text).to_owned()).collect())
    }

    /// The names of its variables, for a refusal.
    pub fn contents(&self) -> String {
        let names: Vec<&str> = self.variables.iter().take(MAX_NAMED).map(|variable| &*variable.name).collect();
        match self.variables.len() - names.len() {
            _ if names.is_empty() => "no variables".into(),
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }

    fn count(&self, variable: &Variable, spans: &[Span]) -> Result<usize, ImportError> {
        let lengths = spans.iter().map(|span| span.end.saturating_sub(span.start).div_ceil(span.step));
        Some(lengths.fold(1, usize::saturating_mul)).filter(|count| *count <= MAX_NUMBERS).ok_or_else(|| {
            let (name, file) = (&variable.name, self.file.name());
            ImportError::limit(format!("{name} in {file} has more than {MAX_NUMBERS} values. Save a part of it."))
        })
    }
}

impl Variable {
    /// Without its group's path.
    pub fn plain_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }
}

fn read_header(file: &File) -> Result<Header, ImportError> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let number = COUNT.fetch_add(1, Ordering::Relaxed);
    let header: Value = serde_json::from_slice(&ask(file, number, &json!({}))?).unwrap_or_default();
    let name = |name: &Value| name.as_str().unwrap_or_default().to_owned();
    let dimension =
        |pair: &Value| Dimension { name: name(&pair[0]), size: pair[1].as_f64().unwrap_or_default() as usize };
    let variable = |variable: &Value| Variable {
        name: name(&variable["name"]),
        dimensions: items(&variable["dimensions"]).map(dimension).collect(),
        is_text: variable["isText"] == true,
        attributes: Attributes(variable["attributes"].clone()),
    };
    let variables = items(&header["variables"]).map(variable).collect();
    Ok(Header { number, attributes: Attributes(header["attributes"].clone()), variables })
}

fn ask(file: &File, number: u32, request: &Value) -> Result<Vec<u8>, ImportError> {
    let bytes = if OPEN.take() == Some(number) { &[] } else { file.bytes() };
    let answer = Codec::Netcdf.decode(request, bytes).map_err(|cause| damaged(file, &cause))?;
    OPEN.set(Some(number));
    Ok(answer)
}

fn damaged(file: &File, cause: &str) -> ImportError {
    ImportError::unsupported(format!(
        "{} is a NetCDF file that is damaged, incomplete or packed in an unusual way ({cause}). \
         Download it again, or copy it with `nccopy -k nc4 -d 1 in.nc out.nc`.",
        file.name()
    ))
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn unpadded(text: &str) -> &str {
    text.trim_matches(|letter: char| letter == '\0' || letter.is_whitespace())
}
