#include "core/cells.h"
#include "import/rasters.h"
#include "mesh/build_scene.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

double ramp(glm::dvec2 place) {
    return 100 + place.x / 2;
}

class Elevations : public testing::Test {
protected:
    Input dem(const RasterSample& sample, const std::function<double(glm::dvec2)>& value_at) {
        return {write_raster(scratch / ("dem" + std::to_string(++count_) + ".tif"), sample, value_at)};
    }
    [[nodiscard]] Input houses(const std::vector<std::string>& features = {
                                   feature(R"("height": 10)")}) const {
        return {scratch.write("houses.geojson", collection(features))};
    }
    static std::string refusal_for(const std::vector<Input>& inputs) {
        return refusal([&] { static_cast<void>(site_of(inputs)); });
    }

    Scratch scratch;

private:
    int count_ = 0;
};

TEST_F(Elevations, ABareRasterIsTerrainCentredOnTheOrigin) {
    const Summary summary = summary_of(dem({.box = {{0, -100}, {200, 100}}}, ramp).path);
    EXPECT_EQ(summary.buildings.count, 0);
    EXPECT_NEAR(summary.origin_lon, stockholm.lon + 100 * 1.75672e-5, 1e-6);
    EXPECT_EQ(summary.terrain.value().min_m, 100.5);
    EXPECT_EQ(summary.terrain.value().max_m, 199.5);
}

TEST_F(Elevations, AreMetresWhateverTheFileUses) {
    const auto highest = [&](const RasterSample& sample, const Assignments& settings = {}) {
        return summary_of(dem(sample, [](glm::dvec2) { return 1000; }).path, settings).terrain.value().max_m;
    };
    EXPECT_THAT(highest({.unit = "ft"}), about(304.8));
    EXPECT_THAT(highest({.scale = 0.1, .offset = 5}), about(105));
    EXPECT_THAT(highest({}, {{"import.height_unit", "ft"}}), about(304.8));
    EXPECT_THAT(highest({.box = {{985'000, 210'000}, {985'100, 210'100}}, .crs = "EPSG:2263+6360"}),
                about(304.8));
}

TEST_F(Elevations, AStepInDegreesKeepsItsHeightAndPlace) {
    const Input step =
        dem({.box = {{18.068, 59.329}, {18.072, 59.331}}, .cell = 1e-5, .crs = "EPSG:4326", .type = "Int16"},
            [](glm::dvec2 place) { return place.x > stockholm.lon ? 30 : 20; });
    const Terrain terrain = site_of({step}).site.terrain;
    for (const double x : {1.5, 2.0, 3.0, 10.0}) {
        EXPECT_NEAR(terrain.elevation({-x, 5}), 20, 1e-3);
        EXPECT_NEAR(terrain.elevation({x, 5}), 30, 1e-3);
    }
}

TEST_F(Elevations, WholeMetresMakeNoTerraces) {
    const Terrain terrain =
        site_of({dem({.type = "Int16"}, [](glm::dvec2 place) { return 50 + place.x / 20; })}).site.terrain;
    for (int x = -50; x < 50; ++x) {
        EXPECT_NEAR(terrain.elevation({x + 1, 0}) - terrain.elevation({x, 0}), 0.05, 0.015) << x;
    }
}

TEST_F(Elevations, AVoidIsFilledAndCounted) {
    const LoadedSite loaded = site_of({dem({.no_data = -1}, [](glm::dvec2 place) {
        return lies_in({{0, 0}, {20, 20}}, place) ? -1 : ramp(place);
    })});
    EXPECT_EQ(loaded.summary.terrain.value().voids_filled, 100);
    EXPECT_THAT(loaded.summary.warnings, mentions("100 void cells"));
    EXPECT_NEAR(loaded.site.terrain.elevation({6, 10}), 103, 0.1);
}

