#pragma once

#include <nlohmann/json_fwd.hpp>

#include <span>

#include "site/appearance.h"

namespace sunfield {

/// Gathers the surfaces of one CityJSON building, given as itself and then its descendants. Each of them is
/// taken at its best level of detail, and a shape that the others give again is left out. Throws the JSON
/// library's exceptions for a damaged file, and std::length_error for too many faces.
[[nodiscard]] Shell read_city_shell(const nlohmann::json& city,
                                    std::span<const nlohmann::json* const> objects);

}  // namespace sunfield
