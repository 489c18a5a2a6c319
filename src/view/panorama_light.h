#pragma once

#include <optional>

#include "site/images.h"

namespace sunfield {

/// The light of a panorama whose middle faces north, with its sun taken out.
class PanoramaLight {
public:
    explicit PanoramaLight(const Panorama& panorama);

    /// Blurred over about ten degrees.
    [[nodiscard]] glm::vec3 radiance(double azimuth_deg, double altitude_deg) const;

    /// Azimuth and altitude, if one spot is far brighter than all else.
    std::optional<glm::dvec2> sun_deg;
    glm::vec3 sun{0};  ///< Its irradiance.
    bool is_hdr = false;

private:
    static constexpr glm::ivec2 size{36, 18};
    std::vector<glm::vec3> cells_;
};

}  // namespace sunfield
