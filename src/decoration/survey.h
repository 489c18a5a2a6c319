#pragma once

#include "geo/box_tree.h"
#include "site/cover_index.h"
#include "site/polyline.h"

namespace sunfield {

/// Says what lies at a place of a site. The site's buildings and ways must outlive it, and stay where they
/// are.
class Survey {
public:
    explicit Survey(const Site& site);

    /// Returns a building that stands on the ground there, or null.
    [[nodiscard]] const Building* building_at(glm::dvec2 place) const;

    /// Returns the cover on the ground, which is `building` under one, or nothing if none is mapped.
    [[nodiscard]] std::optional<CoverKind> cover_at(glm::dvec2 place) const;

    [[nodiscard]] bool is_water(glm::dvec2 place) const;

    /// Tells whether the ground is lawn, or is dry and unmapped.
    [[nodiscard]] bool is_green(glm::dvec2 place) const;

    /// Tells whether there is room to stand: no building, water or road is there.
    [[nodiscard]] bool is_free(glm::dvec2 place) const;

    struct NearWay {
        const Way* way = nullptr;
        Station station;   ///< The nearest place on its centre line.
        double gap_m = 0;  ///< The distance to its edge, which is negative on it.
    };

    /// Returns the way with the nearest edge within `reach_m`, of those that `counts` accepts.
    [[nodiscard]] std::optional<NearWay> nearest_way(glm::dvec2 place, double reach_m,
                                                     const std::function<bool(const Way&)>& counts) const;

private:
    const Site& site_;
    std::vector<const Building*> owners_;
    std::vector<CoverShape> footprints_;
    std::vector<CoverShape> ground_;
    std::vector<std::pair<const Way*, std::size_t>> segments_;
    CoverIndex footprint_index_;
    CoverIndex ground_index_;
    BoxTree segment_tree_;
};

}  // namespace sunfield
