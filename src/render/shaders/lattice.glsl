// The pixels at which occlusion is measured: the first one, and the stride.
uniform vec3 u_lattice;

vec2 pixel_of(vec2 texel) {
    return floor(texel) * u_lattice.z + u_lattice.xy + 0.5;
}
