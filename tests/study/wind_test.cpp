#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/random.h"
#include "core/text.h"
#include "import/weather/inflow_file.h"
#include "study/trial.h"
#include "study/wind/exceedance.h"
#include "study/wind/wind_rule.h"
#include "study/wind/wind_study.h"
#include "sunfield/error.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// Returns a year whose wind comes equally from every tenth degree, at speeds with a Weibull scale of 6 and
/// shape of 2. Every fifth hour is a calm, written as north.
Weather even_winds() {
    Weather weather;
    Random random(1);
    for (int hour = 0; hour < 8760; ++hour) {
        const bool is_calm = hour % 5 == 0;
        weather.hours.push_back(
            {.wind = is_calm ? 0 : static_cast<float>(6 * std::sqrt(-std::log(random.between(1e-9, 0.998)))),
             .wind_from_deg = static_cast<float>(is_calm ? 0 : hour % 36 * 10 + 10),
             .has_own_wind = true});
    }
    return weather;
}

std::string epw_of(const Weather& weather) {
    const std::string plain = epw_text([](int, int hour) { return hour == 12 ? "60,0,60" : "0,0,0"; });
    std::string text;
    std::size_t hour = 0;
    for (const std::string_view line : split(trim(plain), "\n")) {
        const std::vector<std::string_view> parts = split(line, ",");
        std::vector<std::string> cells(parts.begin(), parts.end());
        if (parse_number(cells.front())) {
            cells.at(20) = fmt::format("{}", weather.hours.at(hour).wind_from_deg);
            cells.at(21) = fmt::format("{:.2f}", weather.hours.at(hour++).wind);
        }
        text += join(cells, ",") + "\n";
    }
    return text;
}

TEST(WindRose, StepsOfTenDegreesFillSixteenSectorsEvenlyAndCalmsAreNotNorth) {
    const WindRose rose = wind_rose(even_winds(), 16, false, [](int day) { return day < 59; });
    EXPECT_NEAR(rose.calm_share, 0.2, 1e-6);
    for (const SectorClimate& sector : rose.periods.front()) {
        EXPECT_NEAR(sector.share, 0.8 / 16, 3e-4);
        EXPECT_NEAR(sector.scale_m_s, 6, 0.5);
        EXPECT_NEAR(sector.shape, 2, 0.45);
    }
    EXPECT_NEAR(rose.periods[1][3].bare_share, 59.0 / 90, 0.02);
    EXPECT_EQ(wind_rose(even_winds(), 16, true, [](int day) { return day < 59; }).periods[1][3].bare_share,
              0);
}

TEST(WindRose, AFileWithoutDirectionsIsRefused) {
    for (const float from_deg : {0.0F, std::nanf("")}) {
        Weather weather = even_winds();
        std::ranges::for_each(weather.hours, [&](WeatherHour& hour) { hour.wind_from_deg = from_deg; });
        EXPECT_THAT(
            refusal([&] { static_cast<void>(wind_rose(weather, 8, false, [](int) { return false; })); }),
            HasSubstr("direction"));
    }
}

TEST(Exceedance, AgreesWithCountingTheHours) {
    const Weather weather = even_winds();
    const WindRose rose = wind_rose(weather, 4, false, [](int) { return false; });
    const std::vector<glm::vec2> ratios{glm::vec2(0.3F), glm::vec2(1.2F), glm::vec2(0.6F), glm::vec2(0.9F)};
    const LocalClimate climate(rose.periods.front(), ratios);
    const auto counted_percent = [&](double speed_m_s) {
        return 100.0 / 8760 *
               static_cast<double>(std::ranges::count_if(weather.hours, [&](const WeatherHour& hour) {
                   return hour.wind * ratios[std::lround(hour.wind_from_deg / 90) % 4].x > speed_m_s;
               }));
    };
    EXPECT_NEAR(climate.percent_over(5), counted_percent(5), 0.8);
    EXPECT_NEAR(counted_percent(climate.speed_exceeded(5)), 5, 0.4);
    EXPECT_NEAR(climate.percent_over(climate.speed_exceeded(0.023)), 0.023, 1e-4);
}

TEST(WindRules, HaveTheirPublishedThresholds) {
    const std::vector<WindRule> rules = wind_rules_in("Lawson-2001, lawson-lddc,city-of-london,nen-8100");
    const auto class_at = [&](std::size_t rule, double figure) {
        return rules.at(rule).comfort.classes.at(rules[rule].comfort.class_of(figure)).name;
    };
    EXPECT_EQ(class_at(0, 4), "sitting");
    EXPECT_EQ(class_at(0, 9.9), "business walking");
    EXPECT_EQ(class_at(1, 2.6), "occasional sitting");
    EXPECT_EQ(class_at(2, 8.1), "uncomfortable");
    EXPECT_EQ(class_at(3, 9), "C");
    EXPECT_THAT(rules[3].safety.description(),
                HasSubstr("over 15 m/s: no risk up to 0.05%, limited risk up to 0.3%"));
    EXPECT_TRUE(rules[2].is_by_worst_season);
    const Scratch scratch;
    std::string text = describe_wind_rules("lawson-2001");
    text.replace(text.find("4, 6"), 4, "6, 4");
    EXPECT_THAT(refusal([&] { static_cast<void>(wind_rules_in(scratch.write("own.toml", text).string())); }),
                HasSubstr("must rise"));
}

