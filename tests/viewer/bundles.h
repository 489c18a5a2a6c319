#pragma once

#include "render/stage.h"
#include "viewer/viewer.h"

namespace sunfield::test {

inline constexpr glm::ivec2 window{320, 200};

/// Bundles a site at 47 N, 8 E, on 21 June 2026 at 15:00 solar time. `settings` is KEY=VALUE pairs with
/// spaces between them.
[[nodiscard]] SceneBundle bundle_of(Site site, std::string_view settings = "");

/// Returns a site with a 30 m tower west of the origin, and a 10 m hall east of it.
[[nodiscard]] Site two_buildings();

/// Returns level land with a lake 120 m wide around the origin.
[[nodiscard]] Site lake_site();

/// Runs the clock until nothing moves.
void settle(ViewerState& viewer_state, double frame_s = 1.0 / 60);

/// Drags the pointer, and pauses before the release so that the view does not coast on.
void drag(ViewerState& viewer_state, glm::dvec2 from, glm::dvec2 to, bool turns = false);

[[nodiscard]] glm::dvec2 pixel_of(const ViewerState& viewer_state, glm::dvec3 point);

}  // namespace sunfield::test
