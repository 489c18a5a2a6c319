#pragma once

#include "study/casters.h"
#include "study/region.h"
#include "sunfield/observer.h"

namespace sunfield {

enum class Surface : std::uint8_t { ground, roof, facade, point };

struct Sensor {
    glm::vec3 place{0};  ///< Just off its surface.
    glm::vec3 normal{0, 0, 1};
    float area_m2 = 1;
    std::uint32_t building = no_building;
    std::uint32_t index = 0;  ///< Of its cell in the plan, or of the user's point.
    Surface surface = Surface::ground;
};

using Sensors = std::vector<Sensor>;

/// How far sensors stand off roofs and walls.
inline constexpr float standoff_m = 0.05F;

/// Where automatic sensors go.
struct Placing {
    bool ground = true;
    bool roofs = true;
    bool facades = false;
    double height_m = standoff_m;   ///< Above the ground.
    std::optional<double> row_m{};  ///< Facades have sensors only at this height.
    bool in_both_worlds = false;    ///< None on, or in, what the proposal adds or replaces.
};

/// Reads a list such as "ground,roofs". With "auto" it changes nothing.
void choose_surfaces(std::string_view list, Placing& placing);

/// On whatever is uppermost in each cell of the region, and on the facades within it. None is inside a
/// building, under the ground, or on a wall that another stands against. Those outside `box` may be left out.
[[nodiscard]] Sensors place_sensors(const Casters& casters, const Region& region, const Placing& placing,
                                    const Box2& box);

/// As they are placed: by their index, and then the facades by their wall.
void put_in_order(Sensors& sensors, const Region& region);

/// One for each of the user's points, but for those inside a building, which are warned of.
[[nodiscard]] Sensors place_points(const Casters& casters, const Survey& survey, const Placing& placing,
                                   Observer& observer);

/// Only the facades of `place_sensors`.
[[nodiscard]] Sensors place_on_facades(const Casters& casters, const Region& region, const Placing& placing,
                                       const Box2& box);

/// Roughly, with hidden walls.
[[nodiscard]] double facade_area_m2(const Scene& scene, const Box2& box);

[[nodiscard]] bool is_indoors(const Casters& casters, glm::vec3 point, const Placing& placing);

}  // namespace sunfield
