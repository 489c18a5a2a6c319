// A grown town meets its demand, keeps to its rules, and can be used as an input.
#include <fmt/format.h>
#include <tbb/global_control.h>

#include <numeric>

#include "core/text.h"
#include "geo/polygon_ops.h"
#include "growth/chances.h"
#include "growth/grow_town.h"
#include "growth/town_builder.h"
#include "import/osm_extract.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using glm::dvec2;
using testing::HasSubstr;

Ring pond() {
    return rectangle(-150, 90, 120, 80);
}

Ring wood() {
    return rectangle(60, -260, 240, 170);
}

/// Returns a village of 36 houses along one road, in a square kilometre of fields.
std::string village() {
    OsmExtract map;
    map.area(rectangle(-500, -500, 1000, 1000), "landuse=farmland");
    map.node({-450, -450}, "natural=tree");
    map.node({450, 450}, "natural=tree");
    map.line({{-480, 0}, {480, 0}}, "highway=tertiary");
    for (int i = 0; i < 18; ++i) {
        map.area(rectangle(20.0 * i - 180, 11, 12, 9), "building=house,height=6");
        map.area(rectangle(20.0 * i - 180, -21, 11, 10), "building=house,height=6");
    }
    map.area(pond(), "natural=water");
    map.area(wood(), "natural=wood");
    return map.text();
}

double shared_m2(const Footprint& one, const Footprint& other) {
    return bounds(one).overlap(bounds(other)).empty() ? 0 : area(one) - area(uncovered(one, {&other}));
}

double distance_to(const Ring& line, dvec2 point) {
    double least_m = 1e9;
    for (std::size_t i = 1; i < line.size(); ++i) {
        least_m = std::min(least_m, distance_to_segment(point, line[i - 1], line[i]));
    }
    return least_m;
}

class Village : public testing::Test {
protected:
    Village() { trial.add("buildings", file); }

    GrowthScenario grown(std::string_view settings, ChanceDetail detail = ChanceDetail::none) {
        const StudyContext context = trial.set(settings).context();
        Observer silence;
        return grow_town(context.loaded.site, context.settings, detail, silence);
    }

    static double mean_of(const GrowthScenario& scenario, const auto& measure) {
        double sum = 0;
        std::ranges::for_each(scenario.buildings,
                              [&](const NewBuilding& one) { sum += measure(centroid(one.footprint)); });
        return sum / static_cast<double>(scenario.buildings.size());
    }

    Trial trial{"growth.from=2020 growth.to=2050 growth.runs=20"};
    std::filesystem::path file = trial.scratch.write("a.osm", village());
};

TEST_F(Village, TakesTheLandThatIsAskedForAtAnEvenPace) {
    const GrowthScenario scenario = grown("growth.land=15");
    double land_m2 = 0;
    std::ranges::for_each(scenario.plots, [&](const NewPlot& plot) { land_m2 += signed_area(plot.outline); });
    std::ranges::for_each(scenario.streets, [&](const NewStreet& street) { land_m2 += land_of(street); });
    EXPECT_NEAR(land_m2, 15e4, 1000);
    EXPECT_NEAR(scenario.figures.years.back().land_ha, land_m2 / 1e4, 1e-6);
    EXPECT_EQ(scenario.figures.years.front().buildings, 0);
    EXPECT_NEAR(scenario.figures.years.at(15).land_ha, 7.5, 0.5);
    EXPECT_EQ(scenario.figures.shortfall, "");
}

TEST_F(Village, NothingOverlapsABuildingAStreetWaterOrAWood) {
    const GrowthScenario scenario = grown("growth.land=30");
    ASSERT_GT(scenario.buildings.size(), 300);
    std::vector<Footprint> taken{{{pond()}}, {{wood()}}, {{rectangle(-480, -3.75, 960, 7.5)}}};
    std::ranges::transform(scenario.start->buildings, std::back_inserter(taken), &Building::footprint);
    for (const NewStreet& street : scenario.streets) {
        for_each_station(on_the_ground(street.line), 0, 2, [&](const Station& station) {
            ASSERT_FALSE(contains(taken[0], station.place) || contains(taken[1], station.place));
        });
    }
    for (const NewBuilding& building : scenario.buildings) {
        for (const Footprint& other : taken) {
            ASSERT_LT(shared_m2(building.footprint, other), 0.01);
        }
        taken.push_back(building.footprint);
        double nearest_m = 1e9;
        for (const NewStreet& street : scenario.streets) {
            for (const dvec2 corner : building.footprint[0][0]) {
                ASSERT_GT(distance_to(street.line, corner), street.width_m / 2 + 2);
                nearest_m = std::min(nearest_m,
                                     street.year <= building.year ? distance_to(street.line, corner) : 1e9);
            }
        }
        EXPECT_LT(std::min(nearest_m, std::abs(centroid(building.footprint).y)), 25)
            << "it has no street yet";
    }
}

