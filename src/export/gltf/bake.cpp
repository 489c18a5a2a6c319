#include "export/gltf/bake.h"

#include <algorithm>

#include "core/cells.h"
#include "core/worker_thread.h"
#include "render/gl/context.h"
#include "render/renderer.h"

namespace sunfield::gltf {
namespace {

/// Returns settings with white ambient light and no other, under which a matt surface shows just its base
/// colour.
Settings unlit(const Settings& chosen) {
    Settings settings;
    settings.ground = chosen.ground;
    settings.terrain = chosen.terrain;
    settings.layers = chosen.layers;
    settings.blend = chosen.blend;
    settings.water = chosen.water;
    settings.render = chosen.render;

    settings.sky.ambient = Srgb{0xffffff};
    settings.sky.haze = 0;
    settings.sun.intensity = 0;
    settings.shading = {.model = ShadingModel::phong, .specular = 0};
    settings.picture.tone_map = ToneMap::none;
    settings.shadows.enabled = false;
    settings.occlusion.method = OcclusionMethod::off;
    settings.lights.mode = LightsMode::off;
    settings.grass.enabled = false;
    settings.water.waves = 0;
    settings.water.reflections = 0;
    settings.render.samples = 1;
    settings.terrain.triangle_px = 32;  // From straight above, the triangles do not show.
    return settings;
}

Scene ground_alone(const Scene& scene) {
    Scene ground;
    ground.origin = scene.origin;
    ground.streets = scene.streets;
    ground.land = scene.land;
    ground.land.images.sky = {};
    return ground;
}

double texel_m(const Scene& scene, Quality quality, const Box2& zone, bool is_first) {
    constexpr double finest_m = 0.2;
    constexpr double finest_bare_m = 2;  // Bare ground has only soft patches.
    const double side = quality == Quality::fast ? 2048 : quality == Quality::balanced ? 4096 : 8192;
    const double most_texels = is_first ? side : side / 2;
    return scene.land.exists() ? std::max(longer_side(zone) / most_texels, finest_m)
                               : std::max(longer_side(zone) / 1024, finest_bare_m);
}

std::vector<GroundMap> draw_maps(const Scene& scene, const Settings& settings, const std::vector<Box2>& zones,
                                 const std::function<void(double)>& progress) {
    const Scene ground = ground_alone(scene);
    const gl::Context context(settings.render.device);
    const gl::Context::Current current(context);
    Renderer renderer;
    renderer.load(ground);
    Settings plain = unlit(settings);
    std::vector<GroundMap> maps;
    for (const Box2& zone : zones) {
        const double texel = texel_m(scene, settings.quality, zone, maps.empty());
        plain.picture.size = glm::ceil(zone.size() / texel - 1e-6);
        const Box2 box{zone.min, zone.min + glm::dvec2(plain.picture.size) * texel};
        // The camera is high enough that no corner lies beyond the horizon, where the terrain ends.
        const double eye_z = scene.land.highest_m + 100 + curvature_drop(box.size());
        const Camera above{.eye = {box.centre(), eye_z}, .width_m = box.size().x};
        const auto report = [&](double done) {
            progress((static_cast<double>(maps.size()) + done) / static_cast<double>(zones.size()));
        };
        maps.push_back({box, renderer.render(plain, {above}, Encoding::display, report)});
    }
    return maps;
}

}  // namespace

std::vector<GroundMap> bake_ground(const Scene& scene, const Settings& settings,
                                   const std::vector<Box2>& zones,
                                   const std::function<void(double)>& progress) {
    // Draw on a worker, because the caller's thread may have an OpenGL context of its own.
    std::vector<GroundMap> maps;
    run_on_worker([&] { maps = draw_maps(scene, settings, zones, progress); });
    return maps;
}

}  // namespace sunfield::gltf
