// This part of building.frag.glsl paints a decorated facade: windows that lie back in their reveals, with
// their frames, sills and shutters, and doors, shop fronts, a plinth and string courses. Lengths are in
// metres.
#include "finishes.glsl"

uniform mat3 u_rays;  // The map from a pixel to the direction of its ray.
uniform vec3 u_to_sun;

flat in vec4 v_wall;
flat in vec3 v_size;
flat in uint v_dress;

const vec3 TRIM_ALBEDO = vec3(0.72, 0.7, 0.66);
const vec3 DARK_FRAME_ALBEDO = vec3(0.035, 0.037, 0.04);

// Returns the fraction of a pixel that lies in a box, which is given by its least and greatest corners.
float boxed(vec2 place, vec2 blur, vec4 box) {
    return band(place.x, blur.x, box.x, box.z) * band(place.y, blur.y, box.y, box.w);
}

// Returns one of the deep colours in which doors, shutters and shop signs are painted.
vec3 joinery(float dice) {
    return dice < 0.3    ? vec3(0.05, 0.1, 0.07)
           : dice < 0.55 ? vec3(0.12, 0.065, 0.04)
           : dice < 0.72 ? vec3(0.07, 0.1, 0.14)
           : dice < 0.82 ? vec3(0.17, 0.035, 0.03)
                         : vec3(0.3, 0.31, 0.3);
}

// Returns how far a ray in that direction moves along and up the wall for each metre into it.
vec2 drift(vec3 direction, vec3 normal) {
    return vec2(dot(direction.xy, v_wall.xy), direction.z) / max(-dot(direction, normal), 0.08);
}

