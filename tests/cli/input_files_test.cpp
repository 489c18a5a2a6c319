// An input is every file that it reads: none may be replaced, and a change to any makes a shard stale.
#include "document/input_files.h"

#include <gdal.h>

#include "cli/command_line.h"
#include "geo/gdal.h"
#include "import/rasters.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class InputFiles : public CommandLine {
protected:
    void SetUp() override {
        scratch.write("a.geojson", collection({block(rectangle(0, 0), 9)}));
        write_raster(scratch / "dem.tif", {.cell = 10}, [](glm::dvec2) { return 50; });
    }

    [[nodiscard]] std::vector<std::string> files_of(const std::string& name) const {
        ProjectSpec spec;
        spec.add((scratch / name).string());
        std::vector<std::string> names;
        for (const fs::path& file : input_files(spec)) {
            names.push_back(file.lexically_normal().lexically_relative(scratch / "").string());
        }
        return names;
    }

    /// Returns whether the shard had to be worked out.
    bool runs_shard(const std::string& inputs) {
        EXPECT_EQ(shell("sunfield study sun-hours --date 03-21 --grid 20 -o out.csv --shard 1/2 " + inputs),
                  0)
            << err;
        return err.find("already finished") == std::string::npos;
    }
};

TEST_F(InputFiles, OfAShapefileAreItsPartsInEitherLetterCase) {
    convert(scratch / "a.geojson", scratch / "B.shp");
    ASSERT_EQ(shell("mv B.shp B.SHP && mv B.dbf B.DBF && mv B.prj B.PRJ && echo other > B.csv"), 0);
    EXPECT_THAT(files_of("B.SHP"), UnorderedElementsAre("B.SHP", "B.shx", "B.DBF", "B.PRJ"));
}

TEST_F(InputFiles, OfAVrtAreItsSourcesHoweverTheyAreNested) {
    ASSERT_EQ(
        shell(
            "mkdir tiles && mv dem.tif tiles && gdaladdo -q -ro tiles/dem.tif 2 && "
            "gdalbuildvrt -q tiles/inner.vrt tiles/dem.tif && gdalwarp -q -of VRT tiles/inner.vrt outer.vrt"),
        0)
        << err;
    EXPECT_THAT(files_of("outer.vrt"),
                UnorderedElementsAre("outer.vrt", "tiles/inner.vrt", "tiles/dem.tif", "tiles/dem.tif.ovr"));

    convert(scratch / "a.geojson", scratch / "b.shp");
    const auto layer = [](const std::string& source) {
        return "<OGRVRTLayer name='a'><SrcDataSource relativeToVRT='1'>" + source +
               "</SrcDataSource></OGRVRTLayer>";
    };
    scratch.write("t.zip", "PK");
    scratch.write("union.vrt", "<OGRVRTDataSource><OGRVRTUnionLayer name='all'>" + layer("a.geojson") +
                                   layer("b.shp") + layer("union.vrt") +
                                   layer("/vsizip/" + (scratch / "t.zip/in/c.shp").string()) +
                                   "</OGRVRTUnionLayer></OGRVRTDataSource>");
    EXPECT_THAT(files_of("union.vrt"),
                UnorderedElementsAre("union.vrt", "a.geojson", "b.shp", "b.shx", "b.dbf", "b.prj", "t.zip"));
}

TEST_F(InputFiles, OfARasterIncludeItsGeoreference) {
    ASSERT_EQ(shell("gdal_translate -q -ot Byte -co WORLDFILE=YES dem.tif a.png && gdal_translate -q -of "
                    "EHdr dem.tif b.bil"),
              0)
        << err;
    EXPECT_THAT(files_of("a.png"), UnorderedElementsAre("a.png", "a.wld", "a.png.aux.xml"));
    EXPECT_THAT(files_of("b.bil"), testing::IsSupersetOf({"b.bil", "b.hdr", "b.prj"}));
}

