#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/command.h"
#include "json/json.h"

namespace sunfield::cli {
namespace {

Json table_of(const std::vector<std::pair<std::string, double>>& times) {
    Json passes = Json::object();
    for (const auto& [name, ms] : times) {
        passes[name] = ms;
    }
    return passes;
}

std::string as_json(const BenchResult& result) {
    return json_text({{"renderer", result.renderer},
                      {"load_ms", result.load_ms},
                      {"frame_ms", result.frame_ms},
                      {"frame_cpu_ms", result.frame_cpu_ms},
                      {"peak_rss_mib", result.peak_rss_mib},
                      {"triangles", result.triangles},
                      {"draw_calls", result.draw_calls},
                      {"passes_ms", table_of(result.passes_ms)},
                      {"gpu_passes_ms", table_of(result.gpu_passes_ms)}});
}

std::string as_text(const BenchResult& result) {
    std::string text = fmt::format(
        "Renderer     {}\n"
        "First frame  {:.0f} ms after the start\n"
        "Memory       {:.0f} MiB at its peak\n"
        "Triangles    {} in {} draw calls\n"
        "Frame        {:.1f} ms ({:.1f} ms of CPU time)\n",
        result.renderer, result.load_ms, result.peak_rss_mib, result.triangles, result.draw_calls,
        result.frame_ms, result.frame_cpu_ms);
    for (const auto& [name, ms] : result.passes_ms) {
        text += fmt::format("  {:<10} {:.1f} ms\n", name, ms);
    }
    return text;
}

}  // namespace

Command bench_command() {
    return {"bench", "Time loading and drawing",
            "  sunfield bench buildings.geojson --view overview --quality fast --size 1280x720 --json",
            with_project_options(
                {{"--frames", "N", "Number of frames to time; 30 by default"},
                 {"--view", "PATH",
                  "Camera path: overview or district is a fixed flight under a moving sun, and field "
                  "is a slow orbit. By default the camera orbits"},
                 {"--json", "", "Print the timings as JSON"},
                 {"-o,--output", "FILE", "Save the first timed frame as a picture"}},
                true),
            [](const Arguments& arguments, Terminal& terminal) {
                BenchOptions options{.view = arguments.one("--view"), .picture = arguments.one("--output")};
                if (arguments.has("--frames")) {
                    options.frames = arguments.count("--frames");
                }
                const BenchResult result = open_project(arguments, terminal).bench(options);
                terminal.result(arguments.has("--json") ? as_json(result) : as_text(result));
            }};
}

}  // namespace sunfield::cli
