#include "viewer/exhibits.h"

#include "mesh/build_scene.h"

namespace sunfield::test {

Exhibit exhibit_of(Site site, std::string_view settings) {
    site.origin = {47, 8};
    Exhibit exhibit;
    exhibit.scene = std::make_shared<Scene>(build_scene(site));
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        exhibit.attributes.add("name", exhibit.names.emplace_back("House " + std::to_string(i)));
        exhibit.attributes.commit_row();
        exhibit.height_sources.push_back(i == 1 ? HeightSource::guess : HeightSource::stated);
    }
    for (const std::string_view pair : split(settings, " ")) {
        if (!pair.empty()) {
            exhibit.settings.push_back({std::string(split(pair, "=")[0]), std::string(split(pair, "=")[1])});
        }
    }
    exhibit.calendar.lon = 8;
    exhibit.instant = exhibit.calendar.instant({171, 900});
    return exhibit;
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

void settle(Visit& visit, double frame_s) {
    for (int frame = 0; frame < 10'000 && visit.advance(frame_s) != Change::none; ++frame) {
    }
}

void drag(Visit& visit, glm::dvec2 from, glm::dvec2 to, bool turns) {
    Gestures gestures;
    gestures.pointer({PointerEvent::Kind::down, 0, from, turns, 0}, visit);
    for (int step = 1; step <= 10; ++step) {
        gestures.pointer({PointerEvent::Kind::move, 0, glm::mix(from, to, step / 10.0), turns, 0.01 * step},
                         visit);
    }
    gestures.pointer({PointerEvent::Kind::up, 0, to, turns, 1}, visit);
    settle(visit);
}

glm::dvec2 pixel_of(const Visit& visit, glm::dvec3 point) {
    const glm::dvec4 clip = visit.navigator().view().clip_from_world(1, 2) * glm::dvec4(point, 1);
    return (glm::dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * glm::dvec2(visit.navigator().view().size);
}

}  // namespace sunfield::test
