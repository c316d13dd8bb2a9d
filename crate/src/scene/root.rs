//! The top of a scene, and its camera, sky and picture settings.

use super::{
    Disturbance, Ground, Keyframes, MAX_DISTURBANCES, MAX_OBJECTS, MAX_WATER_BODIES, NoWaves, Object, Shape, Snapshot,
    Terrain, Water, Waves, Wind, Zone,
};
use crate::parameter::{ANY, BEARING, Field, Named, OceanError, PLACE, Path, Rule, Spellings, plain, range};
use serde_json::Value;

pub const VERSION: u32 = 2;
pub(super) const VERSIONS: Rule = range("", 1.0, VERSION as f64);
/// Each costs layers of the baked coast.
pub const MAX_SURF_BODIES: usize = 8;
pub const MAX_ZONES: usize = 8;
pub const MAX_GAUGES: usize = 16;

parameters! {
    /// A world of water, land and floating things. SI units; Y is up, +X east and -Z north.
    Scene {
        /// Version of the scene format. Write 2, which reads meshes and heightmaps by the newest rules.
        version: u32 = 1, VERSIONS => SURFACE;
        /// Name of the scene.
        title: String = String::new() => NOTHING;
        /// Picks one of the many seas and scatterings that fit the same settings.
        seed: u32 = 1, range("", 0.0, u32::MAX as f64).slider(0.0, 100.0) => WATER | SURFACE | BODIES;
        /// Water time at which the scene starts.
        time: f64 = 0.0, range("s", -4e9, 4e9).slider(0.0, 600.0) => NOTHING;
        /// Makes the waves repeat exactly after this long, and holds the clouds still. Unset, they never repeat.
        r#loop: Option<f64> = None, range("s", 1.0, 3600.0).slider(5.0, 120.0) => WATER | SURFACE;
        /// Acceleration of free fall.
        gravity: f64 = 9.81, range("m/s²", 0.1, 100.0).slider(1.0, 25.0) => WATER | SURFACE | BODIES;
        /// Where the scene is first seen from.
        camera: Camera = Camera::default() => NOTHING;
        /// Sun, clouds and air.
        sky: Sky = Sky::default() => NOTHING;
        /// The wind that objects feel. Absent, they feel no air.
        wind: Option<Wind> = None => BODIES;
        /// How the picture is made.
        render: Render = Render::default() => NOTHING;
        /// Land and sea bed. Absent, there is none.
        terrain: Option<Terrain> = None => WATER | SURFACE;
        /// How the land looks.
        ground: Ground = Ground::default() => NOTHING;
        /// Areas in which shores and surf are simulated. Empty gives one that fits the terrain.
        zones: Vec<Zone> = Vec::new(), ANY.at_most(MAX_ZONES) => WATER | SURFACE;
        /// Bodies of water. A river takes its area from a lake, a lake from an ocean, and a later body from an earlier one of its kind.
        water: Vec<Water> = Vec::new(), ANY.at_most(MAX_WATER_BODIES) => WATER | SURFACE;
        /// Things that float or sink.
        objects: Vec<Object> = Vec::new(), ANY.at_most(MAX_OBJECTS) => BODIES;
        /// Things that are done to the water, each at its own time.
        disturbances: Vec<Disturbance> = Vec::new(), ANY.at_most(MAX_DISTURBANCES) => WATER | SURFACE;
        /// When objects report that they touch the water.
        events: Events = Events::default() => STEPS;
        /// The camera and numbers that change with water time.
        keyframes: Keyframes = Keyframes::default() => SURFACE;
        /// Places at which the height of the water is recorded.
        gauges: Vec<Gauge> = Vec::new(), ANY.at_most(MAX_GAUGES) => NOTHING;
        /// Files that travel with the scene, by name.
        assets: Named<Asset> = Named::default(), ANY.at_most(4096) => SURFACE | BODIES;
        /// Opens the scene in mid-run, as `ocean.snapshot()` found it.
        snapshot: Option<Snapshot> = None => NOTHING;
    }

    /// A viewpoint.
    Camera {
        /// Where the eye is.
        position: [f64; 3] = [0.0, 8.0, 30.0], PLACE;
        /// The point that it looks at and orbits.
        target: [f64; 3] = [0.0; 3], PLACE;
        /// Vertical field of view.
        fov: f64 = 50.0, range("°", 1.0, 140.0).slider(10.0, 100.0);
        /// The id of an object that it keeps up with. The position and the target frame that object at its start.
        follow: Option<String> = None;
    }

    /// Sun, clouds and air.
    Sky {
        /// Height of the sun above the horizon.
        sun_elevation: f64 = 25.0, range("°", -90.0, 90.0).slider(-20.0, 90.0);
        /// Compass bearing of the sun.
        sun_azimuth: f64 = 200.0, BEARING;
        /// Share of the sky that cloud covers.
        clouds: f64 = 0.3, range("", 0.0, 1.0);
        /// Murkiness of the air: 0 is clear to the horizon, 1 a sea mist.
        haze: f64 = 0.2, range("", 0.0, 1.0);
        /// How hard it rains: 1 is a downpour, which hides what is a kilometre off.
        rain: f64 = 0.0, range("", 0.0, 1.0);
        /// A Radiance HDR panorama, by its name in the scene's assets. It replaces the computed sun and clouds, and lights everything.
        environment: Option<String> = None;
        /// Compass bearing of the middle of that panorama.
        environment_bearing: f64 = 0.0, BEARING;
    }

    /// How the picture is made. None of it changes the physics.
    Render {
        /// Brightens or darkens the automatic exposure.
        exposure: f64 = 0.0, range("stops", -8.0, 8.0).slider(-3.0, 3.0);
        /// The colour of light that is shown as white, as on a camera: a higher one makes the picture warmer.
        white_balance: f64 = 6500.0, range("K", 2000.0, 20_000.0).slider(3500.0, 12_000.0);
        /// Spreads light and dark apart, about middle grey.
        contrast: f64 = 1.0, range("", 0.25, 3.0).slider(0.5, 1.6);
        /// Strength of the colours; 0 is black and white.
        saturation: f64 = 1.0, range("", 0.0, 3.0).slider(0.0, 2.0);
        /// Shows the water's mesh, cascade levels, normals, foam cover, roughness, tiles (a hue for each body), distance to shore (a line every 10 m) or flow (red to the east and blue to the south, fully at 4 m/s) in place of the picture, on magenta. `buoyancy` draws over the picture: weight from the centre of mass in red, buoyancy from its centre in green, the water's other forces in yellow, and the waterline in blue.
        debug: DebugView = DebugView::Off;
        /// Skips water tiles that land or objects hide; the picture stays the same. `hzb` tests blocks of pixels, `pixel` tests each pixel and so finds more at more cost, and `both` tests the pixels of only what the blocks let through.
        occlusion: Occlusion = Occlusion::Hzb;
    }

    /// When objects report that they touch the water.
    Events {
        /// A part that meets the water more slowly than this reports neither its begin nor its end.
        min_relative_speed: f64 = 0.5, range("m/s", 0.0, 1000.0).slider(0.0, 5.0);
    }

    /// A wave gauge. It changes neither the water nor the picture.
    Gauge {
        /// Its name. Empty, one is made up.
        id: String = String::new();
        /// The ground point where it stands.
        position: [f64; 2] = [0.0; 2], PLACE;
    }

    /// A file, by address or by content.
    Asset {
        /// Where to fetch it: an http or https address, or a relative one. No cookies are sent.
        url: Option<String> = None;
        /// Its bytes, in base64.
        data: Option<String> = None;
        /// With `data`, the end of the path that the file had. A heightmap's may tell a tile's place or a raw file's shape.
        path: Option<String> = None, Rule { max_bytes: 1024, ..ANY };
    }
}

