// This file draws outlines along the creases and silhouettes of buildings, which it finds in the G-buffer.
#include "surface.glsl"

uniform vec4 u_outline;         // The line's colour and opacity.
uniform float u_outline_width;  // The line's width, in pixels.

// Faces whose normals differ by more than about 30 degrees meet in a crease.
const float CREASE_COSINE = 0.87;

// Returns true if a crease or a silhouette lies between this pixel and the one at `offset`.
bool breaks(Surface s, vec2 offset) {
    vec2 pixel = clamp(gl_FragCoord.xy + offset, vec2(0.5), vec2(textureSize(u_surfaces, 0)) - 0.5);
    uvec4 bits;
    float depth;
    vec3 position;
    Surface other = surface_at(pixel, bits, depth, position);
    float off_plane = abs(dot(position - surface_position, s.normal));
    float tolerance = metres_per_pixel(min(surface_depth, depth)) * (0.5 + 0.5 * length(offset));
    return (is_owned(s) || other.is_building && (bits.w & LOW_24) != NO_OWNER) && !s.is_plant &&
           !other.is_plant && (dot(other.normal, s.normal) < CREASE_COSINE || off_plane > tolerance);
}

// Returns the line's opacity at this pixel. A fractional width is drawn wider and fainter.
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
