#include "decoration/survey.h"

#include <algorithm>

namespace sunfield {
namespace {

std::vector<CoverShape> footprints_of(const Site& site, std::vector<const Building*>& owners) {
    std::vector<CoverShape> shapes;
    for (const Building& building : site.buildings) {
        for (std::size_t i = 0;
             building.base_m < 2 && building.phase != Phase::replaced && i < building.footprint.size(); ++i) {
            shapes.push_back({CoverKind::building, building.footprint[i]});
            owners.push_back(&building);
        }
    }
    return shapes;
}

std::vector<CoverShape> ground_of(const Site& site) {
    std::vector<CoverShape> shapes;
    std::ranges::copy_if(site.cover.shapes, std::back_inserter(shapes), [](const CoverShape& shape) {
        return !shape.is_raised && shape.kind != CoverKind::building;
    });
    return shapes;
}

std::vector<BoxTree::Item> segments_of(const Site& site,
                                       std::vector<std::pair<const Way*, std::size_t>>& segments) {
    std::vector<BoxTree::Item> items;
    for (const Way& way : site.streetscape.ways) {
        for (std::size_t i = 1; i < way.points.size(); ++i) {
            const glm::dvec2 from = way.points[i - 1];
            const glm::dvec2 to = way.points[i];
            items.push_back(
                {Box2{glm::min(from, to), glm::max(from, to)}.grown(way.width_m / 2), segments.size()});
            segments.emplace_back(&way, i);
        }
    }
    return items;
}

}  // namespace

Survey::Survey(const Site& site)
    : site_(site),
      footprints_(footprints_of(site, owners_)),
      ground_(ground_of(site)),
      footprint_index_(footprints_),
      ground_index_(ground_),
      segment_tree_(segments_of(site, segments_)) {}

const Building* Survey::building_at(glm::dvec2 place) const {
    const std::optional<std::size_t> shape = footprint_index_.shape_at(place);
    return shape ? owners_[*shape] : nullptr;
}

std::optional<CoverKind> Survey::cover_at(glm::dvec2 place) const {
    if (building_at(place) != nullptr) {
        return CoverKind::building;
    }
    const std::optional<std::size_t> shape = ground_index_.shape_at(place);
    // An invented plot counts as unmapped, as the gardens of a real town are.
    const std::optional<CoverKind> kind =
        shape && !ground_[*shape].is_garden ? std::optional(ground_[*shape].kind) : std::nullopt;
    const bool is_sea = !kind && site_.cover.mapped.distance(place) != 0 && site_.terrain.is_water(place);
    return is_sea ? CoverKind::water : kind;
}

bool Survey::is_water(glm::dvec2 place) const {
    return cover_at(place) == CoverKind::water;
}

bool Survey::is_green(glm::dvec2 place) const {
    return cover_at(place).value_or(CoverKind::lawn) == CoverKind::lawn;
}

bool Survey::is_free(glm::dvec2 place) const {
    const CoverKind kind = cover_at(place).value_or(CoverKind::lawn);
    return kind != CoverKind::building && kind != CoverKind::water && kind != CoverKind::road;
}

std::optional<Survey::NearWay> Survey::nearest_way(glm::dvec2 place, double reach_m,
                                                   const std::function<bool(const Way&)>& counts) const {
    std::optional<NearWay> nearest;
    segment_tree_.for_each_in(Box2{place, place}.grown(std::max(reach_m, 0.0)), [&](std::size_t id) {
        const auto [way, end] = segments_[id];
        const glm::dvec3 from = way->points[end - 1];
        const glm::dvec2 along = way->points[end] - from;
        const double share =
            std::clamp(glm::dot(place - glm::dvec2(from), along) / glm::dot(along, along), 0.0, 1.0);
        const glm::dvec3 point = glm::mix(from, way->points[end], share);
        const double gap_m = glm::distance(place, glm::dvec2(point)) - way->width_m / 2;
        if (gap_m < (nearest ? nearest->gap_m : reach_m) && counts(*way)) {
            nearest = {way, {point, glm::normalize(along)}, gap_m};
        }
    });
    return nearest;
}

}  // namespace sunfield
