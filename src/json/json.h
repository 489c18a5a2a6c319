#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "sunfield/sunfield.h"

// The library's results as JSON, which the command line prints and the Python module reads.

namespace sunfield {

using Json = nlohmann::ordered_json;

/// Returns indented JSON text. Bytes that are not UTF-8, which old files can hold, become replacement
/// characters.
[[nodiscard]] std::string json_text(const Json& json);

/// Returns an event as one line of JSON: its type and text, and for progress the fraction that is done.
[[nodiscard]] std::string event_line(std::string_view type, std::string_view text,
                                     std::optional<double> fraction = {});

/// Returns a study's findings and tables. Without `with_rows`, the tables are only described.
[[nodiscard]] std::string study_json(const StudyData& data, bool with_rows = true);

[[nodiscard]] std::string growth_json(const GrowthResult& result);
[[nodiscard]] std::string summary_json(const Summary& summary);
[[nodiscard]] std::string sun_json(const SunReport& sun);

/// Returns the list of all settings.
[[nodiscard]] std::string settings_json();

}  // namespace sunfield
