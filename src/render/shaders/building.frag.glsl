// This shader writes a building's surface to the G-buffer, with its windows or image, and the light that it
// emits to a second target.
#include "hash.glsl"
#include "packing.glsl"

uniform usampler2D u_in_front;  // The G-buffer of the layer in front, for depth peeling.
uniform float u_opacity;
uniform sampler2D u_image;
// Repeats per metre (xy), the image's weight in the colour, and 1 if its alpha counts.
uniform vec4 u_image_style;

in vec2 v_depth_rise;
flat in uvec3 v_surface;
layout(location = 0) out uvec4 o_surface;
#if EMISSION
layout(location = 1) out vec4 o_emission;  // The emitted light, then the opacity.
#endif

#if WINDOWS || IMAGE
in vec3 v_position;
flat in vec4 v_across;
flat in vec4 v_extent;
#endif
#if WINDOWS
#include "windows.glsl"
#endif
#if DRESSED
#include "facade.glsl"
#endif
#if MODEL_PAINT
#include "model_paint.glsl"
#endif

// A fragment must be this many times as deep as the layer in front to belong to the next layer.
const float PEEL_MARGIN = 1.00002;

#if GLOW
uniform vec4 u_top_glow;  // The light (rgb), and the exponent of its falloff with height.
uniform vec4 u_bottom_glow;
uniform vec3 u_band_color;
// The band's centre, 1 / its width, 1 if it is quadratic, and the least building height.
uniform vec4 u_band;
// 1 / the fixed height (or 0 if none), the roofs' fraction of the glow, and the exposure.
uniform vec3 u_glow;
flat in vec3 v_glow_shares;
flat in uint v_own_glow;

// Returns the sum of the top and bottom glows, the light band, and the building's own glow.
vec3 glow() {
    float h = clamp(v_depth_rise.y * v_glow_shares.x, 1e-6, 1.0 - 1e-6);
    float away = min(abs(h - u_band.x) * u_band.y, 1.0);
    float band = 1.0 - away * mix(1.0, away, u_band.z);
    vec3 ends = u_top_glow.rgb * pow(h, u_top_glow.a) + u_bottom_glow.rgb * pow(1.0 - h, u_bottom_glow.a);
    return ends * v_glow_shares.y + u_band_color * (band * v_glow_shares.z) +
           unpack_albedo(v_own_glow) * (u_glow.z * (0.3 + 0.7 * v_depth_rise.y));
}
#endif

void main() {
    uvec2 material = v_surface.xy;
    vec3 emission = vec3(0.0);
    float opacity = u_opacity;
#if DRESSED || WINDOWS && !ROOFS || IMAGE
    vec2 place = vec2(dot(v_across.xyz, vec3(v_position.xy, 1.0)), v_position.z * v_across.w + v_extent.x);
    vec3 albedo = unpack_albedo(material.y);
    float roughness = unpack_top_byte(material.y);
    float metalness = unpack_top_byte(material.x);
#if DRESSED
    vec3 normal = unpack_normal(material.x);
    add_dress(place, albedo, normal, roughness, metalness, emission);
    material.x = ROOFS == 0 && FLAT == 0 && v_size.y > 0.0 ? pack_normal(normal) : material.x;
#elif WINDOWS
    vec2 blur = max(sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)), 2e-3);
    add_windows(place, blur, albedo, roughness, metalness, emission);
#else
    vec4 image = texture(u_image, place * u_image_style.xy);
    albedo = mix(albedo, image.rgb, u_image_style.z * v_extent.y);
    opacity = mix(opacity, image.a, u_image_style.w * v_extent.y);
#endif
    material =
        uvec2(material.x & LOW_24 | pack_top_byte(metalness), pack_albedo(albedo) | pack_top_byte(roughness));
#endif
#if MODEL_PAINT
    vec4 paint = model_texture();
    material.y = material.y & ~LOW_24 | pack_albedo(unpack_albedo(material.y) * paint.rgb);
    opacity *= model_opacity();
#endif
#if HOLES
    if (paint.a < 0.5) {
        discard;
    }
#endif
#if SHELLS
    material.x = gl_FrontFacing ? material.x : material.x & ~LOW_24 | pack_normal(-unpack_normal(material.x));
#endif
#if GLOW
    emission += glow();
#endif
#if PEEL
    if (v_depth_rise.x < PEEL_MARGIN * uintBitsToFloat(texelFetch(u_in_front, ivec2(gl_FragCoord.xy), 0).x)) {
        discard;
    }
#endif
#if EMISSION
    o_emission = vec4(emission, opacity);
#endif
    uint rise = pack_top_byte(sqrt(clamp(v_depth_rise.y, 0.0, 1.0)));
    o_surface = uvec4(floatBitsToUint(v_depth_rise.x), material, v_surface.z | rise);
}
