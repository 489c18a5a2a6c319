#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace sunfield::test {

/// One of Sunfield's parsers, wrapped for libFuzzer and for the seeded test.
struct FuzzTarget {
    std::string name;
    std::vector<std::string> seeds;  ///< Valid inputs, each of which the parser accepts.

    /// Parses the text, which `file` also holds. It may throw Error, and nothing else.
    std::function<void(const std::string& text, const std::filesystem::path& file)> parse;

    /// Writes the text over the file, and tells whether the parser accepts it.
    [[nodiscard]] bool accepts(const std::string& text, const std::filesystem::path& file) const;
};

[[nodiscard]] const std::vector<FuzzTarget>& fuzz_targets();

}  // namespace sunfield::test
