#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>

namespace sunfield {

enum class OsmType : std::uint8_t { node, way, relation };

/// Identifies an element by its type and its id, since each type has its own series of ids.
using OsmElement = std::pair<OsmType, std::int64_t>;

/// Finds the elements that an XML extract keeps only as a record of their deletion. JOSM marks them with
/// action="delete", and the API with visible="false", and GDAL heeds neither. `path` may be a GDAL virtual
/// path.
[[nodiscard]] std::set<OsmElement> deleted_elements(const std::string& path);

}  // namespace sunfield
