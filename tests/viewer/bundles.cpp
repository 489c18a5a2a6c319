#include "viewer/bundles.h"

#include "mesh/build_scene.h"

namespace sunfield::test {

SceneBundle bundle_of(Site site, std::string_view settings) {
    site.origin = {47, 8};
    SceneBundle bundle;
    bundle.scene = std::make_shared<Scene>(build_scene(site));
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        bundle.attributes.add("name", bundle.names.emplace_back("House " + std::to_string(i)));
        bundle.attributes.commit_row();
        bundle.height_sources.push_back(i == 1 ? HeightSource::guess : HeightSource::stated);
    }
    for (const std::string_view pair : split(settings, " ")) {
        if (!pair.empty()) {
            bundle.settings.push_back({std::string(split(pair, "=")[0]), std::string(split(pair, "=")[1])});
        }
    }
    bundle.calendar.lon = 8;
    bundle.instant = bundle.calendar.instant({171, 900});
    return bundle;
}

Site two_buildings() {
    return site_of({{{-30, -10, 0}, {-10, 10, 30}}, {{10, -10, 0}, {40, 10, 10}}});
}

Site lake_site() {
    Site site = flat_site();
    site.cover = {{{.kind = CoverKind::water, .area = rectangle({-60, -60}, {60, 60})}},
                  {{-200, -200}, {200, 200}}};
    return site;
}

void settle(ViewerState& viewer_state, double frame_s) {
    for (int frame = 0; frame < 10'000 && viewer_state.advance(frame_s) != Change::none; ++frame) {
    }
}

void drag(ViewerState& viewer_state, glm::dvec2 from, glm::dvec2 to, bool turns) {
    Gestures gestures;
    gestures.pointer({PointerEvent::Kind::down, 0, from, turns, 0}, viewer_state);
    for (int step = 1; step <= 10; ++step) {
        gestures.pointer({PointerEvent::Kind::move, 0, glm::mix(from, to, step / 10.0), turns, 0.01 * step},
                         viewer_state);
    }
    gestures.pointer({PointerEvent::Kind::up, 0, to, turns, 1}, viewer_state);
    settle(viewer_state);
}

glm::dvec2 pixel_of(const ViewerState& viewer_state, glm::dvec3 point) {
    const glm::dvec4 clip = viewer_state.navigator().view().clip_from_world(1, 2) * glm::dvec4(point, 1);
    return (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 *
           glm::dvec2(viewer_state.navigator().view().size);
}

}  // namespace sunfield::test
