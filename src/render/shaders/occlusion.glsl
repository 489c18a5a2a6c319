// This file reads what occlusion.frag.glsl measured: the fractions of visible sky and of bounced sunlight.
#include "lattice.glsl"
#include "surface.glsl"

uniform usampler2D u_occlusion;

// A measurement with a different normal counts this many times less.
const float UNLIKE_PENALTY = 60.0;

#if COARSE_OCCLUSION
// Returns one measurement times its weight, then that weight. `fraction` is its bilinear weight.
vec3 weighted_occlusion(Surface s, ivec2 texel, float fraction) {
    uvec4 other = texelFetch(u_occlusion, clamp(texel, ivec2(0), textureSize(u_occlusion, 0) - 1), 0);
    bool alike = (other.y & LOW_24) == (s.is_building ? surface_bits.y & LOW_24 : PACKED_UP);
    float apart = abs(uintBitsToFloat(other.x) - surface_depth) / (4.0 * metres_per_pixel(surface_depth));
    return vec3(uintBitsToFloat(other.zw), 1.0) *
           ((fraction + 0.02) / (apart * apart + (alike ? 1.0 : UNLIKE_PENALTY)));
}

// Returns the two fractions by bilateral upsampling: of the four nearest measurements, those on the same
// surface count most.
vec2 occlusion_at(Surface s) {
    vec2 place = 0.5 * (gl_FragCoord.xy - 0.5 - u_lattice.xy);
    ivec2 low = ivec2(floor(place));
    vec4 fractions = vec4(1.0 - fract(place), fract(place));
    vec3 sum = weighted_occlusion(s, low, fractions.x * fractions.y) +
               weighted_occlusion(s, low + ivec2(1, 0), fractions.z * fractions.y) +
               weighted_occlusion(s, low + ivec2(0, 1), fractions.x * fractions.w) +
               weighted_occlusion(s, low + 1, fractions.z * fractions.w);
    return sum.xy / sum.z;
}
#else
vec2 occlusion_at(Surface s) {
    return uintBitsToFloat(texelFetch(u_occlusion, ivec2(gl_FragCoord.xy), 0).zw);
}
#endif
