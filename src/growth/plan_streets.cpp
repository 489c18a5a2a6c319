// Streets grow from the network one at a time. Each is the one that opens the most land for its length, so
// they come to lie two plots apart.
#include <algorithm>
#include <queue>

#include "core/cells.h"
#include "growth/quarter.h"
#include "mesh/decks.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double step_m = 10;
constexpr int most_steps = 26;
constexpr double sprout_spacing_m = 7;

/// A street starts at most this far from the land that it is for.
constexpr int approach_steps = 14;

/// A step must open at least this share of the land beside it to be worth its cost.
constexpr double cost_of_step = 0.28;
constexpr double least_merit = 0.9;

/// A street that ends this near to another in front of it runs on to join it.
constexpr double snap_m = 22;

constexpr double winding_wavelength_m = 330;

/// A place from which a street could leave the network.
struct Sprout {
    Junction junction;
    dvec2 ahead;
    double favour = 1;
};

struct Trace {
    Road road;
    double merit = 0;
};

dvec2 left_of(dvec2 ahead) {
    return {-ahead.y, ahead.x};
}

class StreetPlanner {
public:
    StreetPlanner(const Quarter& quarter, const Noise& winding, StreetNetwork& network)
        : quarter_(quarter),
          winding_(winding),
          network_(network),
          obstacles_(network.obstacles),
          reach_m_(quarter.street_width_m / 2 + pavement_m),
          spacing_m_(2 * (quarter.plot_depth_m + reach_m_)),
          wanted_(quarter.land) {
        for_each_cell(wanted_, [&](glm::ivec2 cell) {
            const dvec2 place = wanted_.centre_of(cell);
            if (wanted_[cell] != 0 &&
                (!obstacles_.is_buildable(place) ||
                 obstacles_.touch(RoundedShape::disc(place, 2), by_barrier | by_property))) {
                wanted_[cell] = 0;
            }
        });
        for (const std::size_t piece : obstacles_.near(wanted_.box().grown(spacing_m_), by_street)) {
            serve(obstacles_[piece].shape, 0.85);
        }
    }

    /// Returns the unserved place that is nearest to the middle of all of them, if they are worth a link.
    [[nodiscard]] std::optional<dvec2> place_to_link() const {
        constexpr double least_m2 = 5000;
        std::vector<dvec2> places;
        dvec2 sum(0);
        for_each_cell(wanted_, [&](glm::ivec2 cell) {
            if (wanted_[cell] != 0) {
                sum += places.emplace_back(wanted_.centre_of(cell));
            }
        });
        const auto count = static_cast<double>(places.size());
        if (count * wanted_.cell_m * wanted_.cell_m < least_m2) {
            return std::nullopt;
        }
        return std::ranges::min(places, {}, [&](dvec2 place) {
            return glm::distance(place, sum / count) +
                   (obstacles_.touch(RoundedShape::disc(place, 3 * reach_m_), by_barrier | by_property) ? 1e4
                                                                                                        : 0);
        });
    }

    /// Takes the best sprout again and again. A sprout's merit can only fall, so an old one is an upper
    /// bound.
    void grow_from(const std::vector<std::size_t>& pieces) {
        add_sprouts(pieces);
        while (!pending_.empty()) {
            const Sprout sprout = sprouts_[pending_.top().second];
            const std::size_t number = pending_.top().second;
            pending_.pop();
            Trace found = trace(sprout);
            if (found.merit < least_merit) {
                continue;
            }
            if (!pending_.empty() && found.merit < pending_.top().first) {
                pending_.emplace(found.merit, number);
                continue;
            }
            adopt(network_.plan(std::move(found.road)));
        }
    }

    /// Notes the land that a newly planned street serves, and the streets that could branch from it.
    void adopt(std::size_t road) {
        const std::vector<std::size_t> pieces = network_.roads[road].pieces;
        for (const std::size_t piece : pieces) {
            if (obstacles_[piece].kind == by_street) {
                serve(obstacles_[piece].shape, 1.1);
            }
        }
        add_sprouts(pieces);
    }

    /// Joins a dead end to a street ahead or beside it, which closes a block.
    void close_block(std::size_t road) {
        const double length_m = network_.roads[road].length_m();
        const Station end = network_.roads[road].at(length_m);
        const dvec2 place = end.place;
        const bool is_continued =
            std::ranges::any_of(obstacles_.near(Box2{place, place}.grown(1), by_street),
                                [&](std::size_t piece) { return obstacles_[piece].road != road; });
        for (const dvec2 ahead : {end.ahead, end.left(), -end.left()}) {
            const std::optional<StreetNetwork::Nearest> met =
                street_ahead(place, ahead, 1.45 * spacing_m_, place);
            if (!is_continued && met && can_join(place, ahead, *met) &&
                !runs_beside(glm::mix(place, met->place, 0.5), ahead)) {
                network_.plan(
                    {{place, met->place}, quarter_.street_width_m, Junction{road, length_m}, met->junction});
                return;
            }
        }
    }

private:
    [[nodiscard]] bool is_wanted(dvec2 place) const {
        const glm::ivec2 cell = wanted_.cell_at(place);
        return wanted_.holds(cell) && wanted_[cell] != 0;
    }

