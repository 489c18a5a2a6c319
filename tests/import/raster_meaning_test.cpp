// A raster's values are read for what they are: their unit, their direction, their voids and their role.
#include "core/cells.h"
#include "import/rasters.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

double slope(glm::dvec2 place) {
    return 100 + place.x / 10;
}

double slope_with_roof(glm::dvec2 place) {
    return slope(place) + (lies_in({{0, 0}, {20, 20}}, place) ? 24 : 0);
}

class RasterMeaning : public testing::Test {
protected:
    Input raster(const std::string& name, const RasterSample& sample,
                 const std::function<double(glm::dvec2)>& value_at, const std::string& role = "buildings") {
        return {write_raster(scratch / name, sample, value_at), role};
    }

    Summary of_100(const RasterSample& sample, const Assignments& settings = {}) {
        return summary_of(raster("a.tif", sample, [](glm::dvec2) { return 100; }).path, settings);
    }

    static std::string refusal_for(const std::vector<Input>& inputs) {
        return refusal([&] { static_cast<void>(site_of(inputs)); });
    }

    Scratch scratch;
};

TEST_F(RasterMeaning, AUnitIsKnownInAnySpellingOrWarnedOf) {
    for (const auto& [unit, metres] : {std::pair{"inch", 2.54},
                                       {"Inches", 2.54},
                                       {"in", 2.54},
                                       {"yards", 91.44},
                                       {"fathom", 182.88},
                                       {"US survey foot", 30.48},
                                       {"Foot_US", 30.48},
                                       {"ftUS", 30.48},
                                       {"height in feet", 30.48},
                                       {"m a.s.l.", 100},
                                       {"Meters", 100},
                                       {"cm", 1}}) {
        const Summary summary = of_100({.cell = 20, .unit = unit});
        EXPECT_THAT(summary.terrain.value().max_m, about(metres)) << unit;
        EXPECT_THAT(summary.warnings, IsEmpty()) << unit;
    }
    EXPECT_THAT(of_100({}, {{"import.height_unit", "in"}}).terrain.value().max_m, about(2.54));
    EXPECT_THAT(of_100({.unit = "mGal"}).warnings, mentions("\"mGal\" is no known length"));
}

TEST_F(RasterMeaning, ADepthIsBelowTheSea) {
    const Box2 box{{500'000, 5'700'000}, {500'100, 5'700'100}};
    const RasterSample depths{.box = box, .crs = "EPSG:32631+5715"};
    EXPECT_EQ(of_100(depths).terrain.value().max_m, -100);
    EXPECT_EQ(of_100(depths, {{"import.crs", "EPSG:32632"}}).terrain.value().max_m, -100);
    EXPECT_THAT(of_100(depths, {{"import.height_unit", "ft"}}).terrain.value().max_m, about(-30.48));
    EXPECT_THAT(of_100({.box = box, .crs = "EPSG:32631+5703", .unit = "ft"}).warnings,
                mentions("vertical CRS"));
}

TEST_F(RasterMeaning, ACollarIsWarnedOfButABeachIsNot) {
    for (const double filler : {0, -999}) {
        const Input clipped = raster("a.tif", {}, [&](glm::dvec2 place) {
            return std::abs(place.x) + std::abs(place.y) > 120 ? filler : slope(place);
        });
        EXPECT_THAT(site_of({clipped}).summary.warnings,
                    mentions("-a_nodata " + std::to_string(static_cast<int>(filler))));
    }
    const Input coast = raster("a.tif", {}, [](glm::dvec2 place) { return std::max(place.x, 0.0); });
    EXPECT_THAT(site_of({coast}).summary.warnings, IsEmpty());
}

TEST_F(RasterMeaning, ASurfaceModelIsNeverTakenForTheGround) {
    const Input ground = raster("dtm.tif", {}, slope);
    for (const RasterSample& sample : {RasterSample{}, {.cell = 1}, {.box = {{-51, -51}, {149, 149}}}}) {
        const Input surface = raster("dsm.tif", sample, slope_with_roof);
        const auto question = HasSubstr("surface=" + surface.path.string());
        EXPECT_THAT(refusal_for({ground, surface}), question);
        EXPECT_THAT(refusal_for({surface, ground}), question);
    }
    const Input heights = raster("ndsm.tif", {.cell = 1},
                                 [](glm::dvec2 place) { return slope_with_roof(place) - slope(place); });
    EXPECT_THAT(refusal_for({ground, heights}), AllOf(HasSubstr("ndsm.tif"), HasSubstr("above the ground")));
}

TEST_F(RasterMeaning, FinerGroundThatIsNamedSoStandsAndTilesMayOverlap) {
    const Input ground = raster("dtm.tif", {}, slope);
    const Input embankment = raster("fill.tif", {.cell = 1}, slope_with_roof, "terrain");
    EXPECT_NEAR(site_of({ground, embankment}).site.terrain.elevation({10, 10}), 125, 0.01);
    const RasterSample shifted{.box = {{0, -100}, {200, 100}}};
    EXPECT_THAT(site_of({ground, raster("next.tif", shifted, slope)}).summary.warnings, IsEmpty());
    const Input other_datum = raster("next.tif", shifted, [](glm::dvec2 place) { return slope(place) + 47; });
    EXPECT_THAT(site_of({ground, other_datum}).summary.warnings, mentions("vertical datum"));
}

TEST(RealRasters, AreToldApart) {
    SKIP_WITHOUT_SHARED();
    const auto outcome = [](const char* one, const char* other) {
        return refusal([&] {
            static_cast<void>(
                project_of({shared_file("data/sites") / one, shared_file("data/sites") / other}).summary());
        });
    };
    EXPECT_THAT(outcome("alexandria/dsm.tif", "alexandria/dtm.tif"), HasSubstr("dsm.tif: it meets"));
    EXPECT_THAT(outcome("bilbao/dem.tif", "bilbao/building_heights.tif"),
                HasSubstr("building_heights.tif: it is 0"));
    EXPECT_THAT(outcome("bilbao/dem.tif", "bilbao/canopy_heights.tif"),
                HasSubstr("canopy_heights.tif: it is 0"));
    for (const char* coast : {"data/sites/monaco/srtm_N43E007.tif", "data/sites/bilbao/dem.tif"}) {
        EXPECT_THAT(summary_of(shared_file(coast)).warnings, testing::Not(mentions("sheer step")));
    }
}

}  // namespace
}  // namespace sunfield::test
