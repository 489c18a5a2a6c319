// This shader smooths edges after Lottes, "FXAA" (2009). It follows an edge to the ends of its stair step,
// and blends across it by the fraction of the pixel that the true edge must cover. It reads up to 11 pixels
// away, which the overlap of tiles allows for. No read is filtered, since on a software rasteriser that costs
// as much as four.

uniform sampler2D u_picture;  // The alpha holds the luma.
HOT vec2 u_texel;

out vec4 o_color;

// A smaller step in luma is not an edge.
const float EDGE_THRESHOLD = 0.025;

// The search along an edge looks 1, 3, 6 and 11 pixels away, by strides that grow by half.
const float LAST_STRIDE = 5.0;

vec4 read(vec2 place) {
    return textureLod(u_picture, place, 0.0);
}

void draw_pixel() {
    vec2 here = gl_FragCoord.xy * u_texel;
    vec4 own = read(here);
    vec4 east = read(here + vec2(u_texel.x, 0.0));
    vec4 west = read(here - vec2(u_texel.x, 0.0));
    vec4 north = read(here + vec2(0.0, u_texel.y));
    vec4 south = read(here - vec2(0.0, u_texel.y));
    vec4 steps = vec4(east.a, west.a, north.a, south.a) - own.a;
    vec4 sizes = abs(steps);
    bool upright = sizes.x + sizes.y > sizes.z + sizes.w;
    bool forward = upright ? sizes.x > sizes.y : sizes.z > sizes.w;
    vec4 other = upright ? (forward ? east : west) : (forward ? north : south);
    float jump = other.a - own.a;
    vec2 along = upright ? vec2(0.0, u_texel.y) : vec2(u_texel.x, 0.0);
    vec2 beyond = here + (forward ? u_texel - along : along - u_texel);

    // The search finds, in each direction, how far the edge runs and how the luma changes where it ends.
    bool is_edge = abs(jump) > EDGE_THRESHOLD;
    vec2 running = vec2(is_edge ? 1.0 : 0.0);
    vec2 runs = vec2(0.0);
    vec2 ends = vec2(0.0);
    vec2 last_strides = vec2(1.0);
    float stride = 1.0;
    do {
        runs += running * stride;
        last_strides = mix(last_strides, vec2(stride), running);
        ends = vec2(read(here + along * runs.x).a + read(beyond + along * runs.x).a,
                    read(here - along * runs.y).a + read(beyond - along * runs.y).a) -
               (own.a + other.a);
        running *= step(abs(ends), vec2(0.5 * abs(jump)));
        stride = ceil(1.5 * stride);
    } while (stride <= LAST_STRIDE && running.x + running.y > 0.0);
    runs -= 0.5 * last_strides;  // The end lies somewhere in that stride.
    float nearer_end = runs.x < runs.y ? ends.x : ends.y;
    float covered = nearer_end * jump > 0.0 ? 0.5 - min(runs.x, runs.y) / (runs.x + runs.y) : 0.0;

    // A lone pixel or a hairline has no step to follow, so it is only softened.
    float lonely = abs(dot(steps, vec4(0.25))) / (abs(jump) + 1e-4);
    float share = is_edge ? max(covered, 0.55 * lonely * lonely + 0.1 * lonely) : 0.0;
    o_color = vec4(own.rgb + (other.rgb - own.rgb) * share, 1.0);
}

#include "screen.glsl"
