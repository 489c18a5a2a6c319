#include <cpl_vsi.h>
#include <sys/stat.h>

#include "geo/gdal.h"
#include "import/samples.h"
#include "import/vector/feature_collector.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

/// Two houses of 100 m2 whose west walls are 100 m apart, 12.5 m and 20 m high.
class Formats : public testing::Test {
protected:
    /// Writes through one of GDAL's virtual file systems.
    static void pack(const std::string& path, const std::string& content) {
        const Owned<VSILFILE*, VSIFCloseL> file(VSIFOpenL(path.c_str(), "wb"));
        ASSERT_EQ(VSIFWriteL(content.data(), 1, content.size(), file.get()), content.size());
    }

    [[nodiscard]] fs::path zip(const std::string& name, const std::vector<std::string>& members) const {
        for (const std::string& member : members) {
            pack("/vsizip/" + (scratch / name).string() + "/folder/" + member, read_file(scratch / member));
        }
        return scratch / name;
    }

    static void expect_houses(const Summary& summary) {
        EXPECT_THAT(summary.buildings.volume_m3, about(3250));
        EXPECT_NEAR(summary.width_m, 110, 0.05);
        EXPECT_NEAR(summary.depth_m, 10, 0.05);
        EXPECT_NEAR(summary.origin_lat, 59.330045, 1e-6);
        EXPECT_NEAR(summary.origin_lon, 18.070966, 1e-6);
        EXPECT_THAT(summary.warnings, IsEmpty());
    }

    Scratch scratch;
    fs::path houses = scratch.write(
        "houses.geojson",
        collection({feature(R"("height": 12.5)"), feature(R"("height": 20)", {rectangle(100, 0)})}));
    fs::path shed =
        scratch.write("shed.geojson", collection({feature(R"("height": 3)", {rectangle(0, 50)})}));
};

TEST_F(Formats, AllGiveTheSameHouses) {
    for (const char* name :
         {"a.shp", "a.gpkg", "a.fgb", "a.kml", "a.gml", "a.sqlite", "a.geojsonl", "a.shp.zip"}) {
        SCOPED_TRACE(name);
        expect_houses(summary_of(convert(houses, scratch / name)));
    }
    const fs::path table = convert(houses, scratch / "a.csv", {"-lco", "GEOMETRY=AS_WKT"});
    expect_houses(summary_of(table));
    expect_houses(summary_of(convert(table, scratch / "a.xlsx")));
}

TEST_F(Formats, AreKnownByTheirContent) {
    const fs::path table = convert(houses, scratch / "a.csv", {"-lco", "GEOMETRY=AS_WKT"});
    for (const fs::path& file : {houses, table, convert(houses, scratch / "a.gpkg")}) {
        expect_houses(summary_of(scratch.write("download", read_file(file))));
    }
}

TEST_F(Formats, MayBeZippedOrGzipped) {
    convert(houses, scratch / "a.shp", {"-t_srs", "EPSG:3006"});
    scratch.write("README.txt", "Houses\n");
    expect_houses(summary_of(zip("shape.zip", {"README.txt", "a.shp", "a.shx", "a.dbf", "a.prj"})));
    expect_houses(summary_of(zip("lone.zip", {"houses.geojson"})));
    expect_houses(summary_of(zip("with_notes.zip", {"houses.geojson", "README.txt"})));
    pack("/vsigzip/" + (scratch / "a.gz").string(), read_file(houses));
    expect_houses(summary_of(scratch / "a.gz"));
}

TEST_F(Formats, LeaveNoFileBesideTheInput) {
    const Scratch clean;
    const fs::path gml = clean.write("a.gml", read_file(convert(houses, scratch / "a.gml")));
    expect_houses(summary_of(gml));
    EXPECT_EQ(std::distance(fs::directory_iterator(gml.parent_path()), {}), 1);
}

TEST_F(Formats, ADrawingGivesTheClosedLinesOfTheNamedLayer) {
    const fs::path lines = scratch.write("lines.csv", R"csv(Layer,WKT
Buildings,"LINESTRING (2683000 1248000, 2683020 1248000, 2683020 1248030, 2683000 1248030, 2683000 1248000)"
Plot,"LINESTRING (2682990 1247990, 2683040 1247990, 2683040 1248040, 2682990 1247990)"
)csv");
    const fs::path drawing = convert(lines, scratch / "a.dxf");
    const auto area_on = [&](const char* layer) {
        return summary_of(drawing, {{"import.crs", "2056"}, {"import.layer", layer}})
            .buildings.footprint_area_m2;
    };
    EXPECT_THAT(area_on("buildings"), about(600));
    EXPECT_THAT(area_on("Plot"), about(1250));
    EXPECT_THAT(refusal([&] { area_on("walls"); }), HasSubstr("It has \"Buildings\""));
    EXPECT_THAT(refusal_of(drawing), HasSubstr("--crs"));
}

