#pragma once

#include <string_view>

#include "scene/scenery.h"
#include "settings/settings.h"

namespace sunfield {

using Palette = std::vector<Srgb>;

/// How a part of the world builds. `data/styles/regions.toml` says what each value means.
struct RegionalStyle {
    std::string name;
    Box2 within{};  ///< The region's longitudes and latitudes.
    Palette house_walls{};
    Palette block_walls{};
    Palette bricks{};
    Palette house_roofs{};
    Palette block_roofs{};
    Palette flat_roofs{};
    double brick_houses = 0;
    double brick_blocks = 0;
    double boarded_houses = 0;
    double pitched_houses = 0;
    double pitched_blocks = 0;
    double hipped = 0;
    double period = 0;
    double balconies = 0;
    double long_balconies = 0;
    double shutters = 0;
    double chimneys = 0;
    double tanks = 0;
    double hedges = 0;
    double palms = 0;
    double house_pitch_deg = 0;
    double block_pitch_deg = 0;
    Roofing house_roofing = Roofing::tiles;
    Roofing block_roofing = Roofing::tiles;
    bool drives_on_left = false;
    bool has_yellow_centre_line = false;
};

/// Returns the style that the settings name, or else that of a place. Throws InputError for a faulty file of
/// styles, or an unknown name.
[[nodiscard]] RegionalStyle regional_style(const DecorationSettings& settings, LatLon place);

/// Returns the text of a file in `data/styles/`, which the build embeds.
[[nodiscard]] std::string_view style_source(std::string_view name);

}  // namespace sunfield