    void serve(const RoundedShape& street, double share_of_depth) {
        const double reach_m = street.radius_m + share_of_depth * quarter_.plot_depth_m;
        const Box2 box = street.bounds().grown(reach_m);
        const glm::ivec2 low = glm::max(wanted_.cell_at(box.min), 0);
        const glm::ivec2 high = glm::min(wanted_.cell_at(box.max), wanted_.size - 1);
        const dvec2 from = street.corners[0];
        const double length_m = glm::distance(from, street.corners[1]);
        const dvec2 ahead = (street.corners[1] - from) / length_m;
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const dvec2 offset = wanted_.centre_of({x, y}) - from;
                if (std::abs(cross(ahead, offset)) < reach_m &&
                    std::abs(glm::dot(ahead, offset) - length_m / 2) < length_m / 2 + 4) {
                    wanted_[{x, y}] = 0;
                }
            }
        }
    }

    void add_sprout(const Sprout& sprout) {
        const dvec2 start = network_.roads[sprout.junction.road].at(sprout.junction.along_m).place;
        for (int step = 1; step <= approach_steps; ++step) {
            if (is_wanted(start + sprout.ahead * (step * step_m))) {
                if (const double merit = trace(sprout).merit; merit >= least_merit) {
                    pending_.emplace(merit, sprouts_.size());
                    sprouts_.push_back(sprout);
                }
                return;
            }
        }
    }

    void add_sprouts(const std::vector<std::size_t>& pieces) {
        for (const std::size_t id : pieces) {
            const GrowthObstacles::Obstacle piece = obstacles_[id];
            const dvec2 along = piece.shape.corners[1] - piece.shape.corners[0];
            const dvec2 ahead = glm::normalize(along);
            if (piece.kind == by_reserve) {
                add_sprout({{piece.road, piece.along_m}, ahead, 1.25});
                continue;
            }
            for (auto n = static_cast<int>(std::ceil(piece.along_m / sprout_spacing_m));
                 n * sprout_spacing_m < piece.along_m + glm::length(along); ++n) {
                add_sprout({{piece.road, n * sprout_spacing_m}, left_of(ahead)});
                add_sprout({{piece.road, n * sprout_spacing_m}, -left_of(ahead)});
            }
        }
    }

    /// Returns where a ray first crosses the centre line of a street, other than at `start`.
    [[nodiscard]] std::optional<StreetNetwork::Nearest> street_ahead(dvec2 from, dvec2 ahead, double reach_m,
                                                                     dvec2 start) const {
        std::optional<StreetNetwork::Nearest> first;
        for (const std::size_t piece :
             obstacles_.near(RoundedShape::band(from, from + ahead * reach_m, 0).bounds(), by_street)) {
            const dvec2 corner = obstacles_[piece].shape.corners[0];
            const dvec2 along = obstacles_[piece].shape.corners[1] - corner;
            const double range_m = cross(corner - from, along) / cross(ahead, along);
            const double share = cross(corner - from, ahead) / cross(ahead, along);
            if (range_m > 0 && range_m < reach_m && share >= 0 && share <= 1 &&
                glm::distance(from + ahead * range_m, start) > 1) {
                reach_m = range_m;
                first = network_.nearest_on(piece, from + ahead * range_m);
            }
        }
        return first;
    }

    [[nodiscard]] bool is_clear(dvec2 from, dvec2 to) const {
        return obstacles_.is_buildable(to) && !obstacles_.touch(RoundedShape::band(from, to, reach_m_ - 0.2),
                                                                by_barrier | by_boundary | by_property);
    }

    [[nodiscard]] bool can_join(dvec2 from, dvec2 ahead, const StreetNetwork::Nearest& met) const {
        // The street that is joined has its own room, so the last metres need none.
        const double length_m = glm::distance(from, met.place);
        return std::abs(glm::dot(met.ahead, ahead)) < 0.6 && length_m > reach_m_ &&
               is_clear(from, met.place - ahead * (0.9 * reach_m_));
    }

    /// Returns the distance to the nearest street that runs beside a place, or a large one if none does.
    [[nodiscard]] double distance_aside(dvec2 place, dvec2 ahead) const {
        const dvec2 aside = left_of(ahead) * (1.2 * spacing_m_);
        double least_m = 1e9;
        for (const std::size_t piece :
             obstacles_.near(RoundedShape::band(place - aside, place + aside, 0).bounds(), by_street)) {
            const StreetNetwork::Nearest near = network_.nearest_on(piece, place);
            if (std::abs(glm::dot(near.ahead, ahead)) > 0.75 &&
                std::abs(glm::dot(near.place - place, ahead)) < 4) {
                least_m = std::min(least_m, near.distance_m);
            }
        }
        return least_m;
    }

    [[nodiscard]] bool runs_beside(dvec2 place, dvec2 ahead) const {
        return distance_aside(place, ahead) < 0.66 * spacing_m_;
    }

    /// Returns the share of the land on both sides of a place that no street serves yet.
    [[nodiscard]] double opened_share(dvec2 place, dvec2 ahead) const {
        constexpr int samples = 5;
        int count = 0;
        for (const double side : {-1.0, 1.0}) {
            for (int i = 0; i < samples; ++i) {
                const double aside_m = side * (reach_m_ + quarter_.plot_depth_m * (i + 0.5) / samples);
                count += is_wanted(place + left_of(ahead) * aside_m) ? 1 : 0;
            }
        }
        return count / (2.0 * samples);
    }

    [[nodiscard]] double turn_at(dvec2 place) const {
        return 2.5 * glm::radians(quarter_.bend_deg) * winding_(place / winding_wavelength_m);
    }

    [[nodiscard]] Trace trace(const Sprout& sprout) const {
        const dvec2 start = network_.roads[sprout.junction.road].at(sprout.junction.along_m).place;
        Trace best{{{start}, quarter_.street_width_m, sprout.junction}};
        std::vector<dvec2>& line = best.road.line;
        std::size_t best_size = 1;
        double merit = 0;
        for (int step = 0; step < most_steps && merit > best.merit - approach_steps * cost_of_step; ++step) {
            const dvec2 from = line.back();
            const double turn = turn_at(from) - turn_at(start);
            const dvec2 ahead = sprout.ahead * std::cos(turn) + left_of(sprout.ahead) * std::sin(turn);
            if (const auto met = street_ahead(from, ahead, step_m + snap_m, start)) {
                if (step > 2 && merit > best.merit - 5 * cost_of_step && can_join(from, ahead, *met)) {
                    line.push_back(met->place);
                    best.road.end = met->junction;
                    best_size = line.size();
                    best.merit *= 1.15;
                }
                break;
            }
            const dvec2 to = from + ahead * step_m;
            const double aside_m = distance_aside(to, ahead);
            if (aside_m < 0.72 * spacing_m_ ||
                !is_clear(step == 0 ? from + ahead * (0.9 * reach_m_) : from, to) ||
                (step > 0 && obstacles_.touch(RoundedShape::disc(to, reach_m_), by_street))) {
                break;
            }
            line.push_back(to);
            // Plots that meet back to back leave no waste between them.
            merit += opened_share(to, ahead) * (aside_m < 1.1 * spacing_m_ ? 1.25 : 1) - cost_of_step;
            if (merit > best.merit) {
                best.merit = merit;
                best_size = line.size();
            }
        }
        line.resize(best_size);
        best.merit *= best_size > 3 ? sprout.favour : 0;
        return best;
    }

    const Quarter& quarter_;
    const Noise& winding_;
    StreetNetwork& network_;
    const GrowthObstacles& obstacles_;
    double reach_m_;
    double spacing_m_;           ///< The distance between parallel streets whose plots meet back to back.
    Grid<std::uint8_t> wanted_;  ///< 1 on the quarter's free land that no street serves yet.
    std::vector<Sprout> sprouts_;
    std::priority_queue<std::pair<double, std::size_t>> pending_;
};

}  // namespace

void plan_streets(const Quarter& quarter, const Noise& winding, Random& random, StreetNetwork& network) {
    constexpr double share_of_closed_blocks = 0.85;
    // A quarter is worth a metre of link for each this many square metres of its land.
    constexpr double land_per_link_m = 90;
    const double worth_m = static_cast<double>(std::ranges::count(quarter.land.values, 1)) *
                           quarter.land.cell_m * quarter.land.cell_m / land_per_link_m;
    const std::size_t first = network.roads.size();
    StreetPlanner planner(quarter, winding, network);
    planner.grow_from(
        network.obstacles.near(quarter.land.box().grown(approach_steps * step_m), by_street | by_reserve));
    if (const std::optional<dvec2> place =
            network.roads.size() == first ? planner.place_to_link() : std::nullopt;
        place && plan_link(*place, worth_m, quarter.street_width_m, network)) {
        planner.adopt(first);
        planner.grow_from({});
    }
    for (std::size_t road = first, end = network.roads.size(); road < end; ++road) {
        if (!network.roads[road].end && random.chance(share_of_closed_blocks)) {
            planner.close_block(road);
        }
    }
}

}  // namespace sunfield
