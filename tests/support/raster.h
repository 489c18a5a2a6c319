#pragma once

#include <glm/vec2.hpp>

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace sunfield::test {

/// A picture file as another program sees it.
struct Raster {
    explicit Raster(const std::filesystem::path& path);

    [[nodiscard]] float at(int x, int y, int band = 0) const {
        return values[(static_cast<std::size_t>(y) * size.x + x) * bands + band];
    }

    /// Returns the longitude and latitude of each pixel's centre, by the file's own georeference.
    [[nodiscard]] std::vector<glm::dvec2> lon_lat(const std::vector<glm::ivec2>& pixels) const;

    std::string format;
    glm::ivec2 size{0};
    int bands = 0;
    std::vector<float> values;
    std::string crs;
    std::array<double, 6> transform{};
};

/// Returns the fraction of values that differ by more than `tolerance`.
[[nodiscard]] double share_differing(const std::vector<float>& a, const std::vector<float>& b,
                                     double tolerance);

}  // namespace sunfield::test
