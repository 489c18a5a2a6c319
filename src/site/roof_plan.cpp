#include "site/roof_plan.h"

namespace sunfield {

TurnedBox ridge_box(const Ring& ring, const Roof& roof) {
    const TurnedBox box = tightest_box(ring);
    if (!roof.direction_deg) {
        return roof.ridge_across ? box_along(ring, box.across()) : box;
    }
    // A stated direction is often only a compass point, so it snaps to a wall that lies near it.
    const glm::dvec2 ridge = direction_at(*roof.direction_deg - 90, 0);
    for (const glm::dvec2 side : {box.along, box.across(), -box.along, -box.across()}) {
        if (glm::dot(side, ridge) > 0.92) {
            return box_along(ring, side);
        }
    }
    return box_along(ring, ridge);
}

bool is_boxy(const Polygon& polygon, const TurnedBox& box) {
    return polygon.size() == 1 && signed_area(polygon[0]) > 0.75 * 4 * box.half.x * box.half.y;
}

}  // namespace sunfield
