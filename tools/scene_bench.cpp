// The benchmark for a machine that has EGL and nothing else: see docs/performance.md.
#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "api/benchmark.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "render/gl/context.h"
#include "run_tool.h"
#include "scene/bundle_bytes.h"

namespace sunfield {
namespace {

void print(const BenchResult& result) {
    fmt::print(
        "Renderer   {}\nFrame      {:.2f} ms ({:.2f} ms of CPU time)\nTriangles  {} in {} draw calls\n",
        result.renderer, result.frame_ms, result.frame_cpu_ms, result.triangles, result.draw_calls);
    fmt::print("Pass          wall ms   GPU ms\n");
    for (std::size_t i = 0; i < result.passes_ms.size(); ++i) {
        fmt::print(
            "{:<12} {:8.2f} {:>8}\n", result.passes_ms[i].first, result.passes_ms[i].second,
            result.gpu_passes_ms.empty() ? "none" : fmt::format("{:.2f}", result.gpu_passes_ms[i].second));
    }
}

void run(const std::vector<std::string>& words) {
    if (words.size() < 3 || is_own_view(words[1])) {
        refuse("Usage: scene_bench SITE.scene overview|district PICTURE.ppm [KEY=VALUE...]");
    }
    const BenchOptions options{.view = words[1]};
    check_options(options);
    check_output(words[2], {words[0]});
    if (!words[0].ends_with(".scene") || !std::ifstream(words[0])) {
        refuse("{}: there is no such prepared scene. Make one with: sunfield export INPUT -o site.scene",
               words[0]);
    }
    const SceneBundle bundle =
        unpack_bundle((std::ostringstream() << std::ifstream(words[0], std::ios::binary).rdbuf()).str());
    Assignments chosen = bundle.settings;
    for (const std::string& word : std::span(words).subspan(3)) {
        const std::size_t equals = word.find('=');
        chosen.push_back({word.substr(0, equals), word.substr(equals + 1)});
    }
    const Settings settings =
        resolve(chosen + Assignments{{"pass", "color"}, {"picture.transparent", "none"}});
    const gl::Context context(settings.render.device);
    const gl::Context::Current current(context);
    Renderer renderer;
    renderer.load(*bundle.scene, *bundle.presentation);
    const BenchPath bench_path(*bundle.scene, options.view, {});
    print(run_benchmark(renderer, settings, bench_path, options.frames));
    const Image image = renderer.render(settings, bench_path.shot(1), Encoding::display);
    write_bytes(words[2], fmt::format("P6 {} {} 255\n", image.size.x, image.size.y) +
                              std::string(image.bytes.begin(), image.bytes.end()));
}

}  // namespace
}  // namespace sunfield

int main(int count, char** words) {
    return sunfield::run_tool(sunfield::run, count, words);
}
