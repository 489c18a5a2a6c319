#pragma once

#include "growth/obstacles.h"
#include "site/polyline.h"

namespace sunfield {

/// A place on a street of the network.
struct Junction {
    std::size_t road = 0;
    double along_m = 0;
};

/// A street that exists, or that is planned for the patch in hand.
struct Road {
    std::vector<glm::dvec2> line;
    double width_m = 6;
    std::optional<Junction> start{};    ///< Where a planned street leaves the network.
    std::optional<Junction> end{};      ///< Where it joins another, unless it is a dead end.
    double built_m = 0;                 ///< How much of it exists.
    std::vector<double> along_m{};      ///< The distance to each point.
    std::vector<std::size_t> pieces{};  ///< The ids of its obstacles, and of the reserves that start on it.

    [[nodiscard]] double length_m() const { return along_m.back(); }

    /// Returns the distance from its centre line to the back of its pavements.
    [[nodiscard]] double reach_m() const;

    [[nodiscard]] Station at(double distance_m) const;
    [[nodiscard]] std::vector<glm::dvec2> between(double from_m, double to_m) const;
};

/// The streets on which a town grows. Each is also a row of obstacles.
class StreetNetwork {
public:
    struct Nearest {
        Junction junction;
        glm::dvec2 place{0};
        glm::dvec2 ahead{1, 0};
        double distance_m = 0;
    };

    explicit StreetNetwork(GrowthObstacles& all) : obstacles(all) {}

    /// Adds a street that exists, and keeps a strip free beyond each of its ends.
    void add_built(std::span<const glm::dvec2> line, double width_m);

    /// Adds a street of which nothing is built yet, and returns its number.
    std::size_t plan(Road road);

    /// Keeps a strip free for a later street, which would leave a junction in that direction.
    void reserve(Junction junction, glm::dvec2 ahead, double length_m);

    /// Takes away the part of a planned street that was not built.
    void drop_unbuilt(std::size_t road);

    /// Returns the place on a piece of a street that is nearest to a point.
    [[nodiscard]] Nearest nearest_on(std::size_t piece, glm::dvec2 point) const;

    [[nodiscard]] std::optional<Nearest> nearest(glm::dvec2 point, double reach_m) const;

    GrowthObstacles& obstacles;
    std::vector<Road> roads;

private:
    void add_pieces(std::size_t number);
};

}  // namespace sunfield
