#include "import/land/bridges.h"

#include <algorithm>
#include <map>
#include <queue>

#include "core/edges.h"
#include "geo/box_tree.h"
#include "site/polyline.h"

namespace sunfield {
namespace {

constexpr double step_m = 8;
constexpr double pier_spacing_m = 24;

/// A bridge up to this long is level from end to end.
constexpr double level_span_m = 90;

/// A deck that rises less than this stays part of the ground.
constexpr double least_lift_m = 1;

/// Returns the height from a way's surface to that of a deck above it.
double clearance_over(const Way& way) {
    return way.is_track() ? 6.5 : way.is_road() ? 5.4 : 3.4;
}

double gradient_of(const Way& way) {
    return way.kind == WayKind::rail ? 0.03 : way.is_road() || way.is_track() ? 0.07 : 0.25;
}

/// The ways as a graph, whose nodes are the points that they share.
class Network {
public:
    struct Segment {
        const Way* way;
        std::size_t from;
        std::size_t to;
    };

    explicit Network(const std::vector<Way>& ways) {
        for (const Way& way : ways) {
            for (std::size_t i = 1; i < way.points.size(); ++i) {
                const Segment segment{&way, add(way.points[i - 1]), add(way.points[i])};
                const double rise_m =
                    gradient_of(way) * glm::distance(places[segment.from], places[segment.to]);
                links_[segment.from].emplace_back(segment.to, rise_m);
                links_[segment.to].emplace_back(segment.from, rise_m);
                segments.push_back(segment);
            }
        }
    }

    [[nodiscard]] std::size_t node_at(glm::dvec2 place) const { return nodes_.at({place.x, place.y}); }

    /// Raises the values until none lies lower than a neighbour's by more than `steepness` times what its
    /// way may fall between them. No value is raised above its limit, if there are `limits`.
    void spread(std::vector<double>& values, double steepness, const std::vector<double>& limits = {}) const {
        std::priority_queue<std::pair<double, std::size_t>> pending;
        for (std::size_t node = 0; node < values.size(); ++node) {
            pending.emplace(values[node], node);
        }
        while (!pending.empty()) {
            const auto [value, node] = pending.top();
            pending.pop();
            for (const auto& [next, rise_m] : links_[node]) {
                const double reached =
                    std::min(value - steepness * rise_m, limits.empty() ? value : limits[next]);
                if (reached > values[next]) {
                    values[next] = reached;
                    pending.emplace(reached, next);
                }
            }
        }
    }

    std::vector<glm::dvec2> places;
    std::vector<Segment> segments;

private:
    std::size_t add(glm::dvec2 place) {
        const auto [entry, is_new] = nodes_.try_emplace({place.x, place.y}, places.size());
        if (is_new) {
            places.push_back(place);
            links_.emplace_back();
        }
        return entry->second;
    }

    std::map<std::pair<double, double>, std::size_t> nodes_;
    std::vector<std::vector<std::pair<std::size_t, double>>> links_;
};

std::vector<BoxTree::Item> boxes_of(const Network& network) {
    std::vector<BoxTree::Item> items;
    for (const Network::Segment& segment : network.segments) {
        Box2 box;
        box.add(network.places[segment.from]);
        box.add(network.places[segment.to]);
        items.push_back({box.grown(segment.way->width_m / 2 + 1), items.size()});
    }
    return items;
}

int level_of(const Way& way) {
    return way.is_bridge ? std::max(way.layer, 1) : std::min(way.layer, 0);
}

class Engineer {
public:
    Engineer(std::vector<Way>& ways, const Terrain& terrain)
        : ways_(ways),
          terrain_(terrain),
          network_(ways),
          tree_(boxes_of(network_)),
          lifts_(network_.places.size()) {}

    void lift() {
        // What passes under a bridge stays on the ground, however near a ramp it is.
        std::vector<double> limits(lifts_.size(), -1e3);
        for (const Way& way : ways_) {
            for_each_crossing(way, [&](std::size_t, const Network::Segment& below) {
                if (!below.way->is_bridge) {
                    limits[below.from] = limits[below.to] = 0;
                }
            });
        }
        network_.spread(limits, 3);
        std::ranges::for_each(limits, [](double& limit) { limit = -limit; });
        for (int level = 1; level <= 5; ++level) {
            for (const Way& way : ways_) {
                if (level_of(way) == level) {
                    lift_bridge(way);
                }
            }
            network_.spread(lifts_, 1, limits);
        }
        for (Way& way : ways_) {
            for (glm::dvec3& point : way.points) {
                point.z = lifts_[network_.node_at(point)];
            }
            span_hollows(way);
        }
    }

