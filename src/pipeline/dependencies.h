#pragma once

#include "document/project_spec.h"

namespace sunfield {

/// Returns the part of a project that one stage's result depends on: the inputs, the edits that matter to it,
/// and the value of every setting that affects it. This is the one place that knows what a change makes
/// stale. Projects, windows and shards all ask it.
[[nodiscard]] SiteFile dependencies_of(Stage stage, const ProjectSpec& spec);

/// Tells whether the results of a stage with those two sets of dependencies are the same.
[[nodiscard]] bool are_same(const SiteFile& one, const SiteFile& other);

/// Returns what the decoration depends on: the style, and the settings that balconies must fit.
[[nodiscard]] SiteFile dependencies_of_decoration(const ProjectSpec& spec);

}  // namespace sunfield
