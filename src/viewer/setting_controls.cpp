#include "viewer/setting_controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "settings/reference.h"

namespace sunfield {
namespace {

using Kind = Control::Kind;

/// Returns a setting's value without the quotes, escapes and brackets of TOML.
std::string plain_value(const Setting& setting, const Settings& settings) {
    std::string toml = setting.toml(settings);
    if (!toml.starts_with('"') && !toml.starts_with('[')) {
        return toml;
    }
    std::string text;
    for (std::size_t i = 1; i + 1 < toml.size(); ++i) {
        const bool is_escape = toml[i] == '\\';
        i += is_escape ? 1 : 0;
        const bool is_control = is_escape && toml[i] == 'u';
        text.push_back(is_control ? ' ' : toml[i]);
        i += is_control ? 4 : 0;
    }
    return text;
}

int steps_of(const Setting& setting) {
    const double span = setting.range.max - setting.range.min;
    return (setting.type == ValueType::whole || setting.unit == "degrees") && span <= 720
               ? static_cast<int>(span)
               : 200;
}

/// Returns the exponent of a slider's scale, which keeps the default from being squeezed against the start of
/// a long range.
double bend_of(const Setting& setting) {
    const Range range = setting.range;
    if (steps_of(setting) == range.max - range.min || range.min < 0) {
        return 1;
    }
    static const Settings defaults;
    const double usual = parse_number(setting.toml(defaults)).value_or(0);
    const double share = std::max(usual > range.min ? usual - range.min : 1, 1e-3) / (range.max - range.min);
    return std::clamp(std::log(share) / std::log(0.35), 1.0, 6.0);
}

Kind kind_of(ValueType type) {
    switch (type) {
        case ValueType::flag:
            return Kind::toggle;
        case ValueType::whole:
        case ValueType::number:
            return Kind::slider;
        case ValueType::choice:
            return Kind::choice;
        case ValueType::color:
            return Kind::color;
        default:
            return Kind::text;
    }
}

bool starts_with_any(const std::string& name, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool matters(const Setting& setting, const ViewerState& viewer_state) {
    const Scene& scene = viewer_state.scene();
    const std::string& name = setting.name;
    // The window, the pointer and the sliders replace some of these settings, and the rest affect only output
    // files.
    if (starts_with_any(name, {"camera.", "film.", "growth.", "history.moment", "history.years",
                               "history.real_until", "export.", "viewer.", "sun.path", "style.selected",
                               "picture.size", "picture.transparent", "picture.jpeg", "render.tile",
                               "render.device", "caption.enabled", "caption.font", "caption.scale"})) {
        return name == "camera.eye_height";
    }
    if (const std::string layer = layer_of(setting); !layer.empty()) {
        const bool is_on =
            find_setting("layers." + layer + ".enabled").toml(viewer_state.settings()) == "true";
        return scene.land.exists() && (is_on || name.ends_with(".enabled"));
    }
    if (starts_with_any(name, {"study.", "solar.", "sheet.", "proposal."})) {
        return viewer_state.chosen().run != nullptr &&
               !starts_with_any(name, {"sheet.", "study.table", "proposal.option"});
    }
    if (setting.stage != Stage::frame) {
        return true;
    }
    return (scene.land.exists() || !starts_with_any(name, {"terrain.", "blend.", "grass."})) &&
           (scene.land.has_water || !name.starts_with("water.")) &&
           (!scene.groves.empty() || !name.starts_with("trees."));
}

/// Turns a setting's name into a label: "top_glow" becomes "Top glow".
std::string in_words(std::string name) {
    std::replace(name.begin(), name.end(), '_', ' ');
    std::replace(name.begin(), name.end(), '.', ' ');
    name.front() = static_cast<char>(name.front() - 'a' + 'A');
    return name;
}

}  // namespace

Control control_of(const Setting& setting, const ViewerState& viewer_state) {
    const std::string accepted = accepted_values(setting);
    Control control{
        .kind = kind_of(setting.type),
        .id = setting.name,
        .label = in_words(setting.name.substr(setting.name.rfind('.') + 1)),
        .help = fmt::format("{} {}{}", setting.help, setting.name, accepted.empty() ? "" : ": " + accepted),
        .value = plain_value(setting, viewer_state.settings()),
        .choices = setting.choices,
        .is_setting = true,
        .typed_id = setting.name,
        .is_changed = assigns(viewer_state.changes(), setting.name)};
    if (control.kind == Kind::slider) {
        const Range range = setting.range;
        const double share =
            (parse_number(control.value).value_or(range.min) - range.min) / (range.max - range.min);
        control.steps = steps_of(setting);
        control.position =
            static_cast<int>(std::lround(control.steps * std::pow(share, 1 / bend_of(setting))));
    }
    return control;
}

std::string value_at(const Setting& setting, int position) {
    const Range range = setting.range;
    const double share = std::clamp(static_cast<double>(position) / steps_of(setting), 0.0, 1.0);
    const double value = glm::mix(range.min, range.max, std::pow(share, bend_of(setting)));
    if (setting.type == ValueType::whole || value >= 100) {
        return fmt::format("{:.0f}", value);
    }
    return to_toml(std::clamp(parse_number(fmt::format("{:.3g}", std::round(value * 1e4) / 1e4)).value(),
                              range.min, range.max));
}

std::vector<ControlGroup> setting_controls(const ViewerState& viewer_state, bool has_files,
                                           std::string_view search) {
    const std::string wanted = lower(trim(search));
    std::vector<ControlGroup> groups;
    for (const Setting& setting : setting_table()) {
        const bool is_spare_layer = layer_of(setting).starts_with("extra") &&
                                    setting.name.ends_with(".enabled") &&
                                    setting.toml(viewer_state.settings()) == "false";
        if ((is_spare_layer && wanted.empty()) || (!has_files && !applies_at_once(setting)) ||
            !matters(setting, viewer_state) ||
            lower(setting.name + " " + in_words(setting.name) + " " + setting.help).find(wanted) ==
                std::string::npos) {
            continue;
        }
        const std::size_t dot = setting.name.rfind('.');
        const std::string title =
            dot == std::string::npos ? "General" : in_words(setting.name.substr(0, dot));
        if (groups.empty() || groups.back().title != title) {
            groups.push_back({title, {}});
        }
        groups.back().controls.push_back(control_of(setting, viewer_state));
    }
    return groups;
}

}  // namespace sunfield
