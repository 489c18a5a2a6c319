// Makes the data that the site files in examples/ name.
#include <iostream>

#include "examples/examples.h"

int main(int argc, char** argv) {
    using namespace sunfield::examples;
    if (argc != 2) {
        std::cerr << "Usage: make_examples FOLDER\n";
        return 2;
    }
    try {
        const std::filesystem::path folder = argv[1];
        Map map;
        build_country(map);
        build_town(map);
        map.buildings.write(folder / "town.geojson");
        map.land.write(folder / "town-cover.geojson");
        map.trees.write(folder / "town-trees.geojson");
        map.spaces.write(folder / "town-spaces.geojson");
        map.plot.write(folder / "plot.geojson");
        map.proposal.write(folder / "tower.geojson");
        map.other_proposal.write(folder / "courtyard.geojson");
        write_weather(folder / "town-weather.epw");
        write_terrain(folder / "town-terrain.tif");
        write_meadow_ground(folder / "meadow-ground.png");
        write_meadow_sky(folder / "meadow-sky.png");
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
