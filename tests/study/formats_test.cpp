// Glass, surface models and the weather of stations give the sun that geometry and their own sums predict.
#include <fmt/format.h>

#include <chrono>
#include <numeric>

#include "import/boxes.h"
#include "import/weather/station_table.h"
#include "study/trial.h"
#include "sun/position.h"

namespace sunfield::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;

std::vector<float> hours_in(Trial& trial) {
    return column(study_sun_hours(trial.context()).columns, "sun_hours").numbers;
}

TEST(Glass, LetsItsShareThroughOnceForEachPaneWhetherThatIsASheetOrASlab) {
    // The model has y up, and reaches far enough to cover all but the lowest sun.
    const std::vector<Loop> slab = loops_of({{-900, 3, -900}, {900, 3.02, 900}});
    const Loop post{{800, 0, 800}, {801, 0, 800}, {801, 1, 800}, {800, 1, 800}};
    const std::vector<Loop> higher = loops_of({{-900, 4, -900}, {900, 4.02, 900}});
    for (const auto& [panes, share] :
         {std::pair{std::vector<Loop>(1, slab[4]), 0.6}, {slab, 0.6}, {{slab[4], higher[4]}, 0.36}}) {
        for (const char* role : {"model", "proposal"}) {
            Trial trial("import.glass_transmittance=0.6");
            trial.scratch.write("a.mtl", "newmtl m\nKd 1 1 1\nd 0.2\n");
            trial
                .add(role, trial.scratch.write(
                               "a.obj", "mtllib a.mtl\nusemtl m\n" + obj_text(panes) + obj_text({post})))
                .measure_at({{{0.3, 0.1, 1}}});
            EXPECT_THAT(hours_in(trial), ElementsAre(FloatNear(12 * share, 0.08))) << role << panes.size();
        }
    }
}

TEST(SurfaceModel, AloneCastsTheShadeOfItsBuildingsAndHasTheirRoofs) {
    const auto block_height = [](glm::dvec2 at) {
        return at.x > 20 && at.x < 40 && std::abs(at.y) < 60 ? 21 : 0;
    };
    const std::vector<Spot> spots{{{0, 0, 1}}, {{60, 30, 1}}};
    Trial drawn;
    const std::vector<float> expected =
        hours_in(drawn.draw("buildings", {block(rectangle(20, -60, 20, 120), 21)}).measure_at(spots));
    Trial trial;
    trial.add("surface", write_raster(trial.scratch / "dsm.tif", {.cell = 1},
                                      [&](glm::dvec2 at) { return 300 + block_height(at); }));
    const Summary summary = trial.context().loaded.summary;
    expect_building(summary, 2400, 21, 2400 * 21);
    EXPECT_NEAR(summary.terrain.value().max_m, 300, 0.01);
    EXPECT_THAT(hours_in(trial.measure_at({spots[0], spots[1], {{30, 0, 0}}})),
                ElementsAre(FloatNear(expected[0], 0.1), FloatNear(expected[1], 0.1), FloatNear(12, 0.1)));
}

TEST(SurfaceModel, WarnsWithTheShareOfAStudyThatLiesBeyondIt) {
    const auto warnings_over = [](const std::string& area) {
        Trial trial("study.grid=10 study.area=" + area);
        trial.add("surface", write_raster(trial.scratch / "dsm.tif", {.cell = 1}, [](glm::dvec2 at) {
                      return std::max(std::abs(at.x), std::abs(at.y)) < 10 ? 320 : 300;
                  }));
        EXPECT_FALSE(hours_in(trial).empty());
        return trial.warnings;
    };
    // The raster is a square of 200 m, which is a quarter of the first area.
    EXPECT_THAT(warnings_over("-200,-200,200,200"),
                testing::Contains(testing::ContainsRegex("^7[45]% of the study's ground lies beyond")));
    EXPECT_THAT(warnings_over("-90,-90,90,90"), testing::Not(mentions("lies beyond")));
}

TEST(SurfaceModel, KeepsItsHillsAsGroundAndThePitchOfItsRoofs) {
    const auto ground = [](glm::dvec2 at) {
        return 200 + std::max(0.0, 30 - 0.8 * glm::distance(at, {-50, 0}));
    };
    const auto house = [](glm::dvec2 at) {
        return std::abs(at.x - 50) < 10 && std::abs(at.y) < 6 ? 12 - 0.7 * std::abs(at.y) : 0;
    };
    const Scratch scratch;
    const auto surface = write_raster(scratch / "dsm.tif", {.cell = 0.5},
                                      [&](glm::dvec2 at) { return ground(at) + house(at); });
    const Input terrain{write_raster(scratch / "dtm.tif", {.cell = 0.5}, ground)};
    const auto heights = write_raster(scratch / "ndsm.tif", {.cell = 0.5}, house);
    for (const std::vector<Input>& inputs : {std::vector<Input>{{surface, "surface"}},
                                             {{surface, "surface"}, terrain},
                                             {{heights, "surface"}, terrain}}) {
        const Site site = site_of(inputs).site;
        ASSERT_EQ(site.buildings.size(), 1);
        EXPECT_NEAR(site.buildings[0].top_m, 12, 0.2);
        EXPECT_EQ(
            std::ranges::count(site.buildings[0].shell->faces, Shell::Surface::roof, &Shell::Face::surface),
            2);
        EXPECT_NEAR(site.terrain.elevation({-50, 0}), 230, 0.5);
        EXPECT_TRUE(site.trees.empty());
    }
}

