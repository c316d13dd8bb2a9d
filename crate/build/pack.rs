//! Stores each declaration once, however many shaders use it. `gpu/shader.rs` puts the shaders together again.

use super::link::Declarations;

/// The declarations with a zero byte between them, and for each shader one bit a declaration, set where it has it.
pub fn pack(shaders: &[Declarations]) -> (String, Vec<Vec<u8>>) {
    let mut library: Vec<&str> = Vec::new();
    let mut choices = Vec::new();
    for shader in shaders {
        let mut bits = Vec::new();
        for declaration in shader {
            let index = library.iter().position(|known| known == declaration).unwrap_or_else(|| {
                library.push(declaration);
                library.len() - 1
            });
            bits.resize(bits.len().max(index / 8 + 1), 0);
            bits[index / 8] |= 1 << (index % 8);
        }
        choices.push(bits);
    }
    (library.join("\0"), choices)
}
