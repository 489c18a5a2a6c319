// A file gets the role that fits it, and one that cannot be read is named for what it is.
#include "import/roles.h"

#include <fmt/format.h>

#include "import/boxes.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using namespace std::string_literals;

TEST(Roles, AFormatThatIsNotReadIsNamedWithWhatToExport) {
    const Scratch scratch;
    for (const auto& [name, bytes, format, remedy] :
         {std::tuple{"plan.bak", "AC1032\0\0\0\0\0\1\3"s, "DWG", "DXF"},
          {"a.SKP", "\xFF\xFE\xFF\x0E"s, "SketchUp", "KMZ"},
          {"a.rvt", "\xD0\xCF\x11\xE0"s, "Revit", "IFC"},
          {"a", "3D Geometry File Format       70"s, "Rhino", "glTF"}}) {
        for (const char* role : {"buildings", "model", "proposal", "terrain"}) {
            const Input input{scratch.write(name, bytes), role};
            EXPECT_THAT(refusal([&] { static_cast<void>(site_of({input})); }),
                        AllOf(HasSubstr(format), HasSubstr(remedy)));
        }
    }
}

TEST(Roles, ComeFromTheContentAndMustFitIt) {
    const Scratch scratch;
    const auto photo =
        write_raster(scratch / "a.tif", {.type = "Byte", .bands = 3}, [](glm::dvec2) { return 90; });
    EXPECT_EQ(role_of({photo}), "photo");
    EXPECT_EQ(role_of({scratch.write("a.csv", "lon,lat,z,normal_east,normal_north\n18,59,1,0,1\n")}),
              "points");
    for (const auto& [name, text, role, what] :
         {std::array{"a.bin", "LASF....", "cover", "LiDAR"},
          {"a.obj", "v 0 0 0", "terrain", "3D model"},
          {"a.gml", "<CityModel xmlns='http://www.opengis.net/citygml/2.0'/>", "trees", "CityGML"},
          {"w.csv", "Latitude\n45\nYear,Month,Day,Hour,GHI,DNI\n", "trees", "weather"}}) {
        const Input input{scratch.write(name, text), role};
        EXPECT_THAT(refusal([&] { static_cast<void>(site_of({input})); }),
                    AllOf(HasSubstr(what), HasSubstr("cannot have the role")));
    }
}

TEST(Roles, LinesOfGeoJsonAreFootprintsWhateverTheirName) {
    const Scratch scratch;
    const auto path = scratch.write("part.csv", feature(R"("height": 24)") + "\n" +
                                                    feature(R"("height": -1)", {rectangle(30, 0)}) + "\n");
    EXPECT_EQ(summary_of(path).buildings.count, 2);
    EXPECT_EQ(summary_of(path).buildings.guessed_heights, 1);
    expect_refused_when_cut({path});
}

TEST(XyzGrid, IsReadInAnyOrderWithRaggedEdges) {
    const Scratch scratch;
    std::vector<glm::dvec3> points;
    for (int i = 0; i < 1600; ++i) {
        const glm::ivec2 cell(i * 37 % 1600 % 40, i * 37 % 1600 / 40);
        if (cell.x + cell.y > 8) {
            points.push_back(on_utm_meridian + glm::dvec3(2 * cell, 500 + cell.x / 4.0));
        }
    }
    std::string commas = points_text(points, "{};{};{:.2f}", "\r\n", false);
    std::ranges::replace(commas, '.', ',');
    for (const std::string& text :
         {points_text(points, "{} {} {}", "\n", false),
          "Northing, Easting, Z\n" + points_text(points, "{1}, {0}, {2}", "\n", false), commas}) {
        const Summary summary = summary_alone({.path = scratch.write("a.xyz", text), .crs = "EPSG:25832"});
        EXPECT_NEAR(summary.terrain.value().min_m, 500, 0.01);
        EXPECT_NEAR(summary.terrain.value().max_m, 509.75, 0.01);
        EXPECT_NEAR(summary.terrain.value().cell_m, 2, 0.01);
        EXPECT_NEAR(summary.origin_lon, 9, 0.001);
    }
    EXPECT_THAT(
        refusal_of(scratch.write("cut.xyz", points_text(points, "{} {} {}", "\n", false) + "\n500000 53"),
                   {{"import.crs", "25832"}}),
        HasSubstr("incomplete"));
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] += glm::dvec3(std::sin(i), std::cos(3 * i), 0);
    }
    EXPECT_THAT(refusal_of(scratch.write("b.xyz", points_text(points, "{:.2f} {:.2f} {}", "\n", false)),
                           {{"import.crs", "25832"}}),
                HasSubstr("regular grid"));
}

}  // namespace
}  // namespace sunfield::test
