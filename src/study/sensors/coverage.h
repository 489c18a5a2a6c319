#pragma once

#include "study/result.h"
#include "study/sensors/open_roofs.h"

namespace sunfield {

/// Says how much of a building's surface or of an open space the figures in its row stand for.
struct Coverage {
    double area_m2 = 0;            ///< The area that was measured.
    double measured_fraction = 1;  ///< The fraction inside the study's area, or 0 if there is no sensor.
    double built_fraction = 0;     ///< The fraction that the proposal covers.
    double freed_fraction = 0;     ///< The fraction under buildings that the proposal replaces.
    bool is_replaced = false;
    std::string remark{};  ///< A sentence on why the figures are missing or rough.
};

/// Works out the coverage of a study's rows.
class CoverageGauge {
public:
    /// The context's scene and the result must outlive the gauge.
    CoverageGauge(const StudyContext& context, const StudyResult& result);

    /// Returns the coverage of one surface of a building. `sensors` are those on that surface of the feature,
    /// or with `is_whole` on all the parts of its building.
    [[nodiscard]] Coverage of_building(std::size_t building, bool is_whole, Surface surface,
                                       std::span<const std::uint32_t> sensors);

    /// Returns the coverage of an open space. Its area is that of the space's own polygon, less the buildings
    /// in it and what the study's area cuts off.
    [[nodiscard]] Coverage of_space(std::size_t space, std::span<const std::uint32_t> sensors);

private:
    [[nodiscard]] const BoxTree& footprints();
    [[nodiscard]] double fraction_under_proposal(const Building& building);
    [[nodiscard]] bool may_be_cut(const Box2& box) const;
    [[nodiscard]] double open_roof_m2(std::span<const std::size_t> features);
    [[nodiscard]] double fraction_of_walls_inside(std::span<const std::size_t> features) const;

    const LoadedScene& loaded_;
    const StudyResult& result_;
    std::multimap<std::size_t, std::size_t> parts_;  ///< The features of each building, by group id.
    std::optional<BoxTree> footprints_;
    std::optional<OpenRoofs> roofs_;
    std::multimap<std::size_t, std::size_t> solids_;  ///< The solids of `roofs_`, by feature.
};

/// Adds the columns `measured_pct` and `measured_note` to a table of buildings or open spaces. It also adds a
/// headline for each kind of gap; one about open space that is built on goes before all others.
void report_coverage(std::span<const Coverage> rows, ResultTable& table, ReportText& report);

/// These are the sentences for subjects that were measured in part or not at all. Each takes a count and some
/// names.
inline constexpr const char* cut_subjects_caveat =
    "The study's area cuts {}, whose figures are only for the part inside it: {}.";
inline constexpr const char* unmeasured_subjects_caveat =
    "There are no figures for {}, on which no sensor lies: {}.";

}  // namespace sunfield
