#pragma once

#include "api/frame_writer.h"

namespace sunfield {

/// Starts an OffscreenRenderer when one is first needed, and uploads a site only when it is not the last one.
class LazyRenderer {
public:
    /// Starts the OpenGL driver and compiles shaders, unless that has been done for the same device. That is
    /// slow, so `meanwhile` runs at the same time. It may load the inputs.
    void start(const Settings& settings, const std::function<void()>& meanwhile = {});

    /// Returns a writer for the site, which must outlive it. Call `start` first.
    [[nodiscard]] FrameWriter writer_for(const ShownSite& shown, Observer& observer);

private:
    std::unique_ptr<OffscreenRenderer> offscreen_;
    Device device_ = Device::automatic;
    std::string passed_over_;  ///< A GPU that could not be used, until that has been told.
    /// A presentation is made for one loaded site, so it identifies both.
    std::weak_ptr<const Presentation> uploaded_;
};

}  // namespace sunfield
