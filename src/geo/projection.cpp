#include "geo/projection.h"

#include <proj.h>

#include "core/fail.h"
#include "core/owned.h"

namespace sunfield {

std::string local_crs(LatLon origin) {
    return fmt::format("+proj=tmerc +lat_0={:.12f} +lon_0={:.12f} +k=1 +x_0=0 +y_0=0 +datum=WGS84 +units=m",
                       origin.lat, origin.lon);
}

struct Projection::Handles {
    Owned<PJ_CONTEXT*, proj_context_destroy> context{proj_context_create()};
    Owned<PJ*, proj_destroy> projection;
};

Projection::Projection(LatLon origin) : handles_(std::make_unique<Handles>()) {
    handles_->projection.reset(proj_create(handles_->context.get(), local_crs(origin).c_str()));
    if (!handles_->projection) {
        fail("PROJ could not make a map projection at latitude {}, longitude {}.", origin.lat, origin.lon);
    }
}

Projection::~Projection() = default;

void Projection::to_metres(Footprint& footprint) const {
    for_each_point(footprint, [&](glm::dvec2& point) {
        const PJ_COORD angles = proj_coord(glm::radians(point.x), glm::radians(point.y), 0, 0);
        const PJ_COORD metres = proj_trans(handles_->projection.get(), PJ_FWD, angles);
        point = {metres.xy.x, metres.xy.y};
    });
}

glm::dvec2 Projection::to_degrees(glm::dvec2 place) const {
    const PJ_COORD angles =
        proj_trans(handles_->projection.get(), PJ_INV, proj_coord(place.x, place.y, 0, 0));
    return glm::degrees(glm::dvec2(angles.lp.lam, angles.lp.phi));
}

}  // namespace sunfield
