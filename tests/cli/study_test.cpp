// What a study writes, as other programs read it.
#include "cli/command_line.h"
#include "geo/projection.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// A 20 m hall, a tower that is proposed to the south of it, and a yard between them.
class StudyCommand : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("old.geojson",
                      collection({feature(R"("id": "007", "name": "=1+1 <b>Hall", "height": 20)",
                                          {rectangle(0, 40, 40, 20)})}));
        scratch.write("new.geojson", collection({block(rectangle(10, -10, 20, 20), 40, "Tower")}));
        scratch.write("yard.geojson",
                      collection({feature(R"("name": "<script>Yard")", {rectangle(0, 15, 40, 20)})}));
    }

    int study(const std::string& words) {
        return shell("sunfield study " + words + " --set site.origin=59.33,18.07 --time 2026-03-20T12:00");
    }

    /// A layer of a file, by way of a CSV file with its shapes as WKT.
    std::vector<Record> layer_of(const char* file, const std::string& layer) {
        std::filesystem::remove(scratch / "layer.csv");
        return records_of(convert(scratch / file, scratch / "layer.csv",
                                  {"-lco", "GEOMETRY=AS_WKT", "-lco", "GEOMETRY_NAME=WKT", layer}));
    }
};

TEST_F(StudyCommand, ARasterLiesOnTheGlobeWithItsShadeToTheNorth) {
    ASSERT_EQ(study("sun-hours old.geojson --grid 2 --window 11:00-13:00 -o hours.tif"), 0) << err;
    const Raster raster(scratch / "hours.tif");
    std::vector<glm::ivec2> dark;
    for (int i = 0; i < raster.size.x * raster.size.y; ++i) {
        if (raster.at(i % raster.size.x, i / raster.size.x) == 0) {
            dark.emplace_back(i % raster.size.x, i / raster.size.x);
        }
    }
    Footprint places{{raster.lon_lat(dark)}};
    Projection(stockholm).to_metres(places);
    EXPECT_NEAR(bounds(places).centre().x, 20, 0.1);
    EXPECT_NEAR(bounds(places).min.y, 61, 0.1);
    EXPECT_NEAR(raster.at(0, raster.size.y - 1), 2, 1e-3);
}

TEST_F(StudyCommand, MeasuresOnlyWhereBuildingsWereReadAndWarnsOfThatEdge) {
    const std::string command =
        "sun-hours old.geojson --around 59.33,18.07,100 --grid 4 --window 11:00-13:00 ";
    ASSERT_EQ(study(command + "-o all.csv"), 0) << err;
    EXPECT_NEAR(records_of(scratch / "all.csv").size(), 3.1416 * 100 * 100 / 16, 30);  // Ground and roof.
    EXPECT_THAT(err, HasSubstr("too much sun"));
    ASSERT_EQ(study(command + "--area 59.33,18.07,40 -o inner.csv"), 0) << err;
    EXPECT_THAT(err, testing::Not(HasSubstr("too much sun")));
}

TEST_F(StudyCommand, PointsKeepTheirRowsAndColumnsAndNoNameRuns) {
    scratch.write("in.csv",
                  "Sensors\nnote;LON;LAT;z\n=cmd();18,0703;59,3301;1,5\n\"a, b\";18,0703;59,33045;1\n");
    ASSERT_EQ(study("sun-hours old.geojson --points in.csv --window 11:00-13:00 -o out.csv"), 0) << err;
    EXPECT_EQ(read_file(scratch / "out.csv"),
              "note,LON,LAT,z,sun_hours,sunlit\n"
              "'=cmd(),\"18,0703\",\"59,3301\",\"1,5\",2.000,11:00-13:00\n"
              "\"a, b\",\"18,0703\",\"59,33045\",1,,\n");
    EXPECT_THAT(err, HasSubstr("inside a building"));
}

TEST_F(StudyCommand, APackageKeepsTheCrsTheIdsAndTheAttributes) {
    convert(scratch / "old.geojson", scratch / "old.gpkg", {"-t_srs", "EPSG:3006"});
    ASSERT_EQ(study("solar old.gpkg --grid 2 -o roofs.gpkg -o roofs.csv"), 0) << err;
    const std::vector<Record> roofs = layer_of("roofs.gpkg", "buildings");
    ASSERT_EQ(roofs.size(), 1);
    EXPECT_EQ(roofs[0].at("id"), "007");
    EXPECT_EQ(roofs[0].at("name"), "=1+1 <b>Hall");
    EXPECT_EQ(roofs[0].at("roof_area_m2"), "800");
    EXPECT_THAT(roofs[0].at("WKT"), testing::ContainsRegex("674[0-9]{3}\\.[0-9]+ 6580[0-9]{3}"));
    EXPECT_EQ(layer_of("roofs.gpkg", "sensors").size(), 200);
    EXPECT_EQ(records_of(scratch / "roofs.csv").at(0).at("name"), "'=1+1 <b>Hall");
}

