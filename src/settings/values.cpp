#include "settings/values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/fail.h"

namespace sunfield {
namespace {

/// Parses a list of exactly `count` numbers, which may be in brackets. Returns none if `text` is anything
/// else.
std::vector<double> numbers(std::string_view text, std::size_t count, std::string_view separators = ",") {
    text = trim(text);
    if (text.starts_with('[') && text.ends_with(']')) {
        text = text.substr(1, text.size() - 2);
    }
    std::vector<double> values;
    for (const std::string_view piece : split(text, separators)) {
        const std::optional<double> value = parse_number(piece);
        if (!value) {
            return {};
        }
        values.push_back(*value);
    }
    return values.size() == count ? values : std::vector<double>();
}

bool within(double value, Range range) {
    return value >= range.min && value <= range.max;
}

bool is_whole_within(double value, Range range) {
    return within(value, range) && value == std::floor(value);
}

bool starts_with_place(const std::vector<double>& values) {
    return !values.empty() && std::abs(values[0]) <= 90 && std::abs(values[1]) <= 180;
}

}  // namespace

void parse_value(std::string_view text, Range /*range*/, bool& value) {
    const std::string word = lower(trim(text));
    value = word == "true" || word == "on" || word == "yes" || word == "1";
    if (!value && word != "false" && word != "off" && word != "no" && word != "0") {
        refuse("true or false");
    }
}

void parse_value(std::string_view text, Range range, int& value) {
    const std::optional<double> number = parse_number(text);
    if (!number || !is_whole_within(*number, range)) {
        refuse("a whole number from {} to {}", range.min, range.max);
    }
    value = static_cast<int>(*number);
}

void parse_value(std::string_view text, Range range, double& value) {
    const std::optional<double> number = parse_number(text);
    if (!number || !within(*number, range)) {
        refuse("a number from {} to {}{}", range.min, range.max,
               text.find(',') == std::string_view::npos ? "" : ", with a decimal point");
    }
    value = *number;
}

void parse_value(std::string_view text, Range /*range*/, std::string& value) {
    value = trim(text);
}

void parse_value(std::string_view text, Range /*range*/, Srgb& value) {
    text = trim(text);
    std::string digits(text.substr(text.starts_with('#') ? 1 : 0));
    if (digits.size() == 3) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, value.hex, 16).ptr != end) {
        refuse("a colour such as \"#4477aa\"");
    }
}

void parse_value(std::string_view text, Range range, glm::ivec2& value) {
    const std::vector<double> sides = numbers(text, 2, "xX,");
    if (sides.empty() || !is_whole_within(sides[0], range) || !is_whole_within(sides[1], range)) {
        refuse("WIDTHxHEIGHT, each from {} to {}, such as 1920x1080", range.min, range.max);
    }
    value = {sides[0], sides[1]};
}

void parse_value(std::string_view text, Range range, glm::dvec3& value) {
    const std::vector<double> axes = numbers(text, 3);
    if (axes.empty() || !std::ranges::all_of(axes, [&](double axis) { return within(axis, range); })) {
        refuse("EAST,NORTH,UP in metres from the origin, each from {} to {}", range.min, range.max);
    }
    value = {axes[0], axes[1], axes[2]};
}

void parse_value(std::string_view text, Range /*range*/, LatLon& value) {
    const std::vector<double> angles = numbers(text, 2);
    if (!starts_with_place(angles)) {
        refuse("LAT,LON in degrees with latitude first, such as 47.37,8.54");
    }
    value = {angles[0], angles[1]};
}

void parse_value(std::string_view text, Range range, Circle& value) {
    const std::vector<double> parts = numbers(text, 3);
    if (!starts_with_place(parts) || !within(parts[2], range)) {
        refuse("LAT,LON,METRES with latitude first and a radius from {} to {}, such as 47.37,8.54,500",
               range.min, range.max);
    }
    value = {{parts[0], parts[1]}, parts[2]};
}

void parse_value(std::string_view text, Range range, Interval& value) {
    const std::vector<double> ends = numbers(text, 2);
    if (ends.empty() || !within(ends[0], range) || !within(ends[1], range)) {
        refuse("two numbers with a comma between them, each from {} to {}", range.min, range.max);
    }
    value = {ends[0], ends[1]};
}

void parse_value(std::string_view text, Range /*range*/, FileName& value) {
    value.path = trim(text);
}

int parse_choice(std::string_view text, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, lower(trim(text)));
    if (found == choices.end()) {
        refuse("one of {}", join(choices));
    }
    return static_cast<int>(found - choices.begin());
}

std::string to_toml(bool value) {
    return value ? "true" : "false";
}

std::string to_toml(int value) {
    return std::to_string(value);
}

std::string to_toml(double value) {
    return fmt::format("{}", value);
}

std::string to_toml(const std::string& value) {
    std::string text = "\"";
    for (const char c : value) {
        if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
            text += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            text.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
        }
    }
    return text + '"';
}

std::string to_toml(Srgb value) {
    return fmt::format("\"#{:06x}\"", value.hex);
}

std::string to_toml(glm::ivec2 value) {
    return fmt::format("\"{}x{}\"", value.x, value.y);
}

std::string to_toml(glm::dvec3 value) {
    return fmt::format("[{}, {}, {}]", value.x, value.y, value.z);
}

std::string to_toml(LatLon value) {
    return fmt::format("[{}, {}]", value.lat, value.lon);
}

std::string to_toml(Interval value) {
    return fmt::format("[{}, {}]", value.from, value.to);
}

std::string to_toml(const FileName& value) {
    return to_toml(value.path);
}

std::string to_toml(Circle value) {
    return fmt::format("[{}, {}, {}]", value.centre.lat, value.centre.lon, value.radius_m);
}

}  // namespace sunfield