TEST(InflowTable, ReadsAlikeHoweverItWasSavedAndRefusesOtherUnits) {
    const Scratch scratch;
    for (const char* text : {"height_m,speed_m_s,k_m2_s2\n2.5,3,0.25\n10,4.5,0.25\n",
                             "\xEF\xBB\xBFTunnel run 4\r\n\r\nHeight (m);Speed "
                             "(m/s);Sigma_U_m_s\r\n10;4,5;0,5\r\n;;\r\n2,5;3;0,5\r\n0;0;0\r\n",
                             "K_M2_S2\theight_m\tspeed_m_s\n0.25\t2.5\t3\n0.25\t10\t4.5"}) {
        const InflowTable rows = read_inflow(scratch.write("inflow.csv", text));
        ASSERT_EQ(rows.size(), 2) << text;
        EXPECT_THAT((std::array{rows[0].height_m, rows[1].speed_m_s, rows[0].energy_m2_s2}),
                    testing::ElementsAre(2.5, 4.5, 0.25))
            << text;
    }
    for (const char* text : {"height_ft,speed_m_s\n5,3\n30,4", "height_m,speed_km_h\n5,3\n30,4",
                             "height_m,speed_m_s\n5,3\n5,4", "height_m,speed_m_s\n5,fast\n9,4"}) {
        EXPECT_THROW(static_cast<void>(read_inflow(scratch.write("inflow.csv", text))), InputError) << text;
    }
}

// On open ground like the station's, the wind at 1.5 m is the station's by the logarithmic law, and its
// energy follows from the friction velocity.
TEST(WindStudy, OpenGroundHasTheComfortThatTheWeatherGives) {
    Trial trial(
        "airflow.directions=4 airflow.roughness=open airflow.cell=5 airflow.rule=lawson-2001,nen-8100");
    trial.add("weather", trial.scratch.write("even.epw", epw_of(even_winds())))
        .draw("buildings", {block(rectangle(3000, 3000), 3)});
    const StudyResult result = study_wind(trial.measure_at({{{0, 0, 1.5}}}).context());
    const double friction = 0.41 / std::log(10 / 0.03);
    const double mean = friction / 0.41 * std::log(1.5 / 0.03);
    const double scalar = std::sqrt(mean * mean + 2 * friction * friction / 0.3);
    EXPECT_NEAR(column(result.columns, "comfort_speed_m_s").numbers.at(0),
                scalar * 6 * std::sqrt(-std::log(0.05 / 0.8)), 0.2);
    EXPECT_EQ(column(result.columns, "comfort").at(0), "strolling");
    EXPECT_NEAR(column(result.columns, "comfort_nen_8100_exceedance_pct").numbers.at(0),
                80 * std::exp(-std::pow(5 / (6 * scalar), 2)), 1.2);

    EXPECT_THAT(trial.report_of(result),
                testing::AllOf(HasSubstr("sitting up to 4 m/s"), HasSubstr("This is screening")));
}

TEST(WindStudy, AnUnsafeRoofIsAmongTheFindings) {
    Weather gales = even_winds();
    std::ranges::for_each(gales.hours, [](WeatherHour& hour) { hour.wind *= 1.5F; });
    Trial trial("airflow.directions=4 airflow.cell=6 study.area=-30,-30,30,30");
    trial.add("weather", trial.scratch.write("gales.epw", epw_of(gales)))
        .draw("buildings", {block(rectangle(60, 60), 3)});
    const StudyResult result =
        study_wind(trial.draw("proposal", {block(rectangle(-12, -12, 24, 24), 40)}).context());
    EXPECT_THAT(result.report.headlines,
                testing::Contains(testing::ContainsRegex("roofs and terraces, [0-9]+ m² is past")));
}

TEST(WindStudy, AFlowThatHasNotSettledSaysSoEverywhere) {
    Trial trial("airflow.from=W airflow.cell=4 airflow.iterations=20");
    const StudyResult result = study_wind(
        trial.draw("buildings", {block(rectangle(0, 0, 20, 20), 30)}).measure_at({{{30, 10, 2}}}).context());
    EXPECT_THAT(trial.warnings, mentions("did not settle"));
    EXPECT_THAT(result.report.headlines, mentions("did not settle"));
    EXPECT_EQ(cell(result.table(SubjectKind::direction), "270°", "settled"), "no");
    EXPECT_EQ(result.table(SubjectKind::reading).column("measured_note").at(0), "This flow did not settle.");
    EXPECT_THAT(column(result.columns, "scalar_speed_m_s").heading(), HasSubstr("not settled"));
}

TEST(WindStudy, MatchesTheWindTunnelAroundOneTower) {
    SKIP_WITHOUT_SHARED();
    const std::filesystem::path folder = shared_file("reference/wind/case_a");
    Trial trial("site.origin=35.67,139.8 airflow.from=270 airflow.inflow=" +
                (folder / "inflow.csv").string());
    const StudyResult result = study_wind(
        trial.add("buildings", folder / "buildings.geojson").add("points", folder / "points.csv").context());
    const std::vector<Record> points = records_of(folder / "points.csv");
    const std::vector<Record> measured = records_of(folder / "measured.csv");
    std::vector<glm::dvec2> pairs;
    glm::dvec2 mean(0);
    for (std::size_t n = 0; n < points.size(); ++n) {
        if (points[n].at("plane") == "pedestrian") {
            pairs.emplace_back(std::stod(measured.at(n).at("speed_ratio")),
                               result.table(SubjectKind::reading).column("speed_m_s").numbers.at(n) / 4.491);
            mean += pairs.back() / 60.0;
        }
    }
    glm::dvec4 sums(0);
    for (const glm::dvec2 pair : pairs) {
        const glm::dvec2 off = pair - mean;
        sums += glm::dvec4(off.x * off.y, off * off, std::pow(pair.y - pair.x, 2));
    }
    EXPECT_GT(sums.x / std::sqrt(sums.y * sums.z), 0.85);
    EXPECT_LT(std::sqrt(sums.w / 60), 0.18);
    EXPECT_NEAR(mean.y / mean.x, 1, 0.25);
}

}  // namespace
}  // namespace sunfield::test
