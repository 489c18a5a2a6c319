// Paints the windows that window_layout.glsl laid out. Part of building.frag.glsl.
uniform sampler2D u_rooms;  // Warm light and cool light, a texel for each window.
uniform vec3 u_room_light;

flat in vec4 v_window;
flat in uint v_glass;

// The share of a pixel, `blur` wide, that a row of `count` stripes covers. Stripes give way to their mean
// before they are fine enough to beat against the pixels.
vec4 striped(vec4 place, vec4 blur, vec4 from, vec4 width, vec4 count) {
    vec4 a = clamp(place - 0.5 * blur, vec4(0.0), count);
    vec4 b = clamp(place + 0.5 * blur, vec4(0.0), count);
    vec4 sharp = (floor(b) - floor(a)) * width + clamp(fract(b) - from, vec4(0.0), width) - clamp(fract(a) - from, vec4(0.0), width);
    return mix(sharp, (b - a) * width, smoothstep(0.3, 0.62, blur)) / blur;
}

void add_windows(vec2 place, inout vec3 albedo, inout float roughness, inout float metalness, inout vec3 emission) {
    vec2 blur = max(sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)), 2e-3);
    float kind = unpack_top_byte(v_glass);
    float curtain = step(0.75, kind);
    bool is_shop = place.y < 1.0 && v_window.w > 0.0;
    vec3 window = is_shop ? vec3(max(v_window.x, 0.74), 0.1, 0.72) : v_window.xyz;
    vec2 from = vec2(0.5 - 0.5 * window.x, window.y);

    // The opening and the pane in it; then the mullion, the shade under the lintel (or a curtain wall's
    // spandrel), and the piers and plant floors that still show from far away.
    const vec2 FRAME = vec2(0.022, 0.018);
    vec4 hole = striped(place.xyxy, blur.xyxy, vec4(from, from + FRAME), vec4(window.xz, window.xz - 2.0 * FRAME), v_extent.yzyz);
    vec4 scale = vec4(1.0, 1.0, 1.0 / 3.0, 1.0 / 14.0);
    float lintel = mix(0.1, 0.27, curtain);
    vec4 lines = striped(place.xyxy * scale, blur.xyxy * scale, vec4(0.489, from.y + window.z - FRAME.y - lintel, 0.0, 0.93), vec4(0.022, lintel, 0.333, 0.07), v_extent.yzyz * scale);
    float opening = hole.x * hole.y;
    float pane = max(hole.z - lines.x, 0.0) * hole.w;
    float shaded = max(hole.z - lines.x, 0.0) * lines.y;

    // Blinds and curtains, as long as single windows can be told apart.
    ivec2 room = ivec2(floor(place));
    vec4 dice = hash(uint(room.x + room.y * 7919) + 104729u * uint(v_extent.w));
    float near = 1.0 - smoothstep(0.2, 0.55, max(blur.x, blur.y));
    float blind = mix(0.25, dice.x * dice.x * dice.x, near) * mix(0.2, 0.05, curtain);
    float sheen = (1.0 + near * (dice.y - 0.5) * mix(0.6, 0.22, curtain)) * (1.0 - 0.45 * lines.w) * (1.0 - 0.16 * curtain * lines.z);
    vec3 glass = unpack_albedo(v_glass) * (sheen * (pane - mix(0.65, 0.3, curtain) * shaded));
    vec3 matt = albedo * ((1.0 - opening) * (1.0 - 0.1 * lines.z - 0.2 * lines.w) + 0.7 * (opening - pane) + blind * (pane - shaded));

    // One material that scatters as the wall does and mirrors as the glass does. A style's colour stays matt.
    albedo = matt + glass;
    float glazed = step(0.25, kind) * glass.g / max(albedo.g, 1e-4);
    metalness = mix(metalness, 1.0, glazed);
    roughness = mix(roughness, 0.2, min(8.0 * glazed, 1.0));
#if LIT
    vec2 lamps = textureLod(u_rooms, (place + v_extent.w * vec2(37.0, 11.0)) / 256.0, log2(1.3 * max(blur.x, blur.y))).rg;
    vec3 light = u_room_light * (lamps.r + lamps.g * vec3(0.7, 1.15, 2.6) + (is_shop ? 0.2 : 0.0));
    float busy = 0.35 + 1.3 * fract(0.618 * v_extent.w) * fract(0.618 * v_extent.w);
    emission += light * (busy * (1.0 - lines.w) * (pane - mix(0.3, 1.0, curtain) * shaded) * mix(4.4, 2.2, window.x));
#endif
}
