#pragma once

#include <cstdint>
#include <vector>

#include "core/geometry.h"
#include "site/years.h"

namespace sunfield {

/// A lane is a road with no pavements, such as a drive or an alley. A mall is a street for people on foot.
enum class WayKind : std::uint8_t { highway, main_street, street, lane, mall, path, crossing, rail, tram };

/// The centre line of a road, a path or a track.
struct Way {
    WayKind kind = WayKind::street;
    /// The points, each with the height of the way's surface above the ground as its z.
    std::vector<glm::dvec3> points{};
    double width_m = 6;
    int lanes = 0;  ///< The number of marked lanes, or 0 if none are marked.
    int layer = 0;
    bool is_oneway = false;
    bool is_bridge = false;
    bool has_pavements = false;
    std::vector<glm::dvec3> piers{};  ///< The top of each pier of a bridge, with z as in `points`.
    std::size_t patch = 0;            ///< The number of its patch of cover, while the land is being read.
    Years years{};

    [[nodiscard]] bool is_track() const { return kind == WayKind::rail || kind == WayKind::tram; }
    [[nodiscard]] bool is_road() const { return kind <= WayKind::lane; }
};

enum class FixtureKind : std::uint8_t { lamp, bench, crossing, hedge, fence, wall, jetty, car_park };

/// A small mapped thing: one point, a line, or the outline of a car park.
struct Fixture {
    FixtureKind kind = FixtureKind::lamp;
    std::vector<glm::dvec2> points{};
    double height_m = 0;  ///< The stated height, or 0.
};

/// What a map says of the streets beyond the ground that they cover.
struct Streetscape {
    std::vector<Way> ways;
    std::vector<Fixture> fixtures;
};

}  // namespace sunfield
