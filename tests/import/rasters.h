#pragma once

#include <optional>

#include "import/load_site.h"
#include "import/samples.h"

namespace sunfield::test {

/// A raster to write. With no CRS it is in metres east and north of `stockholm`.
struct RasterSample {
    Box2 box{{-100, -100}, {100, 100}};
    double cell = 2;
    std::string crs{};
    std::string type = "Float32";
    int bands = 1;
    std::string unit{};
    double scale = 1;
    double offset = 0;
    std::optional<double> no_data{};
    bool is_placed = true;
};

/// Writes a GeoTIFF whose every band has the value that `value_at` gives at each pixel's centre. Returns
/// `path`.
std::filesystem::path write_raster(const std::filesystem::path& path, const RasterSample& sample,
                                   const std::function<double(glm::dvec2)>& value_at);

/// Loads the inputs as a site with its origin at `stockholm`.
[[nodiscard]] LoadedSite site_of(const std::vector<Input>& inputs, Assignments settings = {});

}  // namespace sunfield::test
