#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "core/geometry.h"
#include "site/appearance.h"
#include "site/attributes.h"
#include "site/cover.h"
#include "site/images.h"
#include "site/study_inputs.h"
#include "site/terrain.h"
#include "site/tree.h"

namespace sunfield {

/// Where one polygon of a building stands.
struct GroundContact {
    double ground_m = 0;  ///< The elevation that its heights count from.
    double drop_m = 0;    ///< `Terrain::drop` there.
    double top_m = 0;     ///< The building's, or more if that was an estimate that the slope would bury.
};

/// A proposal takes the place of the buildings that it replaces. Only studies still see those.
enum class Phase : std::uint8_t { lasting, replaced, proposed };

/// One accepted input feature: a whole building, or a part of one.
struct Building {
    Footprint footprint;  ///< Valid and wound; empty if other features draw all of it.
    double base_m = 0;    ///< The underside, above the ground.
    double top_m = 0;
    bool height_is_guess = false;
    bool height_is_storeys = false;
    bool is_part = false;
    bool is_canopy = false;    ///< It is a roof without walls, so its underside follows its top.
    std::size_t group_id = 0;  ///< Features that overlap form one building, named by the first one's index.
    std::size_t row = 0;       ///< In `Site::attributes`.
    std::vector<GroundContact>
        contacts{};  ///< One for each polygon, or none where the ground is the plane z = 0.
    Appearance appearance{};
    Roof roof{};
    std::shared_ptr<Shell> shell{};  ///< If there is one, it is drawn in place of the footprint's prisms.
    Phase phase = Phase::lasting;

    [[nodiscard]] GroundContact contact(std::size_t polygon) const {
        return contacts.empty() ? GroundContact{0, 0, top_m} : contacts[polygon];
    }
};

[[nodiscard]] inline Box2 bounds(const std::vector<Building>& buildings) {
    Box2 box;
    for (const Building& building : buildings) {
        box.add(bounds(building.footprint));
    }
    return box;
}

/// The place in metres: x east, y north, z up, true to scale and to north at `origin`.
struct Site {
    LatLon origin;
    std::vector<Building> buildings;
    AttributeTable attributes;
    Terrain terrain;
    Cover cover;
    std::vector<Tree> trees;
    SiteImages images;
    Legend legend;
    std::vector<Label> labels;
    StudyInputs study_inputs;
};

struct PlacedLabel {
    glm::dvec3 place{0};
    std::string text;
};

/// On top of their buildings, the tallest first: where there is not room for all, those keep theirs.
[[nodiscard]] std::vector<PlacedLabel> place_labels(const Site& site);

}  // namespace sunfield
