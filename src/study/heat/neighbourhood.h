#pragma once

#include "study/heat/site_materials.h"

namespace sunfield {

/// The form of the town around each place, averaged over a few hundred metres. Ground beyond the data is
/// taken to be like that within it.
class Neighbourhood {
public:
    /// `box` holds the places that will be asked about.
    Neighbourhood(const Box2& box, const TraceScene& casters, const Site& site,
                  const SiteMaterials& site_materials, const ThermalMaterials& materials);

    /// Returns the sky view factor of the open ground, without the trees.
    [[nodiscard]] float sky_view(glm::dvec2 place) const { return static_cast<float>(sky_view_.at(place)); }

    /// Returns the fraction of the plan that is vegetation or water.
    [[nodiscard]] float green_share(glm::dvec2 place) const { return static_cast<float>(green_.at(place)); }

    /// Returns the factor by which the form scales the heat island, after Theeuwes and others (2017).
    [[nodiscard]] float island_factor(glm::dvec2 place) const {
        return std::max(2 - sky_view(place) - green_share(place), 0.F);
    }

    /// Returns a grid of zeros, in which to gather amounts for `spread`.
    [[nodiscard]] Grid<float> blank() const;

    /// Replaces the amount in each cell by the neighbourhood's mean amount for each square metre.
    static void spread(Grid<float>& amounts);

private:
    Grid<float> sky_view_;
    Grid<float> green_;
};

/// Returns the plan area of each crown, made smaller where crowns overlap so that they cover the ground only
/// once.
[[nodiscard]] std::vector<float> crown_areas_m2(const TraceScene& casters);

}  // namespace sunfield
