#include "api/benchmark.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>

#include "core/fail.h"
#include "core/text.h"
#include "platform/platform.h"
#include "render/gl/driver.h"
#include "view/landmarks.h"

namespace sunfield {
namespace {

double wall_ms() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

double cpu_ms() {
    return static_cast<double>(std::clock()) * 1e3 / CLOCKS_PER_SEC;
}

}  // namespace

BenchPath::BenchPath(const Scene& scene, std::string view, Shot own)
    : plan_(plan(subject(scene))),
      ground_z_(scene.land.terrain.z(plan_.centre())),
      lat_(scene.origin.lat),
      view_(std::move(view)),
      own_(std::move(own)) {}

Shot BenchPath::shot(int frame) const {
    const double turn_deg = (view_ == "field" ? 0.25 : 2.0) * frame;
    const glm::dvec3 centre(plan_.centre(), ground_z_);
    if (is_own_view(view_)) {
        Shot turned = own_;
        const glm::dvec3 from_centre = (own_.camera.eye - centre) * own_.camera.axes();
        turned.camera.bearing_deg += turn_deg;
        turned.camera.eye = centre + turned.camera.axes() * from_centre;
        return turned;
    }
    Camera camera{.bearing_deg = 20 + turn_deg, .pitch_deg = 55, .fov_deg = 36.87};
    camera.stand_back(centre, view_ == "overview" ? glm::length(plan_.size()) : 600);
    // The sun is that of the equinox, and advances a minute each frame from 09:00 solar time.
    const double hour_angle = glm::radians(15 * (frame / 60.0 - 3));
    const double lat = glm::radians(lat_);
    return {
        camera,
        {-std::sin(hour_angle), -std::sin(lat) * std::cos(hour_angle), std::cos(lat) * std::cos(hour_angle)}};
}

void check_options(const BenchOptions& options) {
    if (options.frames < 1 || options.frames > 100'000) {
        refuse("the number of frames is {}, but must be from 1 to 100,000.", options.frames);
    }
    if (!is_own_view(options.view) && options.view != "overview" && options.view != "district") {
        refuse("the view is {}, but must be overview, district or field.", in_quotes(options.view));
    }
}

BenchResult run_benchmark(Renderer& renderer, const Settings& settings, const BenchPath& bench_path,
                          int frames) {
    BenchResult result;
    result.renderer = gl::driver_name();
    renderer.draw(settings, bench_path.shot(0));
    result.load_ms = platform::process_age_ms();
    renderer.draw(settings, bench_path.shot(-1));
    renderer.draw(settings, bench_path.shot(0));

    Settings moving = settings;
    std::vector<double> times_ms;
    const double cpu_start_ms = cpu_ms();
    for (int frame = 1; frame <= frames; ++frame) {
        const double start_ms = wall_ms();
        moving.elapsed_s = settings.elapsed_s + frame / 30.0;
        const RenderStats stats = renderer.draw(moving, bench_path.shot(frame));
        times_ms.push_back(wall_ms() - start_ms);
        result.triangles += stats.triangles;
        result.draw_calls += stats.draw_calls;
    }
    result.frame_cpu_ms = (cpu_ms() - cpu_start_ms) / frames;
    result.triangles /= frames;
    result.draw_calls /= frames;
    std::ranges::sort(times_ms);
    result.frame_ms = (times_ms[times_ms.size() / 2] + times_ms[(times_ms.size() - 1) / 2]) / 2;

    const int profiled = std::min(frames, 5);
    for (int frame = 0; frame < profiled; ++frame) {
        const RenderStats stats = renderer.draw(settings, bench_path.shot(frame), true);
        for (const auto& [name, ms] : stats.passes_ms) {
            add_time(result.passes_ms, name, ms / profiled);
        }
        for (const auto& [name, ms] : stats.gpu_passes_ms) {
            add_time(result.gpu_passes_ms, name, ms / profiled);
        }
    }
    result.peak_rss_mib = platform::peak_memory_mib();
    return result;
}

}  // namespace sunfield
