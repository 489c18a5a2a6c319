// This shader smooths edges after Lottes, "FXAA" (2009). It follows an edge to the ends of its stair step,
// and blends across it by the fraction of the pixel that the true edge must cover. It reads up to 14 pixels
// away, which the overlap of tiles allows for.

uniform sampler2D u_picture;
HOT vec2 u_texel;

out vec4 o_color;

const vec3 LUMA = vec3(0.3, 0.59, 0.11);

// A smaller step in luma is not an edge.
const float EDGE_THRESHOLD = 0.025;

// The strides along an edge start at one pixel and grow by this factor until they reach the limit.
const float STRIDE_GROWTH = 1.8;
const float STRIDE_LIMIT = 6.0;

// Returns the filtered colour at an offset from this pixel.
vec3 read(vec2 offset) {
    return textureLod(u_picture, (gl_FragCoord.xy + offset) * u_texel, 0.0).rgb;
}

float luma_at(int x, int y) {
    ivec2 pixel = clamp(ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(0), textureSize(u_picture, 0) - 1);
    return dot(texelFetch(u_picture, pixel, 0).rgb, LUMA);
}

void draw_pixel() {
    float own = luma_at(0, 0);
    vec4 steps = vec4(luma_at(1, 0), luma_at(-1, 0), luma_at(0, 1), luma_at(0, -1)) - own;
    vec4 sizes = abs(steps);
    bool upright = sizes.x + sizes.y > sizes.z + sizes.w;
    vec2 pair = upright ? steps.xy : steps.zw;
    bool forward = abs(pair.x) > abs(pair.y);
    float jump = forward ? pair.x : pair.y;
    vec2 along = upright ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
    vec2 across = forward ? along.yx : -along.yx;

    // The search finds, in each direction, how far the edge runs and how the luma changes where it ends.
    bool is_edge = abs(jump) > EDGE_THRESHOLD;
    vec2 running = vec2(is_edge ? 1.0 : 0.0);
    vec2 runs = vec2(0.0);
    vec2 ends = vec2(0.0);
    vec2 last_strides = vec2(1.0);
    for (float stride = 1.0; stride < STRIDE_LIMIT && running.x + running.y > 0.0; stride *= STRIDE_GROWTH) {
        runs += running * stride;
        last_strides = mix(last_strides, vec2(stride), running);
        ends = vec2(dot(read(0.5 * across + along * runs.x), LUMA),
                    dot(read(0.5 * across - along * runs.y), LUMA)) -
               own - 0.5 * jump;
        running *= step(abs(ends), vec2(0.25 * abs(jump)));
    }
    runs -= 0.5 * last_strides;  // The end lies somewhere in that stride.
    float nearer_end = runs.x < runs.y ? ends.x : ends.y;
    float covered = nearer_end * jump > 0.0 ? 0.5 - min(runs.x, runs.y) / (runs.x + runs.y) : 0.0;

    // A lone pixel or a hairline has no step to follow, so it is only softened.
    float lonely = abs(dot(steps, vec4(0.25))) / (abs(jump) + 1e-4);
    o_color =
        vec4(read(is_edge ? across * max(covered, 0.55 * lonely * lonely + 0.1 * lonely) : vec2(0.0)), 1.0);
}

#include "screen.glsl"
