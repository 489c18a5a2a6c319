#include "growth/street_network.h"

#include <algorithm>

#include "mesh/decks.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr double longest_piece_m = 30;
constexpr double beyond_ends_m = 30;

}  // namespace

double Road::reach_m() const {
    return width_m / 2 + pavement_m;
}

Station Road::at(double distance_m) const {
    const std::size_t next =
        std::upper_bound(along_m.begin() + 1, along_m.end() - 1, distance_m) - along_m.begin();
    const dvec2 ahead = glm::normalize(line[next] - line[next - 1]);
    return {{line[next - 1] + ahead * (distance_m - along_m[next - 1]), 0}, ahead, distance_m};
}

std::vector<dvec2> Road::between(double from_m, double to_m) const {
    std::vector<dvec2> part{at(from_m).place};
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (along_m[i] > from_m + 0.05 && along_m[i] < to_m - 0.05) {
            part.push_back(line[i]);
        }
    }
    part.emplace_back(at(to_m).place);
    return part;
}

void StreetNetwork::add_pieces(std::size_t number) {
    Road& road = roads[number];
    road.along_m = {0};
    for (std::size_t i = 1; i < road.line.size(); ++i) {
        road.along_m.push_back(road.along_m.back() + glm::distance(road.line[i - 1], road.line[i]));
        const double length_m = road.along_m[i] - road.along_m[i - 1];
        const double count = std::ceil(length_m / longest_piece_m);
        for (int piece = 0; piece < count; ++piece) {
            const auto point = [&](int at) { return glm::mix(road.line[i - 1], road.line[i], at / count); };
            road.pieces.push_back(
                obstacles.add({RoundedShape::band(point(piece), point(piece + 1), road.reach_m()), by_street,
                               number, road.along_m[i - 1] + length_m * piece / count}));
        }
    }
}

std::size_t StreetNetwork::plan(Road road) {
    roads.push_back(std::move(road));
    const std::size_t number = roads.size() - 1;
    add_pieces(number);
    if (const Road& own = roads.back(); !own.end) {
        reserve({number, own.length_m()}, own.at(own.length_m()).ahead, beyond_ends_m);
    }
    return number;
}

void StreetNetwork::add_built(std::span<const dvec2> line, double width_m) {
    if (const Polyline points = on_the_ground(line); points.size() > 1) {
        const std::size_t number = plan({{points.begin(), points.end()}, width_m});
        roads[number].built_m = roads[number].length_m();
        reserve({number, 0}, -roads[number].at(0).ahead, beyond_ends_m);
    }
}

void StreetNetwork::reserve(Junction junction, dvec2 ahead, double length_m) {
    Road& road = roads[junction.road];
    const dvec2 start = road.at(junction.along_m).place;
    road.pieces.push_back(
        obstacles.add({RoundedShape::band(start, start + ahead * length_m, road.reach_m() + 0.3), by_reserve,
                       junction.road, junction.along_m}));
}

void StreetNetwork::drop_unbuilt(std::size_t road) {
    Road& own = roads[road];
    if (own.built_m == own.length_m()) {
        return;
    }
    for (const std::size_t id : own.pieces) {
        if (obstacles[id].kind == by_street || obstacles[id].along_m >= own.built_m) {
            obstacles.remove(id);
        }
    }
    if (own.built_m > 0) {
        own.line = own.between(0, own.built_m);
        add_pieces(road);
        own.built_m = own.length_m();
        reserve({road, own.built_m}, own.at(own.built_m).ahead, beyond_ends_m);
    }
}

StreetNetwork::Nearest StreetNetwork::nearest_on(std::size_t piece, dvec2 point) const {
    const GrowthObstacles::Obstacle& own = obstacles[piece];
    const dvec2 from = own.shape.corners[0];
    const double length_m = glm::distance(from, own.shape.corners[1]);
    const dvec2 ahead = (own.shape.corners[1] - from) / length_m;
    const double along_m = std::clamp(glm::dot(point - from, ahead), 0.0, length_m);
    const dvec2 place = from + ahead * along_m;
    return {{own.road, own.along_m + along_m}, place, ahead, glm::distance(place, point)};
}

std::optional<StreetNetwork::Nearest> StreetNetwork::nearest(dvec2 point, double reach_m) const {
    std::optional<Nearest> best;
    for (const std::size_t piece : obstacles.near(Box2{point, point}.grown(reach_m), by_street)) {
        if (const Nearest one = nearest_on(piece, point);
            one.distance_m < (best ? best->distance_m : reach_m)) {
            best = one;
        }
    }
    return best;
}

}  // namespace sunfield
