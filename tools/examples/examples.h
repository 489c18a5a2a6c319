#pragma once

#include "examples/sketch.h"

namespace sunfield::examples {

/// The example town's vector files.
struct Map {
    Features buildings;
    Features land;
    Features trees;
    Features spaces;
    Features plot;
    Features proposal;
    Features other_proposal;

    void cover(const Ring& ring, const char* kind);
    void plant(dvec2 place, double height_m, bool is_conifer);
};

void build_town(Map& map);

/// The lake, the park around it, and the woods on the hills.
void build_country(Map& map);
[[nodiscard]] bool is_park(dvec2 place);
[[nodiscard]] double elevation(dvec2 place);

void write_terrain(const std::filesystem::path& path);
void write_weather(const std::filesystem::path& path);
void write_meadow_ground(const std::filesystem::path& path);
void write_meadow_sky(const std::filesystem::path& path);

/// Smooth noise from about -1 to 1, with features one unit wide and finer. It repeats every `period` units.
[[nodiscard]] double billows(dvec2 place, int octaves, int period = 4096);

}  // namespace sunfield::examples
