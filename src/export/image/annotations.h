#pragma once

#include "core/image.h"
#include "scene/presentation.h"
#include "settings/settings.h"
#include "view/camera.h"

namespace sunfield {

/// What a caption says besides its title.
struct CaptionFacts {
    std::string when;
    std::vector<std::string> credits;
    bool is_of_film = false;
};

/// Draws the caption, north arrow, legend and labels that the settings and the presentation call for. Only an
/// 8-bit colour picture is changed. Returns the number of labels in view for which there was no room.
std::size_t draw_annotations(const Presentation& presentation, const Settings& settings, const Camera& camera,
                             const CaptionFacts& facts, Image& image);

}  // namespace sunfield
