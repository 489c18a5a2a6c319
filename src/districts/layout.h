#pragma once

#include "districts/survey.h"
#include "study/district.h"
#include "study/setup.h"

namespace sunfield {

/// A city's grid of sensors, cut into districts. It depends on neither the number of shards nor the machine.
class CityLayout {
public:
    struct Part {
        District district;
        Box2 reach;       ///< The box around the district and its own buildings.
        double work = 0;  ///< An estimate of the time that it takes, in sensors.
    };

    /// `plan` is the study's for any site in the city. Throws InputError if there are no districts or too
    /// many.
    CityLayout(const CitySurvey& survey, SensorPlan plan, const StudySettings& settings);
    CityLayout(const CityLayout&) = delete;
    CityLayout& operator=(const CityLayout&) = delete;
    ~CityLayout() = default;

    [[nodiscard]] const Region& region() const { return region_; }
    [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

    /// Returns the number of the shard that takes each district, from 1, so that all have about the same
    /// work.
    [[nodiscard]] std::vector<int> shards_of(int count) const;

private:
    using Blocks = std::vector<const CityBlock*>;
    struct Load {
        double buildings = 0;
        double surface_m2 = 0;
    };

    [[nodiscard]] Load load_in(const Box2& box, const Blocks& blocks) const;
    void cut(glm::ivec2 first, int side, const Blocks& around);

    SensorOptions options_;
    Region region_;
    District model_;  ///< What all the districts have in common.
    std::vector<Part> parts_;
};

}  // namespace sunfield
