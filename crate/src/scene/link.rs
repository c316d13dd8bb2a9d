//! A scene as text for an address: `VERSION.BODY.CHECKSUM`, as `docs/links.md` sets out.
//!
//! Links outlive releases. Every later version must keep the frame, so that this one can tell newer from damaged.

use super::{Code, Document, OceanError};
use crate::parameter::Path;
use crate::parameter::limits::MAX_TEXT_BYTES;
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

const VERSION: u32 = 1;
/// Base64url (RFC 4648, section 5), without padding.
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));
/// That of gzip (RFC 1952), which detects every change to a single character. A table would only add to the download.
const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
/// A link may unpack to this, and so much more for each of its own bytes. Files and real grids shrink far less, so a short
/// link cannot be a long job.
const FREE_BYTES: usize = 8 << 20;
const BYTES_PER_PACKED_BYTE: usize = 16;

/// The text after `#s=`, for a scene's text in raw DEFLATE. A browser makes that itself, which spares the download.
pub fn frame(packed: &[u8]) -> String {
    let content = format!("{VERSION}.{}", BASE64.encode(packed));
    format!("{content}.{}", checksum(&content))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn encode(document: &Document) -> String {
    frame(&miniz_oxide::deflate::compress_to_vec(document.text().as_bytes(), 6))
}

pub fn decode(link: &str) -> Result<Document, OceanError> {
    // Mail wraps long lines, and a link at the end of a sentence picks up its punctuation.
    let link: String = link.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).split_ascii_whitespace().collect();
    let content = link.rsplit_once('.').filter(|(content, sum)| checksum(content) == *sum);
    let (content, _) =
        content.ok_or_else(|| damaged("it was cut short or changed on its way. Copy it again, whole"))?;

    let (version, body) = content.split_once('.').unwrap_or_default();
    match version.parse::<u32>() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => {
            let message = format!("This link is version {version}, and needs a newer release of Spindrift.");
            return Err(OceanError::new(Code::DamagedLink, message));
        }
        _ => return Err(damaged("it does not start with a version")),
    }

    let packed = BASE64.decode(body).map_err(|_| damaged("it has characters that no link has"))?;
    let cap = FREE_BYTES.saturating_add(packed.len().saturating_mul(BYTES_PER_PACKED_BYTE));
    let bytes = decompress_to_vec_with_limit(&packed, cap).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => too_packed(),
        _ => damaged("its content cannot be unpacked"),
    })?;
    Document::parse(str::from_utf8(&bytes).map_err(|_| damaged("its content is not text"))?)
}

fn too_packed() -> OceanError {
    Path::Root.over_limit(&format!(
        "unpacks to more than a link may, which is {} MB and {BYTES_PER_PACKED_BYTE} times its own size; a file may have {} MB",
        FREE_BYTES >> 20,
        MAX_TEXT_BYTES >> 20
    ))
}

fn damaged(cause: &str) -> OceanError {
    OceanError::new(Code::DamagedLink, format!("This link is damaged: {cause}."))
}

fn checksum(text: &str) -> String {
    format!("{:08x}", CRC.checksum(text.as_bytes()))
}
