#include "import/formats.h"

#include <gdal.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/sandbox.h"
#include "import/models/cityjson.h"
#include "import/models/model_file.h"
#include "import/vector/csv.h"
#include "import/weather/epw.h"
#include "import/weather/weather_table.h"

namespace sunfield {
namespace {

enum class Content { unknown, raster, vector };

Content content_of(const std::string& path, const std::string& layer, bool sealed) {
    GDALDriverH driver = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr);
    GDALDriverH rival = GDALIdentifyDriverEx(path.c_str(), GDAL_OF_VECTOR, nullptr, nullptr);
    if (driver == nullptr || rival == nullptr) {
        const Content other = rival == nullptr ? Content::unknown : Content::vector;
        return driver == nullptr ? other : Content::raster;
    }
    if (std::string_view(GDALGetDriverShortName(driver)) == "XYZ") {
        return lower(path).ends_with(".csv") || is_footprint_table(path) ? Content::vector : Content::raster;
    }
    if (!sealed) {
        return Content::vector;
    }
    // Some formats, such as GeoPackage, may hold either rasters or vectors, so the file has to be opened.
    using Dataset = Owned<GDALDatasetH, GDALClose>;
    if (!Dataset(GDALOpenEx(path.c_str(), GDAL_OF_RASTER, nullptr, nullptr, nullptr))) {
        return Content::vector;
    }
    const Dataset vector(GDALOpenEx(path.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr));
    const bool has_features =
        vector && GDALDatasetGetLayerCount(vector.get()) > 0 &&
        (layer.empty() || GDALDatasetGetLayerByName(vector.get(), layer.c_str()) != nullptr);
    return has_features ? Content::vector : Content::raster;
}

bool is_raster(const Input& input) {
    require_file(input.path);
    if (trim(first_bytes(input.path)).starts_with('{')) {
        return false;
    }
    std::vector<Content> contents;
    run_offline([&](bool sealed) {
        const GdalScope gdal;
        for (const std::string& path : members_of(input.path)) {
            contents.push_back(content_of(path, input.layer, sealed));
            if (contents.back() == Content::vector) {
                return;
            }
        }
    });
    return std::ranges::count(contents, Content::raster) > 0 && contents.back() != Content::vector;
}

bool is_cityjson(const Input& input) {
    require_file(input.path);
    const GdalScope gdal;
    return lone_cityjson(input.path).has_value();
}

/// Rasters come last, since GDAL would take a table of numbers in any format for a grid.
constexpr auto formats = std::to_array<Format>({
    {"model", [](const Input& input) { return is_model_file(input.path); }},
    {"weather",
     [](const Input& input) { return is_weather_file(input.path) || looks_like_weather_table(input.path); }},
    {"buildings", is_cityjson,
     [](const Input& input, FeatureCollector& collector) {
         return read_cityjson(lone_cityjson(input.path).value(), collector.set(), collector.attributes());
     },
     true},
    {"terrain", is_raster},
});

}  // namespace

const Format* format_of(const Input& input) {
    if (input.features) {
        return nullptr;
    }
    const auto* found =
        std::ranges::find_if(formats, [&](const Format& format) { return format.recognises(input); });
    return found == formats.end() ? nullptr : found;
}

const Format* reader_for(const Input& input) {
    const auto* found = std::ranges::find_if(
        formats, [&](const Format& format) { return format.read != nullptr && format.recognises(input); });
    return found == formats.end() ? nullptr : found;
}

}  // namespace sunfield
