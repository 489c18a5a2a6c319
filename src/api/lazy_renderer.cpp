#include "api/lazy_renderer.h"

#include <future>
#include <utility>

namespace sunfield {

void LazyRenderer::start(const Settings& settings, const std::function<void()>& meanwhile) {
    std::future<std::unique_ptr<OffscreenRenderer>> starting;
    if (!offscreen_ || device_ != settings.render.device) {
        starting =
            std::async(std::launch::async, [&] { return std::make_unique<OffscreenRenderer>(settings); });
    }
    if (meanwhile) {
        meanwhile();
    }
    if (starting.valid()) {
        uploaded_.reset();
        offscreen_.reset();
        offscreen_ = starting.get();
        device_ = settings.render.device;
        passed_over_ = offscreen_->context().passed_over();
    }
}

FrameWriter LazyRenderer::writer_for(const ShownSite& shown, Observer& observer) {
    if (const std::string gpu = std::exchange(passed_over_, {}); !gpu.empty()) {
        observer.warning("the GPU " + gpu + " is not used, because its driver lacks EXT_color_buffer_float.");
    }
    if (uploaded_.lock() != shown.presentation) {
        uploaded_.reset();
        offscreen_->use([&](Renderer& renderer) { renderer.load(shown.loaded->scene, *shown.presentation); });
        uploaded_ = shown.presentation;
    }
    return {shown, *offscreen_, observer};
}

}  // namespace sunfield
