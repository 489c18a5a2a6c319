#pragma once

#include "import/vector/features.h"
#include "sunfield/input.h"

namespace sunfield {

/// One entry in the table of the formats that are told apart by their content. A file of none of them is
/// vector data for GDAL, or a CSV table.
struct Format {
    std::string_view role;  ///< The role that such a file takes when the user names none.

    /// Tells whether the input has this format.
    bool (*recognises)(const Input& input) = nullptr;

    /// For a format of buildings that has a reader of ours, this adds a feature to the set and a row of
    /// attributes for each building, in the file's own coordinates. It returns the name of the file's CRS, or
    /// nothing for longitude and latitude. It is null for any other format.
    std::string (*read_buildings)(const Input& input, FeatureSet& set, AttributeTable& attributes) = nullptr;
};

/// Returns the first entry that recognises the input, or null if none does. Throws InputError for a missing
/// file.
[[nodiscard]] const Format* format_of(const Input& input);

/// Returns the first entry that recognises the input and has a reader of buildings, or null.
[[nodiscard]] const Format* building_reader_for(const Input& input);

}  // namespace sunfield
