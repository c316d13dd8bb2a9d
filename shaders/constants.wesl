// Constants that Rust shares: the build includes this file on both sides, so keep to syntax that both accept.

/// Side in metres of the cells that split a position into an integer part and a small offset.
const CELL: f32 = 64.0;
const STEPS_PER_SECOND: u32 = 60;
const NO_BODY: u32 = 0xffffffff;

/// Bits of the `FEATURES` constant.
const HAS_TERRAIN: u32 = 1;
const HAS_EDGES: u32 = 2;
const HAS_SOLIDS: u32 = 4;
const HAS_GERSTNER: u32 = 8;
const HAS_FFT_WAVES: u32 = 16;
const HAS_CUSTOM_WAVES: u32 = 65536;
const IS_NEAR_SURFACE: u32 = 32;
const IS_DEBUG: u32 = 64;
/// At `low` quality, the finest touches are left out.
const IS_PLAIN: u32 = 1048576;
const HAS_OBJECTS: u32 = 128;
const HAS_STARS: u32 = 256;
const HAS_HOLDS: u32 = 512;
const HAS_RIVERS: u32 = 1024;
const HAS_BAKED_PROFILES: u32 = 2048;
const HAS_ENDLESS_LAND: u32 = 16384;
const HAS_FLOW: u32 = 32768;
const HAS_HEIGHT_FIELDS: u32 = 131072;
const HAS_SCATTERING: u32 = 262144;
const HAS_PATCHES: u32 = 2097152;
/// Some water has an edge, at which bodies may meet a bank.
const HAS_BANKS: u32 = 4194304;
/// The land is a graph, which has sectors beyond its zones.
const HAS_SECTORS: u32 = 8388608;
/// A zone's field is coarser than the terrain's grid, so the waves take their depth from that.
const HAS_FINE_BED: u32 = 2147483648;
/// The currents of the surf and of a tide; and solitary waves or stepped swash.
const HAS_SHORE_FLOW: u32 = 524288;
const HAS_LONG_WAVES: u32 = 16777216;
/// The surface function gives the water's motion as a body feels it, at some depth and over some width.
const IS_SOUNDING: u32 = 33554432;
const HAS_WIND: u32 = 67108864;
/// Frames are joined to those before them, and so write their motion.
const IS_TEMPORAL: u32 = 4096;
/// At `ultra` quality: what only a real GPU can afford.
const IS_LAVISH: u32 = 134217728;
const HAS_PLANT_SHADOWS: u32 = 268435456;
/// A host gives its colour and depth, and gets them back with the sea in them.
const HAS_HOST: u32 = 536870912;
/// No wave can rise over the eye, so the water's back faces are culled.
const IS_FROM_ABOVE: u32 = 8192;

/// Cells along the grid that says which bodies may own a point.
const OWNER_CELLS: u32 = 16;

/// Selectors of the wave systems.
const SYSTEM_NONE: u32 = 0;
const SYSTEM_SPECTRAL: u32 = 1;
const SYSTEM_LEGACY: u32 = 2;
const SYSTEM_FFT: u32 = 3;
const SYSTEM_CUSTOM: u32 = 255;

/// Wavelength bands. Each is a periodic cascade of `MODES` squared Fourier modes on `CASCADE_TEXELS` squared texels.
const BAND_COUNT: u32 = 5;
const BAND_RATIO: f32 = 6.3;
const SHORTEST_WAVE: f32 = 0.0253;
const MODES: u32 = 128;
const CASCADE_TEXELS: u32 = 256;
/// Cells after which every band's cascade has repeated a whole number of times.
const CASCADE_PERIOD: u32 = 1024;
/// How often each does. Whole numbers keep its phase exact far from the origin, and having no common factor keeps
/// the bands from repeating together.
const REPEATS_0: u32 = 41281;
const REPEATS_1: u32 = 6547;
const REPEATS_2: u32 = 1039;
const REPEATS_3: u32 = 165;
const REPEATS_4: u32 = 26;
/// Slope variance of each band's cascade of the shared ripples; a body scales it to what its own sea has there.
const RIPPLE_VARIANCE: f32 = 0.01;
/// What a slope cascade holds for 0, so that it is a whole number of its eight-bit steps.
const SLOPE_ZERO: f32 = 128.0 / 255.0;
/// What one transform of a band yields.
const OUTPUT_SLOPES: u32 = 0;
const OUTPUT_DISPLACEMENT: u32 = 1;
const OUTPUT_VELOCITY: u32 = 2;

