//! Solitary waves, the currents of the surf, and tides, as `sample_water` and the picture have them.

mod currents;
mod long_waves;
mod swash;
mod tides;
