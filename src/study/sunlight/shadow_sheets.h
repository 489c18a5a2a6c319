#pragma once

#include <string>
#include <vector>

#include "study/sunlight/sheet_layout.h"

namespace sunfield {

/// The shadows on the ground and the roofs at one moment.
struct ShadowPlan {
    std::string date;  ///< The date, such as "2026-03-21".
    std::string time;  ///< The time of day, such as "09:00".
    std::string day_name;
    double azimuth_deg = 0;
    double altitude_deg = 0;
    Footprint existing{};
    Footprint added{};
    Footprint before{};   ///< All the shadow of the existing site, if its own plan is drawn.
    double added_m2 = 0;  ///< The area of `added`.
    double added_on_ground_m2 = 0;
    bool runs_off = false;           ///< Some new shadow lies beyond what was measured.
    bool existing_runs_off = false;  ///< Existing shadows go on beyond what was measured.
    bool is_cropped = false;         ///< Some new shadow lies beyond what the sheet shows.
};

/// What is needed to draw shadow diagrams to scale.
struct ShadowSheets {
    SheetLayout layout;
    std::vector<ShadowPlan> plans;
    LatLon place;  ///< The place at the middle of the plans.
    glm::dvec2 north{0, 1};
    std::string clock_name;
    bool has_trees = false;
    bool in_pairs = false;  ///< Whether each plan has that of the existing site beside it.
};

}  // namespace sunfield
