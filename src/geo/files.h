#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sunfield {

/// Refuses what can be told without GDAL: a file that is missing, empty, forbidden or no plain file.
void require_file(const std::filesystem::path& path);

/// Also refuses text in UTF-16, for the readers that do not convert it.
void require_readable(const std::filesystem::path& path);

[[nodiscard]] std::string first_bytes(const std::filesystem::path& path);

/// Absolute, so that it cannot be mistaken for one of GDAL's connection strings. It sees through gzip.
[[nodiscard]] std::string gdal_path(const std::filesystem::path& path);

[[nodiscard]] bool is_zip(const std::filesystem::path& path);

/// GDAL's paths to the members of an archive, without side files and litter.
[[nodiscard]] std::vector<std::string> data_in_zip(const std::filesystem::path& path);

/// Those, or for a file that is no archive, its own.
[[nodiscard]] std::vector<std::string> members_of(const std::filesystem::path& path);

}  // namespace sunfield
