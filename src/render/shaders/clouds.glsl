// This file lets the lighting read what clouds.frag.glsl drew, and the shadows of the clouds.
#include "view.glsl"

#if CLOUDS
uniform sampler2D u_clouds_seen;
uniform sampler2D u_cloud_dome;
uniform sampler2D u_cloud_shadow;
uniform vec4 u_cloud_layer;  // An offset (xyz) and a scale (w) from metres to the layer's space.
uniform vec3 u_cloud_light;  // The light's sideways travel per unit of height, and 1 if clouds cast shadows.

// The layer repeats after this many of its thicknesses, as cloud_period in cloud_shapes.h says.
const float CLOUD_PERIOD = 16.0;

// Returns the fraction of sunlight that the clouds let through to a point. The map holds its fourth root.
float clear_of_clouds(vec3 position) {
    vec3 point = position * u_cloud_layer.w + u_cloud_layer.xyz;
    float root = textureLod(u_cloud_shadow, (point.xy - u_cloud_light.xy * point.z) / CLOUD_PERIOD, 0.0).g;
    return 1.0 - u_cloud_light.z * (1.0 - root * root * root * root);
}

// Returns the sky's radiance in a direction with the clouds laid over it, for reflections.
vec3 with_mirrored_clouds(vec3 sky, vec3 direction) {
    vec4 clouds = textureLod(u_cloud_dome, 0.5 + 0.5 * direction.xy / (1.0 + abs(direction.z)), 0.0);
    return sky * clouds.a + clouds.rgb;
}

// Lays the clouds over this pixel's colour. The site lies below them, so they hide it only from a camera that
// is above their base.
vec3 behind_clouds(vec3 color, bool is_sky) {
    vec4 clouds = textureLod(u_clouds_seen, picture_place(), 0.0);
    return is_sky || ray_origin(vec2(0.0)).z * u_cloud_layer.w + u_cloud_layer.z > 0.0
               ? color * clouds.a + clouds.rgb
               : color;
}
#else
vec3 with_mirrored_clouds(vec3 sky, vec3 direction) {
    return sky;
}
#endif
