// How closely buildings stand around a place: see Scene::streets.
uniform sampler2D u_streets;
HOT vec4 u_streets_window;

float street_weight(vec2 place) {
    return textureLod(u_streets, place * u_streets_window.xy + u_streets_window.zw, 0.0).r;
}
