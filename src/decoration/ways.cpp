#include <algorithm>
#include <cmath>

#include "decoration/streets.h"
#include "mesh/decks.h"

namespace sunfield {
namespace {

using glm::dvec2;
using glm::dvec3;

constexpr double step_m = 3;

/// A way that is lifted by less than this is painted on the ground.
constexpr double least_lift_m = 0.12;

constexpr Srgb kerb_color{0xa9a7a2};

bool is_street(const Way& way) {
    return way.is_road() && way.kind != WayKind::lane;
}

/// Drops the points that lie on a straight line between their neighbours.
Polyline straightened(const Polyline& line) {
    Polyline kept{line.front()};
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const dvec3 chord = line[i + 1] - kept.back();
        if (glm::length(glm::cross(line[i] - kept.back(), chord)) > 0.004 * glm::length(chord) ||
            glm::length(chord) > 40) {
            kept.push_back(line[i]);
        }
    }
    kept.push_back(line.back());
    return kept;
}

class WayBuilder {
public:
    WayBuilder(Workshop& shop, const Way& way)
        : shop_(shop), way_(way), line_(subdivided(way.points, step_m)) {}

    void build() {
        if (!way_.piers.empty()) {
            Ribbon deck = marked(deck_of(way_, shop_.site.terrain), true);
            if (std::ranges::all_of(deck.points, [&](dvec3 point) { return shop_.holds(point); })) {
                shop_.add_ribbon(std::move(deck));
                add_railings();
                return;
            }
        }
        if (way_.kind == WayKind::crossing) {
            add_zebra();
            return;
        }
        add_ribbons();
        for (const double side : {-1.0, 1.0}) {
            add_kerbs(side);
        }
    }

private:
    [[nodiscard]] Ribbon marked(Ribbon ribbon, bool has_lines) const {
        ribbon.lanes = static_cast<std::uint8_t>(way_.lanes);
        ribbon.marking = way_.kind == WayKind::rail           ? Marking::rails
                         : way_.kind == WayKind::tram         ? Marking::tram_rails
                         : way_.lanes < 2 || !has_lines       ? Marking::none
                         : way_.is_oneway                     ? Marking::one_way
                         : shop_.style.has_yellow_centre_line ? Marking::yellow_centre
                                                              : Marking::lanes;
        return ribbon;
    }

    /// Tells whether a place lies in a junction or at a crossing, where lines are left out.
    [[nodiscard]] bool is_in_junction(dvec2 place, dvec2 ahead) const {
        const auto crosses = [&](double reach_m, const auto& counts) {
            const std::optional<Survey::NearWay> near = shop_.survey.nearest_way(
                place, reach_m,
                [&](const Way& other) { return &other != &way_ && other.piers.empty() && counts(other); });
            return near && std::abs(glm::dot(near->station.ahead, ahead)) < 0.9;
        };
        return crosses(2.5, is_street) ||
               crosses(1.5, [](const Way& other) { return other.kind == WayKind::crossing; });
    }

    /// Cuts the way into runs that stand and are marked alike.
    void add_ribbons() {
        struct State {
            bool is_shown = false;
            bool is_raised = false;
            bool has_lines = false;

            bool operator==(const State&) const = default;
        };
        const auto state_of = [&](std::size_t end) {
            const dvec3 middle = (line_[end - 1] + line_[end]) / 2.0;
            return State{shop_.holds(line_[end - 1]) && shop_.holds(line_[end]),
                         std::max(line_[end - 1].z, line_[end].z) > least_lift_m,
                         way_.lanes > 1 &&
                             !is_in_junction(middle, glm::normalize(dvec2(line_[end] - line_[end - 1])))};
        };
        std::size_t first = 0;
        State state = state_of(1);
        for (std::size_t end = 1; end < line_.size(); ++end) {
            const State next = end + 1 < line_.size() ? state_of(end + 1) : State();
            if (next != state || end + 1 == line_.size()) {
                if (state.is_shown && (state.is_raised || state.has_lines || way_.is_track())) {
                    add_run(first, end, state.is_raised, state.has_lines);
                }
                first = end;
                state = next;
            }
        }
    }

