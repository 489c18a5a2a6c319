#pragma once

#include <optional>
#include <string>
#include <vector>

#include "site/appearance.h"
#include "site/images.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

inline constexpr std::size_t most_model_triangles = 5'000'000;

/// A model that lies further than this from its own origin is in a map's coordinates, or has the wrong unit.
inline constexpr double farthest_from_own_origin_m = 5000;

/// A 3D model as it was read, before it is part of a site.
struct Design {
    Shell shell;  ///< It is in metres with z up, in the model's own axes. Its faces count `textures` from 1.
    std::vector<ModelTexture> textures{};
    std::optional<LatLon> position{};          ///< Where the model's own origin lies.
    double rotation_deg = 0;                   ///< The true bearing of its own +y.
    std::optional<double> zero_elevation_m{};  ///< The elevation of its own z = 0.
    std::string doubt{};                       ///< What its format leaves open, such as the unit, or nothing.
    std::vector<std::string> warnings{};
};

/// Reads a model of any format, and places it as its file and the input say. One in a map's coordinates is in
/// the input's CRS, else in `spare_crs`. Throws InputError if it cannot be read or placed.
[[nodiscard]] Design read_design(const Input& input, const std::string& spare_crs, Observer& observer);

/// Turns a shell clockwise about its own z axis.
void turn(Shell& shell, double rotation_deg);

/// Moves a shell's origin in plan to the middle of the shell, and returns where that was.
glm::dvec2 centre_on_origin(Shell& shell);

/// Sets the position and the rotation of a design from a map. Its own origin lies at `place_m`, which is in
/// metres whatever the unit of the CRS, and its own +y has the grid bearing that `rotation_deg` holds.
/// Returns the true length of a metre of that map. It must be called inside `run_offline`.
double place_on_map(Design& design, glm::dvec2 place_m, const std::string& crs, const std::string& file);

[[noreturn]] void refuse_too_many_triangles(const std::string& file);

}  // namespace sunfield
