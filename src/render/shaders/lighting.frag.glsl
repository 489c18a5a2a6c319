#include "outline.glsl"
#include "screen.glsl"
#include "shading.glsl"
#include "shadow.glsl"
#include "tone_map.glsl"

uniform usampler2D u_occlusion;
uniform vec3 u_cheap_occlusion;  // Loss on walls, loss at the foot, and the height of the foot.
uniform vec4 u_edge;             // Colour and strength.
uniform float u_edge_sharpness;

uniform sampler2D u_mirrored;
uniform vec4 u_mirror;  // The size of a pixel in that picture, the water's z, and the whole picture's height.
uniform vec2 u_camera_right;

out vec4 o_color;

// Waves throw a reflection further up and down than sideways. The reach stays within the overlap of tiles.
vec4 mirrored_in(Surface s) {
    vec2 tilt = vec2(dot(s.normal.xy, u_camera_right), dot(s.normal.xy, vec2(-u_camera_right.y, u_camera_right.x)));
    vec2 pixel = gl_FragCoord.xy + clamp(tilt * vec2(0.12, 0.45) * min(u_mirror.w, 1200.0), -15.0, 15.0);
    vec4 seen = textureLod(u_mirrored, vec2(pixel.x * u_mirror.x, 1.0 - pixel.y * u_mirror.y), 0.0);
    bool is_that_water = s.is_water && abs(s.position.z - u_mirror.z) < 1.0 + 0.002 * s.depth;
    return vec4(seen.rgb, is_that_water ? seen.a : 0.0);
}

Exposure exposure_of(Surface s) {
    Exposure exposure = Exposure(sunlit(s), 1.0, 0.0, 1.0, 1.0, vec4(0.0));
#if PLANTS
    exposure.openness = openness_of(s);
    // The lower the sun, the less deep it reaches between blades.
    float shaded_below = s.is_tree ? 0.0 : 0.5 * max(1.0 - 3.0 * u_to_sun.z, 0.0);
    exposure.sun *= s.is_plant ? clamp(0.1 + 1.15 * (exposure.openness - shaded_below) / (1.0 - shaded_below), 0.04, 1.0) : 1.0;
#endif
#if MIRROR
    exposure.mirrored = mirrored_in(s);
#endif
#if HORIZON_OCCLUSION
    vec2 measured = uintBitsToFloat(texelFetch(u_occlusion, ivec2(gl_FragCoord.xy), 0).zw);
    exposure.sky = measured.x;
    exposure.bounce = measured.y;
#elif CHEAP_OCCLUSION
    exposure.diffuse = (1.0 - u_cheap_occlusion.x * (s.is_building ? clamp(1.0 - s.normal.z, 0.0, 1.0) : 0.0)) *
                       (1.0 - u_cheap_occlusion.y * (1.0 - smoothstep(0.0, u_cheap_occlusion.z, rise_of(s))));
#endif
    return exposure;
}

void draw_pixel() {
    Surface s = surface_at(gl_FragCoord.xy);
    vec3 sight = normalize(ray_direction(gl_FragCoord.xy));
    vec3 color = shade(material_of(s, -sight), s.normal, -sight, exposure_of(s));
#if EDGES
    float edge_on = 1.0 - pow(max(dot(s.normal, -sight), 1e-6), u_edge_sharpness);
    color = mix(color, u_edge.rgb, s.is_building ? u_edge.a * edge_on : 0.0);
#endif

    vec3 air = without_glare(sky_radiance(sight));
#if HAZE
    vec3 clear = clearness(ray_origin(gl_FragCoord.xy), s.position);
    color = mix(air * (1.0 - 0.35 * clear.g), color, clear);
#else
    vec3 clear = vec3(1.0);
#endif
    color = s.is_sky ? backdrop(sight, air) : color;
#if OUTLINES
    color = mix(color, u_outline.rgb, outline_at(s) * (s.is_sky ? 1.0 : clear.g));
#endif

#if DISPLAY
    o_color = display_color(color);
#else
    o_color = vec4(color, s.is_sky ? 0.0 : 1.0);
#endif
}