// Paints the openings. `cells` is the place in bays and rows, and `blur` the pixel's size in metres.
void add_openings(vec2 cells, vec2 blur, inout vec3 albedo, inout vec3 normal, inout float roughness,
                  inout float metalness, inout vec3 emission) {
    uint facade = v_dress & 7u;
    uint role = v_dress >> 8 & 3u;
    vec2 cell = (v_size.xy - vec2(0.6, 0.5)) / max(v_extent.yz, 1.0);
    vec2 index = floor(cells);
    vec2 place = (fract(cells) - vec2(0.5, 0.0)) * cell;
    vec4 own = hash(v_surface.z);
    vec4 dice = hash(uint(int(index.x) + int(index.y) * HASH_PRIME_A) + 104729u * uint(v_extent.w));
    vec4 shop = hash(uint(int(floor(index.x / 3.0))) + 131u * uint(v_extent.w));

    bool is_ground = index.y == 0.0;
    bool is_shop = is_ground && role == SHOP_WALL && facade < HALL;
    bool is_door = facade == GARAGE || is_ground && role >= STREET_WALL && facade < HALL &&
                                           v_extent.y > 1.0 &&
                                           mod(index.x, 6.0) == mod(v_extent.w, min(v_extent.y, 6.0));
    vec4 hole = vec4(-0.5 * v_window.x, v_window.y, 0.5 * v_window.x, v_window.y + v_window.z) * cell.xyxy;
    hole = is_shop ? vec4(0.28 - 0.5 * cell.x, 0.35, 0.5 * cell.x - 0.28, 0.76 * cell.y) : hole;
    hole = is_door && facade != GARAGE ? vec4(-0.58, 0.08, 0.58, max(hole.w, 2.05)) : hole;

    // A church's windows end in a pointed arch, which is made by drawing their sides together.
    float arch = facade == CHURCH ? clamp((place.y - hole.w) / (2.2 * hole.z) + 1.0, 0.0, 1.0) : 0.0;
    hole.xz *= 1.0 - arch * arch;

    vec2 fine = blur / cell;
    vec4 far = striped(cells.xyxy, fine.xyxy, (hole.xy / cell + vec2(0.5, 0.0)).xyxy,
                       ((hole.zw - hole.xy) / cell).xyxy, v_extent.yzyz);
    float opening = far.x * far.y;
    float is_near = float(FLAT == 0) * (1.0 - smoothstep(0.07, 0.3, max(blur.x, blur.y))) *
                    float(all(equal(index, clamp(index, vec2(0.0), v_extent.yz - 1.0))));

    // What surrounds the opening is painted on the wall.
    bool is_plain = is_shop || is_door || facade >= HALL;
    float surround =
        facade == PERIOD && !is_shop ? boxed(place, blur, hole + vec4(-0.15, -0.1, 0.15, 0.28)) : 0.0;
    float sill = is_plain ? 0.0 : boxed(place, blur, vec4(hole.x - 0.1, hole.y - 0.09, hole.z + 0.1, hole.y));
    float under_sill =
        is_plain ? 0.0 : boxed(place, blur, vec4(hole.x - 0.1, hole.y - 0.19, hole.z + 0.1, hole.y - 0.09));
    float shutters =
        is_plain || (v_dress >> 10 & 1u) == 0u
            ? 0.0
            : boxed(vec2(abs(place.x), place.y), blur, vec4(hole.z + 0.03, hole.y, 1.85 * hole.z, hole.w));
    float fascia = is_shop ? band(place.y, blur.y, 0.79 * cell.y, 0.94 * cell.y) : 0.0;
    float lettering = fascia * band(place.y, blur.y, 0.835 * cell.y, 0.895 * cell.y) *
                      band(mod(cells.x, 3.0), fine.x, 1.1, 1.9) * stripes(place.x, blur.x, 0.24, 0.16);
    albedo = mix(albedo, mix(albedo, TRIM_ALBEDO, 0.6), max(surround, sill) * is_near);
    albedo *= 1.0 - 0.4 * under_sill * is_near;
    albedo =
        mix(albedo, joinery(0.8 * own.x) * (1.9 - 0.9 * stripes(place.y, blur.y, 0.09, 0.035)),
            shutters * is_near);
    albedo = mix(albedo, mix(joinery(shop.x), TRIM_ALBEDO, lettering),
                 fascia * step(0.0, index.x) * step(index.x, v_extent.y - 1.0));

    // The glass lies behind the wall's face, so it is seen, and lit, past the edges of the opening.
    float depth = facade == CHURCH ? 0.4 : facade == PERIOD ? 0.24 : 0.16;
    vec2 behind = place + depth * drift(u_rays * vec3(gl_FragCoord.xy, 1.0), normal);
    float reveal = (1.0 - boxed(behind, blur, hole)) * is_near;
    float sunny =
        dot(u_to_sun, normal) > 0.0 ? boxed(behind - depth * drift(-u_to_sun, normal), blur, hole) : 0.7;
    float frame_width = is_shop ? 0.06 : 0.075;
    float mullion = is_shop || hole.z < 0.45 ? 0.0 : band(behind.x, blur.x, -0.04, 0.04);
    float transom_at = mix(hole.y, hole.w, 0.7);
    float transom = facade == PERIOD || is_shop ? band(behind.y, blur.y, transom_at, transom_at + 0.06) : 0.0;
    float pane = mix(0.78,
                     boxed(behind, blur, hole + frame_width * vec4(1.0, 1.0, -1.0, -1.0)) *
                         (1.0 - max(mullion, transom)),
                     is_near) *
                 float(!is_door);
    vec3 frame = is_shop || facade >= HALL || own.y > 0.8 ? DARK_FRAME_ALBEDO : TRIM_ALBEDO;
    frame = facade == GARAGE
                ? mix(joinery(own.x), TRIM_ALBEDO, 0.6) * (1.0 - 0.3 * stripes(behind.y, blur.y, 0.45, 0.04))
            : is_door ? joinery(own.z) * (1.3 - 0.7 * boxed(behind, blur, vec4(-0.3, 1.0, 0.3, 1.85)))
                      : frame;
    float drawn = is_plain ? 0.0
                           : max(band(behind.y, blur.y, hole.w - dice.x * dice.x * dice.x * 1.4, hole.w),
                                 step(0.55, dice.z) * band(abs(behind.x), blur.x, hole.z * 0.55, hole.z));
    // Goods stand in the lower part of a shop's window.
    vec4 goods = hash(uint(int(floor(behind.x * 1.6 + 9.0)) + int(index.x) * HASH_PRIME_A));
    drawn = is_shop ? 0.15 + goods.x * band(behind.y, blur.y, 0.0, 0.7 + 1.1 * goods.y) : drawn;
    float curtain = mix(0.2, drawn, is_near);
    float shade = mix(0.72, mix(0.42, 1.0, sunny), is_near);

    pane *= opening * (1.0 - reveal);
    vec3 glass = unpack_albedo(v_glass) * (pane * (0.55 + 0.7 * mix(0.5, dice.y, is_near)));
    albedo = glass + albedo * (1.0 - opening + 0.8 * opening * reveal) +
             shade * (frame * (opening * (1.0 - reveal) - pane) + 0.2 * curtain * pane);
    float glazed = glass.g / max(albedo.g, 1e-4);
    metalness = mix(metalness, 1.0, glazed);
    roughness = mix(roughness, GLASS_ROUGHNESS, min(8.0 * glazed, 1.0));
    vec2 beyond = behind - clamp(behind, hole.xy, hole.zw);
    vec3 of_reveal = abs(beyond.x) > abs(beyond.y) ? vec3(-sign(beyond.x) * v_wall.xy, 0.0)
                                                   : vec3(0.0, 0.0, -sign(beyond.y));
    normal = opening * reveal > 0.6 ? of_reveal + 0.3 * normal : normal;
#if LIT
    emission +=
        room_light(cells, fine, is_shop) * (pane * (1.0 - 0.5 * curtain) * (facade >= HALL ? 0.6 : 3.6));
#endif
}

