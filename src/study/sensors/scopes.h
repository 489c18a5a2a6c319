#pragma once

#include "study/result.h"
#include "study/sunlight/days.h"

// These functions choose where a study measures when the user names no area.

namespace sunfield {

/// Returns the box that a building takes up in plan, with whatever of a model overhangs its footprint.
[[nodiscard]] Box2 extent_of(const Building& building);

/// Returns the box around the buildings, with room for their shadows, or around the land if there are none.
[[nodiscard]] Box2 whole_site(const Scene& scene);

/// Returns a scope for everything in the box. Where the buildings lie so far apart that most of the box is
/// empty, the ground is measured only around them and in the open spaces.
[[nodiscard]] Scope scope_of_site(const StudyContext& context, const Box2& box);

/// Returns the proposal's box, from the ground up. If it only demolishes, that is the box of what it
/// removes. It is empty if there is no proposal.
[[nodiscard]] Box3 proposal_bounds(const Scene& scene);

/// Returns the box around the proposal and the shadows that it casts from those suns. A shadow is followed
/// for at most `most_heights` times the proposal's height. It is empty if there is no proposal.
[[nodiscard]] Box2 shadow_reach(const Scene& scene, std::span<const Ray> suns, double most_heights);

/// Returns a scope with the whole of every building and open space that the proposal's shadow can fall on
/// during those days, however far away, and with the ground near the proposal as its first polygon. With no
/// days the measure is of the sky, and the scope reaches four times the proposal's height all around. With
/// design options it holds the reach of them all, so that each is judged on the same neighbours.
[[nodiscard]] Scope scope_of_proposal(const StudyContext& context, std::span<const SunSteps> days);

/// Returns the district's own ground and buildings. If it has no ground to measure, `ground` is empty.
[[nodiscard]] Scope scope_of_district(const Site& site, const District& district);

/// Returns how much ground is measured around the buildings of a whole site.
[[nodiscard]] double room_for_shadows_m(double tallest_m);

/// Tells whether so little of a box is built up that only the ground near its buildings is worth measuring.
[[nodiscard]] bool is_mostly_empty(const Box2& box, double built_up_m2);

}  // namespace sunfield
