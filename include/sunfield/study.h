#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sunfield/shard.h"

namespace sunfield {

/// Which study to run, and where its results go. Everything else is in the settings `study`, `solar` and
/// `sheet`.
struct StudyOptions {
    std::string kind;  ///< A name that `studies` lists, such as "sun-hours".

    /// The files to write, in the formats that their extensions name. Every study can write .html (a report),
    /// .csv, .gpkg, .geojson and .png. Shadows can also write .pdf and .dxf, and the others .jpg and .tif.
    std::vector<std::filesystem::path> outputs{};

    std::filesystem::path page{};  ///< If not empty, a web page to write, for exploring the results in 3D.
    bool view = false;             ///< Whether to show the results in a window, until it is closed.
    Shard shard{};
    /// Whether `Project::results` will be called next. A large city is then studied whole, and not by
    /// districts, so that the results are there.
    bool keeps_results = false;
};

/// Returns a list of the built-in sunlight rules, one to a line. Given a rule's name, it returns the text of
/// that rule's file.
[[nodiscard]] std::string sunlight_rules(std::string_view name = {});

/// Does the same for the built-in rules of wind comfort. It returns empty text for a name that is none of
/// theirs.
[[nodiscard]] std::string wind_rules(std::string_view name = {});

/// Returns the built-in materials of a heat study, as the text of a file that `heat.materials` can name.
[[nodiscard]] std::string heat_materials();

/// Returns the built-in regional styles of decoration, as the text of a file that `decoration.styles` can
/// name.
[[nodiscard]] std::string regional_styles();

/// A flag of `sunfield study`, which stands for a setting.
struct StudyFlag {
    std::string flag;   ///< The flag, such as "--date".
    std::string value;  ///< What the help calls its value. It is empty for a switch.
    std::string setting;
    std::string help;
};

/// Describes one kind of study.
struct StudyInfo {
    std::string name;                     ///< The value for `StudyOptions::kind`.
    std::string summary;                  ///< A sentence that says what it measures.
    std::string example;                  ///< The inputs and flags of a typical command.
    std::vector<std::string> extensions;  ///< The files that it can write, such as ".csv".
    std::vector<StudyFlag> flags{};       ///< The flags that it takes.
};

/// Lists every kind of study.
[[nodiscard]] std::vector<StudyInfo> studies();

}  // namespace sunfield
