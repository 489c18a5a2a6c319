// This part of building.vert.glsl fits a whole number of bays and rows to a wall, for windows.glsl to paint.
#include "dress.glsl"
#include "glazing.glsl"

#if MEAN_WINDOWS
vec4 v_window;
uint v_glass;
#else
// This holds a window's width, sill and height as fractions of a bay and a row, then 1 at street level.
flat out vec4 v_window;
flat out uint v_glass;  // The colour that the glass reflects, then the kind of window: see glazing.glsl.
#endif

// A storey's height is kept in this range when it is derived from the stated number of storeys.
const float LEAST_STOREY_M = 2.4;
const float GREATEST_STOREY_M = 7.0;

// These decode words y and z of u_details.
const uint WINDOW_STEPS = 1023u;
const float LONGEST_CELL_M = 32.0;

// Sets v_window and v_glass, and rescales v_across and v_extent from metres to bays and rows, as many as
// windows_in_wall() finds on the CPU. `face` is the wall's FaceCode in metres, and `gain` scales the glass.
void lay_windows(vec4 face, uvec4 details, float storeys, vec2 tops, vec3 gain, uint facade, uint role) {
    const float CORNER = 0.3;
    const float PARAPET = 0.5;
    vec2 cell = LONGEST_CELL_M * unpackUnorm2x16(details.z);
    cell.y = storeys > 0.0 ? clamp((face.y > 0.6 * tops.x ? face.y : tops.x) / storeys, LEAST_STOREY_M,
                                   GREATEST_STOREY_M)
                           : cell.y;
    vec2 room = max(face.xy - vec2(2.0 * CORNER, PARAPET), 0.01);
    vec2 count = floor(room / cell + vec2(0.35, 0.5)) * float(a_face.y != 0u && details.y != 0u);
#if DECORATED
    count.y = facade >= HALL ? min(room.y > 1.5 ? 1.0 : 0.0, count.x) : count.y;
    count *= float(role != PARTY_WALL && (facade != GARAGE || role >= STREET_WALL));
#endif
    vec2 scale = count / room;
    v_across = vec4(vec3(v_across.xy, v_across.z - CORNER) * scale.x, scale.y);
    v_extent = vec4(v_extent.x * scale.y, count, floor(255.0 * hash(a_packed.x ^ a_packed.y * 31u).x));

    vec3 window = vec3(uvec3(details.y) >> uvec3(0u, 10u, 20u) & WINDOW_STEPS) / float(WINDOW_STEPS);
    v_window = vec4(window, float(unpack_top_byte(a_packed.x) * tops.y - face.w < 1.0 && count.y > 2.0));
#if DECORATED
    v_window.w *= float(role == SHOP_WALL);
#endif
    v_glass = pack_albedo(gain * unpack_albedo(details.x)) | details.x & ~LOW_24;
}

#if MEAN_WINDOWS
// Applies the average of what add_windows() would paint over a whole wall.
void add_mean_windows(vec4 face, inout vec3 albedo, inout float roughness, inout float metalness) {
    float kind = unpack_top_byte(v_glass);
    float curtain = step(LEAST_CURTAIN_KIND, kind);
    vec2 room = clamp(1.0 - vec2(0.6, 0.5) / max(face.xy, 0.01), 0.0, 1.0);
    float walled = room.x * room.y * step(0.5, v_extent.y * v_extent.z);
    float opening = walled * v_window.x * v_window.z;
    float pane = walled * (v_window.x - 0.066) * (v_window.z - 0.036);
    float shaded = walled * (v_window.x - 0.066) * mix(0.1, 0.27, curtain);
    vec3 glass =
        unpack_albedo(v_glass) * (0.97 * (1.0 - 0.053 * curtain) * (pane - mix(0.65, 0.3, curtain) * shaded));
    albedo = glass + albedo * ((1.0 - opening) * (1.0 - 0.047 * walled) + FRAME_SHADE * (opening - pane) +
                               0.25 * mix(0.2, 0.05, curtain) * (pane - shaded));
    float glazed = step(LEAST_GLAZED_KIND, kind) * glass.g / max(albedo.g, 1e-4);
    metalness = mix(metalness, 1.0, glazed);
    roughness = mix(roughness, GLASS_ROUGHNESS, min(8.0 * glazed, 1.0));
}
#endif
