//! Wave systems, and the sea states that drive them.

use super::Graph;
use crate::parameter::{ANY, BEARING, Rule, range};

pub const MAX_SEA_FIELDS: usize = 8;
const WAVELENGTH: Rule = range("m", 0.01, 1e6);
pub const MAX_FFT_SEAS: usize = 4;
const SEA: Rule = ANY.at_most(MAX_SEA_FIELDS);
const CHOPPINESS: Rule = range("", 0.0, 4.0).slider(0.0, 2.5);
const FOAM_THRESHOLD: Rule = range("", -2.0, 4.0).slider(0.0, 1.0);
const BANDS: usize = 4096;
/// What a wave field takes for the number that its form leaves unset.
pub const IMPLIED_BEAUFORT: f64 = 4.0;
pub const IMPLIED_HEIGHT: f64 = 1.0;
pub const IMPLIED_WIND_SPEED: f64 = 10.0;

variants! {
    /// How a body's waves are made.
    Waves, tag: "system", keep_others: true {
        Spectral(SpectralWaves) = "spectral",
        Fft(FftWaves) = "fft",
        Legacy(LegacyWaves) = "legacy",
        Custom(CustomWaves) = "custom",
        None(NoWaves) = "none",
    }
}

parameters! {
    /// A sum of Gerstner waves drawn from a sea state.
    SpectralWaves {
        /// Wave fields that add up, such as a wind sea and a swell.
        sea: Vec<SeaField> = vec![SeaField::default()], SEA;
        /// Sideways motion, which sharpens crests. 1 gives the orbits of linear theory.
        choppiness: f64 = 1.0, CHOPPINESS;
        /// Foam starts and is complete where the surface is squeezed by these shares of its area. Unset, it follows the wind.
        foam_threshold: Option<[f64; 2]> = None, FOAM_THRESHOLD;
        /// Number of waves in the sum.
        components: u32 = 128, range("", 1.0, 512.0);
        /// Shortest wave. Unset, it is what the spectrum needs.
        min_wavelength: Option<f64> = None, WAVELENGTH.slider(0.1, 50.0);
        /// Longest wave. Unset, it is what the spectrum needs.
        max_wavelength: Option<f64> = None, WAVELENGTH.slider(5.0, 1000.0);
        /// No single wave is lower than this, crest to trough.
        min_height: Option<f64> = None, range("m", 0.0, 50.0).slider(0.0, 0.2);
        /// No single wave is higher than this, crest to trough.
        max_height: Option<f64> = None, range("m", 0.0, 100.0).slider(0.0, 3.0);
        /// Ripples shorter than this are damped.
        small_wave_threshold: f64 = 0.0, range("m", 0.0, 1000.0).slider(0.0, 10.0);
        /// Tilts the energy toward short waves (negative) or long ones (positive), at the same significant height.
        energy_distribution: f64 = 0.0, range("", -2.0, 2.0).slider(-1.0, 1.0);
        /// Number of frequency bins in which the spectrum is sampled.
        resolution: u32 = 512, range("", 2.0, 4096.0).slider(2.0, 1024.0);
    }

    /// Tessendorf's method: some 60,000 waves from swell to ripples, summed by Fourier transform.
    FftWaves {
        /// Wave fields that add up, such as a wind sea and a swell.
        sea: Vec<SeaField> = vec![SeaField::default()], SEA;
        /// Sideways motion, which sharpens crests. 1 gives the orbits of linear theory.
        choppiness: f64 = 1.0, CHOPPINESS;
        /// Foam starts and is complete where the surface is squeezed by these shares of its area. Unset, it follows the wind.
        foam_threshold: Option<[f64; 2]> = None, FOAM_THRESHOLD;
    }

    /// One wave field, given by `beaufort`; by `height` and `period`; by `windSpeed` and `fetch`; or by `frequencies` and `densities`. With none of them it is Beaufort 4.
    SeaField {
        /// Beaufort force. The significant height is the WMO's probable one, and the peak period 5 √Hs.
        beaufort: Option<f64> = None, range("", 0.0, 12.0);
        /// Significant wave height of a JONSWAP sea. Unset beside a period: 1.
        height: Option<f64> = None, range("m", 0.0, 50.0).slider(0.0, 12.0);
        /// Peak period of a JONSWAP sea. Unset beside a height: 5 √Hs.
        period: Option<f64> = None, range("s", 0.2, 1000.0).slider(1.0, 20.0);
        /// Sharpness of a JONSWAP peak; 1 is Pierson-Moskowitz. Unset: 3.3.
        gamma: Option<f64> = None, range("", 1.0, 30.0).slider(1.0, 10.0);
        /// Wind at 10 m that raises the sea. Unset beside a fetch: 10.
        wind_speed: Option<f64> = None, range("m/s", 0.0, 70.0).slider(0.0, 35.0);
        /// Distance over which that wind has blown. Unset, the sea is fully developed.
        fetch: Option<f64> = None, range("m", 1.0, 2e7).slider(100.0, 300_000.0);
        /// Centres of measured bands, rising.
        frequencies: Option<Vec<f64>> = None, range("Hz", 0.001, 20.0).at_most(BANDS);
        /// Energy density in each band.
        densities: Option<Vec<f64>> = None, range("m²/Hz", 0.0, 1e5).at_most(BANDS);
        /// Bearing that each band comes from, in place of `direction`.
        directions: Option<Vec<f64>> = None, BEARING.at_most(BANDS);
        /// Spread of each band, in place of `spread`.
        spreads: Option<Vec<f64>> = None, range("°", 0.0, 180.0).at_most(BANDS);
        /// Compass bearing that the waves come from.
        direction: f64 = 270.0, BEARING;
        /// Standard deviation of the directions about that bearing.
        spread: f64 = 30.0, range("°", 0.0, 180.0).slider(0.0, 90.0);
        /// Wind at 10 m, for whitecaps and glitter. Unset, it is inferred from the waves.
        wind: Option<f64> = None, range("m/s", 0.0, 70.0).slider(0.0, 35.0);
    }

    /// Gerstner waves set by hand.
    LegacyWaves {
        /// The waves.
        waves: Vec<LegacyWave> = Vec::new(), ANY.at_most(64);
        /// Scales the displacement along each axis.
        displacement: [f64; 3] = [1.0; 3], range("", -100.0, 100.0).slider(0.0, 3.0);
        /// Shifts the whole surface.
        offset: [f64; 3] = [0.0; 3], range("m", -1000.0, 1000.0).slider(-5.0, 5.0);
    }

    /// One hand-set wave.
    LegacyWave {
        /// Distance between crests.
        wavelength: f64 = 20.0, WAVELENGTH.slider(0.5, 200.0);
        /// Half the height from trough to crest.
        amplitude: f64 = 0.3, range("m", 0.0, 100.0).slider(0.0, 4.0);
        /// Compass bearing that it comes from.
        direction: f64 = 270.0, BEARING;
        /// 0 is a cosine. At 1 on every wave, crests come to a point where they meet; no wave moves sideways by more than five amplitudes.
        steepness: f64 = 0.0, range("", 0.0, 1.0);
        /// Phase at the origin at time 0.
        phase: f64 = 0.0, range("°", -36_000.0, 36_000.0).slider(0.0, 360.0);
    }

    /// Waves that a node graph makes.
    CustomWaves {
        /// Its output is the `displacement` or the `height` of the water that rests at a position, at a time.
        graph: Graph = Graph::level();
        /// The displacement is held to this along each axis. Less lets more be culled.
        max_displacement: f64 = 10.0, range("m", 0.0, 1000.0).slider(0.0, 30.0);
        /// The graph's time starts again from 0 after this long, and so keeps its precision. Unset, it runs on.
        repeat: Option<f64> = None, range("s", 0.1, 1e6).slider(1.0, 600.0);
        /// Foam starts and is complete where the surface is squeezed by these shares of its area. Unset: 0.75 and 1.
        foam_threshold: Option<[f64; 2]> = None, FOAM_THRESHOLD;
        /// What the graph's waves are like, which the engine cannot tell from its nodes.
        typical: TypicalWave = TypicalWave::default();
    }

    /// Sums up a graph's waves, for the surf, the ripples, and the distance at which they are too small to draw.
    TypicalWave {
        /// Significant height.
        height: f64 = 1.0, range("m", 0.0, 50.0).slider(0.0, 12.0);
        /// Distance between crests.
        wavelength: f64 = 30.0, WAVELENGTH.slider(0.5, 200.0);
        /// Compass bearing that they come from.
        direction: f64 = 270.0, BEARING;
        /// Wind at 10 m, for ripples and glitter.
        wind: f64 = 3.0, range("m/s", 0.0, 70.0).slider(0.0, 35.0);
    }

    /// Still water.
    NoWaves {
        /// Slope of ripples too small to see, which blurs reflections. 0 is a mirror.
        roughness: f64 = 0.01, range("", 0.0, 0.5);
    }
}

impl Waves {
    /// The fields of a system that follows a sea state.
    pub fn sea(&self) -> &[SeaField] {
        match self {
            Self::Spectral(waves) => &waves.sea,
            Self::Fft(waves) => &waves.sea,
            _ => &[],
        }
    }
}
