// This file reads the land cover from its signed distance fields: see CoverMaps and CoverKind.
#include "nested.glsl"

HOT mat4 u_cover_boxes;
HOT vec4 u_cover_cells;
HOT vec2 u_cover_texel;
uniform sampler2DArray u_built;
uniform sampler2DArray u_green;
HOT vec4 u_mapped;  // The least (xy) and greatest (zw) corners of the mapped area.

// A distance field's byte changes by this much over the width of one cell.
const float COVER_STEPS_PER_CELL = 32.0;

// The cover fades out over this fraction of the mapped area's width.
const float COVER_BORDER = 0.015;

struct Cover {
    vec4 built;    // The fractions of water, road, paving and building.
    vec4 green;    // The fractions of lawn, meadow, wood and sand.
    vec4 inside;   // The distance inside the edge of each kind in `built`, in metres; negative outside.
    float mapped;  // 1 where the cover is complete, falling to 0 at its border.
};

// Returns the cover at a place, with edges that are `blur` metres wide.
Cover cover_at(vec2 place, float blur) {
#if COVER
    vec4 where = find_in(u_cover_boxes, u_cover_cells, u_cover_texel, place);
    float metres = where.w * 255.0 / COVER_STEPS_PER_CELL;
    vec4 built = (textureLod(u_built, where.xyz, 0.0) - 128.0 / 255.0) * metres;
    vec4 green = (textureLod(u_green, where.xyz, 0.0) - 128.0 / 255.0) * metres;
    float sharpness = 1.0 / min(blur, 4.0 * where.w);
    vec2 margins = min(place - u_mapped.xy, u_mapped.zw - place);
    float mapped = clamp(min(margins.x, margins.y) / (COVER_BORDER * (u_mapped.z - u_mapped.x)), 0.0, 1.0);
    // On a cut base the cover runs to the edge.
    float shown = max(mapped, float(CUT));
    return Cover(shown * clamp(built * sharpness + 0.5, 0.0, 1.0),
                 shown * clamp(green * sharpness + 0.5, 0.0, 1.0), built, mapped);
#else
    return Cover(vec4(0.0), vec4(0.0), vec4(-1e3), 0.0);
#endif
}
