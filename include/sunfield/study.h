#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sunfield/shard.h"

namespace sunfield {

/// Which study to run, and where its results go. All else is in the settings `study`, `solar` and `sheet`.
struct StudyOptions {
    std::string kind;  ///< "shadows", "sun-hours", "impact" or "solar".

    /// By their endings: .html for a report; .csv, .gpkg or .geojson; .png. For shadows also .pdf and .dxf,
    /// and for the others .jpg and .tif.
    std::vector<std::filesystem::path> outputs{};

    std::filesystem::path page{};  ///< A web page in which to walk around the results.
    bool view = false;             ///< The same in a window, until it is closed.
    Shard shard{};
};

/// A line for each sunlight rule that comes with Sunfield; or with a name, that rule's file.
[[nodiscard]] std::string sunlight_rules(std::string_view name = {});

/// Describes one kind of study.
struct StudyInfo {
    std::string name;                     ///< The value for `StudyOptions::kind`.
    std::string summary;                  ///< A sentence that says what it measures.
    std::string example;                  ///< The inputs and flags of a typical command.
    std::vector<std::string> extensions;  ///< The files that it can write, such as ".csv".
};

/// Lists every kind of study.
[[nodiscard]] std::vector<StudyInfo> studies();

}  // namespace sunfield
