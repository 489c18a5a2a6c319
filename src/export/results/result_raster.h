#pragma once

#include <filesystem>

#include "study/result.h"

namespace sunfield {

/// Writes the results on the ground and the roofs atomically, as a GeoTIFF in the site's projection. Each
/// column but a text is a band, and the one that colours the pictures comes first. A cell has the value of
/// the sensor at its centre, else that of a small roof within it, else NaN. With design options, each has its
/// own bands, whose names end in its name. The runs must share one rule. Throws InputError if neither the
/// ground nor the roofs were measured.
void write_result_raster(const std::filesystem::path& path, const StudyRuns& runs);

}  // namespace sunfield