TEST_F(Village, EveryStreetJoinsTheNetworkOfItsYear) {
    const GrowthScenario scenario = grown("growth.land=30");
    ASSERT_GT(scenario.streets.size(), 20);
    std::vector<NewStreet> joined{{{{-480, 0}, {480, 0}}}};
    for (const NewStreet& street : scenario.streets) {
        ASSERT_TRUE(std::ranges::any_of(joined, [&](const NewStreet& other) {
            return other.year <= street.year && distance_to(other.line, street.line.front()) < 0.2;
        }));
        joined.push_back(street);
    }
}

TEST_F(Village, TheSeedAloneDecidesTheTown) {
    const auto town = [&](std::string_view settings) {
        const GrowthScenario scenario = grown(settings, ChanceDetail::raster);
        std::vector<Footprint> footprints(scenario.buildings.size());
        std::ranges::transform(scenario.buildings, footprints.begin(), &NewBuilding::footprint);
        return std::pair(footprints, scenario.chances.written.values);
    };
    const auto first = town("growth.land=6");
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_TRUE(town("") == first);
    EXPECT_FALSE(town("growth.seed=2").first == first.first);
}

TEST_F(Village, KeepsInsideTheBoundaryAndOffProtectedLand) {
    trial.draw("boundary", {feature("", {rectangle(-400, 0, 800, 400)})});
    trial.draw("protected", {feature("", {rectangle(0, 0, 200, 400)})});
    const GrowthScenario scenario = grown("growth.land=8", ChanceDetail::raster);
    ASSERT_GT(scenario.buildings.size(), 50);
    for (const NewBuilding& building : scenario.buildings) {
        EXPECT_THAT(shared_m2(building.footprint, {{rectangle(-400, 0, 800, 400)}}),
                    about(area(building.footprint)));
        EXPECT_LT(shared_m2(building.footprint, {{rectangle(0, 0, 200, 400)}}), 0.01);
    }
    const Grid<float>& chances = scenario.chances.written;
    for (const dvec2 closed : {dvec2(100, 100), {-90, 130}, {0, -80}}) {
        EXPECT_EQ(chances[chances.cell_at(closed)], 0);
    }
    EXPECT_EQ(chances[chances.cell_at({6, 15})], 1);
    EXPECT_NEAR(std::transform_reduce(chances.values.begin(), chances.values.end(), 0.0, std::plus(),
                                      [](double chance) { return chance < 1 ? 100 * chance : 0; }),
                8e4, 2000);
}

TEST_F(Village, SprawlAndAPlannedRoadMoveTheGrowth) {
    const auto over_seeds = [&](const std::string& settings, const auto& measure) {
        double sum = 0;
        for (int seed = 1; seed <= 6; ++seed) {
            sum += mean_of(grown(fmt::format("growth.land=8 growth.seed={} {}", seed, settings)), measure);
        }
        return sum / 6;
    };
    const auto range = [](dvec2 place) { return glm::length(place); };
    EXPECT_GT(over_seeds("growth.sprawl=1", range), 1.3 * over_seeds("growth.sprawl=0", range));
    const auto from_road = [](dvec2 place) { return distance_to({{400, 0}, {400, 450}}, place); };
    const double without_m = over_seeds("growth.sprawl=0.5", from_road);
    trial.draw(
        "roads",
        {feature_at(
            "", R"({"type": "LineString", "coordinates": [[18.077027, 59.33], [18.077027, 59.334039]]})")});
    EXPECT_LT(over_seeds("", from_road), 0.85 * without_m);
}

TEST_F(Village, APlannedRoadThroughHousesIsWarnedOf) {
    EXPECT_THAT(grown("growth.land=2").doubts, testing::IsEmpty());
    // This line runs 15 m north of the village street, along the row of 18 houses.
    trial.draw("roads", {feature_at(R"("year": 2035)", R"({"type": "LineString", "coordinates": )"
                                                       R"([[18.066, 59.330135], [18.074, 59.330135]]})")});
    const GrowthScenario scenario = grown("");
    EXPECT_THAT(scenario.doubts, mentions("through 18 standing buildings"));
    EXPECT_THAT(scenario.basis, mentions("open in 2035"));
}