    /// Puts a pier under each end of a bridge, and others between them wherever no way passes below.
    void add_piers(Way& way) const {
        way.piers = {way.points.front(), way.points.back()};
        const double length_m = length_of(way.points);
        double last_m = 0;
        for_each_station(way.points, 2, 2, [&](const Station& station) {
            const glm::dvec2 place = station.place;
            if (station.along_m - last_m < pier_spacing_m ||
                length_m - station.along_m < pier_spacing_m / 3) {
                return;
            }
            if (!tree_.any_in(Box2{place, place}.grown(way.width_m / 2), [&](const BoxTree::Item& item) {
                    const Network::Segment& other = network_.segments[item.id];
                    return level_of(*other.way) < level_of(way) &&
                           distance_to_segment(place, network_.places[other.from],
                                               network_.places[other.to]) < other.way->width_m / 2 + 1.5;
                })) {
                way.piers.push_back(station.place);
                last_m = station.along_m;
            }
        });
    }

private:
    /// Calls `visit` with the number of each segment of a bridge, and each lower segment that crosses it.
    void for_each_crossing(const Way& way, const auto& visit) const {
        for (std::size_t i = 1; way.is_bridge && i < way.points.size(); ++i) {
            const glm::dvec2 a = way.points[i - 1];
            const glm::dvec2 b = way.points[i];
            tree_.for_each_in({glm::min(a, b), glm::max(a, b)}, [&](std::size_t id) {
                const Network::Segment& other = network_.segments[id];
                const glm::dvec2 c = network_.places[other.from];
                const glm::dvec2 d = network_.places[other.to];
                if (level_of(*other.way) < level_of(way) && segments_cross(a, b, c, d)) {
                    visit(i, other);
                }
            });
        }
    }

    void lift_bridge(const Way& way) {
        const double length_m = length_of(way.points);
        std::vector<double> needed(way.points.size());
        for (std::size_t i = 0; length_m > 14 && i < needed.size(); ++i) {
            const double over_water_m =
                std::clamp(length_m / 25, 1.3, way.is_road() || way.is_track() ? 8.0 : 4.0);
            needed[i] = terrain_.is_water(way.points[i]) ? over_water_m : 0;
        }
        for_each_crossing(way, [&](std::size_t i, const Network::Segment& below) {
            const double lift_m = std::max(lifts_[below.from], lifts_[below.to]) + clearance_over(*below.way);
            needed[i - 1] = std::max(needed[i - 1], lift_m);
            needed[i] = std::max(needed[i], lift_m);
        });
        const double most_m = std::ranges::max(needed);
        // A long bridge is a viaduct, which stays up between the things that it crosses.
        const double least_m = length_m < level_span_m ? most_m : most_m > 0 ? std::min(most_m, 5.4) : 3.4;
        for (std::size_t i = 0; i < needed.size(); ++i) {
            // Where the terrain already dips under the bridge, the ends need not rise as far.
            const double wanted_m = std::max(needed[i], least_m) - deepest_hollow_m(way);
            double& lift_m = lifts_[network_.node_at(way.points[i])];
            lift_m = std::max(lift_m, wanted_m);
        }
    }

    /// Returns how far the ground at a point lies below a straight line between the way's ends.
    [[nodiscard]] double hollow_m(const Way& way, std::size_t point) const {
        const double share = static_cast<double>(point) / static_cast<double>(way.points.size() - 1);
        return std::max(0.0, glm::mix(terrain_.z(way.points.front()), terrain_.z(way.points.back()), share) -
                                 terrain_.z(way.points[point]));
    }

    [[nodiscard]] double deepest_hollow_m(const Way& way) const {
        return hollow_m(way, way.points.size() / 2);
    }

    void span_hollows(Way& way) const {
        for (std::size_t i = 0; way.is_bridge && i < way.points.size(); ++i) {
            way.points[i].z += hollow_m(way, i);
        }
    }

    std::vector<Way>& ways_;
    const Terrain& terrain_;
    Network network_;
    BoxTree tree_;
    std::vector<double> lifts_;
};

}  // namespace

std::size_t raise_bridges(Land& land, const Terrain& terrain) {
    std::vector<Way>& ways = land.streetscape.ways;
    if (std::ranges::none_of(ways, &Way::is_bridge)) {
        return 0;
    }
    for (Way& way : ways) {
        way.points = subdivided(way.points, step_m);
    }
    Engineer engineer(ways, terrain);
    engineer.lift();
    std::vector<BoxTree::Item> middles;
    for (Way& way : ways) {
        if (way.is_bridge &&
            std::ranges::any_of(way.points, [](glm::dvec3 point) { return point.z > least_lift_m; })) {
            engineer.add_piers(way);
            land.patches[way.patch].shape.is_raised = true;
            const glm::dvec2 middle =
                glm::mix(way.points[(way.points.size() - 1) / 2], way.points[way.points.size() / 2], 0.5);
            middles.push_back({{middle, middle}});
        }
    }
    const BoxTree decks(middles);
    for (Patch& patch : land.patches) {
        if (patch.outlines_a_bridge && !patch.shape.area.empty() && !middles.empty()) {
            const Footprint outline{patch.shape.area};
            patch.shape.is_raised = decks.any_in(
                bounds(outline), [&](const BoxTree::Item& deck) { return contains(outline, deck.box.min); });
        }
    }
    return middles.size();
}

}  // namespace sunfield
