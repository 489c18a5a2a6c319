#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sunfield {

/// Describes one setting.
struct SettingInfo {
    std::string name{};
    /// "flag", "integer", "number", "text", "choice", "color", "size", "point", "place", "circle", "interval"
    /// or "file".
    std::string type{};
    std::string unit{};
    std::optional<double> minimum{};  ///< The limits of its numbers, if it has any.
    std::optional<double> maximum{};
    std::vector<std::string> choices{};
    std::string default_value{};  ///< Its default, spelled as `Project::set` takes it.
    /// The earliest work that a change to it makes stale: "import", "study", "style" or "frame".
    std::string stage{};
    std::string help{};
};

/// Lists every setting.
[[nodiscard]] std::vector<SettingInfo> settings_list();

}  // namespace sunfield
