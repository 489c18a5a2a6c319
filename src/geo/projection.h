#pragma once

#include <memory>
#include <string>

#include "core/geometry.h"

namespace sunfield {

/// The site's frame as a PROJ string: transverse Mercator with scale 1 at the origin.
[[nodiscard]] std::string local_crs(LatLon origin);

/// From longitude and latitude to the site's metres. Each thread needs its own.
class Projection {
public:
    explicit Projection(LatLon origin);
    Projection(const Projection&) = delete;
    Projection& operator=(const Projection&) = delete;
    ~Projection();

    void to_metres(Footprint& footprint) const;

    /// Longitude, then latitude.
    [[nodiscard]] glm::dvec2 to_degrees(glm::dvec2 place) const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace sunfield
