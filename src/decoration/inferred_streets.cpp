#include "decoration/inferred_streets.h"

#include <algorithm>
#include <cmath>

#include "core/cells.h"
#include "core/distance_field.h"
#include "core/edges.h"
#include "geo/box_tree.h"
#include "site/building_history.h"
#include "site/polyline.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double step_m = 2;
constexpr double shortest_street_m = 64;

/// Two parallel streets lie at least this far apart.
constexpr double least_spacing_m = 26;

/// A street ends where it has had no building beside it for this long.
constexpr double longest_gap_m = 36;

constexpr double widest_half_m = 20;
constexpr std::size_t most_seeds = 30'000;

struct Candidate {
    dvec2 from{0};
    dvec2 ahead{0};
    double length_m = 0;
    double room_m = 0;  ///< The least distance to a building.
    double merit = 0;
};

class StreetFinder {
public:
    explicit StreetFinder(const Scene& scene) {
        const Box2 box = plan(scene.bounds).grown(2 * widest_half_m);
        const double cell_m =
            std::clamp(longer_side(box) / 1600, 1.0, std::max(3.0, longer_side(box) / 4000));
        room_m_ =
            mapped(roof_heights(scene, box, cell_m), [](float roof) { return roof > no_roof ? -1.F : 1.F; });
        to_signed_distance(room_m_);
        served_ = Grid<glm::vec2>(box, std::max(4.0, room_m_.cell_m), glm::vec2(0));
        paved_ = grid_like(served_, std::uint8_t{0});
    }

    /// Follows the gap in front of a wall in both directions.
    [[nodiscard]] Candidate follow(dvec2 middle, dvec2 along) const {
        const dvec2 out(along.y, -along.x);
        double half_m = 1;
        while (half_m < widest_half_m &&
               room_m_.at(middle + out * (half_m + 1)) > room_m_.at(middle + out * half_m) + 0.2) {
            ++half_m;
        }
        const bool is_one_sided = half_m >= widest_half_m;
        const dvec2 start = middle + out * (is_one_sided ? 9 : half_m);
        const double own_m = room_m_.at(start);
        Candidate found{start, along, 0, own_m};
        for (const double way : {-1.0, 1.0}) {
            double end_m = 0;
            double least_m = own_m;
            for (int step = 1; step * step_m < end_m + longest_gap_m; ++step) {
                const dvec2 place = start + along * (way * step * step_m);
                const double room_m = room_m_.at(place);
                if (room_m < std::clamp(0.55 * own_m, 2.6, 6.0) || !lies_in(room_m_.box(), place)) {
                    break;
                }
                least_m = std::min(least_m, room_m);
                if (room_m < own_m + 4) {
                    end_m = step * step_m;
                    found.room_m = std::min(found.room_m, least_m);
                    found.merit += std::min(room_m, 9.0) * (is_one_sided ? 0.4 : 1);
                }
            }
            found.from -= way < 0 ? along * end_m : dvec2(0);
            found.length_m += end_m;
        }
        return found;
    }

    /// Cuts off the ends that run beside an earlier street, and marks what is left. Returns false if that is
    /// too little.
    bool accept(Candidate& street) {
        const auto is_served = [&](double along_m) {
            const glm::ivec2 cell = served_.cell_at(street.from + street.ahead * along_m);
            return served_.holds(cell) && glm::dot(served_[cell], doubled(street.ahead)) > 0.5F;
        };
        while (street.length_m > 0 && is_served(0)) {
            street.from += street.ahead * step_m;
            street.length_m -= step_m;
        }
        while (street.length_m > 0 && is_served(street.length_m)) {
            street.length_m -= step_m;
        }
        const int steps = static_cast<int>(street.length_m / step_m);
        int shared = 0;
        for (int step = 0; step < steps; ++step) {
            shared += is_served(step * step_m) ? 1 : 0;
        }
        if (street.length_m < shortest_street_m || 6 * shared > steps) {
            return false;
        }
        mark(street);
        return true;
    }

    /// Returns the end of a street, carried on to another street if one lies just ahead.
    [[nodiscard]] dvec2 joined(dvec2 end, dvec2 ahead) const {
        for (int step = 3; step * step_m < longest_gap_m + least_spacing_m; ++step) {
            const dvec2 place = end + ahead * (step * step_m);
            const glm::ivec2 cell = paved_.cell_at(place);
            if (!paved_.holds(cell) || room_m_.at(place) < 2) {
                break;
            }
            if (paved_[cell] != 0) {
                return place + ahead;
            }
        }
        return end;
    }

    /// Notes that a street runs there.
    void mark(const Candidate& street) {
        const int reach = static_cast<int>(least_spacing_m / step_m);
        for (int step = 0; step * step_m <= street.length_m; ++step) {
            for (int aside = -reach; aside <= reach; ++aside) {
                const glm::ivec2 cell = served_.cell_at(
                    street.from + (street.ahead * static_cast<double>(step) +
                                   dvec2(-street.ahead.y, street.ahead.x) * static_cast<double>(aside)) *
                                      step_m);
                if (served_.holds(cell)) {
                    served_[cell] = served_[cell] == glm::vec2(0) || std::abs(aside) < reach / 2
                                        ? doubled(street.ahead)
                                        : served_[cell];
                    paved_[cell] = aside == 0 ? 1 : paved_[cell];
                }
            }
        }
    }

private:
    /// Doubles a direction's angle, so that opposite directions agree.
    static glm::vec2 doubled(dvec2 ahead) {
        return {ahead.x * ahead.x - ahead.y * ahead.y, 2 * ahead.x * ahead.y};
    }

