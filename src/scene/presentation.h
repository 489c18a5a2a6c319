#pragma once

#include <memory>

#include "scene/result_overlay.h"
#include "scene/scene.h"
#include "scene/streaks.h"
#include "site/site_style.h"

namespace sunfield {

/// What a style or a study's result adds to a scene when it is shown. It is kept apart from the scene, so
/// that showing something never changes what was loaded.
struct Presentation {
    /// An appearance for each building in place of its own, or none if all keep theirs.
    std::vector<Appearance> appearances{};
    Legend legend{};
    std::vector<PlacedLabel> labels{};
    ResultOverlay overlay{};
    std::vector<std::vector<glm::dvec3>>
        outlines{};  ///< Closed lines that pictures draw, as around open spaces.

    std::shared_ptr<const Streaks> streaks{};  ///< The flow that is drawn over the picture, if any.

    /// The scene with its decoration, which is drawn in its place while `decoration.enabled` holds, or null.
    std::shared_ptr<const Scene> decorated{};

    /// For each day of a leap year, whether broadleaf trees are bare. It is empty if they never are.
    std::vector<std::uint8_t> bare_days{};

    [[nodiscard]] const Appearance& appearance_of(const Scene& scene, std::size_t building) const {
        return appearances.empty() ? scene.buildings[building].appearance : appearances.at(building);
    }
};

[[nodiscard]] inline Presentation present(const Site& site, SiteStyle style) {
    return {std::move(style.appearances), std::move(style.legend),
            place_labels(site, std::move(style.labels))};
}

}  // namespace sunfield
