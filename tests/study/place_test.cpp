// A sensor has the sun of its own place, wherever the origin is and whatever else the site holds.
#include <gmock/gmock.h>

#include "import/rasters.h"
#include "study/sunlight/shadow_plans.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using testing::FloatNear;
using testing::Pointwise;

/// Both lie 150 km from the sensors.
constexpr std::array far_origins{"site.origin=60.68,18.07", "site.origin=59.33,15.43"};

void draw_yard(Trial& trial) {
    trial.draw("buildings", {block(rectangle(20, -30, 5, 60), 21), block(rectangle(-30, -25, 30, 8), 14)})
        .measure_at({{{0, 0, 1}}, {{19.9, 0, 2}, {-1, 0, 0}}, {{22, 0, 21}}, {{0, 40, 3}, {0.7, -0.7, 0}}});
}

TEST(OwnPlace, HoursAndSkyDoNotDependOnTheOrigin) {
    for (const bool has_terrain : {false, true}) {
        Trial trial("sun.zone=Europe/Stockholm study.window=07:00-15:00 study.sky=true");
        draw_yard(trial);
        if (has_terrain) {
            trial.add("terrain", write_raster(trial.scratch / "dem.tif", {{{-900, -900}, {900, 900}}, 10},
                                              [](glm::dvec2 place) {
                                                  return 50 + 0.3 * std::max(-place.y - 100, 0.0);
                                              }));
        }
        const StudyResult near = study_sun_hours(trial.context());
        for (const char* origin : far_origins) {
            const StudyResult far = study_sun_hours(trial.set(origin).context());
            EXPECT_THAT(column(far.columns, "sun_hours").numbers,
                        Pointwise(FloatNear(1.5 / 60), column(near.columns, "sun_hours").numbers))
                << origin << has_terrain;
            EXPECT_THAT(column(far.columns, "sky_view_factor").numbers,
                        Pointwise(FloatNear(0.005), column(near.columns, "sky_view_factor").numbers));
        }
    }
}

TEST(OwnPlace, AYearsLightDoesNotDependOnTheOrigin) {
    Trial trial("study.albedo=0");
    draw_yard(trial);
    const std::vector<float> near = column(study_solar(trial.context()).columns, "total_kwh_m2").numbers;
    for (const char* origin : far_origins) {
        EXPECT_THAT(column(study_solar(trial.set(origin).context()).columns, "total_kwh_m2").numbers,
                    Pointwise(FloatNear(4), near))
            << origin;
    }
}

TEST(OwnPlace, ANoonShadowDoesNotDependOnTheOrigin) {
    Trial trial("study.dates=2026-03-20 sheet.hours=12 study.grid=0.25");
    trial.draw("buildings", {block(rectangle(0, 0, 20, 12), 20)});
    const double expected_m2 = 20 * 20 * std::tan(glm::radians(stockholm.lat));
    for (const char* origin : far_origins) {
        const ShadowPlan plan = study_shadows(trial.set(origin).context()).sheets.value().plans.at(0);
        EXPECT_NEAR(plan.altitude_deg, 90 - stockholm.lat, 0.1);
        EXPECT_NEAR(area(plan.existing), expected_m2, 0.015 * expected_m2);
    }
}

TEST(OwnPlace, TwoTownsInOneStudyEachHaveTheirOwnDay) {
    Trial trial("study.dates=2026-12-21");
    trial.add("points", trial.scratch.write("a.csv", "lon,lat,z\n18.07,58.33,1\n18.07,60.33,1\n"));
    const auto day_hours = [](double lat) {
        return 2 * glm::degrees(std::acos(std::tan(glm::radians(lat)) * std::tan(glm::radians(23.437)))) / 15;
    };
    EXPECT_THAT(column(study_sun_hours(trial.context()).columns, "sun_hours").numbers,
                testing::ElementsAre(FloatNear(day_hours(58.33), 0.01), FloatNear(day_hours(60.33), 0.01)));
}

}  // namespace
}  // namespace sunfield::test
