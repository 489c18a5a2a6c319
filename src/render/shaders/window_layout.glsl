// This part of building.vert.glsl fits a whole number of bays and rows to a wall, for windows.glsl to paint.
#include "glazing.glsl"

uniform int u_style;         // A WallMaterial; 0 leaves the choice to the building.
uniform vec2 u_window_grid;  // The width of a bay and the height of a storey, in metres.
uniform vec3 u_glass_color;

#if MEAN_WINDOWS
vec4 v_window;
uint v_glass;
#else
// This holds a window's width, sill and height as fractions of a bay and a row, then 1 at street level.
flat out vec4 v_window;
flat out uint v_glass;  // The colour that the glass reflects, then the kind of window: see glazing.glsl.
#endif

// These are the values of the enum WallMaterial.
const int MASONRY = 1;
const int CONCRETE = 2;
const int GLASS = 3;
const int BLANK = 4;

// A storey's height is kept in this range when it is derived from the stated number of storeys.
const float LEAST_STOREY_M = 2.4;
const float GREATEST_STOREY_M = 7.0;

// The WallMaterial starts at this bit of word x of u_buildings.
const int MATERIAL_SHIFT = 27;

// Picks a wall material at random. The taller the building, the likelier it is to be glass.
int random_material(float height, float random) {
    float glass = 0.55 * smoothstep(22.0, 130.0, height);
    return random < glass                                                ? GLASS
           : random < glass + 0.1 + 0.2 * smoothstep(10.0, 50.0, height) ? CONCRETE
                                                                         : MASONRY;
}

// Sets v_window and v_glass, rescales v_across and v_extent from metres to bays and rows, and suits the
// wall's albedo to its material. `face` is the wall's FaceCode in metres, and `own` its texel of u_buildings.
void lay_windows(vec4 face, uvec4 own, vec2 tops, vec4 dice, bool has_color, bool is_styled,
                 inout vec3 albedo) {
    const float CORNER = 0.3;
    const float PARAPET = 0.5;
    vec4 randoms = hash((a_packed.y >> 24) + 256u * uint(u_seed) + 7777777u);
    int stated = int(own.x >> MATERIAL_SHIFT);
    int material = u_style != 0 ? u_style : stated != 0 ? stated : random_material(tops.y, randoms.x);
    bool is_glass = material == GLASS;

    float storeys = float(own.y >> 24);
    vec2 cell = u_window_grid * (1.0 + u_variation * (randoms.yz - vec2(0.5, 0.2)) * vec2(0.5, 0.25));
    cell.y = storeys > 0.0 ? clamp((face.y > 0.6 * tops.x ? face.y : tops.x) / storeys, LEAST_STOREY_M,
                                   GREATEST_STOREY_M)
                           : cell.y;
    vec2 room = max(face.xy - vec2(2.0 * CORNER, PARAPET), 0.01);
    vec2 count = floor(room / cell + vec2(0.35, 0.5)) * float(a_face.y != 0u && material != BLANK);
    vec2 gain = count / room;
    v_across = vec4(vec3(v_across.xy, v_across.z - CORNER) * gain.x, gain.y);
    v_extent = vec4(v_extent.x * gain.y, count, floor(255.0 * hash(a_packed.x ^ a_packed.y * 31u).x));

    // Concrete has ribbons, upright strips or a grid.
    vec3 concrete = randoms.w < 0.35  ? vec3(0.96, 0.36, 0.44)
                    : randoms.w < 0.7 ? vec3(0.52, 0.08, 0.84)
                                      : vec3(0.72, 0.26, 0.56);
    vec3 window = is_glass               ? vec3(0.97, 0.02, 0.96)
                  : material == CONCRETE ? concrete
                                         : vec3(0.38 + 0.14 * randoms.w, 0.27, 0.53);
    v_window = vec4(window, float(unpack_top_byte(a_packed.x) * tops.y - face.w < 1.0 && count.y > 2.0));

    vec3 hue =
        mix(vec3(1.0), mix(vec3(0.55, 0.85, 1.15), vec3(1.05, 1.1, 0.95), dice.z) * (0.5 + 0.9 * dice.w),
            u_variation);
    vec3 glass = is_glass && has_color ? 0.55 * albedo : u_glass_color * (is_glass ? hue : vec3(0.36));
    v_glass = pack_albedo(is_styled ? 0.6 * albedo : glass) | pack_top_byte(is_styled  ? 0.0
                                                                            : is_glass ? 1.0
                                                                                       : 0.5);
    if (a_face.y != 0u && !has_color) {
        albedo = is_glass               ? 0.4 * u_wall_color
                 : material == CONCRETE ? mix(albedo, u_wall_color * 0.85, 0.6 * u_variation)
                                        : albedo;
    }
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
