// This shader is the deferred lighting pass. It shades each pixel of the G-buffer, then adds emitted light,
// overlays, haze, the sky, outlines, clouds and bloom. PREPASS is set for the prepass, the small picture that
// the glass and bloom passes read.
#include "occlusion.glsl"
#include "outline.glsl"
#include "result_overlay.glsl"
#include "shading.glsl"
#include "shadow.glsl"
#include "street_lights.glsl"
#include "tone_map.glsl"

HOT vec3 u_cheap_occlusion;  // The light lost on walls, the light lost at their foot, and the foot's height.
HOT vec4 u_edge;         // The colour and strength of the tint on faces seen edge-on.
HOT float u_edge_sharpness;

uniform sampler2D u_mirrored;
uniform vec4 u_mirror_window;  // A scale (xy) and an offset (zw) from pixels to u_mirrored.
uniform vec2 u_mirror;         // The water's z, and the whole picture's height.
uniform vec2 u_camera_right;

uniform sampler2D u_emission;
uniform sampler2D u_glass;
uniform sampler2D u_bloom;
uniform sampler2D u_highlights;
uniform vec3 u_highlight;

out vec4 o_color;

// Waves move a reflection by at most this many pixels, which stays within the overlap of tiles.
const float MAX_MIRROR_SHIFT = 15.0;

// If shadows are drawn over a study's colours, those keep this fraction of their light in the shade.
const float OVERLAY_IN_SHADE = 0.45;

// Returns what the water reflects, and its weight, which is 0 on any other surface. Waves throw a reflection
// further up and down than sideways.
vec4 mirrored_in(Surface s) {
    vec2 tilt =
        vec2(dot(s.normal.xy, u_camera_right), dot(s.normal.xy, vec2(-u_camera_right.y, u_camera_right.x)));
    vec2 pixel = gl_FragCoord.xy + clamp(tilt * vec2(0.12, 0.45) * min(u_mirror.y, 1200.0), -MAX_MIRROR_SHIFT,
                                         MAX_MIRROR_SHIFT);
    vec2 where = pixel * u_mirror_window.xy + u_mirror_window.zw;
    vec4 seen = textureLod(u_mirrored, vec2(where.x, 1.0 - where.y), 0.0);
    vec2 own = gl_FragCoord.xy * u_mirror_window.xy + u_mirror_window.zw;
    bool is_that_water = s.is_water && own == clamp(own, 0.0, 1.0) &&
                         abs(surface_position.z - u_mirror.x) < 1.0 + 0.002 * surface_depth;
    return vec4(seen.rgb, is_that_water ? seen.a : 0.0);
}

// Gathers the shadows, occlusion and reflections of a surface.
Visibility exposure_of(Surface s) {
    Visibility exposure = Visibility(sunlit(s), 1.0, 0.0, 1.0, 1.0, vec4(0.0));
#if PLANTS
    exposure.openness = openness_of(s);
    // The lower the sun, the less deep it reaches between blades.
    float shaded_below = s.is_tree ? 0.0 : 0.5 * max(1.0 - 3.0 * u_to_sun.z, 0.0);
    exposure.sun *=
        s.is_plant ? clamp(0.1 + 1.15 * (exposure.openness - shaded_below) / (1.0 - shaded_below), 0.04, 1.0)
                   : 1.0;
#endif
#if MIRROR
    exposure.mirrored = mirrored_in(s);
#endif
#if GLASS
    vec4 glass = textureLod(u_glass, picture_place(), 0.0);
    float smoothness = 1.0 - smoothstep(0.3, MAX_MIRROR_ROUGHNESS, unpack_top_byte(surface_bits.z));
    exposure.mirrored =
        s.is_building ? vec4(glass.rgb / max(glass.a, 1e-3), glass.a * smoothness) : exposure.mirrored;
#endif
#if CLOUDS
    exposure.sun *= clear_of_clouds(surface_position);
#endif
#if HORIZON_OCCLUSION
    vec2 measured = occlusion_at(s);
    exposure.sky = measured.x;
    exposure.bounce = measured.y;
#elif CHEAP_OCCLUSION
    exposure.diffuse =
        (1.0 - u_cheap_occlusion.x * (s.is_building ? clamp(1.0 - s.normal.z, 0.0, 1.0) : 0.0)) *
        (1.0 - u_cheap_occlusion.y * (1.0 - smoothstep(0.0, u_cheap_occlusion.z, rise_of(s))));
#endif
    return exposure;
}

