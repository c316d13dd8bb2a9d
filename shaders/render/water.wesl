// Draws the water's surface.

import package::constants::{HAS_EDGES, HAS_HEIGHT_FIELDS, HAS_HOLDS, HAS_LONG_WAVES, HAS_HOST, HAS_OBJECTS, HAS_PATCHES, HAS_RIVERS, HAS_SCATTERING, HAS_SHORE_FLOW, HAS_SOLIDS, HAS_TERRAIN, IS_DEBUG, IS_LAVISH, IS_NEAR_SURFACE, IS_PLAIN, MATERIAL_LAND, MATERIAL_OBJECT, MATERIAL_UNDERSIDE, MATERIAL_WATER, MESH_CELLS, PAGE_TEXELS};
import package::gpu::{features::has, math::{held_within, ramp}, place::Place};
import package::render::camera::{camera, projected};
import package::render::environment::{EDDIES, environment};
import package::render::{outputs::{Outputs, outputs}, targets::{Opaque, opaque_at}};
import package::render::{mirror::mirrored_solids, reflection::{Reflector, near_object, reflected_solids}, refraction::look_below};
import package::render::{foam::{Foam, foam_at, foam_tint, shade_tint}, underside::underside, water_look::{look, looks}};
import package::render::{holds::hold_about, river::{Running, carried_foam, carried_by, running_water}, wake_map::wake_at};
import package::render::light::{air_between, ground_map_at, land_clearance, matt_light, object_transmission};
import package::render::surf_light::{churned, face_light, surf_pattern};
import package::render::tile::{detail_distance, page_corner, vertex_stride};
import package::render::water_debug::{Findings, debug_color};
import package::render::water_optics::{
    crest_glow, glitter, glow_share, light_entering, normal_from, sky_reflection, sparks, visible_normal,
};
import package::render::{water_slopes::{band_limits, bands_needed, cats_paws, gather_slopes}, whitecaps::whitecaps_at};
import package::render::{water_depth::depth_under, water_surf::{SurfPlace, surf_at, surf_place}};
import package::water::{fields::sampling::height_fields_at, scattering::sampling::{exposure_at, modes_motion}, stream::{is_drawn_by, is_river, stream_at}};
import package::water::shore_flow::sampling::{ShoreFlow, shore_flow_at};

struct WaterPoint {
    @builtin(position) clip: vec4f,
    // Position and distance to the body's edge.
    @location(0) placed: vec4f,
    // Rest position, and texel in the tile's page.
    @location(1) mapped: vec4f,
    // Direct light, gust, and position in the tile's cells.
    @location(2) weather: vec4f,
    @location(3) air: vec4f,
    // As `band_limits` gives them; and the slope of the waves that walls have sent another way.
    @location(4) scales: vec4f,
    @location(5) @interpolate(flat) bands: vec2u,
    @location(6) @interpolate(flat) page: vec3f,
    @location(7) glow: vec3f,
    // Texel in the surf's page, and how far clear of the land's shadow it is.
    @location(8) coast: vec3f,
    @location(9) @interpolate(flat) surf_page: vec4f,
    // Since the frame before; and the gain on the open-water waves, from shelter.
    @location(10) moved: vec4f,
}

@vertex
fn water_vertex(@builtin(vertex_index) index: u32, @location(0) placed: vec4f, @location(1) mapped: vec4f, @location(2) weather: vec4f, @location(3) moved: vec4f) -> WaterPoint {
    let limits = band_limits(mapped.xy);
    let glow = crest_glow(placed.y + camera.eye.y - look.level, -normalize(placed.xyz));
    let tile = index / vertex_stride();
    var surf = SurfPlace();
    var clearance = 0.0;
    if has(HAS_TERRAIN) {
        surf = surf_place(tile, (mapped.zw - 0.5) / f32(PAGE_TEXELS - 1u));
        clearance = clamp(land_clearance(placed.xyz, ground_map_at(placed.xyz)), -8.0, 8.0);
    }
    let place = Place(camera.cell, mapped.xy);
    let exposure = exposure_at(look.body, place);
    var scattered = vec2f(0.0);
    if has(HAS_SCATTERING) && exposure.has_modes {
        let motion = modes_motion(look.body, place, 1.5 * detail_distance(mapped.xy, look.eye_height) / (look.detail * f32(MESH_CELLS)));
        scattered = vec2f(motion.along_x.y, motion.along_z.y);
    }
    let sheltered = weather * vec4f(1.0, exposure.gains.z, 1.0, 1.0);
    return WaterPoint(projected(placed.xyz), placed, mapped, sheltered, air_between(placed.xyz), vec4f(limits, scattered), bands_needed(limits), vec3f(page_corner(tile)), glow, vec3f(surf.texel, clearance), surf.page, vec4f(moved.xyz, exposure.gains.x));
}

