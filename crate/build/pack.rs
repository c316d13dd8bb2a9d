//! Stores each declaration once, however many shaders use it. `gpu/shader.rs` puts the shaders together again.

use super::link::Shader;
use super::variants::{constant_of, marked};
use wesl::syntax::GlobalDeclaration;

/// The declarations with a zero byte between them, and for each shader one bit a declaration, set where it has it.
/// `texts` are the shaders' declarations in the form that is to be stored.
pub fn pack(shaders: &[Shader], texts: &[Vec<String>]) -> (String, Vec<Vec<u8>>) {
    let mut library: Vec<(&str, bool)> = Vec::new();
    let mut choices = Vec::new();
    for (shader, texts) in shaders.iter().zip(texts) {
        let mut bits = Vec::new();
        for (declaration, text) in shader.declarations.iter().zip(texts) {
            let item = (&**text, declaration.is_stand_in());
            let index = library.iter().position(|known| *known == item).unwrap_or_else(|| {
                library.push(item);
                library.len() - 1
            });
            bits.resize(bits.len().max(index / 8 + 1), 0);
            bits[index / 8] |= 1 << (index % 8);
        }
        choices.push(bits);
    }
    let tree_of = |(text, _): &(&str, bool)| text.parse().unwrap_or_else(|error| panic!("{error} in {text}"));
    let trees: Vec<GlobalDeclaration> = library.iter().map(tree_of).collect();
    let constants = trees.iter().filter_map(constant_of).collect();
    let library =
        library.iter().zip(&trees).map(|(&(text, is_stand_in), tree)| marked(text, tree, is_stand_in, &constants));
    (library.collect::<Vec<_>>().join("\0"), choices)
}
