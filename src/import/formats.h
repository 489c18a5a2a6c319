#pragma once

#include "import/vector/feature_collector.h"
#include "sunfield/input.h"

namespace sunfield {

/// One entry in the table of the formats that are told apart by their content. A file of none of them is
/// vector data for GDAL, a CSV table or Parquet.
struct Format {
    std::string_view name;  ///< What such a file is, for messages.
    std::string_view role;  ///< The role that such a file takes when the user names none.
    /// The other roles that it can have. It is empty if the readers of each role judge that.
    std::string_view other_roles;

    /// Tells whether the input has this format.
    bool (*recognises)(const Input& input) = nullptr;

    /// For a format of footprints that has a reader of ours, this gives the collector each feature, in the
    /// file's own coordinates. It is null for any other format.
    void (*read)(const Input& input, FeatureCollector& collector, const OnCrs& on_crs) = nullptr;
};

/// Returns the first entry that recognises the input, or null if none does. Throws InputError for a missing
/// file, and for a format that is known but not read.
[[nodiscard]] const Format* format_of(const Input& input);

/// Returns the first entry that recognises the input and has a reader, or null.
[[nodiscard]] const Format* reader_for(const Input& input);

/// Throws InputError if the file is of a format that is not read, or that cannot have the input's role.
void require_fitting_role(const Input& input);

}  // namespace sunfield
