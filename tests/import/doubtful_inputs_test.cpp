// An input that could be misread gives the right figure, or a warning that names the doubt.
#include <fmt/format.h>

#include "core/cells.h"
#include "core/output_file.h"
#include "import/rasters.h"

namespace sunfield::test {
namespace {

using testing::IsEmpty;

Summary house(const std::string& properties, const Assignments& settings = {}) {
    return summary_of_features({feature(properties)}, settings);
}

TEST(DoubtfulNames, LoseToPlainOnesAndDrawAWarningOutsideOpenStreetMap) {
    const Summary length = house(R"("building_l": 45.5, "storeys": 2)");
    EXPECT_EQ(length.buildings.max_height_m, 6);
    EXPECT_THAT(length.warnings, IsEmpty());
    const Summary alone = house(R"("building_l": "20")");
    EXPECT_EQ(alone.buildings.max_height_m, 60);
    EXPECT_THAT(alone.warnings, mentions("read as a number of storeys"));
    const Summary material = house(R"("building_m": 3, "height": 20)");
    EXPECT_THAT(material.buildings.volume_m3, about(100 * 20));
    EXPECT_THAT(material.warnings, mentions("it was ignored"));
    EXPECT_THAT(house(R"("building": "yes", "building_m": 3, "height": 20)").buildings.volume_m3,
                about(100 * 11));
}

TEST(DoubtfulUnits, DrawAWarningUntilTheUnitIsGiven) {
    for (const char* properties :
         {R"("building_h": 82)", R"("measuredHe": 82)", R"("BLDG_HEIGH": 82)",
          R"("HEIGHT": 82, "UNITS": "feet")", R"("height": 82, "height_unit": "ft")"}) {
        EXPECT_THAT(house(properties).warnings, mentions("--height-unit ft")) << properties;
        EXPECT_THAT(house(properties, {{"import.height_unit", "ft"}}).warnings, IsEmpty()) << properties;
    }
    EXPECT_THAT(house(R"("height": 20, "units": 12, "height_unit": "m")").warnings, IsEmpty());
}

TEST(DoubtfulNames, MayHaveADecomposedAccent) {
    EXPECT_EQ(house(R"("Ho\u0308he": 12.5)").buildings.max_height_m, 12.5);
}

TEST(DoubtfulTags, ThatBreakOffAreReadAsFarAsTheyGo) {
    for (const char* ending : {"", ",", R"(, \"na)", R"(, \"name\": \"a, {b)", R"(, \"height\": 1)"}) {
        const Summary summary = house(fmt::format(R"("tags": "{{ \"building:levels\": \"4\"{}")", ending));
        EXPECT_EQ(summary.buildings.max_height_m, 12) << ending;
        EXPECT_THAT(summary.warnings, mentions("cut short")) << ending;
    }
}

TEST(DoubtfulTags, MakeNoBuildingOfAnOpenStreetMapAreaWithoutABuildingTag) {
    const Summary summary =
        summary_of_features({feature(R"("osm_way_id": "1", "building": "yes")"),
                             feature(R"("osm_way_id": "2", "shop": "car")", {rectangle(20, 0)})});
    EXPECT_EQ(summary.buildings.count, 1);
}

TEST(DoubtfulCrs, ServesThePointsThatLackOneAndNeverOpenStreetMap) {
    const Scratch scratch;
    const Input points{scratch.write("p.csv", "x,y\n674650,6580800\n"), "points"};
    const Input buildings{scratch.write("b.geojson", collection({feature(R"("height": 9)")}))};
    const Assignments sweref{{"import.crs", "EPSG:3006"}};
    EXPECT_THAT(area(site_of({buildings, points}, sweref).site.buildings.at(0).footprint), about(100));
    const auto extract = scratch.write("a.osm", R"(<?xml version="1.0"?><osm version="0.6">
        <node id="1" lat="59.33" lon="18.07"/><node id="2" lat="59.33" lon="18.0702"/>
        <node id="3" lat="59.3301" lon="18.0702"/><way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/>
        <tag k="building" v="yes"/></way></osm>)");
    EXPECT_NEAR(summary_of(extract, sweref).origin_lat, 59.33, 1e-3);
}

class DoubtfulRasters : public testing::Test {
protected:
    static double ground(glm::dvec2 place) { return 40 + place.x / 5; }

    static double standing(glm::dvec2 place) {
        return lies_in({{0, 0}, {20, 20}}, place) ? 64 - ground(place) : 0;
    }

    static double surface(glm::dvec2 place) { return ground(place) + standing(place); }

    LoadedSite with(const std::string& role, const std::function<double(glm::dvec2)>& value_at) {
        return site_of({{scratch.write("b.geojson", collection({feature("", {rectangle(0, 0, 20, 20)})}))},
                        {write_raster(scratch / "dtm.tif", {}, ground), "terrain"},
                        {write_raster(scratch / "other.tif", {}, value_at), role}});
    }

    Scratch scratch;
};

TEST_F(DoubtfulRasters, GiveTheSameRoofFromElevationsAndFromHeightsAboveTheGround) {
    for (const auto value_at : {surface, standing}) {
        const LoadedSite loaded = with("surface", value_at);
        EXPECT_NEAR(loaded.site.buildings.at(0).top_m, 24, 0.1);
        EXPECT_THAT(loaded.summary.warnings, IsEmpty());
    }
}

TEST_F(DoubtfulRasters, DrawAWarningInTheWrongUnitOrRole) {
    EXPECT_THAT(with("surface", [](glm::dvec2 place) { return surface(place) / 0.3048; }).summary.warnings,
                mentions("off the terrain"));
    EXPECT_THAT(with("canopy", surface).summary.warnings, mentions("seems to hold elevations"));
    EXPECT_THAT(with("canopy", standing).summary.warnings,
                testing::Not(mentions("seems to hold elevations")));
}

TEST_F(DoubtfulRasters, DrawAWarningForAnUndeclaredHole) {
    for (const double filler : {255, -100}) {
        const auto holed = [&](glm::dvec2 place) { return standing(place) > 0 ? filler : ground(place); };
        EXPECT_THAT(summary_of(write_raster(scratch / "a.tif", {}, holed)).warnings, mentions("sheer step"));
    }
}

/// Returns the OBJ text of a box of 10 m by 10 m by 5 m, with the sides that are asked for.
std::string box_obj(glm::dvec3 corner, bool outward, bool inward) {
    std::string text;
    for (const glm::dvec3 point : corners(Box3{corner, corner + glm::dvec3(10, 10, 5)})) {
        text += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
    }
    for (const auto& [a, b, c, d] : std::to_array<std::array<int, 4>>(
             {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}})) {
        text += inward ? fmt::format("f {} {} {} {}\n", d - 8, c - 8, b - 8, a - 8) : "";
        text += outward ? fmt::format("f {} {} {} {}\n", a - 8, b - 8, c - 8, d - 8) : "";
    }
    return text;
}

Summary model_of(const std::string& text) {
    const Scratch scratch;
    Project project;
    project.add(
        Input{.path = scratch.write("a.obj", text), .position = "59.33,18.07", .unit = "m", .up = "z"});
    return project.summary();
}

TEST(DoubtfulModels, HaveTheirVolumeHoweverTheirFacesRun) {
    for (const auto& [outward, inward] : {std::pair(true, false), {false, true}, {true, true}}) {
        const std::string box = box_obj({0, 0, 0}, outward, inward);
        EXPECT_THAT(model_of(box).buildings.volume_m3, about(500));
        EXPECT_THAT(model_of(box + box_obj({0, 0, 5}, outward, inward)).buildings.volume_m3, about(1000));
        EXPECT_THAT(model_of(box + box_obj({20, 0, 0}, true, false)).buildings.volume_m3, about(1000));
    }
}

TEST(DoubtfulModels, DrawAWarningForAFreeFormSurface) {
    EXPECT_THAT(
        model_of(box_obj({0, 0, 0}, true, false) + "cstype bspline\ndeg 1 1\nsurf 0 1 0 1 1 2 3 4\nend\n")
            .warnings,
        mentions("free-form surface"));
}

TEST(DoubtfulSideFiles, GoWithTheFileThatTheyDescribeAndNoOther) {
    using namespace std::string_literals;
    const Scratch scratch;
    const auto overviews = scratch.write("a.aux", "EHFA_HEADER_TAG\0\0a.tif\0"s);
    const auto types = scratch.write("a.csvt", "Integer\n");
    for (const char* name : {"a.png", "a.tif", "a.csv"}) {
        scratch.write(name, "old");
    }
    write_bytes(scratch / "a.png", "new");
    EXPECT_TRUE(exists(overviews) && exists(types));
    write_bytes(scratch / "a.tif", "new");
    write_bytes(scratch / "a.csv", "new");
    EXPECT_FALSE(exists(overviews) || exists(types));
}

}  // namespace
}  // namespace sunfield::test
