#pragma once

#include "core/kept_work.h"
#include "site/terrain.h"

namespace sunfield {

[[nodiscard]] inline Fingerprint fingerprint_of(const Terrain& terrain) {
    Fingerprint print;
    for (const TerrainLevel& level : terrain.levels) {
        print.add(level.elevation, level.water_depth);
    }
    return print.add(terrain.has_relief, terrain.known, terrain.data_cell_m, terrain.tangent_point);
}

}  // namespace sunfield
