#pragma once

#include <array>
#include <string>
#include <vector>

#include "import/rasters.h"

// These helpers write one box in many formats.

namespace sunfield::test {

/// The faces of a box, anticlockwise from outside, by the indices of `corners`.
inline constexpr std::array<std::array<int, 4>, 6> box_faces{
    {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}}};

/// A place on the central meridian of UTM zone 32, EPSG:25832, where the grid's north is true.
inline constexpr glm::dvec3 on_utm_meridian{500'000, 5'316'000, 0};

using Loop = std::vector<glm::dvec3>;

/// Returns the floor, the roof and the four walls of a box.
[[nodiscard]] std::vector<Loop> loops_of(const Box3& box);

/// Returns the points of a loop as text, with the first again at the end if it `is_closed`. `pattern` formats
/// x, y and z.
[[nodiscard]] std::string points_text(Loop loop, const char* pattern, const char* separator,
                                      bool is_closed = true);

[[nodiscard]] std::string obj_text(const std::vector<Loop>& loops);

/// Returns what an input gives by itself, with its own origin.
[[nodiscard]] Summary summary_alone(const Input& input);

/// Expects one building with that area in plan, height and volume.
void expect_building(const Summary& summary, double area_m2, double height_m, double volume_m3);

/// Expects that a file is refused, by its name, when only the first three fifths of it are there.
void expect_refused_when_cut(Input input);

/// Tells whether a program that reads a format is installed, which `./run readers` sees to.
[[nodiscard]] bool has_readers();

}  // namespace sunfield::test

#define SKIP_WITHOUT_READERS()                 \
    if (!sunfield::test::has_readers()) {      \
        GTEST_SKIP() << "needs ./run readers"; \
    }                                          \
    static_assert(true)
