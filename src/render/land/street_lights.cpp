#include "render/land/street_lights.h"

#include <cmath>

#include "scene/lamps.h"

namespace sunfield {

void StreetLights::prepare(const Frame& frame) {
    const LightSettings& lights = frame.settings.lights;
    on_ = frame.settings.pass == Pass::color && frame.daylight.lights * (lights.streets + lights.roads) > 0 &&
          (!frame.scene.tiles.empty() || frame.scene.land.has_cover());
    if (!on_ || !box_.empty()) {
        return;
    }
    const Grid<glm::u8vec2> map = light_streets(frame.scene);
    box_ = map.box();
    map_.allocate(GL_RG8, map.size, GL_LINEAR_MIPMAP_LINEAR);
    map_.upload(GL_RG, GL_UNSIGNED_BYTE, map.values.data());
    glGenerateMipmap(GL_TEXTURE_2D);
}

void StreetLights::bind(const Frame& frame, gl::Program& program) const {
    if (!on_) {
        return;
    }
    const LightSettings& lights = frame.settings.lights;
    const double level = frame.daylight.lights * std::exp2(frame.settings.picture.exposure_ev);
    program.set("u_lamps", map_);
    program.set("u_lamps_window", frame.window_of(box_));
    program.set("u_lamps_cell", box_.size().x / map_.size().x);
    program.set("u_lamp_light", lights.street_color.linear() * static_cast<float>(level * lights.streets));
    program.set("u_road_light", lights.road_color.linear() * static_cast<float>(level * lights.roads));
}

}  // namespace sunfield
