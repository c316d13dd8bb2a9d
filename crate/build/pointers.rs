//! Writes `p.x` and `p[i]` on a pointer as `(*p).x` and `(*p)[i]`.
//!
//! The short form is a language extension. Chromium before 123 lacks it, and WebKit does not pack a struct that is stored
//! through it.

use super::tokens::{solid, tokens};

/// Within one function, a pointer's name may stand for nothing else.
pub fn dereferenced(declaration: &str) -> String {
    let tokens = tokens(declaration);
    let words = solid(&tokens);
    let declared = |words: &[&'_ str]| matches!(words, ["let", _, "=", "&"] | [_, _, ":", "ptr"]);
    let pointers: Vec<&str> = words.windows(4).filter(|words| declared(words)).map(|words| words[1]).collect();
    let mut text = String::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_accessed = matches!(tokens.get(at + 1), Some(&"." | &"[")) && !text.ends_with('.');
        if is_accessed && pointers.contains(token) {
            text.extend(["(*", token, ")"]);
        } else {
            text.push_str(token);
        }
    }
    text
}
