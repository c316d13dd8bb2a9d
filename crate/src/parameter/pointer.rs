//! The tokens of a JSON Pointer (RFC 6901).

/// The keys that a pointer passes through.
pub fn keys(pointer: &str) -> Vec<String> {
    pointer.split('/').skip(1).map(key).collect()
}

pub fn token(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

pub fn key(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}

/// `-` is the place after the last of `length` items. Signs and leading zeros make no index.
pub fn index(token: &str, length: usize) -> Option<usize> {
    if token == "-" { Some(length) } else { token.parse().ok().filter(|index: &usize| index.to_string() == token) }
}
