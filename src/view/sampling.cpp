#include "view/sampling.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "sun/position.h"

namespace sunfield {

// The samples are Zaremba's form of the Hammersley set, which reverses the index's bits and flips every other
// one.
glm::dvec2 pixel_jitter(int sample, int count) {
    const unsigned cells = std::bit_ceil(static_cast<unsigned>(count));
    unsigned bits = static_cast<unsigned>(sample) ^ 0x55555555U;
    unsigned row = 0;
    for (unsigned place = 1; place < cells; place *= 2, bits /= 2) {
        row = 2 * row + bits % 2;
    }
    return glm::dvec2((sample + 0.5) / count, (row + 0.5) / cells) - 0.5;
}

// The samples lie on Vogel's spiral.
glm::dvec3 point_on_sun(glm::dvec3 centre, int sample, int count) {
    if (count == 1) {
        return centre;
    }
    const double radius = sun_radius_deg * std::sqrt((sample + 0.5) / count);
    const double turn = 2 * std::numbers::pi * std::numbers::phi * sample;
    const double azimuth = azimuth_of(centre);
    const double altitude = glm::degrees(std::asin(std::clamp(centre.z, -1.0, 1.0)));
    const glm::dvec3 aside = std::cos(turn) * direction_at(azimuth + 90, 0) +
                             std::sin(turn) * direction_at(azimuth, altitude + 90);
    return glm::normalize(centre + glm::radians(radius) * aside);
}

View through_lens(View view, double f_number, double focus_m, int sample, int count) {
    constexpr double sensor_m = 0.036;
    if (view.camera.orthographic()) {
        return view;
    }
    const double focal_m =
        sensor_m / (view.metres_per_pixel(1) * std::max(view.picture_size.x, view.picture_size.y));
    // The first samples lie nearest to the middle, so that a viewer's picture blurs as it is refined.
    const glm::dvec2 offset_m = glm::dvec2(direction_at(137.50776 * sample, 0)) *
                                (std::sqrt((sample + 0.5) / count) * focal_m / f_number / 2);
    view.camera.eye += view.camera.axes() * glm::dvec3(offset_m, 0);
    view.jitter -= offset_m / view.metres_per_pixel(focus_m);
    return view;
}

}  // namespace sunfield
