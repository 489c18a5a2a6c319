#pragma once

#include "study/result.h"
#include "study/sensors/open_roofs.h"

namespace sunfield {

/// Says how much of a building's surface or of an open space the figures in its row stand for.
struct Coverage {
    double area_m2 = 0;         ///< This much was measured.
    double measured_share = 1;  ///< The study's area cuts off the rest. It is 0 if there is no sensor.
    double built_share = 0;     ///< The proposal covers this share.
    double freed_share = 0;     ///< A building that the proposal replaces stands on this share.
    bool is_replaced = false;
    std::string remark{};  ///< This sentence says why there are no figures, or why they are rough.
};

/// Works out the coverage of a study's rows.
class CoverageGauge {
public:
    /// Both must outlive this.
    CoverageGauge(const StudyContext& context, const StudyResult& result);

    /// `sensors` are those on that surface of the feature, or with `is_whole` of all its building's parts.
    [[nodiscard]] Coverage of_building(std::size_t building, bool is_whole, Surface surface,
                                       std::span<const std::uint32_t> sensors);

    /// The area is that of the space's own polygon, less the buildings in it and what the study's area cuts
    /// off.
    [[nodiscard]] Coverage of_space(std::size_t space, std::span<const std::uint32_t> sensors);

private:
    [[nodiscard]] const BoxTree& footprints();
    [[nodiscard]] double share_under_proposal(const Building& building);
    [[nodiscard]] bool may_be_cut(const Box2& box) const;
    [[nodiscard]] double open_roof_m2(std::span<const std::size_t> features);
    [[nodiscard]] double share_of_walls_inside(std::span<const std::size_t> features) const;

    const LoadedScene& loaded_;
    const StudyResult& result_;
    std::multimap<std::size_t, std::size_t> parts_;  ///< These are the features of each whole building.
    std::optional<BoxTree> footprints_;
    std::optional<OpenRoofs> roofs_;
    std::multimap<std::size_t, std::size_t> solids_;  ///< These are the solids of `roofs_`, by feature.
};

/// Adds the columns `measured_pct` and `measured_note` to a listing whose first column holds its names. It
/// also adds a finding for each kind of gap; one about open space that is built on goes before all others.
/// `noun` is what a subject is: "building" or "open space".
void report_coverage(std::span<const Coverage> rows, std::string_view noun, ResultRows& result_rows,
                     ReportText& report);

}  // namespace sunfield
