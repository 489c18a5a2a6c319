#pragma once

#include <glm/vec4.hpp>

#include <vector>

namespace sunfield {

/// The path of a particle in a steady wind. Each point is a place in the site, and the time in seconds at
/// which the particle is there.
using Streamline = std::vector<glm::vec4>;

/// The streamlines of one wind, which pictures draw as lines or as moving streaks.
using Streaks = std::vector<Streamline>;

}  // namespace sunfield
