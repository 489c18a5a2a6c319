#pragma once

#include "study/days.h"
#include "study/findings.h"

// The steps that the studies have in common.

namespace sunfield {

/// In clock time if the settings name a zone or an offset.
[[nodiscard]] Timing timing_of(const Commission& job);

/// Those of `study.dates`, else `usual`, else the day of `sun.time`.
[[nodiscard]] std::vector<Date> dates_of(const Commission& job, std::string_view usual = "");

/// "2026-03-21", a few with commas, or the first and the last.
[[nodiscard]] std::string dates_text(const std::vector<Date>& dates);

/// The user's area, else the boundary. Empty if there is neither.
[[nodiscard]] Footprint area_or_boundary(const Commission& job);

/// The buildings with room for their shadows, else the land.
[[nodiscard]] Box2 whole_site(const Scene& scene);

/// The proposal, from the ground up. Empty if there is none.
[[nodiscard]] Box3 proposal_bounds(const Scene& scene);

/// The proposal and the shadows that it casts from those suns, up to so many of its heights long.
[[nodiscard]] Box2 shadow_reach(const Scene& scene, std::span<const Ray> suns, double most_heights);

/// Lays out the region and its sensors, or the user's points, and says what it did.
[[nodiscard]] std::unique_ptr<Casters> set_up(const Commission& job, const Box2& box, Footprint outline,
                                              Placing placing, Budget budget, bool with_trees,
                                              Findings& findings);

[[nodiscard]] const char* name_of(Surface surface);

}  // namespace sunfield
