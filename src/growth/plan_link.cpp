// Finds the road to a patch that no street can reach in a line, by A* on a grid around it.
#include <algorithm>
#include <map>
#include <queue>

#include "growth/quarter.h"
#include "mesh/decks.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double step_m = 12;
constexpr std::size_t most_nodes = 3000;

/// A slope of this many degrees doubles the cost of a road.
constexpr double costly_slope_deg = 6;

class LinkFinder {
public:
    LinkFinder(dvec2 place, double width_m, const StreetNetwork& network)
        : origin_(place), reach_m_(width_m / 2 + pavement_m), network_(network) {}

    /// Returns the road from the network to the place, or nothing if none is found.
    std::optional<Road> find(dvec2 toward) {
        std::priority_queue<std::pair<double, Node>> pending;
        pending.emplace(0, Node());
        reached_[{}] = {};
        while (!pending.empty() && reached_.size() < most_nodes) {
            const Node node = pending.top().second;
            pending.pop();
            const dvec2 place = place_of(node);
            if (const auto street = network_.nearest(place, 2.2 * step_m);
                street && can_reach(place, *street)) {
                return road_from(*street, node);
            }
            for (int turn = 0; turn < 8; ++turn) {
                const glm::ivec2 step(glm::round(1.2 * direction_at(45.0 * turn, 0)));
                const Node next{node.first + step.x, node.second + step.y};
                if (reached_.contains(next) || !is_clear(place, place_of(next))) {
                    continue;
                }
                const double cost = reached_.at(node).cost +
                                    glm::distance(place, place_of(next)) *
                                        (1 + network_.obstacles.slope_deg(place_of(next)) / costly_slope_deg);
                reached_[next] = {node, cost};
                pending.emplace(-cost - glm::distance(place_of(next), toward), next);
            }
        }
        return std::nullopt;
    }

private:
    using Node = std::pair<int, int>;

    struct Arrival {
        Node from;
        double cost = 0;
    };

    [[nodiscard]] dvec2 place_of(Node node) const {
        return origin_ + dvec2(node.first, node.second) * step_m;
    }

    [[nodiscard]] bool is_clear(dvec2 from, dvec2 to) const {
        const int steps = static_cast<int>(glm::distance(from, to) / step_m) + 1;
        for (int step = 1; step <= steps; ++step) {
            if (!network_.obstacles.is_open(glm::mix(from, to, static_cast<double>(step) / steps))) {
                return false;
            }
        }
        return !network_.obstacles.touch(RoundedShape::band(from, to, reach_m_),
                                         by_barrier | by_property | by_street);
    }

    [[nodiscard]] bool can_reach(dvec2 place, const StreetNetwork::Nearest& street) const {
        const dvec2 kerb = glm::mix(street.place, place, std::min(reach_m_ / street.distance_m, 1.0));
        return street.distance_m > reach_m_ &&
               !network_.obstacles.touch(RoundedShape::band(place, kerb, reach_m_ - 0.2),
                                         by_barrier | by_property);
    }

    /// Follows the nodes back, leaves out all that a straight line can pass by, and rounds the corners.
    [[nodiscard]] Road road_from(const StreetNetwork::Nearest& street, Node last) const {
        std::vector<dvec2> corners{street.place, place_of(last)};
        for (Node node = last; node != Node();) {
            node = reached_.at(node).from;
            if (corners.size() > 2 && is_clear(corners[corners.size() - 2], place_of(node))) {
                corners.pop_back();
            }
            corners.push_back(place_of(node));
        }
        std::vector<dvec2> line{corners.front()};
        for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
            const auto toward = [&](dvec2 other) {
                return glm::mix(corners[i], other, std::min(0.4, step_m / glm::distance(corners[i], other)));
            };
            const dvec2 before = toward(corners[i - 1]);
            const dvec2 after = toward(corners[i + 1]);
            if (network_.obstacles.touch(RoundedShape::band(before, after, reach_m_),
                                         by_barrier | by_property)) {
                line.push_back(corners[i]);
            } else {
                line.insert(line.end(), {before, (before + after + 2.0 * corners[i]) / 4.0, after});
            }
        }
        line.push_back(corners.back());
        return {line, 2 * (reach_m_ - pavement_m), street.junction};
    }

    dvec2 origin_;
    double reach_m_;
    const StreetNetwork& network_;
    std::map<Node, Arrival> reached_;
};

}  // namespace

bool plan_link(dvec2 place, double reach_m, double width_m, StreetNetwork& network) {
    const std::optional<StreetNetwork::Nearest> nearest = network.nearest(place, reach_m);
    std::optional<Road> road =
        nearest ? LinkFinder(place, width_m, network).find(nearest->place) : std::nullopt;
    if (road) {
        network.plan(std::move(*road));
    }
    return road.has_value();
}

}  // namespace sunfield
