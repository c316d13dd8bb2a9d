//! A user's file: within the size limit, and unpacked if it was gzipped.

use std::borrow::Cow;
use std::io::{self, Read};
use std::sync::OnceLock;

use flate2::bufread::MultiGzDecoder;

use crate::{ImportError, netcdf, text};

pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Enough to see past a title or a comment to what a file is.
const OPENING_BYTES: usize = 64 << 10;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Debug, Clone)]
pub struct File {
    name: String,
    bytes: Vec<u8>,
    pub(crate) netcdf: OnceLock<netcdf::Header>,
}

/// Lets a caller refuse a file before copying it.
pub fn check_size(name: &str, bytes: usize) -> Result<(), ImportError> {
    if bytes > MAX_FILE_BYTES {
        return Err(ImportError::limit(format!(
            "{name} holds more than the {} MB allowed a file.",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(())
}

impl File {
    /// Gzip is known by content, since browsers often unpack a download and keep `.gz` in its name.
    pub fn open(name: &str, bytes: Vec<u8>) -> Result<Self, ImportError> {
        check_size(name, bytes.len())?;
        let bytes = if bytes.starts_with(&GZIP_MAGIC) { gunzip(name, &bytes)? } else { bytes };
        Ok(Self { name: name.to_owned(), bytes, netcdf: OnceLock::new() })
    }

    /// An asset's `data`.
    pub fn from_base64(name: &str, text: &str) -> Result<Self, ImportError> {
        let refusal = || ImportError::unsupported(format!("The data of {name} is not base64."));
        Self::open(name, text::from_base64(text).ok_or_else(refusal)?)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The name in lower case, without folders or `.gz`.
    pub(crate) fn plain_name(&self) -> String {
        plain_name(&self.name)
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        text::decode(&self.bytes)
    }

    /// The start of the text, for telling the kind of file.
    pub(crate) fn opening(&self) -> Cow<'_, str> {
        text::decode(&self.bytes[..self.bytes.len().min(OPENING_BYTES)])
    }
}

pub(crate) fn plain_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    name.trim_end_matches(".gz").to_owned()
}

fn gunzip(name: &str, packed: &[u8]) -> Result<Vec<u8>, ImportError> {
    let damaged = |error: io::Error| {
        ImportError::unsupported(format!("{name} is a damaged or incomplete gzip file ({error}). Download it again."))
    };
    // A first pass only counts, so that a bomb is refused without taking the memory, which wasm never gives back.
    let mut capped = MultiGzDecoder::new(packed).take(MAX_FILE_BYTES as u64 + 1);
    let size = io::copy(&mut capped, &mut io::sink()).map_err(damaged)? as usize;
    check_size(name, size)?;
    let mut bytes = vec![0; size];
    MultiGzDecoder::new(packed).read_exact(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}
