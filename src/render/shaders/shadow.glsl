// This file finds how much of the sun reaches a surface, from cascaded shadow maps and the terrain's own
// shade.
#include "cascades.glsl"
#include "surface.glsl"
#include "terrain.glsl"

// The four taps of a soft shadow start at the angle of a rotated grid, atan(1/2), and turn with each sample.
const float ROTATED_GRID_ANGLE = 0.4636;

#if SHADOWS
uniform sampler2DArrayShadow u_maps;
uniform float u_shadow_softness;

float read_shadow(vec2 where, float layer, float depth) {
    return texture(u_maps, vec4(where, layer, depth));
}

// Returns the fraction of the sun that no building or tree hides.
float clear_of_casters(Surface s) {
    vec4 window;
    Cascade cascade = cascade_at(surface_depth, window);
    vec3 point = surface_position * u_map_axes;
    vec3 normal = s.normal * u_map_axes;

    // A face must clear its own depth in every texel that the filter reads, and geometry says by how much.
    // Moving toward the sun leaves shadows where they are; only grazing faces also move along their normal.
    // The ground is not in the maps, so it needs nothing, and shadows stay fixed to the foot of their wall.
    float reach = s.is_building ? 1.1 + float(SOFT_SHADOWS) * u_shadow_softness : 0.0;
    float clearance = reach * (dot(abs(normal.xy), cascade.texel) + 1e-3 + 2e-6 * surface_depth +
                               0.02 * metres_per_pixel(surface_depth));
    float along_light =
        min(clearance / max(normal.z, 1e-3), 2.0 * reach * max(cascade.texel.x, cascade.texel.y) + clearance);
    point += normal * (clearance - along_light * max(normal.z, 0.0)) + vec3(0.0, 0.0, along_light);

    // The leaves in the maps are not those in the picture, so only those well toward the sun cast on a tree.
    point.z += s.is_tree ? 0.5 + 2.0 * max(cascade.texel.x, cascade.texel.y) : 0.0;

    vec2 where = point.xy * window.xy + window.zw;
    float depth = min(point.z * u_map_depth.x + u_map_depth.y, 1.0);
#if SOFT_SHADOWS
    float turn = ROTATED_GRID_ANGLE + 0.5 * PI * INVERSE_GOLDEN_RATIO * float(u_sample);
    vec2 a = vec2(cos(turn), sin(turn)) * (0.75 * u_shadow_softness / u_map_size);
    vec2 b = vec2(-a.y, a.x);
    return 0.25 *
           (read_shadow(where + a, cascade.layer, depth) + read_shadow(where - a, cascade.layer, depth) +
            read_shadow(where + b, cascade.layer, depth) + read_shadow(where - b, cascade.layer, depth));
#else
    return read_shadow(where, cascade.layer, depth);
#endif
}
#else
float clear_of_casters(Surface s) {
    return 1.0;
}
#endif

// Returns the fraction of the sun that no building, tree or terrain hides.
float sunlit(Surface s) {
    float fraction = clear_of_casters(s);
#if TERRAIN_SHADE
    vec4 where = find_in_terrain(surface_position.xy);
    float clearance = -textureLod(u_terrain_shade, where.xyz, 0.0).r;
#if STANDING
    clearance +=
        s.is_building || s.is_tree ? max(surface_position.z - ground_z(surface_position.xy), 0.0) : 0.0;
#endif
    fraction *= smoothstep(-1.0, 1.0, clearance / (where.w * u_shade_softness));
#endif
    return fraction;
}
