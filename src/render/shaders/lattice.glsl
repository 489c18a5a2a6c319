// This file describes the lattice of pixels at which ambient occlusion is measured.

uniform vec3 u_lattice;  // The first pixel (xy), and the stride in pixels.

// Returns the centre of the pixel that a texel of the occlusion map measures.
vec2 pixel_of(vec2 texel) {
    return floor(texel) * u_lattice.z + u_lattice.xy + 0.5;
}
