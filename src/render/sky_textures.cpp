#include "render/sky_textures.h"

#include <algorithm>

#include "sun/position.h"

namespace sunfield {
namespace {

/// Returns the haze's extinction per metre at the lowest ground, that ground's z, and the height over which
/// the air thins by a factor of e. The air is made clearer for a higher camera, or a whole city would be lost
/// in it, and among hills, so that they can be seen. Over bare ground the haze has to hide the horizon.
glm::vec3 haze_of(const Frame& frame) {
    const Landscape& land = frame.scene.land;
    const Camera& camera = frame.view.camera;
    const double relief_m = land.highest_m - land.lowest_m;
    const double range_m =
        5'000 + 5 * std::abs(camera.eye.z - land.lowest_m) + std::min(25 * relief_m, 22'000.0);
    return {camera.orthographic() ? 0 : frame.settings.sky.haze / range_m, land.lowest_m,
            1200 + 1.5 * relief_m};
}

}  // namespace

void SkyTextures::load(const Panorama& panorama) {
    if (panorama.pixels.empty()) {
        return;
    }
    std::vector<glm::vec3> pixels(panorama.pixels.size());
    std::ranges::transform(panorama.pixels, pixels.begin(),
                           [](glm::vec3 pixel) { return glm::min(pixel, 1000.F); });
    panorama_.allocate(GL_RGB16F, panorama.size, GL_LINEAR);
    panorama_.upload(GL_RGB, GL_FLOAT, pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
}

void SkyTextures::update(const Daylight& daylight) {
    constexpr int side = 128;  // This is SKY_SIDE of sky.glsl.
    std::vector<glm::vec4> entries(std::size_t{side} * side);
    for (int i = 0; i < side * side; ++i) {
        entries[i] = {daylight.sky.at(glm::vec2(i % side, i / side) / (side - 1.F)), 1};
    }
    table_.allocate(GL_RGBA32F, {side, side});
    table_.upload(GL_RGBA, GL_FLOAT, entries.data());
}

void SkyTextures::bind(const Frame& frame, gl::Program& program) const {
    const Daylight& light = frame.daylight;
    const glm::dvec2 level(light.to_sun);
    program.set("u_sky", table_);
    program.set("u_panorama", panorama_);
    program.set("u_panorama_style", glm::vec2(light.panorama_bearing_deg / 360, light.panorama_gain));
    program.set("u_sky_irradiance", light.sky_irradiance);
    program.set("u_sun", light.sun);
    program.set("u_sun_centre", glm::vec3(light.to_sun));
    program.set("u_sun_bearing", glm::vec2(level / std::max(glm::length(level), 1e-9)));
    program.set("u_sun_radius", glm::radians(sun_radius_deg));
    program.set("u_stars", light.stars);
    program.set("u_haze", haze_of(frame));
}

}  // namespace sunfield
