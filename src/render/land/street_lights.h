#pragma once

#include "render/frame.h"

namespace sunfield {

/// The light of street lamps and of glowing roads, as a map that is made the first time that they are on.
class StreetLights {
public:
    /// Decides whether the lights are on, and makes the map if it is needed. Call this once for each picture.
    void prepare(const Frame& frame);

    /// Has the map made again, after the streets have changed.
    void forget() { box_ = {}; }

    [[nodiscard]] bool are_on() const { return on_; }

    /// Sets the uniforms of street_lights.glsl.
    void bind(const Frame& frame, gl::Program& program) const;

private:
    gl::Texture map_;
    Box2 box_;
    bool on_ = false;
};

}  // namespace sunfield