TEST_F(Elevations, TilesJoinAndFinerDataWins) {
    const Terrain terrain =
        site_of({dem({.box = {{-40, -40}, {40, 40}}}, [](glm::dvec2 place) { return ramp(place) + 905; }),
                 dem({.box = {{-900, -900}, {0, 900}}, .cell = 30},
                     [](glm::dvec2 place) { return ramp(place) + 900; }),
                 dem({.box = {{0, -900}, {900, 900}}, .cell = 30},
                     [](glm::dvec2 place) { return ramp(place) + 900; })})
            .site.terrain;
    EXPECT_NEAR(terrain.elevation({10, 30}), 1010, 0.01);
    EXPECT_NEAR(terrain.elevation({10, 500}), 1005, 0.01);
    for (int y = 0; y < 300; ++y) {
        EXPECT_NEAR(terrain.elevation({10, y + 1}), terrain.elevation({10, y}), 0.15) << y;
    }
}

TEST_F(Elevations, LevelsMeetAndTheSeaStaysAtZeroBeyondTheData) {
    const Input coast = dem({.box = {{-9000, -9000}, {9000, 9000}}, .cell = 90}, [](glm::dvec2 place) {
        return place.x > 300 ? 0 : 60 - place.x / 10 + 20 * std::sin(place.y / 200);
    });
    const Terrain terrain = site_of({houses(), coast}).site.terrain;
    ASSERT_EQ(terrain.levels.size(), 4);
    for (const double x : {400, 2000, 8900, 9500, 15'000, 100'000}) {
        EXPECT_EQ(terrain.elevation({x, 0}), 0) << x;
    }
    for (std::size_t i = 0; i + 1 < terrain.levels.size(); ++i) {
        const Grid<float>& grid = terrain.levels[i].elevation;
        for (int y = 0; y < grid.size.y; ++y) {
            ASSERT_NEAR((grid[{0, y}]), terrain.levels[i + 1].elevation.at(grid.centre_of({0, y})), 1e-3);
        }
    }
    EXPECT_EQ(terrain.elevation({-1e6, -5000}), terrain.elevation({-1e6, 5000}));
}

TEST_F(Elevations, ExaggerationIsNotReportedAndAroundCrops) {
    const LoadedSite loaded =
        site_of({dem({}, ramp)}, {{"terrain.exaggeration", "3"}, {"site.around", "59.33,18.07,39"}});
    EXPECT_NEAR(loaded.site.terrain.elevation({10, 0}), 315, 0.01);
    EXPECT_EQ(loaded.summary.terrain.value().max_m, 119.5);
}

TEST_F(Elevations, BadRastersAreRefusedByName) {
    const Input cut = dem({}, ramp);
    fs::resize_file(cut.path, fs::file_size(cut.path) / 2);
    const std::vector<std::pair<Input, std::string>> cases{
        {cut, "damaged"},
        {dem({.is_placed = false}, ramp), "no georeference"},
        {dem({.no_data = 7}, [](glm::dvec2) { return 7; }), "every cell"},
        {{dem({.type = "Byte", .bands = 3}, ramp).path, "terrain"}, "photo="},
        {dem({.box = {{5000, 0}, {5100, 100}}}, ramp), "does not overlap"}};
    for (const auto& [input, words] : cases) {
        EXPECT_THAT(refusal_for({houses(), input}), AllOf(HasSubstr(input.path.string()), HasSubstr(words)));
    }
}

TEST_F(Elevations, ABuildingRisesFromItsLowestGround) {
    const LoadedSite loaded =
        site_of({houses({feature(R"("height": 4)"), feature(R"("building:levels": 1)", {rectangle(20, 0)})}),
                 dem({}, ramp)});
    EXPECT_NEAR(loaded.site.buildings[0].contact(0).top_m, 4, 1e-9);
    EXPECT_NEAR(loaded.site.buildings[1].contact(0).top_m, 5 + 3, 0.01);
    EXPECT_THAT(loaded.summary.warnings, mentions("1 building partly buried"));
    const Scene scene = build_scene(loaded.site);
    EXPECT_NEAR(scene.bounds.min.z, 100, 0.01);
    EXPECT_NEAR(scene.bounds.max.z, 118, 0.02);
    EXPECT_THAT(measure(scene).volume_m3, about(1200));
}