/// Control points of each curve of a breaker's profile, and the one at the crest of its face.
const PROFILE_POINTS: u32 = 16;
const PROFILE_CREST: u32 = 10;
/// The most that a baked ray can hold: gain on a wave's height, and slope of the bed.
const MAX_GAIN: f32 = 2.0;
const STEEPEST_BED: f32 = 0.5;
/// The swash loses this much of its run-up in each metre of land. Ground behind a crest is baked as so much farther from
/// the shore that the swash must top the crest to wet it.
const SWASH_SOAKING: f32 = 0.012;
/// The share of a zone along each edge over which its surf fades.
const ZONE_EDGE: f32 = 0.04;
/// A zone whose texels are over so many of the terrain's cells apart has `HAS_FINE_BED`.
const COARSE_ZONE: f32 = 1.5;
/// The number of waves after which sets repeat.
const SET_PERIOD: f32 = 256.0;
// Patterns ride with a current or a crest for about this many seconds, while a second set fades in.
const CHURN_SECONDS: f32 = 2.0;
/// The share of the mask's depth at which a regular train of breakers has taken over from the open-water waves.
const REGULAR_HANDOVER: f32 = 0.7;

/// The most waves that a sea's scattering is solved for, the most cells along its window, and those that one thread takes.
const MAX_MODES: u32 = 8;
const SCATTER_CELLS: u32 = 256;
/// In wave heights: no wave spills over a wall that stands this high above the water.
const SPILLING_FREEBOARD: f32 = 1.8;
const SCATTER_STRIP: u32 = 16;
/// Cells that its quickest waves go in a pass, and the wavelengths along the window's edges in which they are absorbed.
const SCATTER_COURANT: f32 = 0.64;
const SPONGE_WAVES: f32 = 1.5;

/// Metres along a sector of graph land, its heights along that, and the texels of its coast.
const SECTOR_SIDE: f32 = 256.0;
const SECTOR_SAMPLES: u32 = 129;
const SECTOR_TEXELS: u32 = 65;
/// The grids of the pyramid that its coast is baked on, and the passes over each. Together they reach back 3 km.
const SECTOR_LEVELS: u32 = 6;
const SECTOR_PASSES: u32 = 12;
/// The most slots of a pool, those that are baked together and lie in one row, and the hash tables that lead to them.
const MAX_SECTORS: u32 = 128;
const SECTOR_BATCH: u32 = 4;
const SECTOR_TABLES: u32 = 4;
const TABLE_ENTRIES: u32 = 256;
/// Bodies ask for their sectors every so many steps.
const SECTOR_STEPS: u32 = 16;
/// The share of a zone's width, along each edge, over which its coast gives way to the sectors'.
const SECTOR_BLEND: f32 = 0.1;

/// Texels in a row of the rivers' texture; and the metres, besides a river's width, within which it carves its banks.
const CHANNEL_ROW: u32 = 512;
const BANK_REACH: f32 = 10.0;

/// Breaking crests are looked for on a polar grid about the eye. Each length of one is drawn as a few strips across it.
const CREST_BEARINGS: u32 = 192;
const CREST_RINGS: u32 = 128;
const MAX_CREST_LENGTHS: u32 = 768;
const CREST_STRIPS: u32 = 3;
const CREST_ROWS: u32 = 22;

/// The longest that foam lives, and the ticks that spray does.
const FOAM_SECONDS: f32 = 6.0;
const SPRAY_TICKS: u32 = 8;
const PARTICLES_A_TICK: u32 = 768;
/// There is room for so many water fields, each with two square windows of this side. The foam's is the first.
const MAX_FIELDS: u32 = 4;
const FIELD_TEXELS: u32 = 256;
const FOAM_FIELD: u32 = 0;
/// Metres along and across the wind after which the pattern of a gale's streaks repeats.
const STREAK_LENGTH: f32 = 750.0;
const STREAK_WIDTH: f32 = 64.0;

