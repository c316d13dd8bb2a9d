//! Where in its pixels each frame looks, and how it joins the frames before it.

use glam::Vec2;

/// A moving picture comes back to the same places in its pixels after this many frames.
const MOVING_CYCLE: u32 = 8;
/// The samples of a pixel fill a disc of this radius, in pixels.
const FILTER_RADIUS: f32 = 0.62;
/// Samples that are summed show detail this much finer than a pixel.
const STILL_SHARPNESS: f32 = 0.6;
const GOLDEN: f32 = 0.618_034;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sample {
    /// Blended with the frame before, where that lies now. With 0 frames before it, it stands alone.
    Moving { frames_before: u32 },
    /// One of those that a still is the mean of.
    Still { index: u32, count: u32 },
}

impl Sample {
    /// Its place in a cycle, and the cycle's length. A still ends on place 0, which is the middle of the pixel.
    fn place(self) -> (u32, u32) {
        match self {
            Self::Moving { frames_before } => (frames_before % MOVING_CYCLE, MOVING_CYCLE),
            Self::Still { index, count } => (count - 1 - index, count),
        }
    }

    /// In pixels, on Vogel's (1979) spiral. A moving picture takes its radii out of order, so that any few frames are spread.
    pub fn jitter(self) -> Vec2 {
        let (place, count) = self.place();
        let place = if matches!(self, Self::Moving { .. }) { 3 * place % count } else { place };
        Vec2::from_angle(std::f32::consts::TAU * GOLDEN * place as f32)
            * (FILTER_RADIUS * (place as f32 / (count as f32 - 0.5)).sqrt())
    }

    /// From 0 to 1, evenly over the samples. It turns the noise of whatever takes few samples in each frame.
    pub fn turn(self) -> f32 {
        match self {
            Self::Moving { frames_before } => (GOLDEN * (frames_before % 64) as f32).fract(),
            Self::Still { index, count } => index as f32 / count as f32,
        }
    }

    pub fn sharpness(self) -> f32 {
        match self {
            Self::Still { count: 2.., .. } => STILL_SHARPNESS,
            _ => 1.0,
        }
    }

    pub fn has_history(self) -> bool {
        !matches!(self, Self::Moving { frames_before: 0 } | Self::Still { index: 0, .. })
    }

    /// Whether the picture is finished with it.
    pub fn is_last(self) -> bool {
        !matches!(self, Self::Still { index, count } if index + 1 < count)
    }
}

#[test]
fn samples_are_centred_on_their_pixel_and_fill_it() {
    let still = |count| (0..count).map(|index| Sample::Still { index, count }).collect::<Vec<_>>();
    let moving = (0..MOVING_CYCLE).map(|frames_before| Sample::Moving { frames_before }).collect();
    for samples in [still(8), still(16), moving] {
        let mean =
            |of: fn(Vec2) -> Vec2| samples.iter().map(|one| of(one.jitter())).sum::<Vec2>() / samples.len() as f32;
        assert!(mean(|jitter| jitter).length() < 0.08);
        // The mean square of the radius over a disc is half that of its rim.
        let spread = mean(|jitter| jitter * jitter) / (FILTER_RADIUS * FILTER_RADIUS / 2.0);
        assert!((spread.element_sum() - 1.0).abs() < 0.1 && spread.min_element() > 1.0 / 3.0, "{spread}");
    }
    assert_eq!(still(1)[0].jitter(), Vec2::ZERO);
}
