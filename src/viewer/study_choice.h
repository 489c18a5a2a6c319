#pragma once

#include "scene/scene_bundle.h"

namespace sunfield {

/// What the user has chosen to see of a bundle's options and results.
struct StudyChoice {
    std::string option;
    /// The option whose results are shown on the existing site, if that has none of its own.
    std::string compared_option;
    std::string rule;
    std::string column;  ///< The name of a column, or empty for the run's first.
    bool has_colours = true;

    bool operator==(const StudyChoice&) const = default;
};

/// The parts of a bundle that a choice stands for. They point into the bundle.
struct ChosenResult {
    const BundledSite* site = nullptr;
    const BundledRun* run = nullptr;  ///< Null if there is no study.
    /// The columns that suit the site. Of a comparison, the existing site can show only the state before. Of
    /// a series, only one hour is among them.
    std::vector<const BundledColumn*> columns;
    const BundledColumn* column = nullptr;  ///< The chosen one of those, or null if there are none.

    /// Tells whether the results are those of another option than the one that is drawn.
    [[nodiscard]] bool is_borrowed() const { return run != nullptr && run->option != site->option; }
};

/// Returns the author's choice.
[[nodiscard]] StudyChoice first_choice(const SceneBundle& bundle);

/// Finds what a choice stands for. A name that the bundle lacks gives way to the nearest thing that it has.
/// Of a series, it takes the hour that holds `now`, or else the same hour of the nearest day.
[[nodiscard]] ChosenResult find_chosen(const SceneBundle& bundle, const StudyChoice& choice, Instant now);

/// Returns the site's own style, with the column's colours over it if `has_colours`, and the result's labels.
[[nodiscard]] std::shared_ptr<const Presentation> present_chosen(const ChosenResult& chosen,
                                                                 bool has_colours);

}  // namespace sunfield
