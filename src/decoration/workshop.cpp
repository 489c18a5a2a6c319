#include "decoration/workshop.h"

#include <algorithm>

namespace sunfield {
namespace {

constexpr double group_m = 96;

/// A way that is lifted by less than this lies on the ground.
constexpr double least_lift_m = 0.05;

std::uint64_t key_of(glm::dvec2 place, double cell_m) {
    const glm::i64vec2 cell(glm::floor(place / cell_m));
    return scramble(static_cast<std::uint64_t>(cell.x)) + static_cast<std::uint64_t>(cell.y);
}

}  // namespace

Random Workshop::dice_at(glm::dvec2 place, int purpose) const {
    return Random(key_of(place, 0.25) + scramble(settings.render.seed * 64ULL + purpose));
}

double Workshop::z_by(const Station& station, glm::dvec2 place) const {
    return std::max(site.terrain.z(place),
                    station.place.z > least_lift_m ? site.terrain.z(station.place) + station.place.z : -1e9);
}

bool Workshop::is_claimed(glm::dvec2 place) const {
    return claimed_.contains(key_of(place, 1));
}

bool Workshop::claim(glm::dvec2 place, double radius_m) {
    const bool was_free = !is_claimed(place);
    const int reach = static_cast<int>(radius_m);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            claimed_.insert(key_of(place + glm::dvec2(x, y), 1));
        }
    }
    return was_free;
}

void Workshop::put(PropKind kind, glm::dvec3 foot, glm::dvec2 ahead, glm::dvec3 size, Srgb color,
                   std::uint32_t building, double slope) {
    if (!holds(foot)) {
        return;
    }
    const glm::ivec2 square = glm::floor(glm::dvec2(foot) / group_m);
    PropGroup& group = groups_[{square.x, square.y}];
    group.origin = {glm::dvec2(square) * group_m, 0};
    const glm::dvec2 reach =
        (glm::abs(ahead) * size.x + glm::abs(glm::dvec2(ahead.y, ahead.x)) * size.y) / 2.0;
    const glm::dvec3 margin(reach, std::abs(slope) * size.x / 2);
    group.bounds.add({foot - margin, foot + margin + glm::dvec3(0, 0, size.z)});
    group.props.push_back({kind, foot - group.origin, size, static_cast<float>(std::atan2(ahead.y, ahead.x)),
                           static_cast<float>(slope), color, building, years});
}

void Workshop::stretch(PropKind kind, glm::dvec3 from, glm::dvec3 to, glm::dvec2 section, Srgb color,
                       std::uint32_t building) {
    const glm::dvec2 along = to - from;
    if (const double length_m = glm::length(along); length_m > 0.05) {
        put(kind, (from + to) / 2.0, along / length_m, {length_m, section}, color, building,
            (to.z - from.z) / length_m);
    }
}

std::vector<PropGroup> Workshop::take_props() {
    std::vector<PropGroup> groups;
    groups.reserve(groups_.size());
    for (auto& [square, group] : groups_) {
        std::ranges::stable_sort(group.props, {}, &Prop::kind);
        groups.push_back(std::move(group));
    }
    return groups;
}

Srgb pick(std::span<const Srgb> colors, Random& random, double variation) {
    const Srgb color = colors[random.whole(0, static_cast<int>(colors.size()) - 1)];
    const auto shade = static_cast<float>(random.between(1 - 1.5 * variation, 1 + 0.5 * variation));
    return {std::max(Srgb::of_linear(color.linear() * shade).hex, 1U)};
}

}  // namespace sunfield
