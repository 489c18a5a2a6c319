#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace sunfield::test {

/// One of our parsers, as libFuzzer and the seeded test try it.
struct FuzzTarget {
    std::string name;
    std::vector<std::string> seeds;  ///< Each is accepted.

    /// The text is also in that file. It may throw Error, and nothing else.
    std::function<void(const std::string& text, const std::filesystem::path& file)> parse;

    /// Whether the text was accepted. It overwrites the file.
    [[nodiscard]] bool accepts(const std::string& text, const std::filesystem::path& file) const;
};

[[nodiscard]] const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace sunfield::test
