// This file gives a face of a 3D model its texture and its opacity.
#include "packing.glsl"

uniform sampler2D u_atlas;  // See TextureAtlas.
uniform float u_clearness;  // 1 if glass can be seen through, and otherwise 0.

in vec2 v_uv;
// A quarter of the texture's corner in 2 x 10 bits, the base-2 logarithm of its side in 4 (0 if there is no
// texture), and the opacity in 8.
flat in uint v_paint;

// Returns the texture's colour, or white. The texture repeats inside its square of the atlas.
vec4 model_texture() {
    float top_level = float(v_paint >> 20 & 15u);
    float side = exp2(top_level);
    vec2 steps = side * vec2(length(dFdx(v_uv)), length(dFdy(v_uv))) + 1e-6;
    // A wall that is seen at a slant keeps some of the detail that its longer step would blur.
    float level = clamp(log2(max(min(steps.x, steps.y), 0.35 * max(steps.x, steps.y))), 0.0, top_level);
    float margin = 0.5 * exp2(ceil(level));
    vec2 corner = 4.0 * vec2(v_paint & 1023u, v_paint >> 10 & 1023u);
    vec2 texel = corner + clamp(fract(v_uv) * side, margin, side - margin);
    vec4 color = textureLod(u_atlas, texel / vec2(textureSize(u_atlas, 0)), level);
    return top_level > 0.0 ? color : vec4(1.0);
}

float model_opacity() {
    return mix(1.0, unpack_top_byte(v_paint), u_clearness);
}
