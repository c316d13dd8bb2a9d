//! Every type of node, declared once.

use super::kind::Accepts::{self, Array, Number, Only, Vector};
use super::kind::Rule::*;
use super::kind::{Kind, Port, kinds, optional, required};
use super::types::Type::{Bool, F32, I32, Vec2, Vec3, Vec4};

const fn number(name: &'static str, start: f64) -> Port {
    required(name, Number, start)
}

const fn pair(accepts: Accepts) -> [Port; 2] {
    [required("a", accepts, 0.0), required("b", accepts, 1.0)]
}

const fn component(name: &'static str) -> Port {
    Port { is_required: false, ..required(name, Only(F32), 0.0) }
}

const VALUE: Port = number("value", 0.0);
const VECTOR: Port = required("value", Vector, 0.0);
const A_B: [Port; 2] = pair(Number);
const SMOOTH: [Port; 3] = [A_B[0], A_B[1], optional("width", F32, 1.0, [0.0, 50.0], "Width of the blend.")];
const ARRAY: Port = required("array", Array, 0.0);
const INDEX: Port = required("index", Only(I32), 0.0);

const POSITION: Port = required("position", Only(Vec3), 0.0);
const OCTAVES: Port = optional("octaves", I32, 6.0, [1.0, 24.0], "Layers of ever finer detail; 24 at most count.");
const FREQUENCY: Port = optional("frequency", F32, 0.01, [0.0, 0.1], "Features in a metre, at the largest size.");
const SCALE: Port = optional("scale", Vec3, 1.0, [0.1, 10.0], "Stretches the pattern along each axis.");
const LACUNARITY: Port = optional("lacunarity", F32, 2.0, [1.0, 4.0], "Ratio of frequencies between octaves.");
const H: Port = optional("H", F32, 1.0, [0.0, 2.0], "Each octave is lacunarity^-H as high as the last.");
const AMPLITUDE: Port = optional("amplitude", F32, 1.0, [0.0, 200.0], "Multiplies the result.");
const SEED: Port = optional("seed", I32, 0.0, [0.0, 100.0], "Picks the pattern.");
const SINGLE: [Port; 4] = [POSITION, FREQUENCY, AMPLITUDE, SEED];
const FRACTAL: [Port; 8] = [POSITION, OCTAVES, FREQUENCY, SCALE, LACUNARITY, H, AMPLITUDE, SEED];

const fn fractal_with(extra: Port) -> [Port; 9] {
    [POSITION, OCTAVES, FREQUENCY, SCALE, LACUNARITY, H, AMPLITUDE, SEED, extra]
}

