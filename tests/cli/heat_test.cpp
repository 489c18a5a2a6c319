#include <gmock/gmock.h>

#include "cli/command_line.h"
#include "study/heat_trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

class HeatCommand : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("town.geojson",
                      collection({feature(R"("id": "hall", "height": 9)", {rectangle(-30, 20, 60, 12)})}));
        scratch.write("tree.geojson",
                      collection({feature_at(R"("height": 12, "crown": 12)",
                                             R"({"type": "Point", "coordinates": [18.07, 59.32995]})")}));
        scratch.write("lawn.geojson",
                      collection({feature(R"("material": "watered-grass")", {rectangle(-20, -20, 40, 40)})}));
        scratch.write("road.geojson",
                      collection({feature(R"("kind": "road")", {rectangle(-10, -10, 20, 20)})}));
        scratch.write("sail.geojson", collection({feature(R"("building": "roof", "material": "fabric")",
                                                          {rectangle(-8, -10, 16, 16)})}));
        scratch.write("weather.csv", hot_day());
        scratch.write(
            "points.csv",
            "id,lon,lat,z\nyard,18.07,59.33,1.1\nroof,18.07,59.33023,10.1\nindoors,18.07,59.33023,1.1\n");
        scratch.write("site.toml", site);
    }

    int heat(const std::string& words) { return shell("sunfield study heat site.toml weather.csv " + words); }

    const std::string site =
        "format = 1\nquality = 'fast'\npicture.size = '320x200'\nsite.origin = [59.33, 18.07]\nstudy.area = "
        "'-40,-40,40,40'\n"
        "[[input]]\npath = 'town.geojson'\n[[input]]\npath = 'road.geojson'\nrole = 'cover'\n";
};

TEST_F(HeatCommand, OptionsPlantShadeAndResurface) {
    scratch.write("site.toml",
                  site +
                      "[[option]]\nname = 'Green'\n[[option.building]]\nid = 'hall'\nroof = "
                      "'green-roof'\n[[option]]\nname = 'White'\nswap = 'roofs=white-roofing'\n");
    // The options must outlast a site file that the program writes.
    ASSERT_EQ(shell("sunfield init site.toml -o again.toml && mv again.toml site.toml"), 0) << err;
    ASSERT_EQ(
        heat("--option Tree=trees=tree.geojson --option Lawn=cover=lawn.geojson --option Sail=sail.geojson "
             "--option Pale=swap=asphalt=coated-asphalt --points points.csv -o a.csv"),
        0)
        << err;
    std::map<std::string, Record> at_noon;
    const std::vector<Record> rows = records_of(scratch / "a.csv");
    ASSERT_EQ(rows.size(), 7 * 3 * 24);
    for (const Record& row : rows) {
        if (row.at("start") == "2026-06-21T12:00+01:00") {
            at_noon[row.at("option") + " " + row.at("id")] = row;
        }
    }
    const auto change = [&](const std::string& option, const std::string& point, const char* name) {
        return std::stod(at_noon.at(option + " " + point).at(name)) -
               std::stod(at_noon.at("Existing " + point).at(name));
    };
    for (const char* option : {"Tree", "Sail"}) {
        EXPECT_LT(change(option, "yard", "tmrt_c"), -12) << option;
        EXPECT_LT(change(option, "yard", "utci_c"), -3) << option;
    }
    EXPECT_LT(change("Lawn", "yard", "surface_c"), -12);
    EXPECT_THAT(change("Lawn", "yard", "air_c"), testing::AllOf(testing::Lt(-0.02), testing::Gt(-0.5)));
    EXPECT_LT(change("Pale", "yard", "surface_c"), -4);
    EXPECT_GT(change("Pale", "yard", "tmrt_c"), 1);
    for (const char* option : {"Green", "White"}) {
        EXPECT_LT(change(option, "roof", "surface_c"), -15) << option;
        EXPECT_NEAR(change(option, "yard", "surface_c"), 0, 0.1) << option;
    }
    EXPECT_EQ(at_noon.at("Existing indoors").at("utci_c"), "");
    EXPECT_THAT(
        out, testing::AllOf(HasSubstr("Pale: Surfaces:"), HasSubstr("Pale: Air:"), HasSubstr("Pale: Felt:")));
}

