#pragma once

#include <cstdio>
#include <exception>
#include <string>
#include <vector>

namespace sunfield {

/// Serves as the `main` of a small tool. It gives `run` the arguments, and prints what that throws.
inline int run_tool(void (*run)(const std::vector<std::string>&), int count, char** words) {
    try {
        run({words + 1, words + count});
        return 0;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        std::fputs("\n", stderr);
        return 1;
    }
}

}  // namespace sunfield