    Grid<float> room_m_;
    Grid<glm::vec2> served_;  ///< The doubled direction of a street that passes near each cell.
    Grid<std::uint8_t> paved_;
};

/// Tells whether two straight streets cross or nearly touch.
bool meet(const Way& one, const Way& other) {
    constexpr double reach_m = 8;
    const dvec2 a = one.points.front();
    const dvec2 b = one.points.back();
    const dvec2 c = other.points.front();
    const dvec2 d = other.points.back();
    return segments_cross(a, b, c, d) ||
           std::min({distance_to_segment(a, c, d), distance_to_segment(b, c, d), distance_to_segment(c, a, b),
                     distance_to_segment(d, a, b)}) < reach_m;
}

/// Drops the short streets that join no other. They are the yards of lone sheds, and lead nowhere.
std::vector<Way> without_strays(const std::vector<Way>& ways) {
    constexpr double shortest_stray_m = 220;
    std::vector<BoxTree::Item> items;
    for (const Way& way : ways) {
        const dvec2 from = way.points.front();
        const dvec2 to = way.points.back();
        items.push_back({Box2{glm::min(from, to), glm::max(from, to)}.grown(8), items.size()});
    }
    const BoxTree tree(items);
    std::vector<Way> kept;
    for (const BoxTree::Item& own : items) {
        if (length_of(ways[own.id].points) > shortest_stray_m ||
            tree.any_in(own.box, [&](const BoxTree::Item& other) {
                return other.id != own.id && meet(ways[own.id], ways[other.id]);
            })) {
            kept.push_back(ways[own.id]);
        }
    }
    return kept.empty() ? ways : kept;
}

/// Returns the middle and the direction of each long wall of the real buildings.
std::vector<std::pair<dvec2, dvec2>> long_walls_of(const Site& site) {
    std::vector<std::pair<dvec2, dvec2>> walls;
    for (const Building& building : site.buildings) {
        const bool counts = building.base_m < 1 && building.phase != Phase::replaced && !building.is_invented;
        for (const Polygon& polygon : counts ? building.footprint : std::span<const Polygon>()) {
            const Ring& ring = polygon[0];
            for (std::size_t i = 0; i < ring.size(); ++i) {
                if (const dvec2 along = ring[(i + 1) % ring.size()] - ring[i]; glm::length(along) > 6) {
                    walls.emplace_back(ring[i] + along / 2.0, glm::normalize(along));
                }
            }
        }
    }
    return walls;
}

}  // namespace

std::vector<Way> infer_streets(const Scene& scene, const Site& site) {
    const std::vector<std::pair<dvec2, dvec2>> walls = long_walls_of(site);
    StreetFinder finder(scene);
    for (const Way& way : site.streetscape.ways) {
        for (std::size_t i = 1; i < way.points.size(); ++i) {
            const dvec2 along = way.points[i] - way.points[i - 1];
            finder.mark({way.points[i - 1], glm::normalize(along), glm::length(along)});
        }
    }
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < walls.size(); i += 1 + walls.size() / most_seeds) {
        candidates.push_back(finder.follow(walls[i].first, walls[i].second));
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
    std::vector<Candidate> streets;
    for (Candidate& candidate : candidates) {
        if (candidate.room_m > 2.6 && finder.accept(candidate)) {
            streets.push_back(candidate);
        }
    }
    std::vector<Way> ways;
    for (const Candidate& street : streets) {
        const double width_m = std::clamp(2 * street.room_m - 3.5, 4.0, street.length_m > 400 ? 13.0 : 7.5);
        const bool is_main = width_m > 7 && street.length_m > 300;
        ways.push_back(
            {.kind = is_main ? WayKind::main_street : WayKind::street,
             .points = {{finder.joined(street.from, -street.ahead), 0},
                        {finder.joined(street.from + street.ahead * street.length_m, street.ahead), 0}},
             .width_m = width_m,
             .lanes = is_main ? (width_m > 11.5 ? 4 : 2) : 0,
             .has_pavements = true});
    }
    return without_strays(ways);
}

std::vector<Way> dated_by_frontage(std::vector<Way> streets, const std::vector<Building>& buildings) {
    constexpr double piece_m = 40;
    if (!years_of_change(buildings).is_dated()) {
        return streets;
    }
    const BoxTree middles(point_of_each(buildings, centroid));
    const auto first_year_by = [&](dvec2 place) {
        int year = Years::never;
        for (double reach_m = piece_m; year == Years::never; reach_m *= 1.5) {
            middles.for_each_in(Box2{place, place}.grown(reach_m),
                                [&](std::size_t i) { year = std::min<int>(year, buildings[i].years.from); });
        }
        return Years::since(year);
    };
    std::vector<Way> pieces;
    for (const Way& street : streets) {
        const Polyline line = subdivided(street.points, piece_m);
        for (std::size_t i = 1; i < line.size(); ++i) {
            if (const Years years = first_year_by((line[i - 1] + line[i]) / 2.0);
                i == 1 || years != pieces.back().years) {
                pieces.push_back(street);
                pieces.back().points.front() = line[i - 1];
                pieces.back().years = years;
            }
            pieces.back().points.back() = line[i];
        }
    }
    return pieces;
}

}  // namespace sunfield
