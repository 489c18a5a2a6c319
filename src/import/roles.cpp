#include "import/roles.h"

#include <gdal.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"
#include "geo/sandbox.h"
#include "import/models/model_file.h"
#include "import/vector/csv.h"
#include "import/weather/epw.h"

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

struct Role {
    std::string_view name;
    std::vector<Input> SortedInputs::*list;
};

constexpr auto roles = std::to_array<Role>({{"buildings", &SortedInputs::buildings},
                                            {"terrain", &SortedInputs::terrain},
                                            {"surface", &SortedInputs::surface},
                                            {"canopy", &SortedInputs::canopy},
                                            {"photo", &SortedInputs::photo},
                                            {"cover", &SortedInputs::cover},
                                            {"trees", &SortedInputs::trees},
                                            {"model", &SortedInputs::models},
                                            {"table", &SortedInputs::tables},
                                            {"proposal", &SortedInputs::buildings},
                                            {"boundary", &SortedInputs::boundary},
                                            {"area", &SortedInputs::area},
                                            {"spaces", &SortedInputs::spaces},
                                            {"points", &SortedInputs::points},
                                            {"weather", &SortedInputs::weather}});

}  // namespace

std::vector<std::string> role_names() {
    std::vector<std::string> names(roles.size());
    std::ranges::transform(roles, names.begin(), &Role::name);
    return names;
}

std::string role_of(const Input& input) {
    const std::string role = lower(input.role);
    if (role == "buildings" && is_model_file(input.path)) {
        return "model";
    }
    if (role == "buildings" && is_weather_file(input.path)) {
        return "weather";
    }
    return role == "buildings" && is_raster(input) ? "terrain" : role;
}

bool is_proposal(const Input& input) {
    return lower(input.role) == "proposal";
}

SortedInputs sort_by_role(std::span<const Input> inputs) {
    SortedInputs sorted;
    for (const Input& input : inputs) {
        if (!is_proposal(input)) {
            (sorted.*std::ranges::find(roles, role_of(input), &Role::name)->list).push_back(input);
        }
    }
    for (const Input& input : inputs) {
        if (is_proposal(input)) {
            (is_model_file(input.path) ? sorted.models : sorted.buildings).push_back(input);
        }
    }
    return sorted;
}

std::string paths_of(std::span<const Input> inputs) {
    std::vector<std::string> paths;
    for (const Input& input : inputs) {
        paths.push_back(input.path.string());
    }
    return join(paths);
}

}  // namespace sunfield
