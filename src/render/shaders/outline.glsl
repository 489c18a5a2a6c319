#include "surface.glsl"

uniform vec4 u_outline;  // Colour and opacity.
uniform float u_outline_width;

// True if a crease or a silhouette lies between this pixel and one nearby.
bool breaks(Surface s, vec2 offset) {
    Surface other = surface_at(clamp(gl_FragCoord.xy + offset, vec2(0.5), vec2(textureSize(u_surfaces, 0)) - 0.5));
    float off_plane = abs(dot(other.position - s.position, s.normal));
    float tolerance = metres_per_pixel(min(s.depth, other.depth)) * (0.5 + 0.5 * length(offset));
    return (s.is_building || other.is_building) && !s.is_plant && !other.is_plant && (dot(other.normal, s.normal) < 0.87 || off_plane > tolerance);
}

// The line's opacity here. Widths between whole pixels are made up by fading.
float outline_at(Surface s) {
    float pixels = ceil(u_outline_width);
    float ahead = ceil(0.5 * pixels);
    float behind = pixels - ahead;
    bool found = breaks(s, vec2(ahead, 0.0)) || breaks(s, vec2(0.0, ahead));
#if WIDE_OUTLINES
    found = found || breaks(s, vec2(-behind, 0.0)) || breaks(s, vec2(0.0, -behind));
#endif
    return found ? u_outline.a * u_outline_width / pixels : 0.0;
}
