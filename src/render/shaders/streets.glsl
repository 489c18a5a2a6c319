// This file reads the map of how closely buildings stand around each place: see Scene::streets.

uniform sampler2D u_streets;
HOT vec4 u_streets_window;  // A scale (xy) and an offset (zw) from metres to the map's 0..1.

// Returns 0 in open land, rising to 1 in a street.
float street_weight(vec2 place) {
    return textureLod(u_streets, place * u_streets_window.xy + u_streets_window.zw, 0.0).r;
}
