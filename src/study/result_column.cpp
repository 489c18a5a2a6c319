#include "study/result_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sunfield {

ColumnType ResultColumn::type() const {
    if (text) {
        return ColumnType::text;
    }
    if (!classes.empty()) {
        return ColumnType::classes;
    }
    return vectors.empty() ? ColumnType::scalar : ColumnType::vector;
}

std::string ResultColumn::heading() const {
    std::string words = label.empty() ? name : label;
    if (!unit.text.empty()) {
        words += fmt::format(" ({})", unit.text);
    }
    return qualifier.empty() ? words : words + ", " + qualifier;
}

float ResultColumn::number(std::size_t row) const {
    return vectors.empty() ? numbers[row] : glm::length(vectors[row]);
}

std::string ResultColumn::at(std::size_t row) const {
    if (text) {
        return text(row);
    }
    const float value = number(row);
    return classes.empty() || std::isnan(value) ? number_cell(value, decimals)
                                                : classes.at(static_cast<std::size_t>(value)).name;
}

std::string number_cell(double value, int decimals) {
    if (std::isnan(value)) {
        return "";
    }
    const bool rounds_to_zero = std::abs(value) < 0.5 * std::pow(10, -decimals);
    return fmt::format("{:.{}f}", rounds_to_zero ? 0 : value, decimals);
}

std::vector<ResultColumn> ResultColumn::components() const {
    std::vector<ResultColumn> found;
    for (const auto& [direction, axis] : {std::pair("east", 0), {"north", 1}, {"up", 2}}) {
        ResultColumn& component =
            found.emplace_back(ResultColumn{.name = name + "_" + direction,
                                            .label = label + ", " + direction,
                                            .unit = unit,
                                            .decimals = decimals,
                                            .numbers = std::vector<float>(vectors.size()),
                                            .quantity = quantity.empty() ? "" : quantity + "_" + direction,
                                            .position = position,
                                            .qualifier = qualifier});
        std::ranges::transform(vectors, component.numbers.begin(),
                               [axis = axis](glm::vec3 vector) { return vector[axis]; });
    }
    return found;
}

ResultColumn text_column(std::string name, std::string label, std::vector<std::string> texts,
                         ColumnRole role) {
    return {.name = std::move(name),
            .label = std::move(label),
            .decimals = 0,
            .role = role,
            .text = [all = std::move(texts)](std::size_t row) { return all[row]; }};
}

ResultColumn as_detail(ResultColumn column) {
    column.is_detail = true;
    return column;
}

}  // namespace sunfield
