#include "api/offscreen_renderer.h"

#include "core/worker_thread.h"
#include "mesh/build_scene.h"
#include "view/framing.h"

namespace sunfield {
namespace {

/// Drivers finish compiling a shader only when they first draw with it, so draw one small house, with what
/// nearly every decorated site has too.
void rehearse(Renderer& renderer, Settings settings) {
    Site site;
    site.buildings.push_back({.footprint = {{{{0, 0}, {10, 0}, {10, 10}, {0, 10}}}}, .top_m = 10});
    Scene scene = build_scene(site);
    if (settings.decoration.enabled && settings.pass == Pass::color) {
        scene.is_decorated = true;
        scene.dresses.resize(1);
        scene.prop_groups.push_back({{}, scene.bounds, {{.foot{5, 5, 6}, .size = glm::vec3(5)}}});
        scene.groves.push_back({scene.bounds, {{{{5, 5}, 12, 8}}}});
    }
    settings.camera = {};
    settings.picture.size = {32, 32};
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
