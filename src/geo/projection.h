#pragma once

#include <memory>
#include <string>

#include "core/geometry.h"

namespace sunfield {

/// Returns the site's coordinate system as a PROJ string: transverse Mercator with scale 1 at the origin.
[[nodiscard]] std::string local_crs(LatLon origin);

/// Projects longitude and latitude to the site's metres, and back. Each thread needs its own instance.
class Projection {
public:
    explicit Projection(LatLon origin);
    Projection(const Projection&) = delete;
    Projection& operator=(const Projection&) = delete;
    ~Projection();

    /// Converts a footprint in place from longitude and latitude, in degrees, to the site's metres.
    void to_metres(Footprint& footprint) const;

    /// Returns the longitude (x) and latitude (y), in degrees, of a place in the site's metres.
    [[nodiscard]] glm::dvec2 to_degrees(glm::dvec2 place) const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace sunfield