    void add_run(std::size_t first, std::size_t last, bool is_raised, bool has_lines) {
        Ribbon ribbon = marked(cross_section_of(way_), has_lines);
        ribbon.support = !is_raised                   ? Support::ground
                         : !way_.piers.empty()        ? Support::deck
                         : way_.kind == WayKind::rail ? Support::bank
                                                      : Support::walls;
        ribbon.start_m = static_cast<float>(length_of(std::span(line_).first(first + 1)));
        for (const dvec3 point : std::span(line_).subspan(first, last - first + 1)) {
            const double bias_m = is_raised ? 0.3 / ribbon.width_m : 0;
            ribbon.points.emplace_back(dvec2(point), shop_.site.terrain.z(point) + point.z + bias_m);
        }
        ribbon.points = straightened(ribbon.points);
        shop_.add_ribbon(std::move(ribbon));
    }

    void add_zebra() {
        Polyline across;
        for_each_station(line_, 0, 0.25, [&](const Station& station) {
            if (shop_.survey.cover_at(station.place) == CoverKind::road && station.place.z < least_lift_m) {
                across.push_back(shop_.on_ground(station.place));
            }
        });
        if (across.size() > 8 && shop_.holds(across.front()) && shop_.holds(across.back())) {
            shop_.ribbons.push_back(
                {.points = straightened(across), .width_m = 3, .marking = Marking::zebra});
        }
    }

    void add_kerbs(double side) {
        const double offset_m = side * (way_.width_m / 2 + 0.08);
        Polyline run;
        const auto end_run = [&] {
            if (run.size() > 1) {
                run = straightened(run);
            }
            for (std::size_t i = 1; i < run.size(); ++i) {
                shop_.stretch(PropKind::kerb, run[side > 0 ? i - 1 : i], run[side > 0 ? i : i - 1],
                              {0.2, 0.11}, kerb_color);
            }
            run.clear();
        };
        const Polyline fine = way_.has_pavements ? subdivided(way_.points, 1.5) : Polyline();
        for (std::size_t i = 0; i < fine.size(); ++i) {
            const dvec2 mitre = mitre_at(fine, i);
            const dvec2 place = dvec2(fine[i]) + mitre * offset_m;
            if (shop_.holds(place) && shop_.survey.is_free(place + mitre * (0.15 * side))) {
                run.emplace_back(place, shop_.z_by({fine[i]}, place));
            } else {
                end_run();
            }
        }
        end_run();
    }

    /// A railing is left out where another deck lies beside this one, as the next track of a railway does.
    void add_railings() {
        const Ribbon& deck = shop_.ribbons.back();
        const Polyline line = subdivided(deck.points, step_m);
        for (const double side : {-1.0, 1.0}) {
            const auto edge = [&](std::size_t i) {
                return line[i] + dvec3(mitre_at(line, i) * (side * (deck.width_m / 2 + 0.15)), 0.2);
            };
            for (std::size_t i = 1; i < line.size(); ++i) {
                if (!shop_.survey.nearest_way(
                        (edge(i - 1) + edge(i)) / 2.0, way_.is_track() ? 4 : 1.5,
                        [&](const Way& other) { return &other != &way_ && !other.piers.empty(); })) {
                    shop_.stretch(PropKind::railing, edge(i - 1), edge(i), {0.06, 1}, {0x4c5256});
                }
            }
        }
    }

