// LiDAR, IFC and Parquet are read through their makers' programs.
#include <fmt/format.h>

#include <cstdlib>

#include "geo/reader_program.h"
#include "import/boxes.h"
#include "platform/platform.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

void run_reader(const std::string& program, const std::string& arguments) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    ASSERT_EQ(std::system((platform::reader_program(program) + " " + arguments).c_str()), 0);
}

/// A scan of 80 by 40 m at 100 m above the sea, with a house of 20 by 10 m whose ridge is 13 m high and whose
/// eaves are 8 m, and a tree of 15 m.
class Lidar : public testing::Test {
protected:
    void SetUp() override { SKIP_WITHOUT_READERS(); }

    /// Writes the part of the scan between two eastings.
    Input tile(const std::string& name, double west, double east, bool is_classified = true,
               const char* crs = "--writers.las.a_srs=EPSG:25832") {
        std::string text = "X Y Z Classification\n";
        for (int i = 0; i < 240 * 120; ++i) {
            const glm::dvec2 at = (glm::dvec2(glm::ivec2(i % 240, i / 240)) + 0.5) / 3.0;
            const double from_trunk_m = glm::distance(at, glm::dvec2(65, 20));
            const int kind = std::abs(at.x - 40) < 10 && std::abs(at.y - 20) < 5 ? 6
                             : from_trunk_m < 5 && i % 3 > 0                     ? 5
                                                                                 : 2;
            const double up_m = kind == 6   ? 13 - std::abs(at.y - 20)
                                : kind == 5 ? 14 - from_trunk_m + std::sin(i * i)
                                            : 0;
            if (at.x >= west && at.x < east) {
                text += fmt::format("{:.2f} {:.2f} {:.2f} {}\n", on_utm_meridian.x + at.x,
                                    on_utm_meridian.y + at.y, 100 + up_m, is_classified ? kind : 1);
            }
        }
        run_reader("pdal", fmt::format("translate {} {} {}", scratch.write("a.txt", text).string(),
                                       (scratch / "a.laz").string(), crs));
        std::filesystem::rename(scratch / "a.laz", scratch / name);
        return {scratch / name};
    }

    static void expect_house_and_tree(const Summary& summary) {
        EXPECT_EQ(summary.buildings.count, 1);
        EXPECT_NEAR(summary.buildings.footprint_area_m2, 200, 10);
        EXPECT_NEAR(summary.buildings.volume_m3, 200 * 10.5, 130);
        EXPECT_NEAR(summary.terrain.value().max_m, 100, 0.01);
        EXPECT_NEAR(summary.trees.max_height_m, 14.5, 0.6);
    }

    Scratch scratch;
};

TEST_F(Lidar, GivesTerrainTreesAndOneBuildingAcrossTwoTiles) {
    expect_house_and_tree(
        project_of({tile("west [1].laz", 0, 40).path, tile("-east.laz", 40, 80).path}).summary());
    expect_refused_when_cut({scratch / "-east.laz"});
}

TEST_F(Lidar, WithNoClassesIsSplitByItsShape) {
    const Summary summary = summary_alone(tile("b.laz", 0, 80, false));
    expect_house_and_tree(summary);
    EXPECT_THAT(summary.warnings, mentions("no point is classified"));
}

TEST_F(Lidar, GivesFootprintsTheirHeightsAndTakesTheirCrsIfItNamesNone) {
    const Input cloud = tile("b.laz", 0, 80, true, "");
    EXPECT_THAT(refusal_of(cloud.path), HasSubstr("--crs"));
    const Loop outline =
        loops_of({on_utm_meridian + glm::dvec3(30, 15, 0), on_utm_meridian + glm::dvec3(50, 25, 0)})[1];
    const auto footprint = scratch.write(
        "a.csv", "WKT\n\"SRID=25832;POLYGON ((" + points_text(outline, "{0} {1}", ",") + "))\"\n");
    const Summary summary = project_of({footprint, cloud.path}).summary();
    EXPECT_EQ(summary.buildings.count, 1);
    EXPECT_NEAR(summary.buildings.max_height_m, 12.7, 0.3);
    EXPECT_THAT(summary.warnings, mentions("that of the footprints"));
    EXPECT_EQ(summary_alone({.path = cloud.path, .role = "terrain", .crs = "25832"}).buildings.count, 0);
}