TEST_F(HeatCommand, WritesEveryOutputAndAFilmInWhichTheSiteWarms) {
    ASSERT_EQ(heat("--option Tree=trees=tree.geojson --duration 3 --fps 1 -o a.png -o a.gif -o a.tif -o "
                   "a.pdf -o a.html -o a.dxf -o a.gpkg --table hours -o a.csv --json"),
              0)
        << err;
    EXPECT_THAT(out, HasSubstr("\"materials\""));
    EXPECT_EQ(records_of(scratch / "a.csv").size(), 48);
    ASSERT_EQ(shell("ffmpeg -v error -i a.gif -fps_mode passthrough %d.png && gdalinfo a.tif"), 0) << err;
    EXPECT_THAT(out, testing::AllOf(HasSubstr("surface_c_23_Existing"), HasSubstr("utci_change_k_Tree"),
                                    HasSubstr("TIME=2026-06-21T05:00+01:00")));
    const auto red_in_middle = [&](const char* name) { return Raster(scratch / name).at(160, 110); };
    EXPECT_GT(red_in_middle("2.png"), red_in_middle("1.png") + 60);
    EXPECT_GT(red_in_middle("2.png"), red_in_middle("3.png") + 60);
}

TEST_F(HeatCommand, ARasterOfClassesGivesTheMaterials) {
    scratch.write("classes.asc",
                  "ncols 3\nnrows 1\nxllcorner 18.0697\nyllcorner 59.3299\ncellsize 0.0002\n5 9 1\n");
    EXPECT_EQ(heat("cover=classes.asc -o a.csv"), 2);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("\"9\""), HasSubstr("import.classes")));
    ASSERT_EQ(heat("cover=classes.asc --set import.classes=1=none,5=lawn,9=pale-paving --grid 0.5 --area "
                   "-20,-15,20,15 --table materials -o a.csv"),
              0)
        << err;
    std::map<std::string, double> areas;
    std::ranges::for_each(records_of(scratch / "a.csv"),
                          [&](const Record& row) { areas[row.at("label")] = std::stod(row.at("area_m2")); });
    // A pixel is 11.4 by 22.3 m, and lies over the road.
    EXPECT_NEAR(areas.at("watered-grass"), 254, 12);
    EXPECT_NEAR(areas.at("pale-paving"), 254, 12);
    EXPECT_NEAR(areas.at("asphalt"), 20 * (10 - 5.7), 12);
}

TEST_F(HeatCommand, WhatCannotBeDoneIsRefused) {
    scratch.write("typo.geojson", collection({feature(R"("material": "coated-asphlat")")}));
    for (const auto& [words, message] : {std::pair("--ground tarmack", "Did you mean"),
                                         {"--option A=swap=asphalt", "OLD=NEW"},
                                         {"--option A=cover=typo.geojson", "coated-asphalt"},
                                         {"--option A=lawn.geojson", "NAME=cover=FILE"},
                                         {"--from N,S", "one direction"},
                                         {"--shard 1/2", "cannot be cut into shards"},
                                         {"--surfaces roofs", "no dry, open ground"},
                                         {"--grid 0.01", "Use --grid"},
                                         {"--date 2026", "123 at most"},
                                         {"--show heat", "surface_c (or one hour, as surface_c_"},
                                         {"--rule bre-vsc", "takes no --rule"}}) {
        EXPECT_EQ(heat(std::string(words) + " -o a.png"), 2) << words;
        EXPECT_THAT(err, HasSubstr(message)) << words;
    }
    EXPECT_EQ(shell("sunfield study heat site.toml -o a.csv"), 2);
    EXPECT_THAT(err, HasSubstr("needs weather"));
    EXPECT_EQ(shell("sunfield study wind site.toml --from N --option A=trees=tree.geojson -o a.csv"), 2);
    EXPECT_THAT(err, HasSubstr("cannot add trees"));
}

TEST_F(HeatCommand, ThePrintedMaterialsAndTheNumberOfThreadsChangeNothing) {
    ASSERT_EQ(heat("-o a.csv && sunfield materials >own.toml && taskset -c 0 sunfield study heat site.toml "
                   "weather.csv --materials own.toml -o b.csv"),
              0)
        << err;
    EXPECT_EQ(read_file(scratch / "a.csv"), read_file(scratch / "b.csv"));
}

}  // namespace
}  // namespace sunfield::test
