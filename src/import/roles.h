#pragma once

#include <span>
#include <string>
#include <vector>

#include "sunfield/input.h"

namespace sunfield {

/// Each list is in the order given, but that a proposal comes last among the buildings or the models.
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
};

/// The input's role in lower case; for one that was left at "buildings", what its content suggests.
[[nodiscard]] std::string role_of(const Input& input);

[[nodiscard]] bool is_proposal(const Input& input);

/// For inputs that have passed `check_input`.
[[nodiscard]] SortedInputs sort_by_role(std::span<const Input> inputs);

/// For the start of a message.
[[nodiscard]] std::string paths_of(std::span<const Input> inputs);

[[nodiscard]] std::vector<std::string> role_names();

}  // namespace sunfield
