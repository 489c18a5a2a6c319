#pragma once

#include <cstddef>

#include "study/sensors/sensor_grid.h"
#include "sunfield/observer.h"
#include "trace/trace_scene.h"

namespace sunfield {

enum class Surface : std::uint8_t { ground, roof, facade, point };

struct Sensor {
    glm::vec3 place{0};  ///< The position in the site's metres, just off the surface.
    /// The direction that it faces, in the site's axes. `LocalFrames::at(place).to_local` gives it as east,
    /// north and up.
    glm::vec3 normal{0, 0, 1};
    float area_m2 = 1;
    std::uint32_t building = no_building;
    std::uint64_t index = 0;  ///< The number of the sensor's cell in plan, or of the user's point.
    Surface surface = Surface::ground;
    bool is_off_centre = false;  ///< Whether it stands for a piece of roof that holds no cell's centre.
    bool is_built_over = false;  ///< Whether it lies inside the proposal, and so gets no light after.

    /// Whether it lies on ground that a replaced building stands on, and so had no light before.
    bool is_uncovered = false;

    bool is_window = false;  ///< Whether it is an assumed window on a facade. `index` is then the window's.
    bool is_on_proposal = false;  ///< Whether it is a window of the proposal, and so has no past.
    /// A shard stores a sensor's bytes, so this takes the place of padding, whose content is not defined.
    std::array<std::uint8_t, 2> unused{};
};

static_assert(sizeof(Sensor) == offsetof(Sensor, unused) + sizeof(Sensor::unused));

using Sensors = std::vector<Sensor>;

/// How far sensors stand off roofs and walls.
inline constexpr float standoff_m = 0.05F;

/// Where automatic sensors go.
struct SensorOptions {
    bool ground = true;
    bool roofs = true;
    bool facades = false;
    double height_m = standoff_m;   ///< The height of ground sensors above the ground.
    std::optional<double> row_m{};  ///< If set, facades have one row of sensors, this high above the ground.
    /// In a comparison, sensors go on the site as it stands, but not on what the proposal replaces. The
    /// ground under the proposal, and the ground that it frees, get them only in `spaces_on_plot`.
    bool in_both_scenarios = false;
    std::vector<Footprint> spaces_on_plot{};

    bool under_cover = false;  ///< Whether the ground under canopies and overhangs gets sensors too.

    double roof_height_m = 0;  ///< How far a study has raised the roofs' sensors since they were placed.

    [[nodiscard]] Scenario scenario() const { return in_both_scenarios ? Scenario::before : Scenario::after; }
};

/// Sets which surfaces get sensors from a list such as "ground,roofs". "auto" changes nothing, and an unknown
/// word throws InputError.
void choose_surfaces(std::string_view list, SensorOptions& sensor_options);

/// Places sensors on the open ground, the roofs and the facades of the region. None is inside a building,
/// under the ground, or on a wall that another stands against. Those outside `box` may be left out.
[[nodiscard]] Sensors place_sensors(const TraceScene& casters, const Region& region,
                                    const SensorOptions& sensor_options, const Box2& box);

/// Places one sensor in each cell of the region's ground, on whatever is uppermost at its centre, as a plan
/// shows it. A cell whose uppermost surface is of a kind that `sensor_options` leaves out has none.
[[nodiscard]] Sensors place_on_plan(const TraceScene& casters, const Region& region,
                                    const SensorOptions& sensor_options, const Box2& box);

/// Places sensors on every roof that is open to the sky, however small. Their areas add up to each roof's
/// exactly.
[[nodiscard]] Sensors place_on_roofs(const TraceScene& casters, const Region& region,
                                     const SensorOptions& sensor_options, const Box2& box);

/// Sorts sensors into their standard order: the ground and the roofs by index, and then the facades by wall.
void put_in_order(Sensors& sensors, const Region& region);

/// The user's points, divided into those that get a sensor and, by index, those that cannot be measured.
struct PlacedPoints {
    Sensors sensors;
    std::vector<std::size_t> buried;  ///< The points whose level is under the ground.
    std::vector<std::size_t> indoors;
    std::vector<std::size_t> reversed;  ///< The points whose sensor faces into the wall that it lies on.

    /// In a comparison, the points on or in a building that the proposal replaces.
    std::vector<std::size_t> replaced;
};

[[nodiscard]] PlacedPoints place_points(const TraceScene& casters, const StudyInputs& study_inputs,
                                        const SensorOptions& sensor_options);

/// Places sensors on the walls. Each wall that is a metre wide has at least one, however coarse the grid.
[[nodiscard]] Sensors place_on_facades(const TraceScene& casters, const Region& region,
                                       const SensorOptions& sensor_options, const Box2& box);

/// Estimates the area of the walls in a scope, hidden ones included. Only `most_height_m` of each wall
/// counts.
[[nodiscard]] double facade_area_m2(const Scene& scene, const Scope& scope, double most_height_m);

[[nodiscard]] Sensors concatenated(std::vector<Sensors> groups);

/// Tells whether a point lies inside the proposal. It is always false outside a comparison.
[[nodiscard]] bool is_built_over(const TraceScene& casters, glm::vec3 point,
                                 const SensorOptions& sensor_options);

}  // namespace sunfield