void draw_pixel() {
    Surface s = read_surface(gl_FragCoord.xy);
    vec3 sight = normalize(ray_direction(gl_FragCoord.xy));
    Material material = material_of(s, -sight);
    Visibility exposure = exposure_of(s);
    vec3 color = shade(material, s.normal, -sight, exposure);
    float opacity = 1.0;
#if EDGES
    float edge_on = 1.0 - pow(max(dot(s.normal, -sight), 1e-6), u_edge_sharpness);
    color = mix(color, u_edge.rgb, is_owned(s) ? u_edge.a * edge_on : 0.0);
#endif
#if LAMPS
    color += street_light(s, material.albedo, -sight);
#endif
#if EMISSION
    vec4 emission = texelFetch(u_emission, ivec2(gl_FragCoord.xy), 0);
    color += s.is_building ? emission.rgb : vec3(0.0);
    opacity = s.is_building && PREPASS == 0 ? emission.a : 1.0;
#endif
#if OVERLAY
    // Level surfaces show just the legend's colours. Others are a little darker, so that shapes can be read.
    vec4 overlay = overlay_at(s);
    float facing = s.is_building || s.is_tree ? s.normal.z : 1.0;
    overlay.rgb *= mix(0.8 + 0.1 * dot(s.normal.xy, vec2(-0.8, -0.6)), 1.0, facing);
#if SHADOWS
    overlay.rgb *= mix(OVERLAY_IN_SHADE, 1.0, exposure.sun * smoothstep(0.0, 0.02, dot(s.normal, u_to_sun)));
#endif
    color = mix(color, overlay.rgb, overlay.a);
#endif
#if SELECTION
    // A selected building keeps its light and shade, and still shows at night.
    float brightness = 0.1 + 0.85 * min(dot(color, vec3(0.3, 0.6, 0.1)), 1.0);
    uint index = is_owned(s) ? surface_bits.w & LOW_24 : 0u;
    ivec2 entry = ivec2(index & TABLE_COLUMN_MASK, index >> TABLE_ROW_SHIFT);
    color = mix(color, u_highlight * brightness, is_owned(s) ? texelFetch(u_highlights, entry, 0).r : 0.0);
#endif

    vec3 air = without_glare(sky_radiance(sight));
#if HAZE
    vec3 clear = clearness(ray_origin(gl_FragCoord.xy), surface_position);
    color = mix(air * (1.0 - 0.35 * clear.g), color, clear);
#else
    vec3 clear = vec3(1.0);
#endif
#if STARS
    air += stars(sight, u_pixel_size.y);
#endif
    color = s.is_sky ? backdrop(sight, air) : color;
#if OUTLINES
    color = mix(color, u_outline.rgb, outline_at(s) * (s.is_sky ? 1.0 : clear.g));
#endif
#if CLOUDS && !PREPASS
    color = behind_clouds(color, s.is_sky);
#endif
#if BLOOM
    color += textureLod(u_bloom, picture_place(), 0.0).rgb;
#endif
#if TRANSPARENT == 2
    // Only the shade on the ground is kept, as translucent black.
    bool is_ground = !s.is_building && !s.is_tree;
    float light = (1.0 - 0.5 * (1.0 - exposure.sun) * step(1e-6, u_sun.g)) * mix(0.4, 1.0, exposure.sky);
    opacity = is_ground ? 1.0 - light : opacity;
    color = is_ground ? vec3(0.0) : color;
#endif

#if DISPLAY
    o_color = display_color(color);
#elif PREPASS
    o_color = vec4(color, s.is_sky ? 0.0 : 1.0);
#else
    o_color = vec4(color, 1.0) * (s.is_sky && TRANSPARENT != 0 ? 0.0 : opacity);
#endif
}

#include "screen.glsl"