/// What may lie beyond a side of a shallow-water cell, in place of another cell's index.
const SIDE_WALL: u32 = 0xfffffff0;
const SIDE_INLET: u32 = 0xfffffff1;
/// Outlets: at Manning's normal depth, and into water at a given level.
const SIDE_NORMAL: u32 = 0xfffffff2;
const SIDE_LEVEL: u32 = 0xfffffff3;
/// The shore's flow has the last layers of the water fields' texture. The long waves and the swash take two each. The
/// currents have a directory of their tiles, and then as many layers as those fill.
const LONG_WAVE_LAYER: u32 = 0;
const SWASH_LAYER: u32 = 2;
const TIDE_LAYER: u32 = 4;
const CURRENT_LAYER: u32 = 5;
/// Cells along a tile of the currents. It is stored with a border of one more.
const CURRENT_TILE: u32 = 14;
/// Solitary waves that travel over open water at one time.
const MAX_SOLITARY_WAVES: u32 = 4;
/// Cells along the smallest block of a baked flow that has bounds on its level.
const FLOW_BLOCK: u32 = 4;

/// Sweeps of the solver for contacts between bodies.
const CONTACT_SWEEPS: u32 = 12;
/// Lanes of the workgroup that steps one complex body. With a mesh's 1,024 triangles, each lane's share takes about as
/// long as the solve that only one of them can do.
const BODY_LANES: u32 = 32;
/// A body keeps contacts with at most this many others, and tries at most this many pairs of colliders.
const MAX_NEIGHBOURS: u32 = 16;
const MAX_COLLIDER_PAIRS: u32 = 2048;
/// A body whose neighbours give more pairs of edges than this gets a workgroup to find its contacts. Two of the largest
/// colliders, which one lane compares in any case, have just fewer.
const MAX_SERIAL_EDGE_PAIRS: u32 = 8192;
/// The mooring lines of one body, and the places at which the ground may catch its faces and edges.
const MAX_LINES: u32 = 8;
const SNAGS: u32 = 8;
/// As `spindrift_hydrodynamics` has them, which `bodies/hull_record.rs` checks.
const HULL_TERMS: u32 = 12;
const HULL_SOUNDINGS: u32 = 48;
const HULL_SPEEDS: u32 = 24;
const LEAST_FROUDE: f32 = 0.1;
const FROUDE_RATIO: f32 = 1.11;
const RESONATOR_DAMPING: f32 = 0.2;
/// What a piece of rigging is drawn as, and the strips of each.
const RIGGING_SAIL: u32 = 0;
const RIGGING_SPARS: u32 = 1;
const RIGGING_LINE: u32 = 2;
const RIGGING_QUADS: u32 = 64;
/// Kinds of touch, as `bodies::TouchKind` numbers them.
const TOUCH_BEGIN: u32 = 0;
const TOUCH_GOING_ON: u32 = 1;
const TOUCH_END: u32 = 2;
/// The most cells along a wave patch, and the most patches and substeps.
const PATCH_CELLS: u32 = 192;
const MAX_PATCHES: u32 = 24;
const MAX_PATCH_SUBSTEPS: u32 = 5;
/// Its cells that one thread takes, and the steps that its foam takes at once.
const PATCH_STRIP: u32 = 16;
const PATCH_FOAM_STEPS: u32 = 4;
/// Its longest substep, and how long it outlasts what made its waves, in units of the square root of its cell over gravity.
const PATCH_COURANT: f32 = 0.068;
const PATCH_LIFE: f32 = 130.0;
/// A body's waves are shown up to this many cells high.
const PATCH_RISE: f32 = 1.5;
const WAKE_TEXELS: u32 = 512;
/// The latest splashes are kept, each of this many drops.
const SPLASHES: u32 = 32;
const SPLASH_DROPS: u32 = 192;
/// Holds keep the drawn water out, each with up to this many planes. They are found by a grid of this side, which repeats.
const HOLD_PLANES: u32 = 64;
const HOLD_GRID: u32 = 16;