// Paints a decorated wall or roof. `cells` is the position on a wall, in bays and rows.
void add_dress(vec2 cells, inout vec3 albedo, inout vec3 normal, inout float roughness, inout float metalness,
               inout vec3 emission) {
    bool is_wall = ROOFS == 0 && v_size.y > 0.0;
    float steepness = sqrt(max(1.0 - v_size.z * v_size.z, 0.0));
    vec2 place = steepness < 0.05
                     ? mat2(0.8, 0.6, -0.6, 0.8) * v_position.xy
                     : vec2(dot(v_wall.xyz, vec3(v_position.xy, 1.0)), (v_position.z + v_wall.w) / steepness);
    vec2 blur = max(sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)), 2e-3);
    vec2 cell_blur = max(sqrt(dFdx(cells) * dFdx(cells) + dFdy(cells) * dFdy(cells)), 2e-3);
    uint facade = v_dress & 7u;
    bool is_glass = is_wall && unpack_top_byte(v_glass) > LEAST_CURTAIN_KIND;
    albedo *= v_dress == 0u || is_glass ? 1.0 : finish_at(place, blur, v_dress, is_wall);
    roughness = is_wall || v_dress == 0u ? roughness : (v_dress >> 6 & 3u) == METAL ? 0.72 : 0.9;
    if (is_wall && facade != USUAL_FACADE) {
        float storey = (v_size.y - 0.5) / max(v_extent.z, 1.0);
        float is_framed = float(facade == PERIOD && v_extent.z > 1.0);
        float rustic = is_framed * band(place.y, blur.y, -1.0, storey);
        albedo *= 1.0 - rustic * (0.16 + 0.3 * stripes(place.y, blur.y, 0.45, 0.04));
        float course =
            band(place.y, blur.y, storey, storey + 0.24) + band(place.y, blur.y, v_size.y - 0.5, v_size.y);
        albedo = mix(albedo, TRIM_ALBEDO, 0.5 * is_framed * course);
        albedo *= 1.0 - 0.4 * is_framed * band(place.y, blur.y, storey - 0.08, storey);
        albedo = mix(albedo, 0.35 * albedo + 0.07, band(place.y, blur.y, -1.0, 0.5));
        if (v_extent.y * v_extent.z > 0.0) {
            add_openings(cells, blur, albedo, normal, roughness, metalness, emission);
        }
    } else if (is_wall) {
        add_windows(cells, cell_blur, albedo, roughness, metalness, emission);
    }
}
