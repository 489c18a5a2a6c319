// This file lights surfaces from a map of street lamps: see StreetLights.
#include "surface.glsl"

uniform sampler2D u_lamps;
uniform vec4 u_lamps_window;
uniform float u_lamps_cell;
uniform vec3 u_lamp_light;
uniform vec3 u_road_light;

// A wall reads the map this far in front of itself.
const float WALL_TO_STREET_M = 4.0;

// The lamps' light is halved at the height whose square is this.
const float LAMP_FALLOFF_M2 = 70.0;

// Returns the light that lamps add to a surface, and a road's own glow. Walls and trees are lit from the
// street in front of them.
vec3 street_light(Surface s, vec3 albedo, vec3 to_eye) {
    bool stands = s.is_building || s.is_tree;
    float height = stands ? max(surface_position.z - ground_z(surface_position.xy), 0.0) : 0.0;
    vec2 place = surface_position.xy + (s.is_building ? WALL_TO_STREET_M * s.normal.xy : vec2(0.0));
    vec2 where = place * u_lamps_window.xy + u_lamps_window.zw;
    float blur = metres_per_pixel(surface_depth) * inversesqrt(max(abs(to_eye.z), 0.03));
    vec2 map = textureLod(u_lamps, where, log2(max(blur, 0.9 * height) / u_lamps_cell)).rg;
    map = where == clamp(where, 0.0, 1.0) ? map : vec2(0.0);
    float reach = (is_owned(s) ? 0.4 * clamp(1.0 - s.normal.z, 0.0, 1.0) : 1.0) /
                  (1.0 + height * height / LAMP_FALLOFF_M2);
    vec3 irradiance = (2.2 * u_lamp_light + 0.25 * u_road_light) * (map.r * reach);
    return albedo * irradiance + (stands || s.is_sky ? vec3(0.0) : u_road_light * map.g);
}
