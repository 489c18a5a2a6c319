#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sunfield {

/// Where the results of growing a town go. Everything else is in the settings `growth`.
struct GrowthOptions {
    /// The files to write: the buildings (.gpkg, .geojson), the map of chances (.tif), figures by year
    /// (.csv), a report (.pdf, .html), a picture (.png, .jpg) or a film (.mp4, .webm, .gif).
    std::vector<std::filesystem::path> outputs{};

    std::filesystem::path page{};  ///< If not empty, a web page to write, with a slider for the year.
};

/// What has been added from the start of a scenario to the end of one year.
struct GrowthYear {
    int year = 0;
    double land_ha = 0;        ///< The land taken by plots and streets.
    double floor_area_m2 = 0;  ///< The floor area that is added, less what is pulled down.
    std::size_t buildings = 0;
    std::size_t rebuilt = 0;  ///< How many of those buildings take the place of an older one.
    double streets_m = 0;
    /// The floor area of the whole town over its built-up land.
    double density = 0;
};

/// How well a past period is predicted from what came before it. Each score is a figure of merit: hits over
/// hits, misses and false alarms.
struct Hindcast {
    int from = 0;
    int to = 0;
    double cell_m = 0;
    std::size_t new_cells = 0;
    double model = 0;
    double random = 0;
    double nearest = 0;  ///< The score of taking the cells nearest to built ones.
    double recent = 0;   ///< The score of taking the cells nearest to the last ten years' building.
};

struct ScenarioFigures {
    std::string name;                 ///< The option's name, or "Base" for the site's own scenario.
    std::vector<GrowthYear> years{};  ///< One for each year, from the first to the last.
    std::string demand{};             ///< What was asked for, in words.
    std::string shortfall{};          ///< Why the demand was not met, or empty if it was.
    bool has_buildings = true;        ///< False for a scenario of land use alone, which counts only land.
    std::optional<Hindcast> hindcast{};
};

/// The scenarios that were grown. They are not forecasts.
struct GrowthResult {
    std::vector<std::string> headlines{};
    std::vector<ScenarioFigures> scenarios{};
};

}  // namespace sunfield
