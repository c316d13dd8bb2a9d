//! How the land looks.

use crate::parameter::{Rule, range};

const COLOR: Rule = range("", 0.0, 1.0);
const HEIGHT: Rule = range("m", -20_000.0, 20_000.0).slider(0.0, 3000.0);

parameters! {
    /// What covers the land, by its slope and its height over the sea. Colours are linear reflectances.
    Ground {
        /// Beaches, the sea bed and bare level ground.
        sand: [f64; 3] = [0.54, 0.46, 0.34], COLOR;
        /// Steep ground.
        rock: [f64; 3] = [0.21, 0.18, 0.145], COLOR;
        /// Low growth.
        grass: [f64; 3] = [0.09, 0.115, 0.035], COLOR;
        /// Bushes and trees.
        forest: [f64; 3] = [0.045, 0.075, 0.022], COLOR;
        /// What lies above `snowLine`.
        snow: [f64; 3] = [0.8, 0.82, 0.86], COLOR;
        /// How much grows: 0 is a desert, and 1 all forest.
        growth: f64 = 0.6, range("", 0.0, 1.0);
        /// How densely trees stand in a wood. At 0 only shrubs and grass grow.
        trees: f64 = 1.0, range("", 0.0, 1.0);
        /// Height of a usual tree. Shrubs go with it.
        tree_height: f64 = 9.0, range("m", 2.0, 30.0);
        /// Share of the trees that are conifers.
        conifers: f64 = 0.0, range("", 0.0, 1.0);
        /// Share of the trees by the shore that are palms.
        palms: f64 = 0.0, range("", 0.0, 1.0);
        /// How many boulders and stones lie on steep shores, reefs, river banks and bare rock.
        boulders: f64 = 0.5, range("", 0.0, 1.0);
        /// How plainly the rock is bedded in layers.
        strata: f64 = 0.35, range("", 0.0, 1.0);
        /// Height above which snow lies. Trees end at 0.6 of it.
        snow_line: f64 = 2500.0, HEIGHT;
    }
}
