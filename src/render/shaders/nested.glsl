// This file finds a place in up to four grids that lie one inside the next: see NestedMaps.

struct Nest {
    mat4 boxes;  // The west, south, east and north sides of the grids, a column for each side.
    vec4 cells;  // The cell size of each grid, in metres.
    vec2 texel;  // The size of a texel, in texture coordinates.
};

// Returns the texture coordinates and layer in the finest grid that holds the place, then that grid's cell
// size.
vec4 find_in(Nest nest, vec2 place) {
    vec4 inside = step(nest.boxes[0], place.xxxx) * step(nest.boxes[1], place.yyyy) *
                  step(place.xxxx, nest.boxes[2]) * step(place.yyyy, nest.boxes[3]);
    vec3 passed =
        vec3(1.0 - inside.x, 1.0 - max(inside.x, inside.y), 1.0 - max(max(inside.x, inside.y), inside.z));
    vec4 pick = vec4(1.0, passed) - vec4(passed, 0.0);
    vec4 box = pick * nest.boxes;
    float cell = dot(pick, nest.cells);
    return vec4(((clamp(place, box.xy, box.zw) - box.xy) / cell + 0.501) * nest.texel,
                passed.x + passed.y + passed.z, cell);
}
