#include "api/offscreen_renderer.h"

#include "core/worker_thread.h"
#include "mesh/build_scene.h"
#include "view/framing.h"

namespace sunfield {
namespace {

/// Drivers finish compiling a shader only when they first draw with it, so draw one small house.
void rehearse(Renderer& renderer, Settings settings) {
    Site site;
    site.buildings.push_back({.footprint = {{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}}}, .top_m = 10});
    const Scene scene = build_scene(site);
    settings.camera = {};
    settings.picture.size = {48, 48};
    settings.render.samples = std::min(settings.render.samples, 2);
    const glm::dvec3 to_sun = direction_at(225, 45);
    renderer.load(scene);
    renderer.draw(settings, {frame_scene(scene, settings, to_sun), to_sun});
}

}  // namespace

OffscreenRenderer::OffscreenRenderer(const Settings& settings) {
    run_on_worker([&] {
        auto context = std::make_unique<gl::Context>(settings.render.device);
        const gl::Context::Current current(*context);
        auto renderer = std::make_unique<Renderer>();
        rehearse(*renderer, settings);
        renderer_ = std::move(renderer);
        context_ = std::move(context);
    });
}

OffscreenRenderer::~OffscreenRenderer() {
    use([&](Renderer&) { renderer_.reset(); });
}

void OffscreenRenderer::use(const std::function<void(Renderer&)>& work) {
    run_on_worker([&] {
        const gl::Context::Current current(*context_);
        work(*renderer_);
    });
}

}  // namespace sunfield
