//! The tokens of a JSON Pointer (RFC 6901).

pub fn key(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}

/// `-` is the place after the last of `length` items. Signs and leading zeros make no index.
pub fn index(token: &str, length: usize) -> Option<usize> {
    if token == "-" { Some(length) } else { token.parse().ok().filter(|index: &usize| index.to_string() == token) }
}
