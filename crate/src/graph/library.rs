//! The WGSL that nodes call, in `shaders/graph`. Each declaration there is one paragraph, and uses only earlier ones.

const LIBRARY: &str = concat!(
    include_str!("../../../shaders/graph/support.wgsl"),
    "\n",
    include_str!("../../../shaders/graph/noise.wgsl"),
    "\n",
    include_str!("../../../shaders/graph/fractals.wgsl"),
    "\n",
    include_str!("../../../shaders/graph/landforms.wgsl"),
);

fn words(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.starts_with("//"));
    lines.flat_map(|line| line.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_'))
}

/// The declarations that `code` needs, each followed by an empty line.
pub fn library_for(code: &str) -> String {
    let is_library = |word: &&str| word.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("node"));
    let mut wanted: Vec<&str> = words(code).filter(is_library).collect();
    let mut text = String::new();
    let paragraphs: Vec<&str> = LIBRARY.split("\n\n").collect();
    for paragraph in paragraphs.into_iter().rev() {
        if words(paragraph).nth(1).is_some_and(|name| wanted.contains(&name)) {
            wanted.extend(words(paragraph).filter(is_library));
            text = format!("{}\n\n{text}", paragraph.trim_end());
        }
    }
    text
}
