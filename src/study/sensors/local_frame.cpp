#include "study/sensors/local_frame.h"

namespace sunfield {

glm::dvec3 LocalFrame::to_site(glm::dvec3 local) const {
    return {local.x * glm::dvec2(north.y, -north.x) + local.y * north, local.z};
}

glm::dvec3 LocalFrame::to_local(glm::dvec3 site) const {
    return {site.x * north.y - site.y * north.x, site.x * north.x + site.y * north.y, site.z};
}

glm::dvec3 LocalFrame::ray(glm::dvec3 local) const {
    const glm::dvec3 turned = to_site(local);
    return glm::normalize(turned + glm::dvec3(0, 0, glm::dot(slope, glm::dvec2(turned))));
}

LocalFrames::Square LocalFrames::square_of(glm::dvec2 place) {
    const glm::ivec2 square = glm::round(place / square_m);
    return {square.x, square.y};
}

const LocalFrame& LocalFrames::of(Square square) {
    const auto [found, is_new] = known_.try_emplace(square, LocalFrame{scene_.origin});
    LocalFrame& frame = found->second;
    if (is_new && square != Square()) {
        const glm::dvec2 centre = glm::dvec2(square.first, square.second) * square_m;
        const glm::dvec2 degrees = projection_.to_degrees(centre);
        Footprint step{{{degrees - glm::dvec2(0, 1e-3), degrees}}};
        projection_.to_metres(step);
        const Terrain& terrain = scene_.land.terrain;
        frame.place = {degrees.y, degrees.x};
        frame.north = glm::normalize(step[0][0][1] - step[0][0][0]);
        frame.slope = terrain.has_relief ? (terrain.tangent_point - centre) / earth_radius_m : glm::dvec2(0);
    }
    return frame;
}

}  // namespace sunfield
