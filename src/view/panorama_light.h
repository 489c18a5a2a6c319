#pragma once

#include <optional>

#include "site/images.h"

namespace sunfield {

/// The light of a panorama whose middle faces north, separated into sky and sun.
class PanoramaLight {
public:
    explicit PanoramaLight(const Panorama& panorama);

    /// Returns the sky's radiance without the sun, blurred over about ten degrees.
    [[nodiscard]] glm::vec3 radiance(double azimuth_deg, double altitude_deg) const;

    /// The sun's azimuth and altitude. Empty unless one spot of an HDR image is far brighter than the rest.
    std::optional<glm::dvec2> sun_deg;
    glm::vec3 sun{0};  ///< The sun's irradiance.
    bool is_hdr = false;

private:
    static constexpr glm::ivec2 size{36, 18};
    std::vector<glm::vec3> cells_;
};

}  // namespace sunfield
