// This shader builds each blade of grass from its number and its tile's, so nothing is stored for a blade.
// See GrassBlades.
#include "constants.glsl"
#include "hash.glsl"
#include "land.glsl"
#include "wind.glsl"
#if BASE_SIDES
#include "model_base.glsl"
#endif

layout(location = 0) in vec4 a_tile;  // The tile's corner from the anchor, and its global column and row.

uniform mat4 u_clip_from_tile;
uniform vec4 u_depth_from_tile;
uniform vec3 u_eye;
uniform vec2 u_pixel_size;
uniform float u_tile_side;
uniform float u_segments;
uniform int u_seed;
uniform float u_is_lawn;
// This holds the blades per square metre, the most of those that can show, and the most blades for the area
// of one pixel.
uniform vec3 u_density;
uniform vec4 u_size;   // The least and greatest height, the width, and the width's variation.
uniform vec4 u_shape;  // The waist, the lean, the clumping, and the root's shade.
uniform vec4 u_color;  // A colour that replaces the ground's if its alpha is 1.
uniform vec3 u_wave;   // The bend, the wave number, and the height below which a blade stays still.

out vec4 v_normal_depth;
out vec4 v_color_light;

// Blades shrink from full size to nothing between these heights in the picture. grass_blades.cpp repeats the
// lesser.
const float LEAST_BLADE_PIXELS = 1.2;
const float FULL_BLADE_PIXELS = 5.0;

// The ground's maps are filtered over this width at a blade's root.
const float ROOT_BLUR_M = 0.04;

// A blade's arc turns through at most this many radians.
const float MAX_BEND = 2.4;

// A blade that does not grow is moved to this point, outside the clip volume.
const vec4 CULLED = vec4(2.0, 2.0, 2.0, 1.0);

// This needs more precision than a struct may have: see surface.glsl.
vec3 blade_root;

struct Blade {
    float length;
    float width;
    vec2 facing;
    vec4 dice;  // Four random numbers from 0 to 1.
    vec3 color;
    float presence;   // 1 nearby, falling to 0 where blades give way to the ground's own colour.
    float closeness;  // 1 for a blade that is large in the picture, and 0 for a small one.
};

#if SIMPLE
// Places a vertex of a blade of two straight parts. `along` runs from 0 at the root to 1 at the tip, and
// `side` from -0.5 to 0.5 across the blade.
void shape(Blade blade, float along, float side, out vec3 position, out vec3 normal, out vec4 color) {
    float lean = along > 0.75 ? u_shape.y * (2.0 * blade.dice.w - 1.0) : 0.0;
    float above = 0.5 * blade.length * (along > 0.75 ? 1.0 + cos(lean) : 2.0 * along);
    float width = blade.width * (along > 0.25 ? u_shape.x : 1.0);
    vec2 across = vec2(-blade.facing.y, blade.facing.x);
    vec2 offset = across * (side * width + 0.5 * blade.length * sin(lean));
    float wave = sin(u_wind.w + u_wave.y * dot(blade_root.xy + u_anchor, u_wind.xy));
    offset += above < u_wave.z ? vec2(0.0) : u_wind.xy * (u_wind.z * u_wave.x * above * above * wave);
    position = blade_root + vec3(offset, above);
    normal = vec3(blade.facing, 0.0);
    color = vec4(blade.color * mix(u_shape.w, 1.0, along), 1.0);
}
#else
// Places a vertex of a blade that is a circular arc, and so keeps its length however far it bends. The
// colour's alpha is the fraction of the sky that the vertex sees.
void shape(Blade blade, float along, float side, out vec3 position, out vec3 normal, out vec4 color) {
    vec2 world = blade_root.xy + u_anchor;
    float clump_side = 0.08 + 0.55 * u_size.y;
    vec2 clump_place = world / clump_side + 0.6 * (blade.dice.zw - 0.5);
    ivec2 clump_cell = ivec2(floor(clump_place));
    vec4 clump = hash(uint(clump_cell.x * HASH_PRIME_A + clump_cell.y * HASH_PRIME_B)) - 0.5;
    vec2 outward = world / clump_side - vec2(clump_cell) - 0.5;

    // In a meadow a few stems stand taller and straighter, and have gone to seed.
    float stem = (1.0 - u_is_lawn) * step(0.93, blade.dice.y);
    float length_m = min(blade.length * (1.0 + 0.7 * u_shape.z * clump.x + 0.5 * stem), u_size.y);
    vec2 droop = blade.facing * (0.25 + 1.3 * blade.dice.w * blade.dice.w) +
                 u_shape.z * (1.3 * outward + 0.9 * clump.yz);
    vec2 bend = droop * (1.0 - 0.7 * stem) + mix(1.0, 0.3, u_is_lawn) * sway_at(world, blade.dice.z);
    float turn = max(length(bend), 0.05);
    vec2 toward = bend / turn;
    turn = min(turn, MAX_BEND);
    float start = 0.2 * turn;
    float angle = start + turn * along;
    vec2 arc = vec2(cos(start) - cos(angle), sin(angle) - sin(start)) * (length_m / turn);
    vec3 tangent = vec3(toward * sin(angle), cos(angle));

    // Blades are turned a little toward the eye, so that few are seen edge-on.
    vec3 across = vec3(-blade.facing.y, blade.facing.x, 0.0);
    vec3 broadside = normalize(cross(tangent, u_eye - blade_root) + vec3(1e-6));
    across = normalize(across + 0.7 * broadside * sign(dot(across, broadside)));
    float taper = mix(1.0 - 0.55 * along * along, 0.35 + 0.9 * step(0.7, along), stem);
    position = blade_root + vec3(toward * arc.x, arc.y) + across * (side * blade.width * taper);
    normal = normalize(cross(across, tangent) + 1e-6) + across * side;

    vec3 own = vec3(1.0) + (u_shape.z * clump.w + 0.7 * (blade.dice.z - 0.5)) * vec3(0.7, 0.35, 0.2);
    vec3 straw = vec3(2.3, 1.45, 1.9) * blade.color;
    float dry = max(stem * smoothstep(0.3, 0.8, along), step(blade.dice.y, 0.05) * 0.7);
    vec3 tip = 0.93 * mix(blade.color * own * (vec3(1.0) + along * along * vec3(0.22, 0.1, 0.0)), straw, dry);
    float height = min(max(arc.y, 0.0) / u_size.y * 1.9, 1.0);
    float light = (0.12 + height) * (0.55 + 0.7 * fract(7.0 * blade.dice.x));

    // From afar, mostly tips are seen.
    float rooted = blade.closeness * (1.0 - sqrt(along));
    color = vec4(mix(blade.color, tip * mix(1.0, u_shape.w, rooted), blade.presence),
                 mix(1.0, mix(0.6 + 0.5 * light, light, blade.closeness), blade.presence));
}
#endif

