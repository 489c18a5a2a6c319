#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "study/heat/slab.h"
#include "study/heat_trial.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

constexpr std::size_t noon = 11;

StudyResult in_the_open(const std::string& settings) {
    Trial trial(settings);
    return heat_under(hot_day(), trial.measure_at({{{0, 0, 1.1}}}));
}

std::vector<std::string> street(double height_m) {
    return {block(rectangle(-150, 9, 300, 20), height_m), block(rectangle(-150, -29, 300, 20), height_m)};
}

std::string canopy(const std::string& material) {
    return feature(fmt::format(R"("building": "roof", "height": 4, "material": "{}")", material),
                   {rectangle(-15, -15, 30, 30)});
}

TEST(Slab, FollowsADailyWaveAsAHalfSpaceDoes) {
    // Under air that swings, a deep solid swings by h / |h + admittance|, and its admittance leads by 45
    // degrees.
    const ThermalMaterial stone{.name = "stone", .emissivity = 0, .heat_capacity_mj = 2.1, .conductivity = 2};
    const Slab slab(stone, stone.depth_m, 0);
    constexpr double omega = 2 * std::numbers::pi / 86400;
    constexpr double convection = 12;
    Slab::State state{300};
    state.layers_k.fill(300);
    glm::dvec2 wave(0);
    for (int step = 1; step <= 20 * steps_in_day; ++step) {
        const double angle = omega * heat_step_s * step;
        slab.advance({.air_k = static_cast<float>(300 + 10 * std::cos(angle)), .convection = convection},
                     state);
        wave += step > 19 * steps_in_day ? 2.0 / steps_in_day * (state.surface_k - 300) *
                                               glm::dvec2(std::cos(angle), std::sin(angle))
                                         : glm::dvec2(0);
    }
    const double part = std::sqrt(2.1e6 * 2 * omega / 2);
    EXPECT_NEAR(glm::length(wave), 10 * convection / std::hypot(convection + part, part), 0.15);
    EXPECT_NEAR(std::atan2(wave.y, wave.x), std::atan2(part, convection + part), 0.03);
}

TEST(Slab, StoresAllThatItDoesNotGiveBack) {
    const ThermalMaterial grass{.name = "grass",
                                .albedo = 0.2,
                                .emissivity = 0.95,
                                .heat_capacity_mj = 2,
                                .conductivity = 0.6,
                                .resistance_s_m = 70};
    const Slab slab(grass, 0.635, 0);
    Slab::State state{295};
    state.layers_k.fill(295);
    double gained_j = 0;
    for (int step = 0; step < 40; ++step) {
        slab.advance({700, 350, 300, 15, 10, 0}, state);
        const double evaporated =
            1206 * (saturation_hpa(state.surface_k - freezing_k) - 15) / (0.66 * (120.6 + 70));
        gained_j += 900 * (0.8 * 700 + 0.95 * (350 - black_body(state.surface_k)) -
                           10 * (state.surface_k - 300) - evaporated);
    }
    double stored_j = 0;
    for (int layer = 0; layer < Slab::layers; ++layer) {
        stored_j += 2e6 * 0.005 * std::exp2(layer) * (state.layers_k.at(layer) - 295);
    }
    EXPECT_GT(stored_j, 1e6);
    EXPECT_NEAR(gained_j / stored_j, 1, 0.002);
}

TEST(Heat, AClosedSceneAtOneTemperatureReturnsIt) {
    // Bare metal reflects most of the long-wave radiation, and grass would evaporate if the air were not
    // saturated.
    Trial trial("heat.ground=watered-grass heat.swap=walls=bare-metal study.grid=3 study.area=-30,-30,30,30");
    std::vector<std::string> buildings = street(15);
    buildings.push_back(feature(R"("building": "roof", "height": 4)", {rectangle(10, -5, 10, 10)}));
    trial.draw("buildings", buildings)
        .draw("trees", {feature_at(R"("height": 9)", R"({"type": "Point", "coordinates": [18.07, 59.33]})")});
    const StudyResult result =
        heat_under(weather_text("air_c,rh_pct,ghi_w_m2,sky_long_w_m2",
                                [](int) { return fmt::format("31,100,0,{}", black_body(304.15F)); }),
                   trial);
    for (const char* name : {"surface_c_00", "surface_c_23", "tmrt_c_12", "air_c_23"}) {
        std::vector<float> values = column(result.columns, name).numbers;
        std::erase_if(values, is_gap);
        EXPECT_GT(values.size(), 100);
        EXPECT_THAT(values, testing::Each(testing::FloatNear(31, 0.02F))) << name;
    }
}