TEST_F(Elevations, StackedPartsShareALevelAndDistantPolygonsDoNot) {
    const std::string near = polygon_wkt(rectangle(-80, 50)).substr(8);
    const std::string far = polygon_wkt(rectangle(60, 50)).substr(8);
    const Input pair{
        scratch.write("pair.csv", "WKT,height\n\"MULTIPOLYGON (" + near + "," + far + ")\",10\n")};
    const Site site = site_of({houses({feature(R"("height": 30)", {rectangle(0, 0, 40, 40)}),
                                       feature(R"("height": 50, "min_height": 30)", {rectangle(25, 5)})}),
                               pair, dem({}, ramp)})
                          .site;
    EXPECT_NEAR(site.buildings[1].contact(0).ground_m, 100, 0.01);
    EXPECT_NEAR(site.buildings[2].contact(0).ground_m, 60, 0.01);
    EXPECT_NEAR(site.buildings[2].contact(1).ground_m, 130, 0.01);
}

TEST_F(Elevations, ASurfaceModelGivesHeightsAsElevationsOrAboveTheGround) {
    for (const double ground_m : {50, 0}) {
        Input surface = dem({}, [&](glm::dvec2 place) {
            return ground_m + (lies_in({{0, 0}, {10, 10}}, place) ? 17 : 0);
        });
        surface.role = "surface";
        const Summary summary =
            site_of({houses({feature("")}), surface, dem({}, [](glm::dvec2) { return 50; })}).summary;
        EXPECT_THAT(summary.buildings.max_height_m, about(17));
        EXPECT_EQ(summary.buildings.guessed_heights, 0);
    }
}

TEST(GeneratedTerrain, HasItsStatedShape) {
    const Terrain flat = site_of({}, {{"terrain.generate", "flat"}}).site.terrain;
    EXPECT_FALSE(flat.has_relief || flat.levels.empty());
    EXPECT_EQ(flat.known.size(), glm::dvec2(1000));

    const Terrain mound = site_of({}, {{"terrain.generate", "mound"}}).site.terrain;
    EXPECT_NEAR(mound.elevation({0, 0}), 2, 0.01);
    EXPECT_NEAR(mound.elevation({4, 0}), 0, 0.01);
    EXPECT_LT(std::cos(std::atan((mound.elevation({1, 0}) - mound.elevation({1.2, 0})) / 0.2)), 0.7);

    const Summary summary =
        project_of({}, {{"terrain.generate", "mountains"}, {"terrain.relief", "900"}}).summary();
    EXPECT_THAT(summary.terrain.value().max_m - summary.terrain.value().min_m, about(900));
    EXPECT_EQ(summary.origin_lat, 47);
}

TEST(RealTerrain, HasItsListedRangeAndVoids) {
    SKIP_WITHOUT_SHARED();
    const TerrainSummary terrain =
        summary_of(shared_file("data/dem/pyrenees_srtm_N42E001.tif")).terrain.value();
    EXPECT_EQ(terrain.min_m, 349);
    EXPECT_EQ(terrain.max_m, 3100);
    EXPECT_EQ(terrain.voids_filled, 7652);
}

TEST_F(Elevations, AStyleGoesByTheHeightsOfASurfaceModelButNotByItsVoids) {
    Input surface = dem({}, [](glm::dvec2 place) {
        return lies_in({{0, 0}, {10, 10}}, place) ? 60 : lies_in({{40, 0}, {50, 10}}, place) ? 9999 : 0;
    });
    surface.role = "surface";
    const Summary summary = site_of({houses({feature(""), feature("", {rectangle(40, 0)})}), surface},
                                    {{"style.hide", "height>50"}})
                                .summary;
    EXPECT_EQ(summary.buildings.hidden, 1);
    EXPECT_EQ(summary.buildings.max_height_m, 10);
}

TEST_F(Elevations, ExaggerationLeavesAHighSeaWhereItIs) {
    const Site site =
        site_of({dem({}, ramp)},
                {{"water.sea", "always"}, {"water.sea_level", "100"}, {"terrain.exaggeration", "2"}})
            .site;
    EXPECT_NEAR(site.terrain.elevation({-40, 0}), 100, 0.01);
    EXPECT_NEAR(site.terrain.elevation({40, 0}), 140, 0.01);
}

}  // namespace
}  // namespace sunfield::test
