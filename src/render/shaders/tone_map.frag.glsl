#include "tone_map.glsl"

uniform sampler2D u_radiance;
out vec4 o_color;

void main() {
    o_color = display_color(texelFetch(u_radiance, ivec2(gl_FragCoord.xy), 0).rgb);
}
