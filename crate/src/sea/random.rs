//! Random numbers addressed by key, so that one wave keeps its phase when its neighbours change.

/// A number in [0, 1) that depends on all of `keys` (the SplitMix64 finaliser; Steele, Lea and Flood 2014).
pub fn uniform(keys: &[u64]) -> f64 {
    let hash = keys.iter().fold(0u64, |hash, key| {
        let mut z = (hash ^ key).wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    });
    (hash >> 11) as f64 / (1u64 << 53) as f64
}

/// The value that a standard normal variable exceeds with probability `p` (Abramowitz and Stegun 26.2.23).
pub fn normal_exceeded(p: f64) -> f64 {
    let t = (-2.0 * p.min(1.0 - p).max(1e-30).ln()).sqrt();
    let z = t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1.0 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    if p < 0.5 { z } else { -z }
}
