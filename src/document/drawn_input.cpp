#include "document/drawn_input.h"

#include "core/fail.h"
#include "core/text.h"
#include "settings/values.h"

namespace sunfield {

namespace {

/// A drawn input has no file. In messages it goes by its name and this ending.
constexpr std::string_view ending = " (drawn)";

}  // namespace

Input drawn_input(const DrawnShape& shape, const std::string& role) {
    if (shape.outline.size() < 3) {
        refuse("an outline needs at least three corners.");
    }
    InputFeature feature{.attributes = {{"name", shape.name}}};
    std::vector<Coordinate>& ring = feature.geometry.polygons.emplace_back().emplace_back();
    for (const LatLon corner : shape.outline) {
        ring.push_back({corner.lon, corner.lat});
    }
    if (shape.height_m) {
        feature.attributes.push_back({"height", to_toml(*shape.height_m)});
    }
    return {.path = shape.name + std::string(ending),
            .role = role,
            .features = std::make_shared<const std::vector<InputFeature>>(1, std::move(feature))};
}

std::optional<DrawnShape> drawn_shape(const Input& input) {
    if (!input.features || !input.path.string().ends_with(ending) || input.features->size() != 1) {
        return std::nullopt;
    }
    const InputFeature& feature = input.features->front();
    DrawnShape shape{
        feature.attributes.at(0).value,
        {},
        feature.attributes.size() > 1 ? parse_number(feature.attributes[1].value) : std::nullopt};
    for (const Coordinate corner : feature.geometry.polygons.at(0).at(0)) {
        shape.outline.push_back({corner.y, corner.x});
    }
    return shape;
}

std::string drawn_keys(const DrawnShape& shape) {
    std::string text =
        fmt::format("name = {}\n{}outline = [  # Latitude and longitude.\n", to_toml(shape.name),
                    shape.height_m ? fmt::format("height = {}\n", to_toml(*shape.height_m)) : "");
    for (const LatLon corner : shape.outline) {
        text += fmt::format("    [{}, {}],\n", corner.lat, corner.lon);
    }
    return text + "]\n";
}

}  // namespace sunfield
