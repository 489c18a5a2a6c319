// This part of building.frag.glsl paints the windows that window_layout.glsl laid out.
#include "glazing.glsl"

uniform sampler2D u_rooms;  // The warm light and the cool light, in one texel for each window.
uniform vec3 u_room_light;

flat in vec4 v_window;
flat in uint v_glass;

// The side of u_rooms, in texels.
const float ROOMS_SIDE = 256.0;

const vec3 COOL_LIGHT_TINT = vec3(0.7, 1.15, 2.6);

// Returns the fraction of a pixel, `blur` wide, that a row of `count` stripes covers, for four rows at once.
// Stripes give way to their mean before they are fine enough to cause moire.
vec4 striped(vec4 place, vec4 blur, vec4 from, vec4 width, vec4 count) {
#if LIT
    // A lit window is so much brighter than its wall that the usual filter would smear it.
    blur *= 0.6;
#endif
    vec4 a = clamp(place - 0.5 * blur, vec4(0.0), count);
    vec4 b = clamp(place + 0.5 * blur, vec4(0.0), count);
    vec4 sharp = (floor(b) - floor(a)) * width + clamp(fract(b) - from, vec4(0.0), width) -
                 clamp(fract(a) - from, vec4(0.0), width);
    return mix(sharp, (b - a) * width, smoothstep(0.3, 0.62, blur)) / blur;
}

// Returns the light of the room behind a window. Rooms are told apart for as long as a pixel is smaller than
// one, so that lit windows stay crisp.
vec3 room_light(vec2 place, vec2 blur, bool is_shop) {
    vec2 lamps = textureLod(u_rooms, (place + v_extent.w * vec2(37.0, 11.0)) / ROOMS_SIDE,
                            log2(0.8 * max(blur.x, blur.y)))
                     .rg;
    float busy = 0.35 + 1.3 * fract(0.618 * v_extent.w) * fract(0.618 * v_extent.w);
    return u_room_light * (lamps.r + lamps.g * COOL_LIGHT_TINT + (is_shop ? 0.2 : 0.0)) * busy;
}

// Paints the windows into a wall's material. `place` is the position on the wall and `blur` the size of a
// pixel, both in bays and rows.
void add_windows(vec2 place, vec2 blur, inout vec3 albedo, inout float roughness, inout float metalness,
                 inout vec3 emission) {
    float kind = unpack_top_byte(v_glass);
    float curtain = step(LEAST_CURTAIN_KIND, kind);
    bool is_shop = place.y < 1.0 && v_window.w > 0.0;
    vec3 window = is_shop ? vec3(max(v_window.x, 0.74), 0.1, 0.72) : v_window.xyz;
    vec2 from = vec2(0.5 - 0.5 * window.x, window.y);

    // `hole` is the opening and the pane in it. `lines` is the mullion, the shade under the lintel (or a
    // curtain wall's spandrel), and the piers and plant floors that still show from far away.
    const vec2 FRAME = vec2(0.022, 0.018);
    vec4 hole = striped(place.xyxy, blur.xyxy, vec4(from, from + FRAME),
                        vec4(window.xz, window.xz - 2.0 * FRAME), v_extent.yzyz);
    vec4 scale = vec4(1.0, 1.0, 1.0 / 3.0, 1.0 / 14.0);
    float lintel = mix(0.1, 0.27, curtain);
    vec4 lines = striped(place.xyxy * scale, blur.xyxy * scale,
                         vec4(0.489, from.y + window.z - FRAME.y - lintel, 0.0, 0.93),
                         vec4(0.022, lintel, 0.333, 0.07), v_extent.yzyz * scale);
    float opening = hole.x * hole.y;
    float pane = max(hole.z - lines.x, 0.0) * hole.w;
    float shaded = max(hole.z - lines.x, 0.0) * lines.y;

    // Blinds and curtains vary from room to room, as long as single windows can be told apart.
    ivec2 room = ivec2(floor(place));
    vec4 dice = hash(uint(room.x + room.y * HASH_PRIME_A) + 104729u * uint(v_extent.w));
    float near = 1.0 - smoothstep(0.2, 0.55, max(blur.x, blur.y));
    float blind = mix(0.25, dice.x * dice.x * dice.x, near) * mix(0.2, 0.05, curtain);
    float sheen = (1.0 + near * (dice.y - 0.5) * mix(0.6, 0.22, curtain)) * (1.0 - 0.45 * lines.w) *
                  (1.0 - 0.16 * curtain * lines.z);
    vec3 glass = unpack_albedo(v_glass) * (sheen * (pane - mix(0.65, 0.3, curtain) * shaded));
    vec3 matt = albedo * ((1.0 - opening) * (1.0 - 0.1 * lines.z - 0.2 * lines.w) +
                          FRAME_SHADE * (opening - pane) + blind * (pane - shaded));

    // The result is one material that scatters as the wall does and reflects as the glass does. A style's
    // colour stays matt.
    albedo = matt + glass;
    float glazed = step(LEAST_GLAZED_KIND, kind) * glass.g / max(albedo.g, 1e-4);
    metalness = mix(metalness, 1.0, glazed);
    roughness = mix(roughness, GLASS_ROUGHNESS, min(8.0 * glazed, 1.0));
#if LIT
    emission += room_light(place, blur, is_shop) *
                ((1.0 - lines.w) * (pane - mix(0.3, 1.0, curtain) * shaded) * mix(4.4, 2.2, window.x));
#endif
}