/// Returns a year of clear sky at `stockholm`, with a row every `step_min`. `stamp` writes the start of a row
/// from its month, day, hour and minute, and its light is that of `lag_h` hours after that time in UTC.
std::string clear_rows(int step_min, double lag_h,
                       const std::function<std::string(unsigned, unsigned, int, int)>& stamp) {
    namespace chrono = std::chrono;
    const chrono::sys_days new_year = chrono::year(2025) / 1 / 1;
    std::string text;
    for (int minute = 0; minute < 365 * 1440; minute += step_min) {
        const chrono::year_month_day date(new_year + chrono::days(minute / 1440));
        const double time_s = static_cast<double>(chrono::sys_seconds(new_year).time_since_epoch().count()) +
                              60.0 * minute + 3600 * lag_h;
        const double sine =
            std::max(std::sin(glm::radians(sun_position({time_s}, stockholm).apparent_altitude_deg)), 0.0);
        text +=
            stamp(static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), minute % 1440 / 60,
                  minute % 60) +
            fmt::format(",{:.1f},{:.1f},{:.1f}\n", 900 * sine * sine + 100 * sine, 900 * sine, 100 * sine);
    }
    return text;
}

TEST(StationTable, OfEachSourceHasItsNoonWhereTheSunHas) {
    const std::string tmy3 =
        "1,\"STOCKHOLM, BROMMA\",SE,1.0,59.33,18.07,7\nDate (MM/DD/YYYY),Time (HH:MM),ETR (W/m^2),GHI "
        "(W/m^2),DNI (W/m^2),DHI (W/m^2)\n";
    const std::string pvgis_rows =
        "time(UTC),G(h),Gb(n),Gd(h)\n" +
        clear_rows(60, 1 / 6.0,
                   [](auto month, auto day, int hour, int) {
                       return fmt::format("2009{:02}{:02}:{:02}00", month, day, hour);
                   }) +
        "\nG(h): Global, level\n";
    const std::string pvgis = "Latitude (decimal degrees): 59.330\nLongitude (decimal degrees): 18.070\n";
    const auto nsrdb = [](int zone, int step_min) {
        return fmt::format(
                   "Source,Latitude,Longitude,Time Zone,Local Time "
                   "Zone\nNSRDB,59.33,18.07,{},1\nYear,Month,Day,Hour,Minute,GHI,DNI,DHI,,\n",
                   zone) +
               clear_rows(step_min, -zone,
                          [](auto... parts) { return fmt::format("2017,{},{},{},{}", parts...); });
    };
    std::string by_spreadsheet = nsrdb(1, 60);
    std::ranges::replace(by_spreadsheet, ',', ';');
    std::ranges::replace(by_spreadsheet, '.', ',');
    const Scratch scratch;
    for (const std::string& text :
         {tmy3 + clear_rows(60, -0.5,
                            [](auto month, auto day, int hour, int) {
                                return fmt::format("{:02}/{:02}/1997,{:02}:00,0", month, day, hour + 1);
                            }),
          tmy3 + clear_rows(60, -0.5,
                            [](auto month, auto day, int hour, int) {
                                return fmt::format("{}.{}.1997,{}:00:00,0", day, month, (hour + 1) % 24);
                            }),
          pvgis + pvgis_rows, pvgis + "Irradiance Time Offset (h): 0.1667\n" + pvgis_rows, nsrdb(1, 30),
          nsrdb(0, 30), by_spreadsheet}) {
        SCOPED_TRACE(text.substr(0, 200));
        std::vector<std::string> warnings;
        const Weather weather = read_station_table({scratch.write("a.csv", text)}, warnings);
        double sum = 0;
        double moment = 0;
        for (std::size_t hour = 0; hour < weather.hours.size(); ++hour) {
            sum += weather.hours[hour].global_horizontal;
            moment += weather.hours[hour].global_horizontal *
                      (static_cast<double>(hour % 24) + 0.5 - weather.utc_offset_h);
        }
        EXPECT_NEAR(moment / sum, 12 - stockholm.lon / 15, 0.03);
        EXPECT_THAT(warnings, testing::IsEmpty());
        expect_refused_when_cut({scratch / "a.csv"});
    }
}

TEST(StationTable, GivesAnOpenLevelSensorItsGlobalSum) {
    SKIP_WITHOUT_SHARED();
    for (const auto& [name, place, global] : {std::tuple{"sand_point_tmy3", "55.317,-160.517", 829.2},
                                              {"piedmont_pvgis", "45,8", 1511.4},
                                              {"colorado_nsrdb", "40.53,-108.54", 1748.9}}) {
        Trial trial(fmt::format("site.origin={} sun.refraction=true", place));
        trial.add("buildings", shared_file(fmt::format("data/formats/weather/{}.csv.gz", name)));
        trial.add("points", trial.scratch.write("a.csv", fmt::format("lat,lon,z\n{},1\n", place)));
        EXPECT_NEAR(column(study_solar(trial.context()).columns, "total_kwh_m2").numbers.at(0), global,
                    0.02 * global)
            << name;
        EXPECT_THAT(trial.warnings, testing::Not(mentions("clock")));
    }
}

}  // namespace
}  // namespace sunfield::test
