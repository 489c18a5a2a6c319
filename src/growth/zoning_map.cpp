#include "growth/zoning_map.h"

#include <algorithm>

namespace sunfield {
namespace {

void tighten(std::optional<double> limit, std::optional<double>& strictest) {
    if (limit) {
        strictest = std::min(strictest.value_or(*limit), *limit);
    }
}

}  // namespace

ZoningMap::ZoningMap(const std::vector<Zone>& zones, const Settings& settings)
    : storey_m_(settings.import.storey_height_m),
      elsewhere_{settings.growth.max_height_m},
      shapes_(list(zones)),
      index_(shapes_) {}

std::vector<CoverShape> ZoningMap::list(const std::vector<Zone>& zones) {
    std::vector<CoverShape> shapes;
    for (const Zone& zone : zones) {
        for (const Polygon& polygon : zone.area) {
            shapes.push_back({CoverKind::lawn, polygon});
            zonings_.push_back(zone.zoning);
        }
    }
    return shapes;
}

Zoning ZoningMap::at(std::span<const glm::dvec2> places) const {
    Zoning strictest;
    for (const glm::dvec2 place : places) {
        const std::optional<std::size_t> zone = index_.shape_at(place);
        const Zoning& own = zone ? zonings_[*zone] : elsewhere_;
        tighten(own.height_m, strictest.height_m);
        tighten(own.floor_area_ratio, strictest.floor_area_ratio);
    }
    return strictest;
}

std::optional<int> ZoningMap::storeys(const Zoning& zoning, double footprint_m2, double plot_m2) const {
    if (!zoning.height_m && !zoning.floor_area_ratio) {
        return std::nullopt;
    }
    constexpr double most_storeys = 150;
    return static_cast<int>(
        std::min({zoning.height_m.value_or(1e9) / storey_m_ + 1e-9,
                  zoning.floor_area_ratio.value_or(1e9) * plot_m2 / footprint_m2, most_storeys}));
}

}  // namespace sunfield