    Workshop& shop_;
    const Way& way_;
    Polyline line_;
};

/// Paints a zebra at a crossing that is mapped only as a point on its road.
void add_zebra_at(dvec2 place, Workshop& shop) {
    const std::optional<Survey::NearWay> road = shop.survey.nearest_way(place, 0, is_street);
    if (road && shop.holds(place) && road->station.place.z < least_lift_m &&
        !shop.survey.nearest_way(place, 2, [](const Way& way) { return way.kind == WayKind::crossing; })) {
        const double half_m = road->way->width_m / 2 - 0.2;
        shop.ribbons.push_back({.points = {shop.on_ground(road->station.aside(-half_m)),
                                           shop.on_ground(road->station.aside(half_m))},
                                .width_m = 3,
                                .marking = Marking::zebra});
    }
}

}  // namespace

void level_roads(Site& site) {
    constexpr double least_fall_m = 0.35;
    constexpr double ramp = 0.12;
    if (!site.terrain.has_relief) {
        return;
    }
    std::vector<Way>& ways = site.streetscape.ways;
    for (Way& way : ways) {
        if (!way.is_road() || !way.piers.empty()) {
            continue;
        }
        way.points = subdivided(way.points, 2 * step_m);
        const double half_m = cross_section_of(way).width_m / 2;
        for (std::size_t i = 0; i < way.points.size(); ++i) {
            const dvec2 place = way.points[i];
            const dvec2 aside = mitre_at(way.points, i) * half_m;
            const double rise_m = std::max(site.terrain.z(place + aside), site.terrain.z(place - aside)) -
                                  site.terrain.z(place);
            way.points[i].z = std::max(
                way.points[i].z, std::min(rise_m, 4.0) * glm::smoothstep(0.5, 1.0, rise_m / least_fall_m));
        }
    }
    // Ways that meet take the height of the highest, and ramp up to it.
    std::map<std::pair<double, double>, double> lifts;
    for (const Way& way : ways) {
        for (const dvec3 point : way.points) {
            double& lift_m = lifts[{point.x, point.y}];
            lift_m = std::max(lift_m, point.z);
        }
    }
    for (Way& way : ways) {
        for (std::size_t i = 0; way.is_road() && way.piers.empty() && i < 2 * way.points.size(); ++i) {
            const bool is_back = i >= way.points.size();
            const std::size_t own = is_back ? 2 * way.points.size() - 1 - i : i;
            const dvec3 before = way.points[is_back ? std::min(own + 1, way.points.size() - 1)
                                                    : std::max<std::size_t>(own, 1) - 1];
            dvec3& point = way.points[own];
            point.z =
                std::max(lifts.at({point.x, point.y}), before.z - ramp * glm::length(dvec2(point - before)));
        }
    }
}

void lay_pavements(Site& site) {
    std::vector<CoverShape> pavements;
    for (const Way& way : site.streetscape.ways) {
        if (way.has_pavements && way.piers.empty()) {
            pavements.push_back({.kind = CoverKind::paving,
                                 .line = {way.points.begin(), way.points.end()},
                                 .width_m = way.width_m + 2 * pavement_m,
                                 .years = way.years});
        }
    }
    std::vector<CoverShape>& shapes = site.cover.shapes;
    const auto first_road = std::ranges::find_if(shapes, [](const CoverShape& shape) {
        return (shape.kind == CoverKind::road && !shape.line.empty()) || shape.kind == CoverKind::building;
    });
    shapes.insert(first_road, pavements.begin(), pavements.end());
}

void build_ways(Workshop& shop) {
    for (const Way& way : shop.site.streetscape.ways) {
        shop.years = way.years;
        WayBuilder(shop, way).build();
    }
    shop.years = {};
    for (const Fixture& fixture : shop.site.streetscape.fixtures) {
        if (fixture.kind == FixtureKind::crossing) {
            add_zebra_at(fixture.points.front(), shop);
        }
    }
    // Ballast lies under the paint of any road that crosses it.
    std::ranges::stable_partition(shop.ribbons,
                                  [](const Ribbon& one) { return one.paving == Paving::ballast; });
}

}  // namespace sunfield
