#pragma once

#include <map>
#include <unordered_set>

#include "core/random.h"
#include "decoration/regional_style.h"
#include "decoration/survey.h"
#include "scene/scene.h"

namespace sunfield {

/// What each step of decoration works from, and where it puts what it makes.
class Workshop {
public:
    Workshop(Site& decorated, const Settings& chosen, const RegionalStyle& regional, const Ring& outline)
        : site(decorated), settings(chosen), style(regional), survey(decorated), limit_{{outline}} {}

    Site& site;  ///< A copy of the site, which decoration changes.
    const Settings& settings;
    const RegionalStyle& style;
    const Survey survey;
    std::vector<Ribbon> ribbons;
    std::vector<CoverShape> undercoat;  ///< Cover that lies under all that is mapped.
    Years years;  ///< The years of the building or the way that is being worked on, which its props share.

    void add_ribbon(Ribbon ribbon) {
        ribbon.years = years;
        ribbons.push_back(std::move(ribbon));
    }

    /// Returns random numbers that depend only on the seed, a place and a purpose, so that a change in one
    /// part of a site leaves the rest as it was.
    [[nodiscard]] Random dice_at(glm::dvec2 place, int purpose = 0) const;

    /// Tells whether a place lies on the site's base, or anywhere if it has none.
    [[nodiscard]] bool holds(glm::dvec2 place) const {
        return limit_[0][0].empty() || contains(limit_, place);
    }

    /// Returns the z of a place on or beside a way, which is that of the way where it is raised.
    [[nodiscard]] double z_by(const Station& station, glm::dvec2 place) const;

    [[nodiscard]] bool is_claimed(glm::dvec2 place) const;

    /// Reserves the ground within about `radius_m` of a place, and tells whether the place was free.
    bool claim(glm::dvec2 place, double radius_m);

    /// Adds a prop that faces along `ahead`, unless it is off the base.
    void put(PropKind kind, glm::dvec3 foot, glm::dvec2 ahead, glm::dvec3 size, Srgb color,
             std::uint32_t building = Prop::no_owner, double slope = 0);

    /// Adds a prop that runs from one point to another. `section` is its thickness and its height.
    void stretch(PropKind kind, glm::dvec3 from, glm::dvec3 to, glm::dvec2 section, Srgb color,
                 std::uint32_t building = Prop::no_owner);

    [[nodiscard]] glm::dvec3 on_ground(glm::dvec2 place) const { return {place, site.terrain.z(place)}; }

    [[nodiscard]] std::vector<PropGroup> take_props();

private:
    Footprint limit_;
    std::map<std::pair<int, int>, PropGroup> groups_;
    std::unordered_set<std::uint64_t> claimed_;
};

/// Returns one of some colours at random, made a little lighter or darker.
[[nodiscard]] Srgb pick(std::span<const Srgb> colors, Random& random, double variation = 0.1);

}  // namespace sunfield