/// Cells along a mesh tile, and texels along its page of summed waves.
const MESH_CELLS: u32 = 8;
const PAGE_TEXELS: u32 = 24;
const PAGES_PER_ROW: u32 = 21;
/// The vec4 attributes of the water's vertex.
const VERTEX_ATTRIBUTES: u32 = 4;
/// Detail gives way in such steps when tiles are too many. Below the least, a tile could lie beside one that is two
/// levels finer.
const DETAIL_STEP: f32 = 0.85;
const LEAST_DETAIL: f32 = 1.5;
/// What a water tile has to spare for being cut to an edge, and the tiles that a workgroup cuts.
const CUT_VERTICES: u32 = 96;
const CUT_TRIANGLES: u32 = 32;
const TRIM_THREADS: u32 = 32;
/// Pixels along the finest block of depths; and workgroups in a row, where there is one for each node of the quadtrees.
const DEPTH_BLOCK: u32 = 4;
const NODE_ROW: u32 = 64;
/// Samples along a chunk of land, which is two tiles wide, and chunks along a row of their atlas.
const CHUNK_SAMPLES: u32 = 65;
const CHUNKS_PER_ROW: u32 = 31;
/// Follows the six faces of a planet's cube.
const FLAT: u32 = 6;
/// A graph's heights are held to this, up and down.
const MAX_LAND_HEIGHT: f32 = 20000.0;
const EARTH_RADIUS: f32 = 6371000.0;
/// Patterns repeat after this many metres, so that their coordinates can stay small.
const PATTERN_PERIOD: f32 = 8192.0;
const PATTERN_TEXELS: u32 = 512;
const PATTERN_LAYERS: u32 = 4;
/// Streaks in the heaviest rain.
const RAIN_DROPS: u32 = 16384;
/// Turns in a second of the phase that sparks flash and raindrops fall by.
const TWINKLE_RATE: f32 = 1.5;
/// Levels of detail of plants, and those together with the boulders'.
const PLANT_DETAILS: u32 = 5;
const PLANT_LISTS: u32 = 8;
/// Shadow maps at `ultra`, each wider than the last.
const SHADOW_CASCADES: u32 = 3;
/// The cloud layer's pattern repeats after this many metres.
const CLOUD_PERIOD: f32 = 77000.0;

/// What a part of an object is drawn as. Each kind before the last has one mesh, which is scaled to size.
const KIND_BOX: u32 = 0;
const KIND_MASONRY: u32 = 1;
const KIND_BALL: u32 = 2;
const KIND_FLOAT: u32 = 3;
const KIND_CYLINDER: u32 = 4;
const KIND_BARREL: u32 = 5;
const KIND_DRUM: u32 = 6;
const KIND_LOG: u32 = 7;
const KIND_OTHER: u32 = 8;
/// What the motorboat's vertices may have for a texture, besides those of any model.
const PAINT_DECK: f32 = -3.0;
const PAINT_TOPSIDES: f32 = -4.0;
const PAINT_GLASS: f32 = -5.0;
/// In place of the finish of a part that shows only its shadow.
const FINISH_UNSEEN: u32 = 255;

/// What a pixel of the material target shows.
const MATERIAL_NONE: u32 = 0;
const MATERIAL_SKY: u32 = 1;
const MATERIAL_WATER: u32 = 2;
const MATERIAL_UNDERSIDE: u32 = 3;
const MATERIAL_LAND: u32 = 4;
const MATERIAL_OBJECT: u32 = 5;
/// What the land calls a picked point: this for the ground, and for a planet's sea its body's index after it.
const PICKED_GROUND: u32 = 0;
/// Debug views, numbered as `scene::DebugView` lists them.
const VIEW_CASCADES: u32 = 2;
const VIEW_NORMALS: u32 = 3;
const VIEW_FOAM: u32 = 4;
const VIEW_ROUGHNESS: u32 = 5;
const VIEW_TILES: u32 = 7;
const VIEW_SHORE: u32 = 8;
const VIEW_FLOW: u32 = 9;
