#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "settings/settings.h"

// Parses and prints each type of setting. A parser throws InputError with a phrase that says what it expects,
// such as "a number from 0 to 1", and its caller adds the setting's name.

namespace sunfield {

struct Range {
    double min = 0;
    double max = 0;
};

void parse_value(std::string_view text, Range range, bool& value);
void parse_value(std::string_view text, Range range, int& value);
void parse_value(std::string_view text, Range range, double& value);
void parse_value(std::string_view text, Range range, std::string& value);
void parse_value(std::string_view text, Range range, Srgb& value);
void parse_value(std::string_view text, Range range, glm::ivec2& value);
void parse_value(std::string_view text, Range range, glm::dvec3& value);
void parse_value(std::string_view text, Range range, LatLon& value);
void parse_value(std::string_view text, Range range, Circle& value);
void parse_value(std::string_view text, Range range, Interval& value);
void parse_value(std::string_view text, Range range, FileName& value);

template <class T>
void parse_value(std::string_view text, Range range, std::optional<T>& value) {
    if (lower(trim(text)) == "auto") {
        value.reset();
    } else {
        parse_value(text, range, value.emplace());
    }
}

/// Returns the index of the choice that `text` names, in any letter case.
[[nodiscard]] int parse_choice(std::string_view text, const std::vector<std::string>& choices);

/// These return a value as it is written in a site file.
[[nodiscard]] std::string to_toml(bool value);
[[nodiscard]] std::string to_toml(int value);
[[nodiscard]] std::string to_toml(double value);
[[nodiscard]] std::string to_toml(const std::string& value);
[[nodiscard]] std::string to_toml(Srgb value);
[[nodiscard]] std::string to_toml(glm::ivec2 value);
[[nodiscard]] std::string to_toml(glm::dvec3 value);
[[nodiscard]] std::string to_toml(LatLon value);
[[nodiscard]] std::string to_toml(Circle value);
[[nodiscard]] std::string to_toml(Interval value);
[[nodiscard]] std::string to_toml(const FileName& value);

template <class T>
[[nodiscard]] std::string to_toml(const std::optional<T>& value) {
    return value ? to_toml(*value) : "\"auto\"";
}

/// These return a value as `parse_value` takes it.
[[nodiscard]] inline std::string to_text(const std::string& value) {
    return value;
}

[[nodiscard]] inline std::string to_text(const FileName& value) {
    return value.path;
}

template <class T>
[[nodiscard]] std::string to_text(const T& value) {
    std::string text = to_toml(value);
    std::erase_if(
        text, [](char letter) { return std::string_view("\"[] ").find(letter) != std::string_view::npos; });
    return text;
}

}  // namespace sunfield