TEST_F(InputFiles, OfAModelIncludeItsMaterialsBuffersAndTextures) {
    for (const char* name : {"red brick.png", "bumps.png", "shape.bin", "unused.png"}) {
        scratch.write(name, "x");
    }
    scratch.write("a.obj", "# A house\r\nmtllib my paints.mtl\r\nv 0 0 0\r\n");
    scratch.write("my paints.mtl", "newmtl a\n\tmap_Kd -s 2 2 1 red brick.png\nbump C:\\maps\\bumps.png\n");
    EXPECT_THAT(files_of("a.obj"),
                UnorderedElementsAre("a.obj", "my paints.mtl", "red brick.png", "bumps.png"));
    scratch.write("a.gltf",
                  R"({"buffers": [{"uri": "shape.bin"}], "images": [{"uri": "red%20brick.png"}, 4]})");
    EXPECT_THAT(files_of("a.gltf"), UnorderedElementsAre("a.gltf", "shape.bin", "red brick.png"));
}

TEST_F(InputFiles, AreNeverReplacedOrRemovedByAnOutput) {
    ASSERT_EQ(shell("gdalbuildvrt -q dem.vrt dem.tif && cp dem.tif b.tif.ovr && cp dem.tif kept"), 0) << err;
    for (const char* command : {"render dem.vrt -o dem.tif", "study sun-hours a.geojson dem.vrt -o dem.tif",
                                "init dem.vrt --force -o dem.tif", "render b.tif.ovr -o b.tif"}) {
        EXPECT_EQ(shell(std::string("sunfield ") + command), 2) << command;
        EXPECT_THAT(err, HasSubstr("Choose another name for the output"));
    }
    EXPECT_EQ(shell("cmp dem.tif kept && cmp b.tif.ovr kept"), 0);
}

TEST_F(InputFiles, MakeAShardStaleEvenWhenSizeAndTimeStayTheSame) {
    convert(scratch / "a.geojson", scratch / "B.shp");
    ASSERT_EQ(shell("mv B.dbf B.DBF && gdalbuildvrt -q dem.vrt dem.tif"), 0) << err;
    EXPECT_TRUE(runs_shard("B.shp dem.vrt"));
    EXPECT_FALSE(runs_shard("B.shp dem.vrt"));
    for (const char* change :
         {"touch -r B.DBF then && sed -i s/Block/Tower/ B.DBF && touch -r then B.DBF", "rm B.prj"}) {
        ASSERT_EQ(shell(change), 0) << err;
        EXPECT_TRUE(runs_shard("B.shp dem.vrt")) << change;
    }
    write_raster(scratch / "dem.tif", {.cell = 10}, [](glm::dvec2) { return 60; });
    EXPECT_TRUE(runs_shard("B.shp dem.vrt"));
}

TEST_F(InputFiles, IncludeTheEditsThatAGeoPackageHoldsInItsLog) {
    convert(scratch / "a.geojson", scratch / "a.gpkg", {"-nln", "houses"});
    GdalScope gdal;
    gdal.configure("OGR_SQLITE_JOURNAL", "WAL");
    const Owned<GDALDatasetH, GDALClose> editor(
        GDALOpenEx((scratch / "a.gpkg").c_str(), GDAL_OF_VECTOR | GDAL_OF_UPDATE, nullptr, nullptr, nullptr));
    EXPECT_TRUE(runs_shard("a.gpkg"));
    EXPECT_FALSE(runs_shard("a.gpkg"));
    const fs::file_time_type saved = fs::last_write_time(scratch / "a.gpkg");
    GDALDatasetExecuteSQL(editor.get(), "UPDATE houses SET height = 30", nullptr, nullptr);
    ASSERT_EQ(fs::last_write_time(scratch / "a.gpkg"), saved);
    EXPECT_TRUE(runs_shard("a.gpkg"));
    EXPECT_FALSE(runs_shard("a.gpkg"));
}

TEST_F(InputFiles, AnOutputsSideFilesGoWithTheFileThatTheyDescribed) {
    ASSERT_EQ(
        shell(
            "mkdir o && cd o && for name in h.tif h.tif.ovr h.tif.aux.xml h.tif.msk h.tfw h.gpkg h.gpkg-wal "
            "h.gpkg-shm h.qml h.prj h.pgw; do echo old > $name; done"),
        0);
    ASSERT_EQ(shell("sunfield study sun-hours a.geojson --date 12-21 --grid 5 -o o/h.tif -o o/h.gpkg >&2 && "
                    "LC_ALL=C ls o"),
              0)
        << err;
    EXPECT_EQ(out, "h.gpkg\nh.pgw\nh.prj\nh.qml\nh.tif\n");
}

}  // namespace
}  // namespace sunfield::test
