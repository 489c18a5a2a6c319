#pragma once

#include "study/heat/site_materials.h"
#include "study/result.h"

namespace sunfield {

/// The kinds of surface whose means stand for those beyond the patches. The walls are in the order of
/// `side_of`.
enum class Facing : std::uint8_t { east, west, north, south, roof, underside, ground };
inline constexpr std::size_t facings = 7;

[[nodiscard]] Facing facing_of(glm::vec3 normal, std::uint32_t building);

/// The number of sensors that a heat study takes by itself, and the most that it takes on request.
inline constexpr Budget heat_budget{.usual = 8e5, .most = 5e6, .least_usual_m = 2};

/// The pieces of ground, wall and roof that have an energy balance: those at a study's sensors, and those for
/// 50 m around them.
class SurfacePatches {
public:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    /// Throws InputError if there would be too many.
    SurfacePatches(const StudyContext& context, const TraceScene& casters, const StudyResult& result,
                   const SiteMaterials& materials);

    /// Returns the patch nearest to a point on a surface that faces the same way, or `none`.
    [[nodiscard]] std::uint32_t find(glm::vec3 point, Facing facing) const;

    /// Tells whether a place is within the ground that has patches.
    [[nodiscard]] bool covers(glm::dvec2 place) const {
        const glm::ivec2 square = squares_.cell_at(place);
        return squares_.holds(square) && squares_[square] != 0;
    }

    [[nodiscard]] double cell_m() const { return cell_m_; }
    [[nodiscard]] double plan_area_m2() const;

    /// The patches, as sensors just off their surfaces. One that only serves a user's point has no area.
    Sensors all;
    std::vector<Makeup> makeups;
    /// The underside of each canopy, with the patch on its top, whose temperature it shares.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> undersides;
    std::vector<std::uint32_t> of_sensor;  ///< The patch at or below each of the study's sensors.

private:
    struct Slot {
        std::uint32_t check = 0;
        std::uint32_t patch = none;
    };

    void mark_squares(const Sensors& sensors, double cell_m, bool has_options);
    void place(const StudyContext& context, const TraceScene& casters, std::optional<double> cell_m);
    void add_undersides(const TraceScene& casters);
    void build_table();
    [[nodiscard]] std::uint32_t patch_in(glm::ivec3 cube, Facing facing) const;
    [[nodiscard]] std::uint32_t patch_for(const Sensor& sensor, const TraceScene& casters);

    Grid<std::uint8_t> squares_;
    double cell_m_ = 1;
    std::vector<Slot> table_;  ///< A hash table of the patches, by the cube of the grid that they lie in.
};

}  // namespace sunfield
