#include "site/terrain.h"

namespace sunfield {

const TerrainLevel& Terrain::level_at(glm::dvec2 place) const {
    for (const TerrainLevel& level : levels) {
        if (level.elevation.box().grown(-level.elevation.cell_m / 2).distance(place) == 0) {
            return level;
        }
    }
    return levels.back();
}

double Terrain::elevation(glm::dvec2 place) const {
    return has_relief ? level_at(place).elevation.at(place) : 0;
}

}  // namespace sunfield
