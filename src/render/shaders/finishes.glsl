// This part of building.frag.glsl gives walls and roofs the pattern of their material, at its true size.
#include "dress.glsl"
#include "stripes.glsl"

uniform sampler2D u_noise;

// Returns a factor for the albedo of a surface that is laid in courses. `unit` is the size of one brick, tile
// or sheet, `joints` the widths of the gaps between them, and `style` their shade, the units' variation and
// how far each course is shifted.
float coursed(vec2 place, vec2 blur, vec2 unit, vec2 joints, vec3 style) {
    float course = floor(place.y / unit.y);
    place.x += course * style.z * unit.x;
    float gaps = max(stripes(place.x, blur.x, unit.x, joints.x), stripes(place.y, blur.y, unit.y, joints.y));
    float mean = max(joints.x / unit.x, joints.y / unit.y);
    float dice = hash(uint(int(floor(place.x / unit.x)) + int(course) * HASH_PRIME_A)).x - 0.5;
    float is_seen = 1.0 - smoothstep(0.5, 1.5, max(blur.x / unit.x, blur.y / unit.y));
    return (1.0 + style.x * (gaps - mean)) * (1.0 + style.y * dice * is_seen);
}

// Returns a factor for the albedo of a wall or a roof. `place` is in metres along it and up it.
float finish_at(vec2 place, vec2 blur, uint dress, bool is_wall) {
    uint finish = dress >> 3 & 7u;
    uint roofing = dress >> 6 & 3u;
    vec4 size = !is_wall           ? (roofing == MEMBRANE ? vec4(9.0, 1.9, 0.08, 0.08)
                                      : roofing == METAL  ? vec4(0.6, 6.0, 0.07, 0.03)
                                      : roofing == TILES  ? vec4(0.26, 0.36, 0.05, 0.08)
                                                          : vec4(0.32, 0.26, 0.02, 0.04))
                : finish == BRICK  ? vec4(0.24, 0.08, 0.012, 0.014)
                : finish == STONE  ? vec4(0.85, 0.42, 0.02, 0.025)
                : finish == BOARDS ? vec4(4.0, 0.17, 0.0, 0.03)
                                   : vec4(1.1, 3.0, 0.04, 0.03);
    vec3 style = !is_wall           ? (roofing == MEMBRANE ? vec3(-0.2, 0.14, 0.37)
                                       : roofing == METAL  ? vec3(-0.45, 0.16, 0.0)
                                                           : vec3(-0.55, 0.36, roofing == TILES ? 0.0 : 0.5))
                 : finish == BRICK  ? vec3(0.75, 0.4, 0.5)
                 : finish == STONE  ? vec3(-0.35, 0.25, 0.5)
                 : finish == BOARDS ? vec3(-0.45, 0.06, 0.37)
                 : finish == PANELS ? vec3(-0.3, 0.07, 0.0)
                                    : vec3(0.0);
    // Rain streaks a wall from top to bottom, and leaves blotches on a roof.
    vec2 scale = is_wall ? vec2(1.0 / 19.0, 1.0 / 70.0) : vec2(1.0 / 47.0);
    vec4 noise = 2.0 * textureLod(u_noise, place * scale + v_extent.w / 61.0,
                                  log2(256.0 * max(blur.x * scale.x, blur.y * scale.y))) -
                 1.0;
    return coursed(place, blur, size.xy, size.zw, style) * (1.0 + (is_wall ? 0.13 : 0.3) * noise.x);
}
