#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sunfield {

/// Throws InputError for the faults that can be found without GDAL: a file that is missing, empty or not
/// readable, or that is a pipe or a device. A folder is accepted.
void require_file(const std::filesystem::path& path);

/// Checks a file as `require_file` does, and also refuses text in UTF-16, for readers that do not convert it.
void require_readable(const std::filesystem::path& path);

/// Returns up to the first 4096 bytes of a file, or an empty string if it cannot be read.
[[nodiscard]] std::string first_bytes(const std::filesystem::path& path);

/// Returns the path by which GDAL should open a file. It is absolute, so that it cannot be mistaken for a
/// connection string, and starts with /vsigzip/ if the file is gzipped.
[[nodiscard]] std::string gdal_path(const std::filesystem::path& path);

[[nodiscard]] bool is_zip(const std::filesystem::path& path);

/// Returns GDAL's paths to the members of a zip archive, without sidecar files, hidden files and macOS
/// metadata.
[[nodiscard]] std::vector<std::string> data_in_zip(const std::filesystem::path& path);

/// Returns `data_in_zip` for a zip archive, and the file's own `gdal_path` for anything else.
[[nodiscard]] std::vector<std::string> members_of(const std::filesystem::path& path);

}  // namespace sunfield
