#pragma once

#include "core/image.h"
#include "scene/presentation.h"
#include "settings/settings.h"
#include "view/camera.h"
#include "view/sun_path.h"

namespace sunfield {

/// What a caption says besides its title.
struct CaptionFacts {
    std::string when;
    std::vector<std::string> credits;
    bool is_of_film = false;
    std::optional<SunPathDay> sun_path{};  ///< The day whose sun path is drawn, if any.
    const Terrain* terrain = nullptr;      ///< The ground, which a sun path needs.
    std::optional<int> year{};  ///< The year of the site's history that is shown, if one was chosen.
};

/// Draws the caption, north arrow, legend and labels that the settings and the presentation call for. Only an
/// 8-bit colour picture is changed. Returns the number of labels in view for which there was no room.
std::size_t draw_annotations(const Presentation& presentation, const Settings& settings, const Camera& camera,
                             const CaptionFacts& facts, Image& image);

}  // namespace sunfield
