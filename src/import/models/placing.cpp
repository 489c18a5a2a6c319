#include "import/models/placing.h"

#include <array>

#include "core/fail.h"
#include "core/text.h"
#include "settings/values.h"

namespace sunfield {

Placing placing_of(const Input& input) {
    Placing placing;
    const auto read = [&](const char* key, const std::string& text, auto parse) {
        try {
            if (!text.empty()) {
                parse(text);
            }
        } catch (const InputError& expected) {
            refuse("{}: its {} is {}, but must be {}.", input.path.string(), key, in_quotes(text),
                   expected.what());
        }
    };
    read("position", input.position,
         [&](const std::string& text) { parse_value(text, {}, placing.position); });
    read("elevation", input.elevation, [&](const std::string& text) {
        parse_value(text, {-12000, 9000}, placing.elevation_m);
    });
    read("rotation", input.rotation, [&](const std::string& text) {
        parse_value(text, {-360, 360}, placing.rotation_deg.emplace());
    });
    read("up", input.up, [&](const std::string& text) {
        placing.is_y_up = parse_choice(text, {"y", "z"}) == 0;
    });
    read("unit", input.unit, [&](const std::string& text) {
        placing.unit_m = std::array{1.0, 0.01, 0.001, 0.3048, 0.0254}.at(
            parse_choice(text, {"m", "cm", "mm", "ft", "in"}));
    });
    return placing;
}

}  // namespace sunfield
