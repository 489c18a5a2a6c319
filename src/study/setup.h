#pragma once

#include <map>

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

/// The user's area, else the boundary, else everything.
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

/// What every study says of the geometry.
void describe_geometry(const Commission& job, const Casters& casters, Account& account);

void describe_timing(const Timing& timing, Account& account);

/// Its name, or else its id.
[[nodiscard]] std::vector<std::string> building_names(const Commission& job);

/// The sensors of each building that has any, by its index or by that of its whole.
[[nodiscard]] std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_building(const Site& site,
                                                                                    const Sensors& sensors,
                                                                                    bool by_whole);

/// The sensors on the ground of each open space that has any.
[[nodiscard]] std::map<std::size_t, std::vector<std::uint32_t>> sensors_by_space(const Site& site,
                                                                                 const Findings& findings);

/// By area.
[[nodiscard]] double mean_over(const Sensors& sensors, std::span<const std::uint32_t> some,
                               const std::function<double(std::size_t)>& value);
[[nodiscard]] double area_of(const Sensors& sensors, std::span<const std::uint32_t> some);

[[nodiscard]] const char* name_of(Surface surface);

}  // namespace sunfield
