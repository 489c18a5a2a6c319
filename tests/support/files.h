#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

/// Skips a test that needs the real data and reference values if they are absent.
#define SKIP_WITHOUT_SHARED()                                        \
    if (!std::filesystem::exists(sunfield::test::shared_file(""))) { \
        GTEST_SKIP() << "needs ../shared";                           \
    }                                                                \
    static_assert(true)

namespace sunfield::test {

[[nodiscard]] std::filesystem::path project_file(std::string_view name);
[[nodiscard]] std::filesystem::path shared_file(std::string_view name);
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// A temporary folder that starts empty and is removed with this object.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }

    /// Writes a file in the folder, and returns its path.
    std::filesystem::path write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path folder_;
};

}  // namespace sunfield::test
