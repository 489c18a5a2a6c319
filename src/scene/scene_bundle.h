#pragma once

#include <memory>

#include "scene/presentation.h"
#include "scene/scene.h"
#include "settings/resolve.h"
#include "site/site.h"
#include "sun/calendar.h"

namespace sunfield {

enum class HeightSource : std::uint8_t { stated, storeys, guess };

/// A scene and everything that a viewer displays about it, as plain data.
struct SceneBundle {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Presentation> presentation = std::make_shared<Presentation>();
    AttributeTable attributes;  ///< The attributes, with a row for each building.
    std::vector<HeightSource> height_sources;
    std::vector<std::string> names;  ///< Each building's name, as tables and reports also give it.

    std::vector<std::string> credits;
    std::string name;
    Assignments settings;  ///< The settings that the author chose.
    Calendar calendar;
    Instant instant;
    /// The inputs, edits and keyframes, written as they would be in a site file beside the page.
    std::string site_tables;
};

}  // namespace sunfield
