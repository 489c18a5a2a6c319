#pragma once

#include <filesystem>

#include "render/renderer.h"
#include "site/site.h"
#include "sunfield/observer.h"

namespace sunfield {

struct GltfSource {
    const Site& site;
    const Scene& scene;
    const Presentation& presentation;
    const Settings& settings;
    Shot shot;
    const std::vector<bool>& attributes;  ///< For each of the site's attribute names, whether to export it.
    const std::vector<std::string>& credits;
};

/// Writes a .glb, whole or not at all.
void write_gltf(const std::filesystem::path& output, const GltfSource& source, Observer& observer);

}  // namespace sunfield