TEST_F(Lidar, OfMontpellierHasTheGroundAndTheRoofsThatWereMeasuredInIt) {
    SKIP_WITHOUT_SHARED();
    const Summary summary = project_of({shared_file("data/formats/lidar/ign_77055_627760.laz"),
                                        shared_file("data/formats/lidar/ign_77060_627760.laz")})
                                .summary();
    // The metre cells that hold any point of a roof overstate it, by about half a metre all around.
    EXPECT_THAT(summary.buildings.footprint_area_m2 / (729 + 928),
                testing::AllOf(testing::Gt(0.8), testing::Lt(1)));
    // PDAL finds all but 0.5% of the buildings' points below 29.3 m. The rest are scattered up to 32.4 m.
    EXPECT_NEAR(summary.buildings.max_height_m, 29.3 - 21, 0.7);
    EXPECT_GT(summary.trees.count, 10);
}

/// Returns an IFC4 file in millimetres: a block of 10 by 4 by 6 m, a far larger room, and a window in the
/// block's side at y = 0.
std::string ifc_text(const std::string& place) {
    std::string text =
        "ISO-10303-21;\nHEADER;FILE_DESCRIPTION((''),'2;1');FILE_NAME('','',(''),(''),'','','');FILE_SCHEMA(("
        "'IFC4'));ENDSEC;\nDATA;\n"
        "#1=IFCCARTESIANPOINT((0.,0.,0.));#2=IFCAXIS2PLACEMENT3D(#1,$,$);#3=IFCDIRECTION((0.,0.,1.));#4="
        "IFCLOCALPLACEMENT($,#2);\n"
        "#5=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);#6=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,."
        "METRE.);\n"
        "#7=IFCUNITASSIGNMENT((#6));#8=IFCPROJECT('0000000000000000000000',$,'P',$,$,$,$,(#5),#7);\n" +
        place;
    for (int n = 1; const auto& [kind, box, rest] : {std::tuple{"WALL", Box3{{0, 0, 0}, {10, 4, 6}}, "$,$"},
                                                     {"SPACE", {{0, 0, 0}, {30, 30, 30}}, "$,$,$,$"},
                                                     {"WINDOW", {{4, -0.05, 2}, {6, 0, 3}}, "$,$,$,$,$,$"}}) {
        const glm::dvec3 middle = 1000.0 * box.centre();
        const glm::dvec3 size = 1000.0 * box.size();
        text += fmt::format(
            "#{0}0=IFCCARTESIANPOINT(({1:.1f},{2:.1f},{3:.1f}));#{0}1=IFCAXIS2PLACEMENT3D(#{0}0,$,$);\n"
            "#{0}2=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{4:.1f},{5:.1f});#{0}3=IFCEXTRUDEDAREASOLID(#{0}2,#{0}1,"
            "#3,{6:.1f});\n"
            "#{0}4=IFCSHAPEREPRESENTATION(#5,'Body','SweptSolid',(#{0}3));#{0}5=IFCPRODUCTDEFINITIONSHAPE($,$"
            ",(#{0}4));\n"
            "#{0}6=IFC{7}('000000000000000000000{0}',$,'{7}',$,$,#4,#{0}5,{8});\n",
            n++, middle.x, middle.y, 1000 * box.min.z, size.x, size.y, size.z, kind, rest);
    }
    return text + "ENDSEC;\nEND-ISO-10303-21;\n";
}

TEST(Ifc, StandsByItsMapConversionWithoutItsRoomsAndHasItsWindowsAsSensors) {
    SKIP_WITHOUT_READERS();
    const Scratch scratch;
    // Its x axis points north, so its window looks east.
    const auto path = scratch.write(
        "a.ifc",
        ifc_text("#90=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);#91=IFCPROJECTEDCRS('EPSG:25832',$,$,$,$,$,#90);\n"
                 "#92=IFCMAPCONVERSION(#5,#91,500000.,5316000.,0.,0.,1.,0.001);\n"));
    Observer silence;
    const LoadedSite loaded =
        load_site(std::array{Input{path}, Input{path, "points"}}, resolve({}), {}, silence);
    EXPECT_NEAR(loaded.site.origin.lon, 9, 1e-6);
    EXPECT_NEAR(loaded.summary.buildings.max_height_m, 6, 1e-3);
    ASSERT_EQ(loaded.site.study_inputs.points.size(), 1);
    const SensorPoint& window = loaded.site.study_inputs.points[0];
    EXPECT_LT(glm::distance(glm::dvec3(window.place, window.level_m.value()), glm::dvec3(0.05, 5, 2.5)),
              0.03);
    EXPECT_NEAR(window.normal.x, 1, 1e-6);
    EXPECT_EQ(loaded.site.study_inputs.point_attributes.find(window.row, "room"), "SPACE");
    expect_refused_when_cut({path});
}

