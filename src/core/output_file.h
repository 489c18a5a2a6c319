#pragma once

#include <filesystem>
#include <functional>
#include <string_view>
#include <vector>

namespace sunfield {

/// Its extension in lower case and in its usual spelling: .jpg, .tif and .html.
[[nodiscard]] std::string ending_of(const std::filesystem::path& path);

/// Refuses a path that is an input or cannot be written, before any work is spent on it.
void check_output(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

/// Has `write` fill a temporary file beside `output`, then renames it. If `write` throws, whatever was at
/// `output` stays as it was.
void write_whole(const std::filesystem::path& output,
                 const std::function<void(const std::filesystem::path& temporary)>& write);

/// The same for content that is at hand.
void write_bytes(const std::filesystem::path& output, std::string_view content);

/// Removes the temporary file that is being written, if any. A signal handler may call it.
void remove_partial_file() noexcept;

}  // namespace sunfield
