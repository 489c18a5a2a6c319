#pragma once

#include <sys/wait.h>

#include <cstdio>

#include "support/files.h"

namespace sunfield::test {

/// A fixture that runs the program in a scratch folder, which starts with only house.geojson.
class CommandLine : public testing::Test {
protected:
    void SetUp() override {
        scratch.write("house.geojson",
                      R"({"type": "Feature", "properties": {"height": 9}, "geometry": {"type": "Polygon",
            "coordinates": [[[8, 47], [8.0002, 47], [8.0002, 47.0001], [8, 47.0001], [8, 47]]]}})");
    }

    /// Runs a shell command in the scratch folder, with the program on its path, and returns the exit status.
    int shell(const std::string& command) {
        const std::string line = "cd '" + (scratch / "").string() + "' && PATH='" +
                                 std::filesystem::path(SUNFIELD_PROGRAM).parent_path().string() +
                                 "':$PATH && (" + command + ") >.out 2>.err </dev/null";
        const int status = pclose(popen(line.c_str(), "r"));
        out = read_file(scratch / ".out");
        err = read_file(scratch / ".err");
        std::filesystem::remove(scratch / ".out");
        std::filesystem::remove(scratch / ".err");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] auto file_count() const {
        return std::distance(std::filesystem::directory_iterator(scratch / ""), {});
    }

    Scratch scratch;
    std::string out;
    std::string err;
};

}  // namespace sunfield::test