TEST_F(Formats, OpenStreetMapGivesBuildingsAndPartsAboveGround) {
    const auto way = [](const std::string& id, const std::string& tags) {
        return "<way id='" + id + "'><nd ref='1'/><nd ref='2'/><nd ref='3'/><nd ref='4'/><nd ref='1'/>" +
               tags + "</way>";
    };
    const Summary summary = summary_of(scratch.write(
        "map.osm",
        "<?xml version='1.0'?><osm version='0.6'>"
        "<node id='1' lon='18.07' lat='59.33'/><node id='2' lon='18.0701757' lat='59.33'/>"
        "<node id='3' lon='18.0701757' lat='59.3300898'/><node id='4' lon='18.07' lat='59.3300898'/>" +
            way("1", "<tag k='building' v='yes'/><tag k='height' v='30'/>") +
            way("2", "<tag k='building:part' v='yes'/><tag k='building:levels' v='2'/>") +
            way("3", "<tag k='building' v='yes'/><tag k='location' v='underground'/>") +
            way("4", "<tag k='landuse' v='grass'/><tag k='area' v='yes'/>") + "</osm>"));
    EXPECT_EQ(summary.buildings.count, 2);
    EXPECT_THAT(summary.buildings.volume_m3, about(600));
}

TEST_F(Formats, KmlFoldersAreOneInput) {
    const auto folder = [](const std::string& name, const std::string& geometry) {
        return "<Folder><name>" + name + "</name><Placemark>" + geometry + "</Placemark></Folder>";
    };
    const std::string points = "<coordinates>18,59 18.001,59 18,59.001 18,59</coordinates>";
    const Summary summary = summary_of(
        scratch.write("a.kml", "<kml xmlns='http://www.opengis.net/kml/2.2'><Document>" +
                                   folder("walk", "<LineString>" + points + "</LineString>") +
                                   folder("houses", "<Polygon><outerBoundaryIs><LinearRing>" + points +
                                                        "</LinearRing></outerBoundaryIs></Polygon>") +
                                   "</Document></kml>"));
    EXPECT_EQ(summary.buildings.count, 1);
    EXPECT_EQ(summary.buildings.skipped, 1);
}

TEST_F(Formats, ALayerIsChosenOnlyWhenThereIsNoDoubt) {
    const fs::path file = convert(shed, scratch / "a.gpkg", {"-nln", "parcels"});
    convert(houses, file, {"-update", "-nln", "blocks"});
    EXPECT_THAT(refusal_of(file), AllOf(HasSubstr("--layer"), HasSubstr("\"blocks\"")));
    EXPECT_THAT(refusal_of(file, {{"import.layer", "roads"}}), HasSubstr("\"parcels\""));
    expect_houses(summary_of(file, {{"import.layer", "BLOCKS"}}));
    EXPECT_EQ(project_of({file, shed}, {{"import.layer", "blocks"}}).summary().buildings.count, 3);
    expect_houses(summary_of(convert(houses, file, {"-update", "-nln", "Buildings_2026"})));
}

TEST_F(Formats, EveryCrsGivesTrueScaleAndTrueNorth) {
    // Northing first, Web Mercator, a UTM zone away, latitude first on another datum, and US feet.
    for (const char* crs : {"EPSG:3006", "EPSG:3857", "EPSG:32633", "EPSG:4124",
                            "+proj=tmerc +lon_0=10 +datum=WGS84 +units=us-ft"}) {
        SCOPED_TRACE(crs);
        const Scratch folder;
        const fs::path file = convert(houses, folder / "a.gpkg", {"-t_srs", crs});
        expect_houses(summary_of(file, {{"import.height_unit", "m"}}));
    }
    expect_houses(summary_of(convert(houses, scratch / "a.gml", {"-t_srs", "EPSG:3006"})));
    expect_houses(summary_of(convert(houses, scratch / "a.geojson", {"-t_srs", "EPSG:3006"})));
}

