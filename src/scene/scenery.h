#pragma once

#include <cstdint>
#include <vector>

#include "core/color.h"
#include "site/polyline.h"
#include "site/years.h"

// These types hold what a scene has besides buildings, ground and trees. All but the decks of bridges is
// decoration.

namespace sunfield {

/// The layout of a wall's openings. The shaders have the same numbers for this and the next three types.
enum class FacadeKind : std::uint8_t { usual, block, period, house, hall, church, garage, blank };
enum class WallFinish : std::uint8_t { plaster, brick, stone, boards, panels };
enum class Roofing : std::uint8_t { membrane, tiles, slate, metal };

/// What a wall faces. A party wall stands against a neighbour, and has no openings.
enum class WallRole : std::uint8_t { plain, party, street, shops };

/// What a regional style makes of one building.
struct Dress {
    FacadeKind facade = FacadeKind::usual;
    WallFinish finish = WallFinish::plaster;
    Roofing roofing = Roofing::membrane;
    bool has_shutters = false;
    Srgb wall{};
    Srgb roof{};
};

enum class PropKind : std::uint8_t {
    box,
    kerb,
    hedge,
    fence,
    railing,
    shrub,
    palm,
    lamp,
    bench,
    car,
    van,
    person,
    boat,
    yacht,
    chimney,
    plant,
    tank,
    balcony,
    awning,
    count
};

/// One instance of a small model, which fills a box. The model's x runs along the prop's heading.
struct Prop {
    static constexpr std::uint32_t no_owner = 0xFFFFFB;

    PropKind kind = PropKind::box;
    glm::vec3 foot{0};  ///< The middle of the box's floor, from its group's origin.
    glm::vec3 size{1};
    float heading = 0;  ///< The angle of its x, in radians anticlockwise from east.
    float slope = 0;    ///< How far it rises for each metre along its x.
    Srgb color{};       ///< Black stands for the colour of its building's walls.
    std::uint32_t building = no_owner;
    Years years{};
};

/// Neighbouring props, which are culled together.
struct PropGroup {
    glm::dvec3 origin{0};
    Box3 bounds;
    std::vector<Prop> props;
};

/// How a ribbon stands. One on the ground is only paint.
enum class Support : std::uint8_t { ground, walls, bank, deck };
enum class Paving : std::uint8_t { asphalt, flags, ballast };
enum class Marking : std::uint8_t { none, lanes, one_way, yellow_centre, zebra, rails, tram_rails, bays };

/// A stretch of a way that is drawn as a strip of triangles, level from side to side.
struct Ribbon {
    Polyline points{};  ///< The centre line of its surface.
    float width_m = 0;
    float start_m = 0;  ///< How far along its way it starts, so that dashes run on.
    Support support = Support::ground;
    Paving paving = Paving::asphalt;
    Marking marking = Marking::none;
    std::uint8_t lanes = 0;
    float verge_m = 0;  ///< The width of the pavement on each side, within `width_m`.
    Polyline piers{};   ///< The places on the centre line under which a deck has a pier.
    Years years{};
};

/// The cut base on which a site stands, as a convex, anticlockwise outline. It is empty if there is none.
struct Base {
    static constexpr std::size_t most_sides = 8;

    Ring outline;
    double depth_m = 0;
};

}  // namespace sunfield
