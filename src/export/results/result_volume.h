#pragma once

#include <filesystem>

#include "study/result.h"

namespace sunfield {

/// Writes the runs' three-dimensional fields atomically, as one structured grid in VTK's legacy binary
/// format, which ParaView reads. The runs must share their grid. With design options, an array's name ends in
/// its option's.
void write_result_volume(const std::filesystem::path& path, const StudyRuns& runs);

}  // namespace sunfield
