#include <algorithm>
#include <cmath>
#include <numbers>

#include "export/gltf/parts.h"
#include "export/gltf/surface.h"
#include "view/daylight.h"

namespace sunfield::gltf {

int add_sun(Document& document, const GltfSource& source) {
    const Settings& settings = source.settings;
    const glm::dvec3 to_sun = source.shot.to_sun;
    const double azimuth_deg = glm::mod(azimuth_of(to_sun), 360.0);
    const double altitude_deg = altitude_of(to_sun);
    const Camera from_sun{.bearing_deg = azimuth_deg + 180, .pitch_deg = 90 - altitude_deg};

    const Atmosphere atmosphere(static_cast<float>(settings.sky.aerosols));
    const glm::vec3 light = find_daylight(atmosphere, nullptr, to_sun, settings).sun;
    const float peak = std::max({light.r, light.g, light.b});

    // glTF viewers do not adapt to daylight's 100,000 lux. At pi lux, a white surface facing the sun shows as
    // white.
    const double intensity = peak > 0 ? std::numbers::pi * settings.sun.intensity : 0;
    const Box3 site = source.scene.standing.empty() ? source.scene.everything() : source.scene.standing;
    return document.add_sun(
        {.name = "Sun",
         .position = site.empty() ? to_sun : site.centre() + to_sun * glm::length(site.size()),
         .extras = {{"azimuth_deg", azimuth_deg}, {"altitude_deg", altitude_deg}}},
        from_sun.axes(), peak > 0 ? light / peak : glm::vec3(1), intensity);
}

int add_camera(Document& document, const GltfSource& source) {
    const Scene& scene = source.scene;
    Camera camera = source.shot.camera;
    const glm::dvec2 size = source.settings.picture.size;
    const double aspect = size.x / size.y;

    // glTF cameras have no lens shift, so aim at what was in the middle of the picture.
    if (camera.orthographic()) {
        camera.eye += camera.axes()[1] * (camera.shift * camera.width_m / aspect / 2);
    } else {
        camera.pitch_deg +=
            glm::degrees(std::atan(camera.shift * std::tan(glm::radians(camera.fov_deg) / 2)));
    }

    // The farther the near plane, the finer a viewer's depth buffer.
    const double clear_m =
        std::min(camera.eye.z - scene.land.terrain.z(camera.eye),
                 scene.standing.empty() ? camera.eye.z : scene.standing.distance(camera.eye));
    Box3 all = scene.everything();
    const Box2 ground = ground_box(scene);
    all.add({{ground.min, 0}, {ground.max, 0}});
    return document.add_camera({.name = "Camera", .position = camera.eye}, camera.axes(),
                               {aspect, camera.fov_deg, camera.width_m, std::clamp(clear_m / 20, 0.25, 50.0),
                                all.distance(camera.eye) + 2 * glm::length(all.size())});
}

}  // namespace sunfield::gltf
