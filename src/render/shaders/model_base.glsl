// This file gives the outline of the cut base on which a level site stands: see Base.

uniform vec3 u_base[BASE_SIDES];  // Each side's outward normal, and its distance from the anchor.

// Returns how far a place lies outside the base, which is negative inside it.
float outside_base(vec2 place) {
    float outside = -1e9;
    for (int i = 0; i < BASE_SIDES; ++i) {
        outside = max(outside, dot(place, u_base[i].xy) - u_base[i].z);
    }
    return outside;
}
