#pragma once

#include "document/project_spec.h"

namespace sunfield {

/// Returns the text of a site file for `folder` that holds `spec` with `changes` applied. If `spec` has
/// exactly one site file, which must be in that folder, its text is kept, and each line that is superseded
/// stays as a comment.
[[nodiscard]] std::string saved_view_text(const ProjectSpec& spec, const Assignments& changes,
                                          const std::filesystem::path& folder);

}  // namespace sunfield
