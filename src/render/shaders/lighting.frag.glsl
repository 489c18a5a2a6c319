#include "outline.glsl"
#include "screen.glsl"
#include "shading.glsl"
#include "shadow.glsl"
#include "tone_map.glsl"

uniform usampler2D u_occlusion;
uniform vec3 u_cheap_occlusion;  // Loss on walls, loss at the foot, and the height of the foot.
uniform vec4 u_edge;             // Colour and strength.
uniform float u_edge_sharpness;

out vec4 o_color;

Exposure exposure_of(Surface s) {
    Exposure exposure = Exposure(sunlit(s), 1.0, 0.0, 1.0);
#if HORIZON_OCCLUSION
    vec2 measured = uintBitsToFloat(texelFetch(u_occlusion, ivec2(gl_FragCoord.xy), 0).zw);
    exposure.sky = measured.x;
    exposure.bounce = measured.y;
#elif CHEAP_OCCLUSION
    exposure.diffuse = (1.0 - u_cheap_occlusion.x * clamp(1.0 - s.normal.z, 0.0, 1.0)) *
                       (1.0 - u_cheap_occlusion.y * (1.0 - smoothstep(0.0, u_cheap_occlusion.z, rise_of(s))));
#endif
    return exposure;
}

void draw_pixel() {
    Surface s = surface_at(gl_FragCoord.xy);
    vec3 sight = normalize(ray_direction(gl_FragCoord.xy));
    vec3 color = shade(material_of(s, -sight), s.normal, -sight, exposure_of(s));

    float edge_on = 1.0 - pow(max(dot(s.normal, -sight), 1e-6), u_edge_sharpness);
    color = mix(color, u_edge.rgb, s.is_building ? u_edge.a * edge_on : 0.0);

    vec3 sky = without_glare(sky_radiance(sight));
    float clear = clearness(ray_origin(gl_FragCoord.xy), s.position);
    color = s.is_sky ? sky + sun_disc(sight) : mix(sky * (1.0 - 0.35 * clear), color, clear);
#if OUTLINES
    color = mix(color, u_outline.rgb, outline_at(s) * (s.is_sky ? 1.0 : clear));
#endif

#if DISPLAY
    o_color = display_color(color);
#else
    o_color = vec4(color, 1.0);
#endif
}
