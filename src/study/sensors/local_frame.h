#pragma once

#include <map>

#include "geo/projection.h"
#include "scene/scene.h"

namespace sunfield {

/// How east, north and up at one place lie in the site's coordinates. They differ from x, y and z away from
/// the origin, because meridians converge and the Earth is curved.
struct LocalFrame {
    LatLon place;
    glm::dvec2 north{0, 1};

    /// The Earth's curvature raises the level surface by this much for each metre in x and y.
    glm::dvec2 slope{0};

    /// Turns a direction from east, north and up to the site's axes.
    [[nodiscard]] glm::dvec3 to_site(glm::dvec3 local) const;

    /// Turns a direction from the site's axes to east, north and up.
    [[nodiscard]] glm::dvec3 to_local(glm::dvec3 site) const;

    /// Turns a direction from east, north and up into a ray in the site. The ray is tilted with the level
    /// surface, which slopes with the Earth's curvature as the terrain does.
    [[nodiscard]] glm::dvec3 ray(glm::dvec3 local) const;
};

/// Divides the site into squares that each have a frame, and so a sun, of their own. One is centred on the
/// origin. Within a square, the sun is never more than 0.03 degrees from where it is for the centre.
class LocalFrames {
public:
    static constexpr double square_m = 4000;
    using Square = std::pair<int, int>;

    /// The scene must outlive this object.
    explicit LocalFrames(const Scene& scene) : scene_(scene), projection_(scene.origin) {}

    [[nodiscard]] static Square square_of(glm::dvec2 place);
    [[nodiscard]] const LocalFrame& of(Square square);
    [[nodiscard]] const LocalFrame& at(glm::dvec2 place) { return of(square_of(place)); }

private:
    const Scene& scene_;
    Projection projection_;
    std::map<Square, LocalFrame> known_;
};

}  // namespace sunfield
