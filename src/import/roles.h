#pragma once

#include <span>
#include <string>
#include <vector>

#include "sunfield/input.h"

namespace sunfield {

/// The inputs, grouped by role. Each list is in the order given, except that a proposal comes last among the
/// buildings or the models.
struct SortedInputs {
    std::vector<Input> buildings;
    std::vector<Input> terrain;
    std::vector<Input> surface;
    std::vector<Input> canopy;
    std::vector<Input> photo;
    std::vector<Input> cover;
    std::vector<Input> trees;
    std::vector<Input> models;
    std::vector<Input> tables;
    std::vector<Input> boundary;
    std::vector<Input> area;
    std::vector<Input> spaces;
    std::vector<Input> points;
    std::vector<Input> weather;
    std::vector<Input> protected_land;
    std::vector<Input> zones;
    std::vector<Input> roads;
    std::vector<Input> land_use;
    std::vector<Input> lidar;    ///< Every point cloud. One with another role gives only what that role asks.
    std::vector<Input> windows;  ///< The designs that were named as points, whose windows are sensors.
};

/// Returns the input's role in lower case. For an input left at the default, "buildings", the role is
/// inferred from the file's content.
[[nodiscard]] std::string role_of(const Input& input);

[[nodiscard]] bool is_proposal(const Input& input);

/// Groups inputs by their role. They must have passed `check_input`.
[[nodiscard]] SortedInputs sort_by_role(std::span<const Input> inputs);

/// Returns the inputs' paths as a list, for the start of a message.
[[nodiscard]] std::string paths_of(std::span<const Input> inputs);

[[nodiscard]] std::vector<std::string> role_names();

}  // namespace sunfield
