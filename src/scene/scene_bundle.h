#pragma once

#include <memory>

#include "scene/bundled_study.h"
#include "scene/presentation.h"
#include "scene/scene.h"
#include "settings/resolve.h"
#include "site/site.h"
#include "sun/calendar.h"

namespace sunfield {

enum class HeightSource : std::uint8_t { stated, storeys, guess };

/// The site as it stands today, or with one design option built.
struct BundledSite {
    std::string option;  ///< The option's name, or empty if there is nothing to switch to.
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Presentation> presentation = std::make_shared<Presentation>();
    AttributeTable attributes;  ///< The attributes, with a row for each building.
    std::vector<HeightSource> height_sources;
    std::vector<std::string> names;  ///< Each building's name, as tables and reports also give it.
    /// Each building's address and id, with a line break between, where they differ from its name.
    std::vector<std::string> aliases;
    std::vector<std::uint32_t> proposed;  ///< The indices of the proposed buildings, in order.
    std::vector<std::uint32_t>
        absent;  ///< The indices of the buildings that are replaced or removed, in order.

    [[nodiscard]] BuildingKey key_of(std::size_t building) const;

    /// Returns the index of the building with that key, if this site has it.
    [[nodiscard]] std::optional<std::size_t> index_of(BuildingKey key) const;
};

/// A [[view]] of the site file, with its camera in the site's metres.
struct BundledView {
    std::string name;
    Assignments settings;
};

/// A site and everything that a viewer displays about it, as plain data. Its base is the site that is shown
/// first.
struct SceneBundle : BundledSite {
    std::vector<std::string> options;        ///< The names that the switch offers, in order.
    std::vector<BundledSite> other_options;  ///< The sites that are not shown first.
    std::string study;                       ///< The kind of study that is shown, if any.
    std::vector<BundledRun> runs;
    std::size_t first_run = 0;
    std::vector<BundledView> views;

    std::vector<std::string> credits;
    std::string name;
    Assignments settings;  ///< The settings that the author chose.
    Calendar calendar;
    Instant instant;
    /// The inputs, edits and keyframes, written as they would be in a site file beside the page.
    std::string site_tables;
};

}  // namespace sunfield
