//! Gives linked shaders short names and takes out their spaces. A test in `gpu/shader.rs` holds that nothing else changes.
//!
//! A name is replaced alike wherever it stands in a function, so shadowing needs no tracking. A declaration comes out
//! the same in each shader that has it, which `pack` relies on.

use super::link::Shader;
use super::tokens::{Tokens, is_word, solid, tokens};
use std::collections::{BTreeMap, BTreeSet};

/// Besides entry points and stand-ins, what Rust or the code that is joined at run time refers to.
const KEPT: [&str; 3] = ["FEATURES", "has", "table"];
/// Members of what `modf`, `frexp` and `atomicCompareExchangeWeak` return.
const BUILT_IN_MEMBERS: [&str; 5] = ["fract", "whole", "exp", "old_value", "exchanged"];
const SWIZZLES: &str = "xyzwrgba";
const LOWER: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPER: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

type Names<'a> = BTreeMap<&'a str, String>;

/// The text of each declaration of each shader.
pub fn shorten(shaders: &[Shader]) -> Vec<Vec<String>> {
    let declarations = shaders.iter().flat_map(|shader| &shader.declarations);
    let stand_ins: BTreeSet<&str> = declarations.filter(|item| item.is_stand_in()).map(|item| &*item.name).collect();
    let shaders: Vec<Vec<Tokens>> =
        shaders.iter().map(|shader| shader.declarations.iter().map(|item| tokens(&item.text)).collect()).collect();
    let all = || shaders.iter().flatten().map(|tokens| solid(tokens));
    let entry_points: BTreeSet<&str> =
        all().filter(|words| is_entry_point(words)).map(|words| name_of(&words)).collect();
    let is_free = |name: &&str| !KEPT.contains(name) && !entry_points.contains(name) && !stand_ins.contains(name);
    let longer = pairs(UPPER).map(|pair| pair + "0");
    let globals = named(all().map(|words| name_of(&words)).filter(is_free), pairs(UPPER).chain(longer));

    let is_swizzle = |name: &str| name.chars().all(|letter| SWIZZLES.contains(letter));
    let declared = all().filter(|words| words[0] == "struct").flat_map(|words| before_colons(&words));
    let members = declared.filter(|name| !is_swizzle(name) && !BUILT_IN_MEMBERS.contains(name));
    let members = named(members, letters(LOWER).filter(|name| !is_swizzle(name)).chain(pairs(UPPER)));

    let shorten_shader = |shader: &Vec<Tokens>| {
        // What one shader declares may be a built-in to another.
        let own: BTreeSet<&str> = shader.iter().map(|tokens| name_of(&solid(tokens))).collect();
        let mut globals = globals.clone();
        globals.retain(|name, _| own.contains(name));
        shader.iter().map(|tokens| renamed(tokens, &own, &globals, &members)).collect()
    };
    shaders.iter().map(shorten_shader).collect()
}

fn renamed(tokens: &[&str], declared: &BTreeSet<&str>, globals: &Names, members: &Names) -> String {
    let words = solid(tokens);
    let is_called = |name: &&str| words.windows(2).any(|pair| pair == [*name, "("]);
    let locals = locals_of(&words).into_iter().filter(|name| !declared.contains(name) && !is_called(name));
    let locals = named(locals, letters(LOWER).chain(letters(UPPER)).chain(pairs("qz")));

    let (mut text, mut at, mut is_spaced) = (String::new(), 0_usize, false);
    for token in tokens {
        if token.trim().is_empty() {
            is_spaced = true;
            continue;
        }
        let short = match (&words[..at], words.get(at + 1)) {
            ([.., "@"] | [.., "@", "builtin" | "interpolate", "("], _) => None,
            ([.., "."], _) | (["struct", ..], Some(&":")) => members.get(token),
            _ => locals.get(token).or(globals.get(token)),
        };
        let word = short.map_or(*token, String::as_str);
        let is_sign = |letter: char| "+-*/%&|^<>=!".contains(letter);
        let would_fuse = |kind: &dyn Fn(char) -> bool| text.ends_with(kind) && word.starts_with(kind);
        if is_spaced && (would_fuse(&is_word) || would_fuse(&is_sign)) {
            text.push(' ');
        }
        text.push_str(word);
        (at, is_spaced) = (at + 1, false);
    }
    text
}

fn is_entry_point(words: &[&str]) -> bool {
    words.windows(2).any(|pair| matches!(pair, ["@", "compute" | "vertex" | "fragment"]))
}

fn name_of<'a>(words: &[&'a str]) -> &'a str {
    let name = (0..words.len()).find_map(|at| match words[at..] {
        ["var", "<", ..] => words[at..].iter().skip_while(|word| **word != ">").nth(1).copied(),
        ["fn" | "struct" | "const" | "override" | "alias" | "var", name, ..] => Some(name),
        _ => None,
    });
    name.unwrap_or_default()
}

fn before_colons<'a>(words: &[&'a str]) -> Tokens<'a> {
    words.windows(2).filter(|pair| pair[1] == ":").map(|pair| pair[0]).collect()
}

/// A function's parameters, and then what its body declares.
fn locals_of<'a>(words: &[&'a str]) -> Tokens<'a> {
    let Some(body) = words.iter().position(|word| *word == "{").filter(|_| words.contains(&"fn")) else {
        return Vec::new();
    };
    let declarations = words[body..].windows(2).filter(|pair| matches!(pair[0], "let" | "var" | "const"));
    let declared = declarations.map(|pair| pair[1]).filter(|name| name.starts_with(is_word));
    before_colons(&words[..body]).into_iter().chain(declared).collect()
}

/// In the order in which they come, so that neighbours' names are alike and compress well.
fn named<'a>(names: impl Iterator<Item = &'a str>, mut supply: impl Iterator<Item = String>) -> Names<'a> {
    let mut short = Names::new();
    for name in names {
        short.entry(name).or_insert_with(|| supply.next().expect("there are more names than short ones"));
    }
    short
}

fn letters(alphabet: &'static str) -> impl Iterator<Item = String> {
    alphabet.chars().map(String::from)
}

/// WGSL reserves no word of two letters that starts with a capital, `q` or `z`.
fn pairs(firsts: &'static str) -> impl Iterator<Item = String> {
    let seconds = || [LOWER, UPPER, "0123456789"].into_iter().flat_map(str::chars);
    firsts.chars().flat_map(move |first| seconds().map(move |second| format!("{first}{second}")))
}