TEST_F(Village, FloorAreaComesFromNewLandAndFromRebuildingWithinTheZones) {
    EXPECT_EQ(grown("growth.floor_area=20000").figures.years.back().rebuilt, 0);
    trial.draw("zones", {feature(R"("max_height": "15 m")", {rectangle(-500, 0, 1000, 500)}),
                         feature(R"("FAR": "0,25")", {rectangle(-500, -500, 1000, 500)})});
    const GrowthScenario scenario = grown("growth.floor_area=20000 growth.rebuilding=0.2");
    double rebuilt_m2 = 0;
    double new_m2 = 0;
    for (const NewBuilding& building : scenario.buildings) {
        const dvec2 place = centroid(building.footprint);
        EXPECT_LE(building.height_m, 15);
        if (building.replaces) {
            EXPECT_GT(place.y, 0);
            rebuilt_m2 += area(building.footprint) * (building.storeys - 2);
            continue;
        }
        new_m2 += building.floor_area_m2();
        const auto plot = std::ranges::find_if(
            scenario.plots, [&](const NewPlot& one) { return contains({{one.outline}}, place); });
        ASSERT_NE(plot, scenario.plots.end());
        EXPECT_TRUE(place.y > 0 || building.floor_area_m2() <= 0.252 * signed_area(plot->outline));
    }
    EXPECT_NEAR(rebuilt_m2, 4000, 200);
    EXPECT_NEAR(rebuilt_m2 + new_m2, 20000, 1500);
    EXPECT_THAT(scenario.figures.years.back().floor_area_m2, about(rebuilt_m2 + new_m2));
}

TEST_F(Village, ADemandThatCannotBeMetSaysWhy) {
    EXPECT_THAT(refusal([&] { grown("growth.land=500"); }), HasSubstr("are open within the map"));
    EXPECT_THAT(refusal([&] { grown("growth.floor_area=1"); }), HasSubstr("only one of"));
    EXPECT_THAT(refusal([&] { grown("growth.land=auto growth.floor_area=5e7"); }), HasSubstr("cannot fit"));
    EXPECT_THAT(grown("growth.floor_area=6e5").figures.shortfall, HasSubstr("could be built"));
    EXPECT_THAT(refusal([&] { grown("growth.to=2020"); }), HasSubstr("years after --from"));
}

TEST_F(Village, TheGeoPackageIsAnInputAndAnOption) {
    const Assignments settings{
        {"growth.from", "2020"}, {"growth.to", "2050"}, {"growth.land", "3"}, {"growth.max_height", "15"}};
    Project project = project_of({file}, settings);
    project.add_option("Half", "growth.land=1.5");
    const std::filesystem::path future = trial.scratch / "future.gpkg";
    const GrowthResult result =
        project.grow({{future, trial.scratch / "years.csv", trial.scratch / "report.html"}});
    const GrowthYear last = result.scenarios.at(0).years.back();
    ASSERT_GT(last.rebuilt, 0);
    EXPECT_NEAR(std::stod(records_of(trial.scratch / "years.csv").back().at("land_ha")), 1.5, 0.15);
    EXPECT_THAT(read_file(trial.scratch / "report.html"), HasSubstr("not forecasts"));
    EXPECT_THAT(result.headlines, mentions("Half: Over 5 seeds"));

    const double before_m3 = project.summary().buildings.volume_m3;
    EXPECT_THAT(summary_of(future, {{"history.year", "2020"}}).buildings.volume_m3, about(before_m3));
    const Summary after = summary_of(future);
    EXPECT_THAT(after.buildings.volume_m3, about(before_m3 + 3 * last.floor_area_m2));
    EXPECT_THAT(after.warnings, mentions("not a forecast"));
    EXPECT_THAT(after.cover.kinds, testing::Contains(testing::Field(&CoverKindSummary::kind, "road")));

    Project studied = project_of({file}, {{"proposal.option", "Future"}});
    studied.add_option("Future", future.string());
    EXPECT_EQ(studied.summary().buildings.proposed, last.buildings);
    EXPECT_EQ(studied.summary().buildings.replaced, last.rebuilt);
    EXPECT_THAT(studied.summary().buildings.volume_m3, about(after.buildings.volume_m3));
}