TEST_F(Formats, AMissingCrsIsAskedForAndAWrongOneNoticed) {
    const fs::path file = convert(houses, scratch / "a.shp", {"-t_srs", "EPSG:3006"});
    EXPECT_THAT(summary_of(file, {{"import.crs", "EPSG:3011"}}).warnings, mentions("was used as asked"));
    fs::remove(scratch / "a.prj");
    EXPECT_THAT(refusal_of(file), AllOf(HasSubstr("a.shp"), HasSubstr("--crs")));
    expect_houses(summary_of(file, {{"import.crs", "EPSG:3006"}}));
    EXPECT_THAT(summary_of(file, {{"import.crs", "EPSG:2056"}}).warnings, mentions("far from where"));
    for (const char* crs : {"EPSG:999999", "Sweden", "EPSG:5703"}) {
        EXPECT_THAT(refusal_of(file, {{"import.crs", crs}}), HasSubstr("no map coordinate system"));
    }
    EXPECT_THAT(refusal_of(houses, {{"import.crs", "EPSG:3006"}}), HasSubstr("--crs EPSG:4326"));
}

TEST_F(Formats, AmongSeveralFilesTheCrsFlagServesThoseWithNone) {
    const fs::path file = convert(houses, scratch / "a.shp", {"-t_srs", "EPSG:3006"});
    fs::remove(scratch / "a.prj");
    const Summary summary = project_of({file, shed}, {{"import.crs", "EPSG:3006"}}).summary();
    EXPECT_THAT(summary.buildings.volume_m3, about(3550));
    EXPECT_THAT(summary.depth_m, about(60));
    EXPECT_THAT(refusal([&] {
                    static_cast<void>(
                        project_of({shed, houses, shed, file}, {{"import.crs", "EPSG:32631"}}).summary());
                }),
                HasSubstr("km from the other inputs"));
}

TEST_F(Formats, AxesCanBeSwapped) {
    Project project;
    project.add(Input{.path = convert(houses, scratch / "a.csv",
                                      {"-lco", "GEOMETRY=AS_WKT", "-ct", "+proj=axisswap +order=2,1"}),
                      .swap_axes = true});
    expect_houses(project.summary());
}

TEST_F(Formats, AroundKeepsWholeFootprintsThatReachIntoTheCircle) {
    const fs::path table = convert(houses, scratch / "a.csv", {"-lco", "GEOMETRY=AS_WKT"});
    for (const fs::path& file : {houses, table, convert(table, scratch / "a.xlsx"),
                                 convert(houses, scratch / "a.gpkg", {"-t_srs", "EPSG:3006"}),
                                 convert(houses, scratch / "a.geojson", {"-t_srs", "EPSG:3857"})}) {
        SCOPED_TRACE(file);
        EXPECT_THAT(summary_of(file, {{"site.around", "59.33,18.07,99"}}).buildings.volume_m3, about(1250));
        expect_houses(summary_of(file, {{"site.around", "59.33,18.07,101"}}));
        EXPECT_THAT(refusal_of(file, {{"site.around", "18.07,59.33,500"}}),
                    HasSubstr("latitude comes first"));
    }
}

TEST_F(Formats, AFileThatCannotBeReadIsRefusedWithItsCause) {
    const auto cut = [&](const fs::path& file) {
        const std::string bytes = read_file(file);
        return scratch.write("cut" + file.extension().string(), bytes.substr(0, bytes.size() * 3 / 4));
    };
    convert(houses, scratch / "lone.shp");
    fs::remove(scratch / "lone.shx");
    ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
    fs::create_directory(scratch / "folder");
    const std::vector<std::pair<fs::path, std::string>> cases{
        {scratch / "absent.shp", "no such file"},
        {scratch / "pipe", "pipe"},
        {scratch / "folder", "is a folder"},
        {scratch / "lone.shp", ".shx"},
        {scratch.write("blank.geojson", "\n"), "empty"},
        {scratch.write("none.geojson", collection({})), "no footprints"},
        {scratch.write("notes.txt", "Dear planner,\n"), "no vector format"},
        {scratch.write("picture.pgm", std::string("P5 4 4 255\n") + std::string(16, 'x')), "no georeference"},
        {cut(houses), "incomplete"},
        {cut(convert(houses, scratch / "a.gpkg")), "incomplete"},
        {cut(convert(houses, scratch / "a.kml")), "incomplete"},
        {cut(zip("a.zip", {"houses.geojson"})), "incomplete"}};
    for (const auto& [file, words] : cases) {
        EXPECT_THAT(refusal_of(file), AllOf(HasSubstr(file.filename().string()), HasSubstr(words)));
    }
}

TEST(FeatureLimit, IsCheckedBeforeReadingWhenTheFileGivesItsCount) {
    FeatureSet set;
    AttributeTable attributes;
    Observer silence;
    FeatureCollector collector(set, attributes, silence);
    EXPECT_THAT(refusal([&] { collector.expect_rows(max_features + 1); }), HasSubstr("--around"));
}

}  // namespace
}  // namespace sunfield::test
