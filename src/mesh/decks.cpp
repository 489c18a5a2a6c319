#include "mesh/decks.h"

namespace sunfield {

Ribbon cross_section_of(const Way& way) {
    constexpr double ballast_bed_m = 4.6;
    const double verge_m = way.has_pavements ? pavement_m : 0;
    return {
        .width_m = static_cast<float>(way.kind == WayKind::rail ? ballast_bed_m : way.width_m + 2 * verge_m),
        .paving = way.kind == WayKind::rail         ? Paving::ballast
                  : way.is_road() || way.is_track() ? Paving::asphalt
                                                    : Paving::flags,
        .verge_m = static_cast<float>(verge_m)};
}

Ribbon deck_of(const Way& way, const Terrain& terrain) {
    Ribbon deck = cross_section_of(way);
    deck.support = Support::deck;
    deck.points = way.points;
    deck.piers = way.piers;
    // Where the decks of neighbouring ways overlap, the narrower one shows.
    const double bias_m = 0.3 / deck.width_m;
    for (Polyline* line : {&deck.points, &deck.piers}) {
        for (glm::dvec3& point : *line) {
            point.z += terrain.z(point) + bias_m;
        }
    }
    return deck;
}

}  // namespace sunfield
