#include "render/stage.h"

#include <algorithm>

#include "core/random.h"
#include "core/text.h"
#include "mesh/build_scene.h"
#include "settings/resolve.h"
#include "support/raster.h"
#include "view/framing.h"

namespace sunfield::test {
namespace {

Shot shot_of(const Scene& scene, const Settings& settings) {
    const glm::dvec3 to_sun =
        direction_at(settings.sun.azimuth_deg.value_or(225), settings.sun.altitude_deg.value_or(35));
    return {frame_scene(scene, settings, to_sun), to_sun};
}

}  // namespace

Site site_of(const std::vector<Box3>& boxes) {
    Site site;
    site.origin = {45, 0};
    for (const auto& [low, high] : boxes) {
        site.buildings.push_back({.footprint = {rectangle(low, high)},
                                  .base_m = low.z,
                                  .top_m = high.z,
                                  .group_id = site.buildings.size()});
    }
    return site;
}

std::vector<Box3> grid_town(int blocks) {
    Random random(5);
    std::vector<Box3> boxes;
    for (int row = 0; row < blocks; ++row) {
        for (int column = 0; column < blocks; ++column) {
            const glm::dvec2 corner = (glm::dvec2(column, row) - blocks / 2.0) * 50.0 + 8.0;
            const glm::dvec2 size{random.between(15, 34), random.between(15, 34)};
            boxes.push_back(
                {{corner, 0},
                 {corner + size, random.chance(0.1) ? random.between(40, 120) : random.between(4, 25)}});
        }
    }
    return boxes;
}

Site terrain_site(double side_m, double cell_m, const std::function<double(glm::dvec2)>& elevation) {
    const Box2 box{glm::dvec2(-side_m / 2), glm::dvec2(side_m / 2)};
    Site site = site_of({});
    TerrainLevel level{{box, cell_m, 0}, {box, cell_m, -1}};
    for (glm::ivec2 cell(0); cell.y < level.elevation.size.y; ++cell.y) {
        for (cell.x = 0; cell.x < level.elevation.size.x; ++cell.x) {
            level.elevation[cell] = static_cast<float>(elevation(level.elevation.centre_of(cell)));
        }
    }
    site.terrain.levels = {level};
    site.terrain.has_relief = true;
    site.terrain.known = box;
    site.terrain.data_cell_m = cell_m;
    return site;
}

Site flat_site(double side_m) {
    Site site = terrain_site(side_m, side_m / 16, [](glm::dvec2) { return 0; });
    site.terrain.has_relief = false;
    site.cover.mapped = site.terrain.known;
    return site;
}

Polygon rectangle(glm::dvec2 low, glm::dvec2 high) {
    return {{low, {high.x, low.y}, high, {low.x, high.y}}};
}

Settings settings_of(std::string_view text) {
    Assignments chosen{{"picture.size", "320x200"}};
    for (const std::string_view pair : split(text, " ")) {
        if (const std::size_t equals = pair.find('='); equals != std::string_view::npos) {
            chosen.push_back({std::string(pair.substr(0, equals)), std::string(pair.substr(equals + 1))});
        }
    }
    return resolve(chosen);
}

std::string plain(std::string_view more) {
    return "render.samples=1 picture.size=65x65 sky.haze=0 edges.strength=0 outlines.strength=0 "
           "buildings.variation=0 ground.variation=0 occlusion.method=off buildings.color=#ffffff "
           "buildings.roof_color=#ffffff facades.windows=false facades.reflections=0 bloom.strength=0 " +
           std::string(more);
}

std::optional<double> entry(const Box3& box, glm::dvec3 from, glm::dvec3 direction) {
    const glm::dvec3 low = (box.min - from) / direction;
    const glm::dvec3 high = (box.max - from) / direction;
    const glm::dvec3 in = glm::min(low, high);
    const glm::dvec3 out = glm::max(low, high);
    const double enters = std::max({in.x, in.y, in.z, 0.0});
    return enters < std::min({out.x, out.y, out.z}) ? std::optional(enters) : std::nullopt;
}

glm::ivec2 Take::pixel_of(glm::dvec3 point) const {
    const glm::dvec4 clip = view.clip_from_world(1, 1e5) * glm::dvec4(point, 1);
    return (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * glm::dvec2(image.size);
}

double share_changed(const Take& a, const Take& b, double tolerance) {
    return share_differing(a.image.floats, b.image.floats, tolerance);
}

Stage::Stage(Scene scene, Presentation presentation)
    : scene_(std::move(scene)), presentation_(std::move(presentation)) {
    renderer_.load(scene_, presentation_);
}

Stage::Stage(const Site& site) : Stage(build_scene(site)) {}

Take Stage::take(std::string_view settings, Encoding encoding) {
    const Settings resolved = settings_of(settings);
    Shot shot = shot_of(scene_, resolved);
    shot.is_draft = is_draft;
    Image image = renderer_.render(resolved, shot, encoding);
    image.floats.insert(image.floats.end(), image.bytes.begin(), image.bytes.end());
    return {std::move(image), View{shot.camera, resolved.picture.size}.whole(), shot.to_sun};
}

RenderStats Stage::stats(std::string_view settings) {
    const Settings resolved = settings_of(settings);
    Shot shot = shot_of(scene_, resolved);
    shot.is_draft = is_draft;
    return renderer_.draw(resolved, shot);
}

}  // namespace sunfield::test
