#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace sunfield {

struct BenchOptions {
    int frames = 30;
    std::string view{};  ///< "overview" or "district"; empty orbits the project's own camera, and "field"
                         ///< does so slowly.
    std::filesystem::path picture{};  ///< If given, receives the first timed frame.
};

struct BenchResult {
    std::string renderer;
    double load_ms = 0;       ///< From the start of the process to the first finished frame.
    double frame_ms = 0;      ///< Median wall time.
    double frame_cpu_ms = 0;  ///< Mean, over all threads.
    double peak_rss_mib = 0;
    std::size_t triangles = 0;                                    ///< Submitted per frame, over all passes.
    std::size_t draw_calls = 0;                                   ///< Likewise.
    std::vector<std::pair<std::string, double>> passes_ms;        ///< Mean wall time, from separate frames.
    std::vector<std::pair<std::string, double>> gpu_passes_ms{};  ///< By the GPU's own clock, if it has one.
};

}  // namespace sunfield