TEST_F(StudyCommand, ALargePackageHasAWorkingSpatialIndex) {
    // GDAL builds the index of so many features in another way.
    ASSERT_EQ(study("sun-hours old.geojson --area -250,-200,250,200 --grid 1 --step 60 -o a.gpkg"), 0) << err;
    ASSERT_EQ(shell("ogrinfo a.gpkg -sql 'SELECT count(*) FROM rtree_sensors_sunfield_geom'"), 0) << err;
    EXPECT_THAT(out, HasSubstr("= 200000"));
}

TEST_F(StudyCommand, SheetsComeAsPaperAndAsPolygons) {
    ASSERT_EQ(
        study("shadows new.geojson proposal=old.geojson --dates 03-20 --hours 12 --paper a4 --scale 1000 "
              "--set sheet.dpi=254 -o a.pdf -o a.png -o a.gpkg -o a.dxf"),
        0)
        << err;
    ASSERT_EQ(shell("pdfinfo a.pdf"), 0) << err;
    EXPECT_THAT(out, HasSubstr("841.89 x 595.276 pts"));
    const std::vector<Record> shapes = layer_of("a.gpkg", "shadows");
    ASSERT_EQ(shapes.size(), 2);
    EXPECT_EQ(shapes[1].at("kind"), "new");
    EXPECT_THAT(read_file(scratch / "a.dxf"), HasSubstr("2026-03-20_1200_new"));
    // At that scale and resolution a metre is ten pixels, and the proposal is 40 by 20 m.
    const Raster sheet(scratch / "a.png");
    ASSERT_EQ(sheet.size, glm::ivec2(2970, 2100));
    Box2 blue;
    for (int i = 0; i < sheet.size.x * 1700; ++i) {
        const glm::ivec2 pixel(i % sheet.size.x, i / sheet.size.x);
        if (sheet.at(pixel.x, pixel.y, 2) > sheet.at(pixel.x, pixel.y, 0) + 100) {
            blue.add(glm::dvec2(pixel));
        }
    }
    EXPECT_NEAR(blue.size().x, 400, 4);
    EXPECT_NEAR(blue.size().y, 200, 4);
}

TEST_F(StudyCommand, ADrawingStatesTheUnitOfItsCoordinates) {
    convert(scratch / "old.geojson", scratch / "feet.gpkg",
            {"-t_srs", "+proj=tmerc +lat_0=59 +lon_0=18 +datum=WGS84 +units=ft"});
    for (const auto& [input, unit, system] : {std::tuple("old.geojson", 6, 1), {"feet.gpkg", 2, 0}}) {
        ASSERT_EQ(study(fmt::format("shadows {} --dates 03-20 --hours 12 -o a.dxf", input)), 0) << err;
        EXPECT_THAT(read_file(scratch / "a.dxf"),
                    testing::AllOf(HasSubstr(fmt::format("$INSUNITS\n 70\n     {}\n  9\n", unit)),
                                   HasSubstr(fmt::format("$MEASUREMENT\n 70\n     {}\n  9\n", system))));
    }
}

TEST_F(StudyCommand, APictureOfBuildingsFarFromTheOriginWarnsOfItsSun) {
    ASSERT_EQ(
        shell("sunfield render old.geojson --set site.origin=60,18 --quality fast --size 32x32 -o a.png"), 0)
        << err;
    EXPECT_THAT(err, HasSubstr("75 km from the buildings"));
}

TEST_F(StudyCommand, AReportStandsAloneAndKeepsNamesAsText) {
    ASSERT_EQ(study("impact old.geojson proposal=new.geojson spaces=yard.geojson --rule "
                    "bre-open-space,bre-vsc --grid 2 --quality fast -o impact.html"),
              0)
        << err;
    const std::string html = read_file(scratch / "impact.html");
    for (const char* words : {"&lt;script&gt;Yard", "&lt;b&gt;Hall", "Guessed heights", "Rule: needs",
                              "Method", "src=\"data:image/jpeg"}) {
        EXPECT_NE(html.find(words), std::string::npos) << words;
    }
    for (const char* words : {"<script", "<b>", "http://", "https://"}) {
        EXPECT_EQ(html.find(words), std::string::npos) << words;
    }
}