TEST(Heat, InTheOpenAPersonGetsTheRadiationOfSixDirections) {
    Trial trial("heat.ground=concrete heat.station=urban");
    trial.measure_at({{{0, 0, 1.1}}});
    // The sky is as warm as the air, and gives only diffuse light, so each side has half of it and half of
    // the ground's.
    const float sky = black_body(293.15F);
    const StudyResult result =
        heat_under(weather_text("air_c,rh_pct,dni_w_m2,dhi_w_m2,sky_long_w_m2",
                                [&](int) { return fmt::format("20,50,0,200,{}", sky); }),
                   trial);
    const float ground = 0.92F * black_body(reading(result, "surface_c", 20) + freezing_k) + 0.08F * sky;
    const double absorbed = 0.70 * (200 + 0.25 * 200) / 2 + 0.97 * (sky + ground) / 2;
    EXPECT_NEAR(reading(result, "tmrt_c", 20), std::pow(absorbed / (0.97 * 5.670374e-8), 0.25) - 273.15,
                0.05);
}

TEST(Heat, PalePavingCoolsTheGroundAndRaisesTheRadiantTemperatureAtNoon) {
    const StudyResult dark = in_the_open("heat.ground=asphalt");
    const StudyResult pale = in_the_open("heat.ground=coated-asphalt");
    EXPECT_LT(reading(pale, "surface_c", noon), reading(dark, "surface_c", noon) - 4);
    EXPECT_GT(reading(pale, "tmrt_c", noon), reading(dark, "tmrt_c", noon) + 2);
    EXPECT_LT(reading(pale, "tmrt_c", 23), reading(dark, "tmrt_c", 23));
}

TEST(Heat, OnlyWateredGrassStaysCool) {
    const auto ground_c = [](const char* material) {
        return reading(in_the_open(std::string("heat.ground=") + material), "surface_c", noon);
    };
    EXPECT_NEAR(ground_c("dry-grass"), ground_c("Stone_Paving"), 4);
    EXPECT_LT(ground_c("watered-grass"), ground_c("dry-grass") - 7);
}

TEST(Heat, AStreetKeepsItsHeatAtNightAndHasTheIslandOfItsForm) {
    Trial trial;
    trial.draw("buildings", street(15))
        .measure_at({{{0, 0, 1.1}}, {{0, 20, 16.1}}, {{0, 8.9, 8}, {0, -1, 0}}, {{0, -8.9, 8}, {0, 1, 0}}});
    const StudyResult result = heat_under(hot_day(), trial);
    // The roof is the hottest by day and the coldest at night, and the wall that faces south is warmer than
    // its opposite.
    EXPECT_GT(reading(result, "surface_c", noon, 1), reading(result, "surface_c", noon, 0) + 8);
    EXPECT_LT(reading(result, "surface_c", 23, 1), reading(result, "surface_c", 23, 0) - 4);
    EXPECT_GT(reading(result, "surface_c", noon, 2), reading(result, "surface_c", noon, 3) + 8);
    const ResultTable& hours = result.table(SubjectKind::hour);
    double sunlight = 0;
    std::ranges::for_each(hours.column("ghi_w_m2").numbers, [&](double value) { sunlight += value / 24; });
    // This is the mean sky view factor across an endless street, 2 m up.
    const double sky_view = std::hypot(1, 13.0 / 18) - 13.0 / 18;
    const double island_k = (2 - sky_view) * std::pow(sunlight / 1206 * 12 * 12 * 12 / 2, 0.25);
    EXPECT_NEAR(hours.column("island_k").numbers[23], island_k, 0.03 * island_k);
    EXPECT_NEAR(hours.column("island_k").numbers[noon], 0.15 * island_k, 0.05);
    EXPECT_EQ(heat_under(hot_day(), trial.set("heat.station=urban"))
                  .table(SubjectKind::hour)
                  .column("island_k")
                  .at(23),
              "0.0");
}

TEST(Heat, NewlyShadedGroundStaysHot) {
    // A wall to the west shades the point from about 14:00, and one that is much higher from noon.
    const auto shaded = [](double height_m) {
        Trial trial;
        return heat_under(hot_day(), trial.draw("buildings", {block(rectangle(-16, -60, 10, 120), height_m)})
                                         .measure_at({{{0, 0, 1.1}}}));
    };
    const StudyResult late = shaded(8);
    const StudyResult early = shaded(60);
    EXPECT_LT(reading(late, "tmrt_c", 16), reading(late, "tmrt_c", 12) - 15);
    EXPECT_GT(reading(late, "surface_c", 16), reading(early, "surface_c", 16) + 1);
    EXPECT_GT(reading(late, "surface_c", 16), reading(late, "air_c", 16) + 3);
}

TEST(Heat, ACanopyShadesTheGroundAndWarmsItFromAbove) {
    const auto under = [](const char* material) {
        Trial trial("study.grid=2 study.area=-4,-4,4,4");
        const StudyResult result = heat_under(hot_day(), trial.draw("buildings", {canopy(material)}));
        EXPECT_EQ(result.sensors.front().surface, Surface::ground);
        return column(result.columns, "tmrt_c_11").numbers.front();
    };
    EXPECT_LT(under("painted-metal"), reading(in_the_open(""), "tmrt_c", noon) - 12);
    EXPECT_GT(under("painted-metal"), under("fabric") + 3);
}

