#include "api/comparison_pictures.h"

#include "view/framing.h"

namespace sunfield {

std::pair<std::vector<Image>, FilmPlan::Still> draw_compared(std::span<const ComparedSite> sites,
                                                             const Assignments& more, Encoding encoding,
                                                             LazyRenderer& renderer, Observer& observer) {
    Observer silence;
    std::vector<FilmPlan::Still> stills;
    for (const ComparedSite& site : sites) {
        Settings settings = resolve(site.shown.settings + more);
        settings.caption.title = site.title.empty() ? settings.caption.title : site.title;
        PlacedSun sun = place_sun(settings, site.shown.loaded->site.origin, silence);
        sun.when = site.when.empty() ? sun.when : site.when;
        stills.push_back({settings, frame_scene(site.shown.loaded->scene, settings, sun.to_sun), sun});
    }
    // Of equals, the last is taken, which faces a proposal where the first faces the existing site.
    const Camera camera = std::max_element(stills.rbegin(), stills.rend(),
                                           [](const FilmPlan::Still& one, const FilmPlan::Still& other) {
                                               return std::pair(one.camera.width_m, one.camera.eye.z) <
                                                      std::pair(other.camera.width_m, other.camera.eye.z);
                                           })
                              ->camera;
    std::vector<Image> images;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        stills[i].camera = camera;
        renderer.start(stills[i].settings);
        images.push_back(renderer.writer_for(sites[i].shown, observer).image(stills[i], encoding));
    }
    return {std::move(images), stills.front()};
}

}  // namespace sunfield
