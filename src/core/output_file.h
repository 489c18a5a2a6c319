#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace sunfield {

/// Its extension in lower case and in its usual spelling: .jpg, .tif and .html.
[[nodiscard]] std::string ending_of(const std::filesystem::path& path);

/// The names under which other programs keep what they know about a file: its overviews, statistics, mask
/// and world file, or the journal of a database. The files need not exist.
[[nodiscard]] std::vector<std::filesystem::path> side_files(const std::filesystem::path& path);

/// Refuses a path that cannot be written, or whose writing would replace or remove an input, before any work
/// is spent on it.
void check_output(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

/// Has `write` fill a temporary file beside `output`, waits until that is on the disk, and renames it. The
/// side files of an earlier output are then removed. If `write` throws, everything stays as it was.
void write_whole(const std::filesystem::path& output,
                 const std::function<void(const std::filesystem::path& temporary)>& write);

/// The same for content that is at hand.
void write_bytes(const std::filesystem::path& output, std::string_view content);

/// Removes the temporary file that is being written, if any. A signal handler may call it.
void remove_partial_file() noexcept;

}  // namespace sunfield