TEST(Heat, MaterialsComeFromTagsAndFromTheUsersFile) {
    Trial trial("study.grid=2 study.area=-20,-20,40,20");
    trial.draw("buildings",
               {feature(R"("height": 9, "roof:material": "Grass", "building:material": "glass")")});
    trial.draw("cover", {feature(R"("kind": "road", "surface": "sett")", {rectangle(-20, -20)}),
                         feature(R"("material": "moon dust")", {rectangle(20, -20)}),
                         feature(R"("kind": "lawn", "surface": "jelly")", {rectangle(20, 0)})});
    trial.set("heat.ground=asphalt heat.materials=" +
              trial.scratch
                  .write("own.toml",
                         "format = 1\n[Asphalt]\nalbedo = 0.13\n[moon-dust]\nalbedo = 0.5\nemissivity = "
                         "0.9\nheat_capacity = 1\nconductivity = 0.1\n")
                  .string());
    const StudyResult result = heat_under(hot_day(), trial);
    const ResultTable& table = result.table(SubjectKind::material);
    for (const char* name : {"green-roof", "stone-paving", "moon-dust", "watered-grass"}) {
        EXPECT_EQ(cell(table, name, "area_m2"), "100") << name;
    }
    EXPECT_EQ(cell(table, "glass", "area_m2"), "360");
    EXPECT_EQ(cell(table, "asphalt", "albedo") + " " + cell(table, "asphalt", "assumed_pct"), "0.13 100");
    EXPECT_EQ(cell(table, "moon-dust", "absorbed_kwh_m2"), cell(table, "moon-dust", "reflected_kwh_m2"));
    EXPECT_THAT(trial.warnings, mentions("\"jelly\""));
    for (const auto& [text, message] : {std::pair("[asphalt]\nalbedo = 13", "own.toml:3"),
                                        {"[ashpalt]\nalbedo = 0.1", "has no emissivity"},
                                        {"[asphalt]\nalbeda = 0.1", "asphalt.albedo"}}) {
        trial.scratch.write("own.toml", std::string("format = 1\n") + text);
        EXPECT_THAT(refusal([&] { static_cast<void>(heat_under(hot_day(), trial)); }), HasSubstr(message));
    }
}

TEST(Heat, TheHoursOfStressAndTheBearableShareFollowFromTheHourlyValues) {
    Trial trial("study.grid=4 study.area=-40,-9,40,9 heat.bearable=31");
    const StudyResult result = heat_under(
        hot_day(),
        trial.draw("buildings", street(15)).draw("spaces", {space("Yard", rectangle(-8, -8, 16, 16))}));
    double bearable = 0;
    double count = 0;
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        const Sensor& sensor = result.sensors[i];
        float strong = 0;
        for (int hour = 0; hour < 24 && sensor.surface == Surface::ground; ++hour) {
            const float felt_c = column(result.columns, fmt::format("utci_c_{:02}", hour)).numbers[i];
            strong += felt_c >= 32 && felt_c < 38 ? 1 : 0;
            const bool counts =
                hour >= 9 && hour < 18 && std::abs(sensor.place.x) < 8 && std::abs(sensor.place.y) < 8;
            count += counts ? 1 : 0;
            bearable += counts && felt_c < 31 ? 1 : 0;
        }
        EXPECT_EQ(column(result.columns, "strong_h").at(i),
                  sensor.surface == Surface::ground ? fmt::format("{:.1f}", strong) : "");
    }
    EXPECT_THAT(bearable / count, testing::AllOf(testing::Gt(0.05), testing::Lt(0.95)));
    EXPECT_NEAR(result.table(SubjectKind::space).column("bearable_daytime_pct").numbers.at(0),
                100 * bearable / count, 0.01);
}

TEST(Heat, TheWindCarriesAwayAllTheHeatThatTheSurfacesGive) {
    // A black yard lies in a meadow, beside a hall, in a west wind.
    Trial trial("heat.ground=watered-grass heat.airflow=true airflow.cell=5 study.grid=5");
    trial.draw("buildings", {block(rectangle(-10, 40, 20, 30), 12)})
        .draw("cover", {feature(R"("kind": "road")", {rectangle(-25, -25, 50, 50)})});
    trial.measure_at({{{-35, 0, 1.1}}, {{35, 0, 1.1}}, {{14, 55, 1.1}}, {{-60, 55, 1.1}}});
    const StudyResult result = heat_under(hot_day(), trial);
    const ResultTable& hours = result.table(SubjectKind::hour);
    for (std::size_t hour = 0; hour < 24; ++hour) {
        const float given = hours.column("given_mw").numbers[hour];
        EXPECT_NEAR(hours.column("carried_out_mw").numbers[hour], given, 0.005 * std::abs(given) + 0.002)
            << hour;
    }
    EXPECT_GT(hours.column("given_mw").numbers[noon], 1);
    EXPECT_GT(reading(result, "air_c", noon, 1), reading(result, "air_c", noon, 0) + 0.3);
    // In the hall's lee there is less wind, for the UTCI as well.
    EXPECT_LT(reading(result, "utci_wind_m_s", noon, 2), 0.8 * reading(result, "utci_wind_m_s", noon, 3));
}

}  // namespace
}  // namespace sunfield::test