kinds! {
    "Input" {
        /// The world position. On flat terrain and on water its y is 0.
        "position" [] => Given(Vec3, "position", 0b011);
        /// Water time in seconds, for waves.
        "time" [] => Given(F32, "time", 0b010);
        /// The number of this thread of a kernel, from 0.
        "threadId" [] => Given(I32, "thread", 0b100);
        /// How many threads a kernel runs.
        "threadCount" [] => Given(I32, "settings.threads", 0b100);
        /// Has an output for each of the graph's parameters.
        "input" [] => Parameters;
        /// One of the graph's parameters.
        "parameter" [] => Parameter;
        /// A number or a vector.
        "constant" [VALUE] => Alias;
        /// 3.14159...
        "pi" [] => Formula(Some(F32), "3.14159265");
    }
    "Output" {
        /// The graph's results: `height` for terrain, `displacement` or `height` for waves. In a kernel each input
        /// fills an array of its name, and in a subgraph each is an output.
        "output" [] => Output;
    }
    "Arithmetic" {
        /// a + b.
        "add" A_B => Each("$a + $b;1.0;1.0");
        /// a - b.
        "subtract" A_B => Each("$a - $b;1.0;-1.0");
        /// a times b.
        "multiply" A_B => Each("$a * $b;$b;$a");
        /// a over b.
        "divide" A_B => Each("$a / $b;1.0 / $b;-$r / $b");
        /// What is left of a over b, with the sign of b.
        "modulo" A_B => Each("$a - $b * floor($a / $b);1.0;-floor($a / $b)");
        /// a to the power b. A negative a counts as 0.
        "power" A_B => Each(
            "max($a, {1e-30})|exp(min($b * log($t), {80.0}));step({1e-30}, $a) * $b * $r / $t;$r * log($t)"
        );
        /// The lesser.
        "min" A_B => Each("min($a, $b);step($a, $b);1.0 - step($a, $b)");
        /// The greater.
        "max" A_B => Each("max($a, $b);step($b, $a);1.0 - step($b, $a)");
        /// Minus the value.
        "negate" [VALUE] => Each("-$a;-1.0");
        /// The value without its sign.
        "abs" [VALUE] => Each("abs($a);sign($a)");
        /// -1, 0 or 1.
        "sign" [VALUE] => Each("sign($a)");
        /// Rounds down.
        "floor" [VALUE] => Each("floor($a)");
        /// Rounds up.
        "ceil" [VALUE] => Each("ceil($a)");
        /// The nearest whole number; a half goes to the even one.
        "round" [VALUE] => Each("round($a)");
        /// What lies above the floor.
        "fract" [VALUE] => Each("fract($a);1.0");
        /// Whole-number division, toward zero.
        "quotient" pair(Only(I32)) => Formula(Some(I32), "$a / $b");
        /// What whole-number division leaves.
        "remainder" pair(Only(I32)) => Formula(Some(I32), "$a - $a / $b * $b");
    }
    "Function" {
        /// Square root. A negative value counts as 0.
        "sqrt" [VALUE] => Each("sqrt(max($a, {0.0}));step({1e-12}, $a) * 0.5 / max($r, {1e-6})");
        /// e to the power of the value, which counts as 80 at most.
        "exp" [VALUE] => Each("exp(min($a, {80.0}));$r * step($a, {80.0})");
        /// Natural logarithm. The value counts as 1e-30 at least.
        "log" [VALUE] => Each("max($a, {1e-30})|log($t);step({1e-30}, $a) / $t");
        /// Sine, of radians.
        "sin" [VALUE] => Each("sin($a);cos($a)");
        /// Cosine, of radians.
        "cos" [VALUE] => Each("cos($a);-sin($a)");
        /// Tangent, of radians.
        "tan" [VALUE] => Each("tan($a);1.0 + $r * $r");
        /// Arcsine of the value, held within ±1.
        "asin" [VALUE] => Each(
            "asin(clamp($a, {-1.0}, {1.0}));step(abs($a), {1.0}) / sqrt(max(1.0 - $a * $a, {1e-12}))"
        );
        /// Arccosine of the value, held within ±1.
        "acos" [VALUE] => Each(
            "acos(clamp($a, {-1.0}, {1.0}));-step(abs($a), {1.0}) / sqrt(max(1.0 - $a * $a, {1e-12}))"
        );
        /// Arctangent.
        "atan" [VALUE] => Each("atan($a);1.0 / (1.0 + $a * $a)");
        /// The angle of the point (b, a), from -π to π.
        "atan2" A_B => Each("atan2($a, $b);$b / max($a * $a + $b * $b, {1e-30});-$a / max($a * $a + $b * $b, {1e-30})");
        /// Hyperbolic tangent: levels off at ±1.
        "tanh" [VALUE] => Each("tanh(clamp($a, {-10.0}, {10.0}));1.0 - $r * $r");
    }
    "Blend" {
        /// Holds the value between low and high.
        "clamp" [VALUE, number("low", 0.0), number("high", 1.0)] => Each(
            "max($a, $b)|min($t, $c);step($b, $a) * step($t, $c);(1.0 - step($b, $a)) * step($t, $c);1.0 - step($t, $c)"
        );
        /// Holds the value between 0 and 1.
        "saturate" [VALUE] => Each("saturate($a);step({0.0}, $a) * step($a, {1.0})");
        /// a where the amount is 0, and b where it is 1.
        "mix" [A_B[0], A_B[1], number("amount", 0.5)] => Each("mix($a, $b, $c);1.0 - $c;$c;$b - $a");
        /// 0 below the edge, and 1 from it on.
        "step" [VALUE, number("edge", 0.0)] => Each("step($b, $a)");
        /// Eases from 0 at low to 1 at high. Low may be the greater.
        "smoothstep" [VALUE, number("low", 0.0), number("high", 1.0)] => Each(
            "saturate(($a - $b) / ($c - $b))|$t * $t * (3.0 - 2.0 * $t);6.0 * $t * (1.0 - $t) / ($c - $b);\
             6.0 * $t * (1.0 - $t) * ($t - 1.0) / ($c - $b);6.0 * $t * $t * ($t - 1.0) / ($c - $b)"
        );
        /// Maps one range to another along a straight line, which carries on beyond them.
        "remap" [VALUE, number("fromLow", -1.0), number("fromHigh", 1.0), number("toLow", 0.0), number("toHigh", 1.0)]
        => Each(
            "($a - $b) / ($c - $b)|mix($d, $e, $t);($e - $d) / ($c - $b);($t - 1.0) * ($e - $d) / ($c - $b);\
             $t * ($d - $e) / ($c - $b);1.0 - $t;$t"
        );
        /// The lesser, with the crease rounded.
        "smoothMin" SMOOTH => Each(
            "saturate(0.5 + 0.5 * ($b - $a) / max($c, {1e-9}))|mix($b, $a, $t) - $c * $t * (1.0 - $t);\
             $t;1.0 - $t;$t * ($t - 1.0)"
        );
        /// The greater, with the crease rounded.
        "smoothMax" SMOOTH => Each(
            "saturate(0.5 + 0.5 * ($a - $b) / max($c, {1e-9}))|mix($b, $a, $t) + $c * $t * (1.0 - $t);\
             $t;1.0 - $t;$t * (1.0 - $t)"
        );
        /// Lays top over base, wholly where the mask is 1 or more and not at all where it is 0 or less.
        "layer" [number("base", 0.0), number("top", 1.0), number("mask", 0.5)] => Each(
            "saturate($c)|mix($a, $b, $t);1.0 - $t;$t;($b - $a) * step({0.0}, $c) * step($c, {1.0})"
        );
    }
    "Logic" {
        /// Whether a and b pass the operator's test.
        "compare" pair(Only(F32)) => Formula(Some(Bool), "$a $o $b");
        /// a where the condition holds, and b elsewhere.
        "select" [required("condition", Only(Bool), 0.0), A_B[0], A_B[1]] => Formula(
            None, "select($c, $b, $a);node_select$n($C, $B, $a)"
        );
        /// Whether both hold.
        "and" pair(Only(Bool)) => Formula(Some(Bool), "$a && $b");
        /// Whether either holds.
        "or" pair(Only(Bool)) => Formula(Some(Bool), "$a || $b");
        /// The opposite.
        "not" [required("value", Only(Bool), 0.0)] => Formula(Some(Bool), "!$a");
    }
    "Vector" {
        /// Makes a vector of two numbers.
        "vec2" [component("x"), component("y")] => Formula(Some(Vec2), "vec2f($a, $b);mat2x3f($A, $B)");
        /// Makes a vector of three numbers.
        "vec3" [component("x"), component("y"), component("z")] => Formula(
            Some(Vec3), "vec3f($a, $b, $c);mat3x3f($A, $B, $C)"
        );
        /// Makes a vector of four numbers.
        "vec4" [component("x"), component("y"), component("z"), component("w")] => Formula(
            Some(Vec4), "vec4f($a, $b, $c, $d);mat4x3f($A, $B, $C, $D)"
        );
        /// Picks the components that the mask names.
        "swizzle" [VECTOR] => Swizzle;
        /// Dot product.
        "dot" pair(Vector) => Formula(Some(F32), "dot($a, $b);$A * $b;$B * $a");
        /// Cross product.
        "cross" pair(Only(Vec3)) => Formula(Some(Vec3), "cross($a, $b);$A * node_skew($b);$B * node_skew(-$a)");
        /// Length of a vector.
        "length" [VECTOR] => Formula(Some(F32), "length($a);$A * $a / max($r, 1e-20)");
        /// Distance between two points.
        "distance" pair(Vector) => Formula(Some(F32), "distance($a, $b);($A - $B) * ($a - $b) / max($r, 1e-20)");
        /// The vector at length 1. Zero stays zero.
        "normalize" [VECTOR] => Formula(
            None, "1.0 / max(length($a), 1e-20)|$a * $t;($A - node_spread$n($A * $r, $r)) * $t"
        );
    }
    "Array" {
        /// One item of an array. An index beyond an end reads that end, and an empty array gives zero.
        "arrayRead" [ARRAY, INDEX] => Item;
        /// The number of items in an array.
        "arrayLength" [ARRAY] => Formula(Some(I32), "i32($a.y)");
        /// Writes one item of a kernel's results. An index beyond the array writes nothing.
        "arrayAssign" [INDEX, VALUE] => Assign;
    }
    "Noise" {
        /// Perlin's smooth noise, within about ±1.
        "gradientNoise" SINGLE => Field("node_gradient_noise");
        /// Rounder noise on a lattice of tetrahedra, within about ±1.
        "simplexNoise" SINGLE => Field("node_simplex_noise");
        /// Distance to the nearest of scattered points, from 0 to 1.
        "cellularNoise" [
            POSITION, FREQUENCY, AMPLITUDE, SEED,
            optional("edges", F32, 0.0, [0.0, 1.0], "At 1, gives the gap to the second nearest: plates with cracks."),
        ] => Field("node_cellular_noise");
        /// Octaves of gradient noise: rolling hills.
        "fbm" FRACTAL => Field("node_fbm");
        /// Sharp crests, rough on top and smooth in the valleys.
        "ridged" FRACTAL => Field("node_ridged");
        /// Rounded lumps with creases between them.
        "billow" FRACTAL => Field("node_billow");
        /// Octaves of simplex noise that leave steep ground smooth, as scree does.
        "erodedFbm" fractal_with(optional("erosion", F32, 0.5, [0.0, 4.0], "How strongly slopes lose their detail."))
        => Field("node_eroded_fbm");
        /// The position, pushed about by fBm. Feed it to other nodes to bend their patterns.
        "domainWarp" [
            POSITION, Port { value: 3.0, ..OCTAVES }, FREQUENCY, SCALE, LACUNARITY, H, Port { value: 30.0, ..AMPLITUDE },
            SEED,
        ] => Warp;
    }
    "Landform" {
        /// Cuts a height into steps.
        "terraces" [
            required("value", Only(F32), 0.0),
            optional("step", F32, 10.0, [0.5, 50.0], "Height of a step."),
            optional("flatness", F32, 0.6, [0.0, 0.99], "The share of each step that is level."),
        ] => Field("node_terraces");
        /// Bowls with raised rims, in as many sizes as there are octaves. The largest are one amplitude deep.
        "craters" [POSITION, Port { value: 3.0, ..OCTAVES }, FREQUENCY, SCALE, LACUNARITY, H, AMPLITUDE, SEED]
        => Field("node_craters");
        /// Ridges of sand, gentle toward the wind and steep in its lee.
        "dunes" [
            POSITION, FREQUENCY, AMPLITUDE, SEED,
            optional("direction", F32, 0.0, [0.0, 6.3], "Bearing that the wind comes from, in radians."),
            optional("wander", F32, 1.0, [0.0, 3.0], "How far crests stray from straight, in wavelengths."),
        ] => Field("node_dunes");
        /// A mask that is 1 around a centre and falls to 0 at a radius.
        "islandFalloff" [
            POSITION,
            optional("center", Vec3, 0.0, [-1000.0, 1000.0], "Its middle."),
            optional("radius", F32, 500.0, [10.0, 5000.0], "Distance at which it reaches 0."),
            optional("softness", F32, 0.7, [0.01, 1.0], "The share of the radius over which it falls."),
        ] => Field("node_island_falloff");
    }
    "Graph" {
        /// Uses one of the graph's subgraphs, whose parameters are its inputs.
        "subgraph" [] => Subgraph;
    }
}

pub fn kind_named(name: &str) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.name == name)
}
