#pragma once

#include "api/lazy_renderer.h"

namespace sunfield {

/// One of several pictures that are compared.
struct ComparedSite {
    ShownSite shown;
    std::string title;   ///< The title of its caption. If it is empty, that of its settings stays.
    std::string when{};  ///< What the caption says of the time, in place of the sun's date.
};

/// Draws each site from one camera, which is that of the site that needs the widest view. The settings in
/// `more` override all others. Returns the images, and the view of the first.
[[nodiscard]] std::pair<std::vector<Image>, FilmPlan::Still> draw_compared(
    std::span<const ComparedSite> sites, const Assignments& more, Encoding encoding, LazyRenderer& renderer,
    Observer& observer);

}  // namespace sunfield