TEST(FigureOfMerit, IsHitsOverHitsMissesAndFalseAlarms) {
    EXPECT_DOUBLE_EQ(figure_of_merit({{4, true}, {3, false}, {2, true}, {1, false}}), 1.0 / 3);
    EXPECT_DOUBLE_EQ(figure_of_merit({{4, true}, {3, true}, {2, false}}), 1);
    // One draw from four tied cells gives a quarter of a hit.
    EXPECT_DOUBLE_EQ(figure_of_merit({{0, true}, {0, false}, {0, false}, {0, false}}), 0.25 / 1.75);
}

TEST(Hindcasts, SeeNothingAfterTheirFirstYear) {
    const auto chances_with = [](double later_x) {
        std::vector<std::string> houses;
        for (int i = 0; i < 120; ++i) {
            const int row = i % 60 / 10;
            const dvec2 corner(i % 10 * 55 + (i < 60 ? 0 : later_x), row * 55);
            houses.push_back(feature(fmt::format(R"("height": 6, "year_built": {})", 1940 + i / 2),
                                     {rectangle(corner.x, corner.y)}));
        }
        Trial trial("growth.from=1969 growth.to=1999 growth.land=5 growth.runs=10");
        const StudyContext context = trial.draw("buildings", houses).context();
        Observer silence;
        return grow_town(context.loaded.site, context.settings, ChanceDetail::raster, silence)
            .chances.written.values;
    };
    EXPECT_TRUE(chances_with(600) == chances_with(-900));
}

TEST(Hindcasts, BeatTheNearestCellsAndMatchRecentBuilding) {
    SKIP_WITHOUT_SHARED();
    const std::filesystem::path folder = shared_file("reference/growth");
    double model = 0;
    double recent = 0;
    for (const Record& row : records_of(folder / "baselines.csv")) {
        Project project = project_of(
            {}, {{"growth.from", row.at("from")}, {"growth.to", row.at("to")}, {"growth.land", "10"}});
        for (const std::string_view name :
             split(row.at("site") == "boulder" ? "first_built" : "land_use_1985 land_use_1991 land_use_1999",
                   " ")) {
            project.add(Input{folder / row.at("site") / fmt::format("{}.tif", name), "landuse"});
        }
        const Hindcast past = project.grow().scenarios.at(0).hindcast.value_or(Hindcast());
        // The reference counts as new a few cells of Plum Island that were built, cleared and built again.
        EXPECT_NEAR(past.new_cells, std::stoi(row.at("new_cells")), 10);
        EXPECT_NEAR(past.random, std::stod(row.at("random")), 0.001);
        EXPECT_NEAR(past.nearest, std::stod(row.at("nearest")), 0.006);
        EXPECT_GT(past.model, std::stod(row.at("nearest"))) << row.at("from");
        model += past.model;
        recent += std::stod(row.at("recent"));
    }
    EXPECT_GE(model, recent);
}

TEST(GrownHouses, HaveTheSizesAndSpacingOfRealOnes) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=auto growth.from=1960 growth.to=1990 growth.land=150 growth.runs=10");
    const StudyContext context =
        trial.add("buildings", shared_file("reference/growth/boulder/buildings.geojson.zip")).context();
    Observer silence;
    const GrowthScenario scenario =
        grow_town(context.loaded.site, context.settings, ChanceDetail::none, silence);
    std::vector<double> areas_m2;
    std::vector<dvec2> places;
    for (const NewBuilding& building : scenario.buildings) {
        areas_m2.push_back(area(building.footprint));
        places.push_back(centroid(building.footprint));
    }
    std::vector<double> gaps_m(places.size(), 1e9);
    for (std::size_t i = 0; i < places.size(); ++i) {
        for (std::size_t other = 0; other < places.size(); ++other) {
            gaps_m[i] = std::min(gaps_m[i], other == i ? 1e9 : glm::distance(places[i], places[other]));
        }
    }
    std::ranges::sort(areas_m2);
    std::ranges::sort(gaps_m);
    // The middle half lies within the 10th and 90th percentiles of the houses that were really built.
    EXPECT_GT(areas_m2.at(areas_m2.size() / 4), 99);
    EXPECT_LT(areas_m2.at(areas_m2.size() * 3 / 4), 387);
    EXPECT_GT(gaps_m.at(gaps_m.size() / 4), 15);
    EXPECT_LT(gaps_m.at(gaps_m.size() * 3 / 4), 32);
}

}  // namespace
}  // namespace sunfield::test
