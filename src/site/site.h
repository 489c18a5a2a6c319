#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <vector>

#include "core/geometry.h"
#include "site/appearance.h"
#include "site/attributes.h"
#include "site/cover.h"
#include "site/images.h"
#include "site/streetscape.h"
#include "site/study_inputs.h"
#include "site/terrain.h"
#include "site/tree.h"
#include "site/years.h"

namespace sunfield {

/// The level at which one polygon of a building stands on the terrain.
struct GroundContact {
    double ground_m = 0;  ///< The elevation that the building's heights count from.
    double drop_m = 0;    ///< The drop due to the Earth's curvature there; see `Terrain::drop`.
    double top_m = 0;  ///< The building's height, or more if that was an estimate that the slope would bury.
};

/// A building's role in a proposal: it stays, is replaced, or is new. Replaced buildings are not drawn, and
/// only studies still see them.
enum class Phase : std::uint8_t { lasting, replaced, proposed };

/// What a building is for. A structure has no rooms: it is a tank, a wall, a mast or a bare roof.
enum class BuildingType : std::uint8_t {
    unknown,
    house,
    flats,
    commercial,
    civic,
    hall,
    garage,
    shed,
    worship,
    structure
};

/// What a height rests on, if it is no field of the data.
enum class HeightBasis : std::uint8_t { field, usual, type, neighbours, outline, surface, edit };

/// One accepted input feature: a whole building, or a part of one.
struct Building {
    Footprint footprint;  ///< The valid, wound outline. It is empty if other features draw all of it.
    double base_m = 0;    ///< The height of the underside above the ground.
    double top_m = 0;
    bool height_is_guess = false;
    bool height_is_storeys = false;
    HeightBasis height_basis = HeightBasis::field;
    BuildingType type = BuildingType::unknown;
    bool is_invented = false;  ///< Whether a growth scenario made it up.
    bool is_part = false;
    bool is_canopy = false;  ///< Whether it is a roof without walls, whose underside follows its top.
    /// The index of the first feature of its group. Features that overlap form a group, which is one whole
    /// building.
    std::size_t group_id = 0;
    std::size_t row = 0;  ///< The feature's row in `Site::attributes`.
    /// One contact for each polygon of the footprint, or none if the ground is the plane z = 0.
    std::vector<GroundContact> contacts{};
    Appearance appearance{};
    Roof roof{};
    /// A 3D model that is drawn in place of the extruded footprint, or null.
    std::shared_ptr<Shell> shell{};
    Phase phase = Phase::lasting;
    std::uint16_t proposal_input =
        0;  ///< For a proposed feature, which of the proposal's inputs it came from.
    Years years{};

    [[nodiscard]] GroundContact contact(std::size_t polygon) const {
        return contacts.empty() ? GroundContact{0, 0, top_m} : contacts[polygon];
    }
};

/// Returns the word for where a building's height came from, as the field `height_source` has it.
[[nodiscard]] inline std::string_view height_source(const Building& building) {
    constexpr std::array<std::string_view, 7> words{"stated",  "default", "type",  "neighbours",
                                                    "outline", "surface", "edited"};
    return building.shell && building.height_basis != HeightBasis::surface ? "model"
           : building.height_is_storeys                                    ? "storeys"
                                        : words.at(static_cast<std::size_t>(building.height_basis));
}

[[nodiscard]] inline Box2 bounds(const std::vector<Building>& buildings) {
    Box2 box;
    for (const Building& building : buildings) {
        box.add(bounds(building.footprint));
    }
    return box;
}

/// Everything that is known about a place. Coordinates are in metres, with x east, y north and z up, and are
/// true to scale and to north at `origin`.
struct Site {
    LatLon origin;
    std::vector<Building> buildings;
    AttributeTable attributes;
    Terrain terrain;
    Cover cover;
    std::vector<Tree> trees;
    Streetscape streetscape;
    SiteImages images;

    StudyInputs study_inputs;

    /// The footprints of the buildings that have been removed by now, by their index. Only pictures of
    /// earlier years show them, so the buildings themselves have none.
    std::map<std::size_t, Footprint> former_footprints{};

    /// If the site is one part of a city, this has each building's index in the whole city.
    std::vector<std::size_t> city_indices{};

    /// Returns the index by which users know a building.
    [[nodiscard]] std::size_t shown_index(std::size_t building) const {
        return city_indices.empty() ? building : city_indices[building];
    }
};

}  // namespace sunfield
