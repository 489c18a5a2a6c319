// What Clouds found, for the lighting.
#include "view.glsl"

#if CLOUDS
uniform sampler2D u_clouds_seen;
uniform sampler2D u_cloud_dome;
uniform sampler2D u_cloud_shadow;
uniform vec4 u_cloud_layer;
uniform vec3 u_cloud_light;  // How far sideways the light goes for each unit of height, and 1 if they cast shadows.

float clear_of_clouds(vec3 position) {
    vec3 point = position * u_cloud_layer.w + u_cloud_layer.xyz;
    float root = textureLod(u_cloud_shadow, (point.xy - u_cloud_light.xy * point.z) / 16.0, 0.0).g;
    return 1.0 - u_cloud_light.z * (1.0 - root * root * root * root);
}

vec3 with_mirrored_clouds(vec3 sky, vec3 direction) {
    vec4 clouds = textureLod(u_cloud_dome, 0.5 + 0.5 * direction.xy / (1.0 + abs(direction.z)), 0.0);
    return sky * clouds.a + clouds.rgb;
}

// The site lies below them, so they hide it only from a camera that is higher still.
vec3 behind_clouds(vec3 color, bool is_sky) {
    vec4 clouds = textureLod(u_clouds_seen, picture_place(), 0.0);
    return is_sky || ray_origin(vec2(0.0)).z * u_cloud_layer.w + u_cloud_layer.z > 0.0 ? color * clouds.a + clouds.rgb : color;
}
#else
vec3 with_mirrored_clouds(vec3 sky, vec3 direction) {
    return sky;
}
#endif
