#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

// These functions read a file from start to end without holding it. `path` may be one of GDAL's virtual
// paths, and `file` is its name in messages. They need a GdalScope.

namespace sunfield {

/// Calls `take` with each block of the file. Throws InputError if it is compressed and cut short.
void for_each_block(const std::string& path, const std::string& file,
                    const std::function<void(std::string_view)>& take);

/// Calls `take` with each line, without its ending or a byte-order mark, until that returns false. Throws
/// InputError for a line of more than `longest` bytes.
void for_each_line(const std::string& path, const std::string& file, std::size_t longest,
                   const std::function<bool(std::string_view)>& take);

/// Returns up to `most` bytes from the start of a file, or none if it cannot be read.
[[nodiscard]] std::string read_bytes(const std::string& path, std::size_t most);

/// Returns the first 64 kB of a file, unpacked if it is gzipped or alone in a zip archive, and with no zero
/// bytes, so that words are found in UTF-16 too. It needs no GdalScope, and is empty for a missing file.
[[nodiscard]] std::string opening_of(const std::filesystem::path& path);

}  // namespace sunfield
