#include "import/formats.h"

#include <gdal.h>

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/sandbox.h"
#include "geo/streams.h"
#include "import/city/citygml.h"
#include "import/city/cityjson.h"
#include "import/foreign_formats.h"
#include "import/models/assimp_model.h"
#include "import/models/ifc_model.h"
#include "import/models/kml_models.h"
#include "import/raster/raster_file.h"
#include "import/raster/xyz_grid.h"
#include "import/scans/point_clouds.h"
#include "import/vector/csv.h"
#include "import/vector/drawing.h"
#include "import/vector/field_names.h"
#include "import/weather/epw.h"
#include "import/weather/station_table.h"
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
    if (trim(first_bytes(input.path)).starts_with('{')) {
        return false;
    }
    if (is_xyz_grid(input.path)) {
        return true;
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

bool is_photo(const Input& input) {
    bool has_colors = false;
    if (is_raster(input)) {
        RasterAccess::run([&](RasterAccess& access) { has_colors = access.is_placed_photo(input); });
    }
    return has_colors;
}

/// Sensors that face some way are no trees, which is what other points are taken for.
bool is_sensor_table(const Input& input) {
    const std::string start = lower(opening_of(input.path).substr(0, 2048));
    return start.find("normal_east") != std::string::npos &&
           start.find("normal_north") != std::string::npos && !trim(start).starts_with('{') &&
           start.find("((") == std::string::npos;
}

/// Rasters come last, since GDAL would take a table of numbers in any format for a grid.
constexpr auto formats = std::to_array<Format>({
    {"an IFC design", "model", "proposal points", is_ifc},
    {"a 3D model", "model", "proposal", [](const Input& input) { return is_model_file(input.path); }},
    {"a KML file of 3D models", "model", "proposal", is_kml_of_models},
    {"a drawing of a design", "model", "", is_drawing_of_a_design},
    {"a LiDAR point cloud", "lidar", "terrain surface canopy trees", is_point_cloud},
    {"a weather file", "weather", "weather",
     [](const Input& input) { return is_weather_file(input.path) || is_station_table(input.path); }},
    {"a table of weather", "weather", "",
     [](const Input& input) { return looks_like_weather_table(input.path); }},
    {"a CityJSON model", "buildings", "proposal", is_cityjson, read_cityjson},
    {"a CityGML model", "buildings", "proposal", is_citygml, read_citygml},
    {"a table of sensors", "points", "", is_sensor_table},
    {"a photograph", "photo", "", is_photo},
    {"a raster", "terrain", "", is_raster},
});

}  // namespace

void require_fitting_role(const Input& input) {
    if (std::error_code missing; input.features || !std::filesystem::is_regular_file(input.path, missing)) {
        return;
    }
    refuse_foreign_format(input.path);
    const std::string role = lower(input.role);
    const auto* found = std::ranges::find_if(formats, [&](const Format& format) {
        return !format.other_roles.empty() && format.recognises(input);
    });
    if (found != formats.end() && role != "buildings" && role != found->role &&
        !is_among(role, found->other_roles)) {
        refuse("{}: this is {}, so it cannot have the role {}. Name it with no role, or as {}={}.",
               input.path.string(), found->name, role, found->role, input.path.string());
    }
}

const Format* format_of(const Input& input) {
    if (input.features) {
        return nullptr;
    }
    require_file(input.path);  // No recogniser may be given a pipe or an address.
    refuse_foreign_format(input.path);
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