TEST(Ifc, WithNoMapConversionStandsAtItsSite) {
    SKIP_WITHOUT_READERS();
    const Scratch scratch;
    const Summary summary = summary_of(scratch.write(
        "a.ifc",
        ifc_text("#90=IFCSITE('0000000000000000000009',$,'S',$,$,#4,$,$,$,(51,30,0),(0,-7,-30),0.,$,$);\n")));
    EXPECT_NEAR(summary.origin_lat, 51.5, 1e-6);
    EXPECT_NEAR(summary.origin_lon, -0.125, 1e-6);
}

TEST(Ifc, OfRealDesignsHasThePlaceAndTheSizeThatWereMeasuredInThem) {
    SKIP_WITHOUT_READERS();
    SKIP_WITHOUT_SHARED();
    const Summary house = summary_of(shared_file("data/formats/ifc/house_ifc4.ifc.gz"));
    EXPECT_NEAR(house.origin_lat, -8.46220, 1e-5);
    EXPECT_NEAR(house.origin_lon, 179.08015, 1e-5);
    EXPECT_NEAR(house.buildings.max_height_m, 5.70, 0.01);
    const Summary duplex = summary_of(shared_file("data/formats/ifc/duplex_ifc2x3.ifc.gz"));
    EXPECT_NEAR(duplex.origin_lon, -87.6394, 1e-4);
    EXPECT_NEAR(duplex.buildings.footprint_area_m2, 207.5, 2);
}

TEST(Parquet, IsReadWithItsCrsItsNestedFieldsAndOnlyAroundThePlace) {
    SKIP_WITHOUT_READERS();
    const Scratch scratch;
    const auto script = scratch.write("write.py", R"(
import json, struct, sys, pyarrow, pyarrow.parquet
def write(path, places, size, metadata):
    rows = [{"geometry": struct.pack("<BIII10d", 1, 3, 1, 5, x, y, x + size, y, x + size, y + size, x, y + size, x, y),
             "height": 12.5, "names": {"primary": "Mill"}, "bbox": {"xmin": x, "ymin": y, "xmax": x + size, "ymax": y + size}} for x, y in places]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows, metadata=metadata), path, row_group_size=2)
write(sys.argv[1], [(18.07, 59.33), (18.08, 59.33), (18.09, 59.33)], 1e-4, {})
write(sys.argv[2], [(500000, 5316000)], 20, {"geo": json.dumps({"primary_column": "geometry", "columns": {"geometry": {"encoding": "WKB", "crs": "EPSG:25832"}}})})
)");
    run_reader("python3", fmt::format("{} {} {}", script.string(), (scratch / "a.parquet").string(),
                                      (scratch / "b.parquet").string()));
    EXPECT_EQ(summary_of(scratch / "a.parquet").buildings.count, 3);
    const Summary around = summary_of(scratch / "a.parquet", {{"site.around", "59.33,18.08,100"}});
    EXPECT_EQ(around.buildings.count, 1);
    EXPECT_THAT(around.buildings.attributes, testing::ElementsAre("height", "name"));
    expect_building(summary_of(scratch / "b.parquet"), 400, 12.5, 5000);
    expect_refused_when_cut({scratch / "a.parquet"});
}

TEST(Parquet, OfOvertureHasTheAreaThatWasMeasuredInIt) {
    SKIP_WITHOUT_READERS();
    SKIP_WITHOUT_SHARED();
    const Summary summary = summary_of(shared_file("data/formats/parquet/overture_new_york.parquet"));
    EXPECT_THAT(summary.buildings.footprint_area_m2, about(3750));
    EXPECT_EQ(summary.buildings.guessed_heights, 2);
}

TEST(Readers, OneThatIsMissingIsNamedWithItsPackage) {
    const Scratch scratch;
    const ReaderRun run({"XY", "LibXY", "libxy-core", "no-such-program"}, scratch.write("a.xy", "text"), 0);
    Observer silence;
    EXPECT_THAT([&] { run.run({}, "", silence); },
                testing::ThrowsMessage<Error>(
                    testing::AllOf(HasSubstr("XY is read by LibXY"), HasSubstr("libxy-core"))));
}

TEST(Readers, CannotOpenASocket) {
    SKIP_WITHOUT_READERS();
    const Scratch scratch;
    const ReaderRun run({"XY", "LibXY", "libxy", "python3"}, scratch.write("a.xy", "text"), 0);
    Observer silence;
    EXPECT_THAT(refusal([&] { run.run_script("import socket; socket.socket()", {}, silence); }),
                HasSubstr("PermissionError"));
}

}  // namespace
}  // namespace sunfield::test