choices! {
    /// A view of the workings.
    DebugView {
        Off = "off", Wireframe = "wireframe", Cascades = "cascades", Normals = "normals", Foam = "foam",
        Roughness = "roughness", Buoyancy = "buoyancy", Tiles = "tiles", Shore = "shore", Flow = "flow",
    }

    /// How hidden water tiles are found.
    Occlusion { Off = "off", Hzb = "hzb", Pixel = "pixel", Both = "both" }
}

impl DebugView {
    pub fn replaces_picture(self) -> bool {
        !matches!(self, Self::Off | Self::Buoyancy)
    }
}

impl Sky {
    /// Of the computed clouds.
    pub fn cloud_cover(&self) -> f64 {
        if self.environment.is_some() { 0.0 } else { self.clouds }
    }
}

impl Scene {
    /// The object that the camera keeps up with.
    pub fn followed(&self) -> Option<&Object> {
        let id = self.camera.follow.as_ref()?;
        self.objects.iter().find(|object| object.id == *id && object.scatter.is_none())
    }

    /// Checks authored JSON and fills in the defaults.
    pub fn read(json: &Value) -> Result<Self, OceanError> {
        Self::read_and_spell(json, &Spellings::default())
    }

    pub(super) fn read_and_spell(json: &Value, spellings: &Spellings) -> Result<Self, OceanError> {
        // A newer scene's unknown fields would otherwise be blamed before its version.
        if json.get("version").and_then(Value::as_f64).is_some_and(|version| version > f64::from(VERSION)) {
            return Err(Path::Root.key("version").invalid("is newer than this release of Spindrift can open"));
        }
        let mut scene: Self = Field::read(json, &ANY, &Path::Spelling(spellings))?;
        super::check::check_and_name(&mut scene)?;
        for (index, river) in scene.water.iter_mut().enumerate().filter(|(_, water)| water.is_river()) {
            river.level = river.path[0].position[1];
            if json["water"][index]["waves"].is_null() {
                river.waves = Waves::None(NoWaves::default());
            }
        }
        super::check::check_hollow_shapes(&scene.objects, &json["objects"])?;
        if let Some(Terrain::Heightmap(heightmap)) = &mut scene.terrain {
            heightmap.settings.reading.get_or_insert(scene.version);
        }
        // Filled in now, so that keys and edits can start from them.
        for (index, object) in scene.objects.iter_mut().enumerate() {
            if let Shape::Mesh(mesh) = &mut object.shape {
                mesh.reading.get_or_insert(scene.version);
            }
            let Some(mut mooring) = object.mooring.take() else { continue };
            let (root, written) = (Path::Spelling(spellings), &json["objects"][index]["mooring"]);
            for (number, line) in mooring.items.iter_mut().enumerate() {
                let anchor = line.anchor.get_or_insert(object.usual_anchor(line.length)).map(plain);
                let spell = |written: &Value, line: &Path| {
                    if written.get("anchor") == Some(&Value::Null) {
                        line.key("anchor").spell(anchor[..].into());
                    }
                };
                spell(written, &root.key("objects").index(index).key("mooring"));
                spell(&written[number], &root.key("objects").index(index).key("mooring").index(number));
            }
            object.mooring = Some(mooring);
        }
        super::keyframes::check(&scene, json)?;
        Ok(scene)
    }
}
