#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace sunfield {

struct BenchOptions {
    int frames = 30;
    /// The camera path: "overview" or "district". Empty orbits the project's own camera, and "field" does so
    /// slowly.
    std::string view{};
    std::filesystem::path picture{};  ///< If not empty, the first timed frame is saved here.
};

struct BenchResult {
    std::string renderer;
    double load_ms = 0;       ///< The time from the start of the process to the first finished frame.
    double frame_ms = 0;      ///< The median wall time of a frame.
    double frame_cpu_ms = 0;  ///< The mean CPU time of a frame, summed over all threads.
    double peak_rss_mib = 0;
    std::size_t triangles = 0;   ///< The mean number of triangles submitted per frame, over all passes.
    std::size_t draw_calls = 0;  ///< The mean number of draw calls per frame, over all passes.
    /// The name and mean wall time of each render pass, measured in separate frames.
    std::vector<std::pair<std::string, double>> passes_ms;
    /// The time of each render pass by the GPU's own timer, if it has one.
    std::vector<std::pair<std::string, double>> gpu_passes_ms{};
};

}  // namespace sunfield
