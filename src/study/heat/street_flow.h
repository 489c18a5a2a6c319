#pragma once

#include "flow/heat_transport.h"
#include "study/heat/heat_spells.h"
#include "study/wind/wind_job.h"

namespace sunfield {

/// Something that warms the air: a patch or a crown.
struct HeatSource {
    glm::vec3 place{0};  ///< A point in the air beside it.
    float area_m2 = 0;
};

/// The heat that a site gives to the air in each hour.
struct GivenHeat {
    std::vector<HeatSource> sources;
    double plan_area_m2 = 1;               ///< The ground that the sources stand on.
    std::vector<std::vector<float>> w_m2;  ///< For each hour, the flux from each source.
};

/// What the wind made of that heat.
struct CarriedHeat {
    std::vector<std::vector<float>>
        excess_k;                 ///< For each hour and place, over the air that enters the domain.
    std::vector<double> given_w;  ///< For each hour, all the heat that entered the air.
    std::vector<double> carried_out_w;
    std::size_t unsettled_hours = 0;
};

/// Returns the direction and the grid of the one wind that stands for the studied hours, and tells the
/// report. Throws InputError if neither `airflow.from` nor the weather gives a direction.
[[nodiscard]] WindJob plan_street_flow(const StudyContext& context, const StudyResult& result,
                                       std::span<const HeatHour> hours);

/// Tells the report about the wind that was solved, and how well it stands for the hours.
void describe_street_flow(const WindJob& job, std::span<const HeatHour> hours, ReportText& report);

/// One steady wind between the buildings, which each hour scales to its own speed.
class StreetFlow {
public:
    StreetFlow(const StudyContext& context, const WindJob& job, Date date);

    /// Returns the scalar speed at a place over the station's, or NaN where the grid has no air.
    [[nodiscard]] float wind_ratio(glm::dvec3 place) const {
        return field_.at(place).scalar_speed() / station_m_s_;
    }

    /// Carries each hour's heat downwind, and returns the air at `places`. The ground that `is_covered`
    /// rejects has no sources, and gives `background_w_m2` instead.
    [[nodiscard]] CarriedHeat carry(const GivenHeat& heat, std::span<const HeatHour> hours,
                                    const std::function<bool(glm::dvec2)>& is_covered,
                                    std::span<const float> background_w_m2, std::span<const glm::vec3> places,
                                    Observer& observer) const;

    [[nodiscard]] bool has_settled() const { return has_settled_; }

private:
    float station_m_s_;
    FlowField field_;
    std::optional<HeatTransport> transport_;
    bool has_settled_ = false;
};

}  // namespace sunfield
