//! Takes the code for absent features out of a shader's text. A driver would drop it too, but only after inlining it,
//! which is much of the time that a pipeline takes to build.

/// The shader for one set of features. They are written into its text, since WebKit draws nothing if a stage is given a
/// pipeline constant that it does not use.
pub(super) fn specialised(source: &str, features: u32) -> String {
    let source = pruned(source, features);
    let Some((before, declared)) = source.split_once("const FEATURES") else { return source };
    format!("{before}const FEATURES={features}u{}", &declared[declared.find(';').unwrap_or(0)..])
}

/// Empties `if has(ABSENT) { … }`, and ends the enclosing block at `if !has(ABSENT) { return …; }`.
fn pruned(source: &str, features: u32) -> String {
    let (mut kept, mut rest) = (String::new(), source);
    while let Some(call) = rest.find("has(") {
        let (before, name) = (rest[..call].trim_end(), &rest[call + 4..]);
        let (name, after) = name.split_at(name.find(')').unwrap_or(0));
        let (condition, body) = after.split_at(after.find('{').map_or(0, |brace| brace + 1));
        let guard = before.strip_suffix('!').and_then(|before| before.trim_end().strip_suffix("if"));
        let is_absent = value_of(name, source).is_some_and(|bits| bits & features == 0);
        let (block, beyond) = body.split_at(block_length(body));

        if is_absent && before.ends_with("if") && !condition.contains('|') {
            kept += &rest[..rest.len() - body.len()];
            rest = beyond;
        } else if let Some(earlier) = guard.filter(|earlier| is_absent && !earlier.trim_end().ends_with("else"))
            && !condition.contains('&')
            && block.contains("return")
            && !block.contains('{')
        {
            kept += &[earlier, "{", block, "}"].concat();
            rest = &beyond[1 + block_length(&beyond[1..])..];
        } else {
            kept += &rest[..call + 4];
            rest = &rest[call + 4..];
        }
    }
    kept + rest
}

fn value_of(constant: &str, source: &str) -> Option<u32> {
    let declaration = &source[source.find(&["const ", constant, ":"].concat())?..];
    declaration[declaration.find('=')? + 1..declaration.find(';')?].trim().parse().ok()
}

/// Up to the brace that closes the block which `text` is in.
fn block_length(text: &str) -> usize {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth < 0
    };
    text.bytes().position(closes).unwrap_or(text.len())
}

#[test]
fn only_code_that_cannot_run_is_taken_out() {
    let prune = |code: &str| pruned(&format!("const ON: u32 = 1; const OFF:u32=2; {code}"), 1)[36..].to_owned();
    assert_eq!(prune("{ if has(OFF) { if a { b; } } else { c; } }"), "{ if has(OFF) {} else { c; } }");
    assert_eq!(prune("{if has(ON){if has(OFF)&&a{b;}}c;}"), "{if has(ON){if has(OFF)&&a{}}c;}");
    assert_eq!(prune("{a;if!has(OFF){return b;}if c{d;}return e;}f"), "{a;{return b;}}f");
    for live in [
        "{ if has(ON) { a; } }",
        "{ if has(OFF) || a { b; } }",
        "{ if has(OFF | ON) { a; } }",
        "{ let a = has(OFF); if b { c; } }",
        "{ if !has(ON) { return a; } return b; }",
        "{ if !has(OFF) { a; } return b; }",
        "{ if !has(OFF) && a { return b; } return c; }",
        "{ if !has(OFF) { if a { return b; } } return c; }",
        "{ if a { b; } else if !has(OFF) { return c; } return d; }",
    ] {
        assert_eq!(prune(live), live);
    }
}
