#pragma once

#include <filesystem>

namespace sunfield {

/// Throws InputError if the file has one of the formats that people bring and Sunfield does not read. The
/// message names it, and what to export instead.
void refuse_foreign_format(const std::filesystem::path& path);

}  // namespace sunfield
