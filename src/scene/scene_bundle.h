#pragma once

#include <memory>

#include "scene/scene.h"
#include "settings/resolve.h"
#include "site/site.h"
#include "sun/calendar.h"

namespace sunfield {

enum class HeightSource : std::uint8_t { stated, storeys, guess };

/// A scene and all that a viewer says about it, as plain data.
struct SceneBundle {
    std::shared_ptr<const Scene> scene;
    AttributeTable attributes;  ///< A row for each building.
    std::vector<HeightSource> height_sources;
    std::vector<std::string> names;  ///< What each building is called in tables and reports too.
    Legend legend;
    std::vector<PlacedLabel> labels;
    std::vector<std::string> credits;
    std::string name;
    Assignments settings;  ///< As the author chose them.
    Calendar calendar;
    Instant instant;
    std::string
        site_tables;  ///< The inputs, edits and keyframes, as a site file beside a page would hold them.
};

}  // namespace sunfield
