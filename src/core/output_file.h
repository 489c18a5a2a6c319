#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace sunfield {

/// Returns a path's extension in lower case, with the dot. It gives .jpg, .tif and .html for .jpeg, .tiff and
/// .htm.
[[nodiscard]] std::string ending_of(const std::filesystem::path& path);

/// Returns the paths of the sidecar files in which other programs describe a file: its overviews, statistics,
/// mask and world file, or the journal of a database. The files need not exist.
[[nodiscard]] std::vector<std::filesystem::path> side_files(const std::filesystem::path& path);

/// Throws an InputError if `output` cannot be written, or if writing it would replace or remove an input.
/// Call it before spending any work on the output.
void check_output(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

/// Writes a file atomically: has `write` fill a temporary file beside `output`, flushes that to the disk, and
/// renames it. The sidecar files of an earlier output are then removed. If `write` throws, everything stays
/// as it was.
void write_whole(const std::filesystem::path& output,
                 const std::function<void(const std::filesystem::path& temporary)>& write);

/// Writes `content` to `output` atomically, through `write_whole`.
void write_bytes(const std::filesystem::path& output, std::string_view content);

/// Removes the temporary file that is being written, if any. A signal handler may call it.
void remove_partial_file() noexcept;

}  // namespace sunfield