@fragment
fn water_fragment(point: WaterPoint, @builtin(front_facing) is_top: bool) -> Outputs {
    let position = point.placed.xyz;
    let rest = point.mapped.xy;
    let along_x = dpdx(rest);
    let along_y = dpdy(rest);
    if has(HAS_EDGES) && point.placed.w < 0.0 {
        discard;
    }
    var behind = Opaque();
    if has(HAS_SOLIDS) {
        behind = opaque_at(vec2i(point.clip.xy));
    }
    // A hold's planes may stand a little outside a thin hull, so from above the hull must also be what lies behind.
    if has(HAS_HOLDS) && hold_about(position, 0.004) >= 0 && (!is_top || behind.material == MATERIAL_OBJECT) {
        discard;
    }
    let distance = length(position);
    let view = -position / distance;
    let stream = stream_at(look.body, Place(camera.cell, rest));
    if has(HAS_RIVERS) && !is_drawn_by(look.body, stream) {
        discard;
    }
    let height = position.y + camera.eye.y - stream.level;
    var flow = ShoreFlow();
    if has(HAS_SHORE_FLOW | HAS_LONG_WAVES) {
        flow = shore_flow_at(look.body, Place(camera.cell, rest));
    }
    // What is left of this body's own waves.
    let own = select(1.0 - stream.share, ramp(0.97, 1.0, stream.share), is_river(look.body));
    var unshaded = point.weather.x;

    // On a sliver, a rasteriser may interpolate past the corners' values.
    var gust = max(point.weather.y, 0.0);
    if has(IS_LAVISH) {
        gust *= cats_paws(position.xz);
    }
    var open = own * max(point.moved.w, 0.0) * (1.0 - flow.calm);
    var depth = 1e4;
    var surf_slope = vec2f(0.0);
    var surf_foam = 0.0;
    if has(HAS_TERRAIN) {
        let surf = surf_at(SurfPlace(point.surf_page, point.coast.xy));
        open *= surf.open;
        depth = depth_under(position, behind);
        surf_slope = own * (1.0 - flow.calm) * surf.slope;
        surf_foam = own * (1.0 - flow.calm) * surf.foam;
        unshaded *= ramp(-1.0, 1.0, point.coast.z);
    }
    var sunlit = unshaded * object_transmission(position);
    // Light spreads far in a breaker's cloudy water, so the shadow of its lip is faint there.
    let sunlit_within = mix(sunlit, unshaded, 0.85 * ramp(0.02, 0.12, length(surf_slope) + surf_foam));
    if has(HAS_LONG_WAVES) {
        surf_slope += own * flow.slope;
        surf_foam = max(surf_foam, own * flow.foam);
    }
    var stirred_sand = 0.0;
    if has(HAS_TERRAIN | HAS_LONG_WAVES) {
        let deepening = vec2f(dpdx(depth), dpdy(depth));
        let shelving = length(deepening.x * along_y - deepening.y * along_x) / (abs(determinant(mat2x2f(along_x, along_y))) + 1e-12);
        let surf = churned(surf_foam, rest, depth, clamp(shelving, 0.025, 0.07), distance * camera.pixel_angle);
        surf_foam = surf.foam;
        stirred_sand = surf.sand;
        depth = surf.depth;
        // A boulder stands over the bed, and surf washes round it.
        let over_rock = (behind.distance - distance) * max(view.y, 0.1);
        if behind.material == MATERIAL_LAND && over_rock < 0.35 * depth - 0.1 {
            surf_foam = max(surf_foam, ramp(0.45, 0.0, over_rock) * ramp(0.0, 0.8, look.height) * mix(0.25, 0.8, ramp(0.0, 0.2, surf_foam)));
        }
    }
    // A quad's pixels that lie off the triangle also count in it, and must not stray into a stale page.
    // Rounding keeps the sum exact, so that it is all one where the page lies.
    let texel = point.page + vec3f(round(1024.0 * clamp(point.mapped.zw, vec2f(0.5), vec2f(f32(PAGE_TEXELS) - 0.5))) / 1024.0, 0.0);
    var slopes = gather_slopes(rest, texel, point.scales.xy, point.bands, open, gust * own * ramp(-0.1, 0.4, depth));
    // A standing wave is higher, but its crests do not topple.
    slopes.jacobian_loss /= max(point.moved.w, 1.0);
    var running = Running();
    var attenuation = look.attenuation;
    var deep_reflectance = look.deep_reflectance;
    if has(HAS_RIVERS) {
        running = running_water(rest, point.clip.xy, stream, point.scales.x, depth);
        slopes.slope += running.slope + stream.slope;
        slopes.variance += running.variance;
        surf_foam = max(surf_foam, running.foam);
        attenuation = mix(attenuation, looks[stream.river & 63u].look.attenuation, stream.share);
        deep_reflectance = mix(deep_reflectance, looks[stream.river & 63u].look.deep_reflectance, stream.share);
    }
    // Surf keeps fine sand and bubbles in the water, which hide the bed.
    let clouding = 0.5 * ramp(0.0, 0.15, surf_foam);
    var slope = slopes.slope + surf_slope + own * point.scales.zw;
    if has(HAS_HEIGHT_FIELDS) {
        slope += height_fields_at(Place(camera.cell, rest)).yz;
    }
    var wake_foam = 0.0;
    var wake_bubbles = 0.0;
    if has(HAS_PATCHES) {
        let wake = wake_at(rest - camera.eye.xz);
        // Its eddies part the trail into boils.
        let boils = surf_pattern(EDDIES, 29.0, rest, distance * camera.pixel_angle).z - 0.5;
        wake_foam = 1.0 - exp(-0.7 * wake.w * max(1.0 + 2.5 * boils, 0.1));
        wake_bubbles = 1.5 * (1.0 - exp(-1.3 * wake.z * wake.z * max(1.0 + 2.5 * boils, 0.1)));
        slope += wake.xy;
    }
    let normal = normal_from(slope);
    let seen_normal = visible_normal(normal, view, slopes.variance);

    var reflection = sky_reflection(seen_normal, view, slopes.variance, point.clip.xy);

    let entering = light_entering(sunlit_within);
    var body = deep_reflectance * entering * (1.0 + 0.9 * clamp(height / (look.height + 0.1), -0.5, 0.8));
    if has(IS_LAVISH) {
        // A facet that leans to the sun lets more of it in, and one that leans to the eye is looked into more steeply.
        body *= clamp(1.0 + dot(slope, 1.3 * view.xz - 1.1 * sunlit * environment.light_direction.xz), 0.5, 1.7);
    }
    var collar = 0.0;
    var glow = point.glow;
    // Only a pixel knows a river's level.
    if has(HAS_RIVERS) {
        glow = crest_glow(height, view);
    }
    glow *= glow_share(slope, view) * sunlit;
    if has(HAS_SOLIDS) {
        let below = look_below(position, point.clip.xy, behind, seen_normal, view, depth, sunlit, attenuation);
        let bed = mix(below.radiance, 0.6 * environment.palette.sand * entering * below.hidden, f32(has(HAS_TERRAIN)) * (1.0 - exp(-1.4 * clouding * depth)));
        body = body * (1.0 - below.hidden) + bed;
        body = mix(body, 0.42 * environment.palette.sand * entering * exp(-min(depth, 1.2) * attenuation), 0.55 * stirred_sand * ramp(0.05, 0.5, depth));
        glow *= ramp(0.0, 1.0, depth);
        body = face_light(body, attenuation, surf_slope, slopes.slope, height, depth, view, sunlit_within);
    }
    if has(HAS_OBJECTS | HAS_HOST) {
        collar = 0.5 * near_object(position, point.clip.xy) * ramp(0.0, 0.6, look.height) * saturate(0.8 + 3.0 * slopes.ripple);
    }

    let whitecaps = whitecaps_at(rest, distance, slopes, gust, open);
    let amount = max(max(whitecaps.foam, surf_foam), max(collar, wake_foam));
    // Surf has had longer to open holes in its foam than whitecaps have.
    let size = select(0.85, 1.3, has(HAS_TERRAIN));
    var foam: Foam;
    if has(HAS_SHORE_FLOW | HAS_LONG_WAVES) && stream.share <= 0.0 {
        running = carried_by(flow.velocity, rest);
    }
    if has(HAS_RIVERS | HAS_SHORE_FLOW | HAS_LONG_WAVES) {
        foam = carried_foam(running, along_x, along_y, amount, size);
    } else {
        foam = foam_at(rest, along_x, along_y, amount, size);
    }
    // Bubbles under the foam light the water from within.
    body += entering * look.bubble_color * (0.15 * max(max(whitecaps.bubbles, wake_bubbles), surf_foam * ramp(0.0, 0.8, depth)));
    body = mix(body, look.foam_color * entering * (0.3 + 0.5 * look.bubble_color / max(look.bubble_color.g, 0.01)), foam.milk);
    if has(IS_DEBUG) {
        let found = Findings(normal, slopes.variance, foam.cover, point.weather.zw, floor(point.weather.z / 100.0 + 0.5), rest, stream.velocity.xz);
        return outputs(debug_color(found), MATERIAL_WATER, point.clip.xy, position - point.moved.xyz);
    }

    if has(HAS_SOLIDS) {
        // A breaker's face that is turned away would mirror the land in a hard line.
        reflection.a *= 1.0 - 0.75 * ramp(0.15, 0.5, dot(surf_slope, view.xz));
        var solids: vec4f;
        if has(IS_LAVISH) && look.level == environment.mirror_level && !is_river(look.body) {
            solids = mirrored_solids(position, point.clip.xy, seen_normal, view, slopes.variance);
        } else {
            // The finest ripples would have each pixel pick a speck of its own.
            let smoothed = normalize(seen_normal + vec3f(slopes.fine.x, 0.0, slopes.fine.y));
            solids = reflected_solids(Reflector(position, position.y - height, sqrt(slopes.variance)), point.clip.xy, reflect(-view, smoothed));
        }
        reflection = vec4f(mix(reflection.rgb, solids.rgb, solids.a), reflection.a);
        sunlit *= 1.0 - solids.a * ramp(0.9, 0.98, dot(reflect(-view, seen_normal), environment.light_direction));
    }
    // Near the eye, even the finest ripples are wider than a pixel, and no longer blur the sun.
    // Far off, a pixel holds so many sparks that they even out.
    var sparkling = 1.0;
    if !has(IS_PLAIN) {
        sparkling = mix(1.0, sparks(view), ramp(0.001, 0.006, slopes.variance) / (1.0 + 0.8 * distance * camera.pixel_angle));
    }
    let sparkle = environment.light * min(0.6 * sunlit * glitter(slope, view, slopes.variance * mix(0.04, 1.0, ramp(0.0, 9.0, distance))) * sparkling, 40.0);
    let wet = ramp(0.0, 0.015, depth);
    let water = mix(body + glow, reflection.rgb, reflection.a * wet) + sparkle * wet;
    let white = look.foam_color * foam_tint(foam.whiteness) * shade_tint(sunlit) * matt_light(normalize(normal_from(slope + foam.slope) + 0.35 * environment.light_direction), sunlit * foam.sunlit, 1.0);
    let color = mix(water * (1.0 - 0.6 * foam.cover * min(sparkle.g, 1.0)), white, foam.cover * foam.opacity);
    // This comes last, since the pixels of a quad must all have shared in the search for reflections.
    // Slivers at the horizon can come out back to front, so an eye above the level believes only what is near.
    if has(IS_NEAR_SURFACE) && !is_top && distance < select(10.0 + 6.0 * look.height, 1e9, position.y > height) {
        let under_foam = look.foam_color * entering * 0.4;
        let below = mix(underside(normal, view, slopes.variance, sunlit_within), under_foam, foam.cover * foam.opacity);
        return outputs(below, MATERIAL_UNDERSIDE, point.clip.xy, position - point.moved.xyz);
    }
    return outputs(held_within(color * point.air.a + point.air.rgb, 6e4), MATERIAL_WATER, point.clip.xy, position - point.moved.xyz);
}
