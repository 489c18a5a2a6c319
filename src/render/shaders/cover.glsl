// What the ground is used for: see CoverMaps and CoverKind.
#include "nested.glsl"

uniform Nest u_cover;
uniform sampler2DArray u_built;
uniform sampler2DArray u_green;
uniform vec4 u_mapped;

struct Cover {
    vec4 built;     // Shares of water, road, paving and building.
    vec4 green;     // Of lawn, meadow, wood and sand.
    vec4 inside;    // Metres inside the edges of the first four.
    float mapped;   // 1 where the cover is complete, falling to 0 at its border.
};

// Edges are `blur` metres wide.
Cover cover_at(vec2 place, float blur) {
#if COVER
    vec4 where = find_in(u_cover, place);
    float metres = where.w * 255.0 / 32.0;
    vec4 built = (textureLod(u_built, where.xyz, 0.0) - 128.0 / 255.0) * metres;
    vec4 green = (textureLod(u_green, where.xyz, 0.0) - 128.0 / 255.0) * metres;
    float sharpness = 1.0 / min(blur, 4.0 * where.w);
    vec2 margins = min(place - u_mapped.xy, u_mapped.zw - place);
    float mapped = clamp(min(margins.x, margins.y) / (0.015 * (u_mapped.z - u_mapped.x)), 0.0, 1.0);
    return Cover(mapped * clamp(built * sharpness + 0.5, 0.0, 1.0), mapped * clamp(green * sharpness + 0.5, 0.0, 1.0), built, mapped);
#else
    return Cover(vec4(0.0), vec4(0.0), vec4(-1e3), 0.0);
#endif
}
