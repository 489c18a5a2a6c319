// This file finds a place in up to four grids that lie one inside the next: see NestedMaps.

// Returns the texture coordinates of a place in one grid, then that grid's layer and cell size.
vec4 find_in_grid(vec4 box, float cell, vec2 texel, vec2 place, float layer) {
    return vec4(((clamp(place, box.xy, box.zw) - box.xy) / cell + 0.501) * texel, layer, cell);
}

// Returns the texture coordinates and layer in the finest grid that holds the place, then that grid's cell
// size. `boxes` has the grids' west, south, east and north sides as columns, `cells` has their cell sizes in
// metres, and `texel` is the size of a texel in texture coordinates.
vec4 find_in(mat4 boxes, vec4 cells, vec2 texel, vec2 place) {
    vec4 inside = step(boxes[0], place.xxxx) * step(boxes[1], place.yyyy) *
                  step(place.xxxx, boxes[2]) * step(place.yyyy, boxes[3]);
    vec3 passed =
        vec3(1.0 - inside.x, 1.0 - max(inside.x, inside.y), 1.0 - max(max(inside.x, inside.y), inside.z));
    vec4 pick = vec4(1.0, passed) - vec4(passed, 0.0);
    return find_in_grid(pick * boxes, dot(pick, cells), texel, place, passed.x + passed.y + passed.z);
}
