// Lets a pipeline drop the code for what its scene does not have.

const FEATURES: u32 = 0;

fn has(feature: u32) -> bool {
    return (FEATURES & feature) != 0u;
}
