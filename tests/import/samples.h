#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "settings/resolve.h"
#include "sunfield/sunfield.h"
#include "support/files.h"

// These helpers make small inputs, drawn in metres east and north of a point in Stockholm.

namespace sunfield::test {

inline constexpr LatLon stockholm{59.33, 18.07};

[[nodiscard]] Ring rectangle(double west, double south, double width = 10, double depth = 10);

[[nodiscard]] std::string polygon_wkt(const Ring& ring);

/// Returns a GeoJSON feature. `properties` are the members of a JSON object, without its braces.
[[nodiscard]] std::string feature(const std::string& properties, const Polygon& rings = {rectangle(0, 0)});
[[nodiscard]] std::string feature_at(const std::string& properties, const std::string& geometry);
[[nodiscard]] std::string collection(const std::vector<std::string>& features, const std::string& crs = "");

/// Copies a vector file as `ogr2ogr` would with these arguments. Returns `to`.
std::filesystem::path convert(const std::filesystem::path& from, const std::filesystem::path& to,
                              const std::vector<std::string>& arguments = {});

[[nodiscard]] Project project_of(const std::vector<std::filesystem::path>& files,
                                 const Assignments& settings = {});
[[nodiscard]] Summary summary_of(const std::filesystem::path& file, const Assignments& settings = {});
[[nodiscard]] Summary summary_of_features(const std::vector<std::string>& features,
                                          const Assignments& settings = {});

/// Returns the message of the InputError that `action` throws, or "(accepted)".
[[nodiscard]] std::string refusal(const std::function<void()>& action);
[[nodiscard]] std::string refusal_of(const std::filesystem::path& file, const Assignments& settings = {});

/// Matches a number within 0.2% of `value`.
[[nodiscard]] testing::Matcher<double> about(double value);

/// Matches a list of warnings of which one has these words.
[[nodiscard]] testing::Matcher<std::vector<std::string>> mentions(const std::string& words);

}  // namespace sunfield::test