TEST_F(StudyCommand, APictureHasEachPlaceInItsValuesColour) {
    ASSERT_EQ(
        study("sun-hours old.geojson --window 11:00-13:00 --area -30,0,70,100 --camera top --size 520x520 "
              "--set 'style.ramp=#0000ff,#ff0000' --set caption.enabled=false -o a.png"),
        0)
        << err;
    const Raster picture(scratch / "a.png");
    const auto redness = [&](int x, int y) { return picture.at(x, y, 0) - picture.at(x, y, 2); };
    EXPECT_GT(redness(260, 260), 100);   // The roof.
    EXPECT_LT(redness(260, 185), -100);  // Five metres north of it.
}

TEST_F(StudyCommand, APlacedModelIsAProposalToo) {
    scratch.write("box.obj",
                  "v 0 0 0\nv 4 0 0\nv 4 6 0\nv 0 6 0\nv 0 0 10\nv 4 0 10\nv 4 6 10\nv 0 6 10\n"
                  "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
    scratch.write("site.toml", R"(format = 1
        input = [{path = "old.geojson"}, {path = "box.obj", role = "proposal", position = [59.33, 18.07], unit = "m", up = "z"}])");
    ASSERT_EQ(study("shadows site.toml --dates 03-20 --hours 12 -o a.csv"), 0) << err;
    EXPECT_NEAR(std::stod(records_of(scratch / "a.csv").at(1).at("area_m2")),
                4 * 10 * std::tan(glm::radians(stockholm.lat)), 1);
}

TEST_F(StudyCommand, WhatCannotBeDoneIsRefusedAndLeavesNothing) {
    const std::string before = read_file(scratch / "old.geojson");
    for (const auto& [words, cause] :
         {std::pair{"sun-hours old.geojson -o old.geojson", "input"},
          {"sun-hours old.geojson -o a.csv -o a.mp4", "this study writes"},
          {"impact old.geojson -o a.csv", "proposal=FILE"},
          {"sunhours old.geojson -o a.csv", "sun-hours"},
          {"sun-hours old.geojson --rule bre-open-spaces -o a.csv", "bre-open-space?"},
          {"solar old.geojson --grid 0.001 -o a.csv", "Use --grid"}}) {
        EXPECT_EQ(study(words), 2) << words;
        EXPECT_THAT(err, HasSubstr(cause)) << words;
    }
    EXPECT_EQ(read_file(scratch / "old.geojson"), before);
    EXPECT_EQ(file_count(), 3);
}

TEST_F(StudyCommand, WhatWouldHaveNoEffectOrSpoilAnOutputIsRefused) {
    for (const auto& [words, cause] :
         {std::pair{"solar old.geojson --rule bre-vsc -o a.csv", "--rule"},
          {"shadows old.geojson --window 9-12 -o a.pdf", "--hours"},
          {"impact old.geojson proposal=new.geojson --sky -o a.csv", "--sky"},
          {"sun-hours old.geojson --rule gb50180-1h --window 16-18 -o a.csv", "leaves none"},
          {"sun-hours old.geojson --set picture.transparent=sky -o a.jpg", "JPEG"},
          {"sun-hours old.geojson -o a.html --page ./a.html", "a name each"},
          {"solar --set terrain.generate=hills --surfaces roofs -o a.csv", "nowhere to put a sensor"}}) {
        EXPECT_EQ(study(words), 2) << words;
        EXPECT_THAT(err, HasSubstr(cause));
    }
}

TEST_F(StudyCommand, FiguresOutliveAPictureThatCannotBeMade) {
    EXPECT_EQ(study("shadows old.geojson --grid 8 --hours 9,10,11,12,13 --paper A0 --set sheet.dpi=600 -o "
                    "a.png -o a.csv"),
              2);
    EXPECT_THAT(err, HasSubstr("too tall"));
    EXPECT_TRUE(exists(scratch / "a.csv"));
}

TEST_F(StudyCommand, HelpAndCompletionNameEveryStudyOfTheTable) {
    ASSERT_EQ(shell("sunfield study --help && sunfield --completion"), 0) << err;
    for (const StudyInfo& study : studies()) {
        EXPECT_THAT(
            out, testing::AllOf(HasSubstr(study.summary), HasSubstr("sunfield study " + study.name + " ")));
        EXPECT_THAT(out, testing::ContainsRegex("words='[a-z -]*" + study.name));
    }
}

TEST_F(StudyCommand, PlotNumbersStayApart) {
    scratch.write("in.csv", "plot,size,lon,lat\n1.1,2.5,18.07,59.33\n1.10,3.50,18.0701,59.33\n");
    ASSERT_EQ(study("sun-hours old.geojson --points in.csv -o a.geojson"), 0) << err;
    EXPECT_THAT(read_file(scratch / "a.geojson"),
                testing::AllOf(testing::ContainsRegex(R"("plot": ?"1\.10")"),
                               testing::ContainsRegex(R"("size": ?3\.5)")));
}

}  // namespace
}  // namespace sunfield::test
