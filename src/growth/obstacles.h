#pragma once

#include "core/hull.h"
#include "settings/settings.h"
#include "site/cover_index.h"
#include "site/site.h"

namespace sunfield {

/// A point, a segment or a convex, anticlockwise quadrilateral, with all that lies within a radius of it.
struct RoundedShape {
    std::array<glm::dvec2, 4> corners{};
    std::size_t count = 0;
    double radius_m = 0;

    [[nodiscard]] static RoundedShape disc(glm::dvec2 centre, double radius_m) {
        return {{centre}, 1, radius_m};
    }
    [[nodiscard]] static RoundedShape band(glm::dvec2 from, glm::dvec2 to, double radius_m) {
        return {{from, to}, 2, radius_m};
    }
    [[nodiscard]] static RoundedShape around(const TurnedBox& box, double radius_m);

    [[nodiscard]] Box2 bounds() const;

    /// Returns the distance between the two, which is 0 or less if they touch.
    [[nodiscard]] double gap_to(const RoundedShape& other) const;
};

/// What keeps new streets and plots out of a place. The values are bits, so that they can be combined.
enum Obstruction : std::uint8_t {
    by_nothing = 0,
    by_barrier = 1,   ///< The edge of closed land, a railway, a motorway or a stream.
    by_boundary = 2,  ///< Only a road that links a patch to the network may cross it.
    by_property = 4,  ///< A building with its yard, or a plot.
    by_path = 8,      ///< A street may cross it.
    by_reserve = 16,  ///< A strip that is kept free for a street, which starts at its first corner.
    by_street = 32,
    by_anything = 63
};

/// Says exactly where a town may grow. It holds the land that is closed to building, and all that stands in
/// the way, to which a scenario adds as it goes.
class GrowthObstacles {
public:
    struct Obstacle {
        RoundedShape shape;
        Obstruction kind = by_nothing;
        std::size_t road = 0;  ///< For a piece of a street, which street it is, and how far along it starts.
        double along_m = 0;
        Box2 box{};
    };

    /// Takes in all of the site but its streets. The site must outlive it.
    GrowthObstacles(const Site& site, const Settings& settings, const Box2& extent);
    GrowthObstacles(const GrowthObstacles&) = delete;
    GrowthObstacles& operator=(const GrowthObstacles&) = delete;
    ~GrowthObstacles() = default;

    /// Tells whether the land itself may be built on: it is dry, not steep, not protected, and neither wood,
    /// park nor paving.
    [[nodiscard]] bool is_open(glm::dvec2 place) const;

    /// Tells whether a place is inside the boundary, and is not protected.
    [[nodiscard]] bool is_permitted(glm::dvec2 place) const;

    [[nodiscard]] bool is_buildable(glm::dvec2 place) const { return is_open(place) && is_permitted(place); }

    [[nodiscard]] double slope_deg(glm::dvec2 place) const;

    /// Tells whether the shape touches an obstacle of those kinds, other than the one with the id `own`.
    [[nodiscard]] bool touch(const RoundedShape& shape, unsigned kinds, std::size_t own = no_id) const;

    /// Returns the ids of the obstacles of those kinds that may reach into a box, in rising order.
    [[nodiscard]] std::vector<std::size_t> near(const Box2& box, unsigned kinds) const;

    /// Returns the new obstacle's id. `reshape` may later make it larger by `margin_m`.
    std::size_t add(Obstacle obstacle, double margin_m = 0);
    void add_line(std::span<const glm::dvec2> line, double radius_m, Obstruction kind);
    void reshape(std::size_t id, const RoundedShape& shape);
    void remove(std::size_t id) { all_[id].kind = by_nothing; }

    [[nodiscard]] const Obstacle& operator[](std::size_t id) const { return all_[id]; }

    static constexpr std::size_t no_id = ~std::size_t{0};

private:
    void add_edges(std::span<const CoverShape> shapes, Obstruction kind);
    void add_ways();
    bool any_cell_in(const Box2& box, const auto& visit) const;

    const Site& site_;
    Box2 extent_;
    double max_slope_deg_;
    double exaggeration_;
    std::optional<std::pair<glm::dvec2, double>>
        circle_;  ///< The centre and radius of the part that was read.
    std::vector<CoverShape> closed_;
    std::vector<CoverShape> protected_;
    std::vector<CoverShape> boundary_;
    CoverIndex closed_index_;
    CoverIndex protected_index_;
    CoverIndex boundary_index_;
    std::vector<Obstacle> all_;
    Grid<std::vector<std::uint32_t>> cells_;
};

/// Tells whether houses may front a way, and new streets branch from it.
[[nodiscard]] bool is_town_street(const Way& way);

}  // namespace sunfield
