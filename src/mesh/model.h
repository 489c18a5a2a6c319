#pragma once

#include "import/brief.h"
#include "scene/scene.h"
#include "site/site.h"
#include "sunfield/observer.h"
#include "sunfield/summary.h"

namespace sunfield {

/// A site, read and meshed.
struct Model {
    Site site;
    Summary summary;
    Scene scene;
    Assignments
        study_settings{};  ///< If the scene shows a study, what to draw it with in place of the brief's.
};

/// Does more to a model that has just been loaded.
using Finishing = std::function<void(const Brief&, Model&, Observer&)>;

/// Tells the observer what was read and guessed.
[[nodiscard]] Model load_model(const Brief& brief, Observer& observer);

}  // namespace sunfield
