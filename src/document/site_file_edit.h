#pragma once

#include "document/project_spec.h"

namespace sunfield {

/// A site file for `folder` that holds the brief with `changes`. If the brief has one site file, which must
/// be in that folder, this is its text: a line that no longer holds stays as a comment.
[[nodiscard]] std::string saved_view_text(const ProjectSpec& spec, const Assignments& changes,
                                          const std::filesystem::path& folder);

}  // namespace sunfield
