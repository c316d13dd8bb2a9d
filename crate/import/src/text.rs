//! Bytes to text, and base64.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

/// UTF-8, unless a byte-order mark says UTF-16. What cannot be decoded becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Takes either alphabet, with or without padding, line breaks, or the start of a `data:` URI.
pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    const DECODER: GeneralPurpose = GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT);
    let text = if text.starts_with("data:") { text.split_once(";base64,")?.1 } else { text };
    let standard = |letter| match letter {
        b'-' => Some(b'+'),
        b'_' => Some(b'/'),
        _ => (!letter.is_ascii_whitespace()).then_some(letter),
    };
    DECODER.decode(text).or_else(|_| DECODER.decode(text.bytes().filter_map(standard).collect::<Vec<u8>>())).ok()
}

pub fn to_base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}
