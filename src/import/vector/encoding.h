#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geo/streams.h"
#include "sunfield/input.h"

// Text is UTF-8, unless a byte-order mark or the user says otherwise. An encoding is never guessed.

namespace sunfield {

[[nodiscard]] bool is_utf8(std::string_view text);

/// Returns the name by which iconv knows an encoding. An empty name stays empty. Throws InputError, naming
/// `file`, for an unknown encoding.
[[nodiscard]] std::string iconv_name(const std::string& encoding, const std::string& file);

/// Returns advice on how to name a file's encoding, for the end of a message.
[[nodiscard]] std::string_view encoding_advice();

[[noreturn]] void refuse_unknown_encoding(const std::string& file);

/// Tells whether a file starts with the byte-order mark of UTF-16. `path` may be a GDAL virtual path.
[[nodiscard]] bool is_marked_utf16(const std::string& path);

/// Gives the encoding of --encoding to a lone input, or to those among several that do not state their own.
[[nodiscard]] std::vector<Input> with_encoding(std::span<const Input> inputs, const std::string& encoding);

/// Presents a text file as UTF-8. If it has to be converted, a copy stays in memory for as long as this
/// object lives.
class Utf8File {
public:
    /// `path` is GDAL's path to the input or to a member of it. A byte-order mark wins over `input.encoding`.
    Utf8File(std::string path, const Input& input);
    Utf8File(const Utf8File&) = delete;
    Utf8File& operator=(const Utf8File&) = delete;
    ~Utf8File();

    /// Returns the path at which GDAL finds the UTF-8 text. It ends in the name of the original.
    [[nodiscard]] const std::string& path() const { return path_; }

    /// Returns a warning if a code page was named for text that is valid UTF-8, and otherwise an empty
    /// string.
    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    std::string path_;
    std::string folder_;  ///< The /vsimem folder that holds the copy, if there is one.
    std::string text_;
    std::string warning_;
};

}  // namespace sunfield
