#pragma once

#include <memory>

#include "mesh/model.h"
#include "scene/exhibit.h"

namespace sunfield {

/// It shares the model's scene. `attributes` says, for each of the site's attribute names, whether it goes
/// in.
[[nodiscard]] Exhibit make_exhibit(const std::shared_ptr<const Model>& model, const Brief& brief,
                                   const std::vector<bool>& attributes);

}  // namespace sunfield