void main() {
    uint number = uint(gl_VertexID) >> 3;
    float corner = float(gl_VertexID & 7);
    float along = floor(0.5 * corner) / u_segments;
    float side = along > 0.99 ? 0.0 : mod(corner, 2.0) - 0.5;

    // The first N blades are evenly spread for any N (Roberts's R2 sequence), so distance only shortens the
    // list.
    uint tile = uint(int(a_tile.z) * HASH_PRIME_A + int(a_tile.w) * HASH_PRIME_B + u_seed) * GOLDEN_STEP;
    vec4 dice = hash(tile + number);
    vec4 more = hash(~(tile + number));
    // Each of 10 x 10 tiles rounds its number of blades at another point, so the total is exact.
    float rounding = fract(dot(mod(a_tile.zw + 0.5, 10.0) - 0.5, vec2(0.37, 0.7)) + 0.005);
    float rank = (float(number) + rounding) / (u_tile_side * u_tile_side);
    uvec2 turns = uvec2(tile, tile * 40503u) + number * uvec2(R2_STEP_X, R2_STEP_Y);
    vec2 spot = vec2(ivec2(turns >> 8)) / TWO_TO_THE_24 + (more.xy - 0.5) * inversesqrt(float(number) + 8.0);
    vec2 place = a_tile.xy + u_tile_side * fract(spot);

    Land land = land_at(place, ROOT_BLUR_M);
    add_noise(land, place, ROOT_BLUR_M);
    float weights[LAYERS];
    weigh_layers(land, place, weights);
    vec3 root = vec3(place, land_elevation - curvature_drop(place));
    vec4 photo = photo_at(place, ROOT_BLUR_M);
    float fraction =
        weights[0] * grass_in(photo) * mix(1.0 - land.mown - 0.9 * land.cover.green.z, land.mown, u_is_lawn);

    // Blades get fewer and wider with distance. Each narrows to nothing before it is dropped, so none pops.
    float pixel = u_pixel_size.x + u_pixel_size.y * distance(root, u_eye);
    float allowed = min(u_density.y, u_density.z / (pixel * pixel));
    float fading = allowed < u_density.x
                       ? min((1.0 - rank / allowed) / (0.3 * (1.0 - allowed / u_density.x) + 1e-4), 1.0)
                       : 1.0;
    float pixels = 0.5 * (u_size.x + u_size.y) / pixel;
    float presence = smoothstep(LEAST_BLADE_PIXELS, FULL_BLADE_PIXELS, pixels);
    bool grows = rank < allowed && more.z * 0.98 + 0.01 < fraction && !land.is_wet &&
                 max(land.cover.inside.y, max(land.cover.inside.z, land.cover.inside.w)) < 0.0;
#if BASE_SIDES
    grows = grows && outside_base(place) < -0.1;
#endif

#if SIMPLE
    // The shortest come last, since they are the first to be hidden.
    float tallness = 1.0 - rank / u_density.x;
    float widening = u_density.y / allowed * pow(u_density.x / u_density.y, 0.1);
#else
    float tallness = more.w * (0.75 + 0.6 * land.fine.w);
    float widening = sqrt(u_density.y / allowed);
#endif
    float yaw = TWO_PI * dice.x;
    vec3 color = mix(with_photo(u_layer_mean[0].rgb * grass_tint(land), photo), u_color.rgb, u_color.a);
    blade_root = root;
    Blade blade = Blade( mix(u_size.x, u_size.y, clamp(tallness, 0.0, 1.0)) * sqrt(presence),
                        u_size.z * (1.0 + u_size.w * (2.0 * more.w - 1.0)) * widening * fading,
                        vec2(cos(yaw), sin(yaw)), dice, color, presence, smoothstep(3.0, 30.0, pixels));

    vec3 position;
    vec3 normal;
    shape(blade, along, side, position, normal, v_color_light);
    normal = dot(normal, u_eye - position) < 0.0 ? -normal : normal;
#if !SIMPLE
    normal = normalize(normal) * 0.8 * presence + land.normal;
    v_color_light.a *= land.sky;
#endif
    v_normal_depth = vec4(normal, dot(u_depth_from_tile, vec4(position, 1.0)));
    gl_Position = grows ? u_clip_from_tile * vec4(position, 1.0) : CULLED;
}
