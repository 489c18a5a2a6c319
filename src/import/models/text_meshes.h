#pragma once

#include <glm/vec3.hpp>

#include <string>
#include <vector>

namespace sunfield {

/// Makes the text of an OBJ or STL file ready for Assimp. If its vertices lie far from the origin, it
/// subtracts the first of them from all, and returns that. It warns of free-form surfaces, which Assimp
/// silently skips, and throws InputError for an STL that is cut short. A binary file stays as it is.
glm::dvec3 prepare_text_mesh(std::string& text, const std::string& file, std::vector<std::string>& warnings);

}  // namespace sunfield
