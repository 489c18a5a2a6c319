#pragma once

#include "import/vector/feature_collector.h"
#include "sunfield/input.h"

namespace sunfield {

/// One entry in the table of the formats that are told apart by their content. A file of none of them is
/// vector data for GDAL, or a CSV table.
struct Format {
    std::string_view role;  ///< The role that such a file takes when the user names none.

    /// Tells whether the input has this format.
    bool (*recognises)(const Input& input) = nullptr;

    /// For a format of footprints that has a reader of ours, this gives the collector each feature, in the
    /// file's own coordinates. It returns the name of the file's CRS, or nothing if the file names none. It
    /// is null for any other format.
    std::string (*read)(const Input& input, FeatureCollector& collector) = nullptr;

    bool is_only_buildings = false;  ///< Whether the format cannot be read as land cover, trees or points.
};

/// Returns the first entry that recognises the input, or null if none does. Throws InputError for a missing
/// file.
[[nodiscard]] const Format* format_of(const Input& input);

/// Returns the first entry that recognises the input and has a reader, or null.
[[nodiscard]] const Format* reader_for(const Input& input);

}  // namespace sunfield
