// Past a limit, or with a broken file or folder, the program ends at once, says why, and leaves the old
// output.
#include <fmt/format.h>
#include <unistd.h>

#include "cli/command_line.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

class Faults : public CommandLine {
protected:
    /// The address sanitizer reserves terabytes, and is slow.
    static constexpr const char* caps =
#ifdef __SANITIZE_ADDRESS__
        "ulimit -t 100";
#else
        "ulimit -t 10 && ulimit -d 1500000";
#endif

    void expect_refusal(const std::string& arguments, const std::string& cause,
                        const std::string& output = "old.png") {
        scratch.write(output, "old");
        const auto files = file_count();
        EXPECT_EQ(shell(fmt::format("{} && sunfield {} -o {}", caps, arguments, output)), 2)
            << arguments << "\n"
            << err;
        EXPECT_THAT(err, HasSubstr(cause)) << arguments;
        EXPECT_EQ(read_file(scratch / output), "old") << arguments;
        EXPECT_EQ(file_count(), files) << arguments;
    }
};

TEST_F(Faults, AnInputPastALimitIsRefusedAtOnce) {
    Ring circle;
    for (int i = 0; i < 200'001; ++i) {
        circle.emplace_back(direction_at(i * 360.0 / 200'001, 0) * 400.0);
    }
    scratch.write("round.geojson", collection({feature("", {circle})}));
    expect_refusal("render round.geojson", "200,000 points");

    const std::string deep = std::string(100'000, '[') + std::string(100'000, ']');
    scratch.write("deep.geojson", collection({feature("\"a\": " + deep)}));
    expect_refusal("render deep.geojson", "nested");
    scratch.write("deep.json", R"({"type": "CityJSON", "CityObjects": )" + deep + "}");
    expect_refusal("render deep.json", "damaged");
    scratch.write("deep.json", R"({"type": "CityJSON", "CityObjects": {"a": {"type": )" + deep + "}}}");
    expect_refusal("render deep.json", "nested");
    scratch.write("deep.toml", "format = 1\nlook = " + std::string(5000, '['));
    expect_refusal("render deep.toml", "nested");

    const std::string create =
        "gdal_create -outsize 400000 400000 -a_srs EPSG:4326 -a_ullr 7.99 47.01 8.01 46.99 -co SPARSE_OK=YES "
        "-co TILED=YES -co BLOCKXSIZE=2048 -co BLOCKYSIZE=2048 ";
    ASSERT_EQ(shell(create + "-ot Float32 huge.tif && " + create + "-bands 3 photo.tif"), 0) << err;
    expect_refusal("render huge.tif", "10,000,000,000");
    expect_refusal("render photo=photo.tif", "10,000,000,000");
}

TEST_F(Faults, AJobPastALimitIsRefusedAtOnce) {
    expect_refusal("render house.geojson --size 100000x100000", "16384");
    expect_refusal("render house.geojson --duration 1e6", "3600", "old.mp4");
    expect_refusal("render house.geojson --fps 1000", "120", "old.mp4");
    expect_refusal("study sun-hours house.geojson --grid 0.001", "16,000,000", "old.csv");
    expect_refusal("study sun-hours house.geojson --dates 2000-01-01..2050-01-01", "days at most", "old.csv");
}

TEST_F(Faults, AFileThatIsCutShortIsRefused) {
    scratch.write("two.geojson",
                  collection({feature(R"("height": 5)"), feature(R"("height": 7)", {rectangle(20, 0)})}));
    for (const std::string ending : {"geojson", "shp", "gpkg", "fgb", "kml"}) {
        const std::filesystem::path cut = convert(scratch / "two.geojson", scratch / ("cut." + ending));
        std::filesystem::resize_file(cut, std::filesystem::file_size(cut) * 9 / 10);
        expect_refusal("render cut." + ending, "damaged or incomplete");
    }
}

TEST_F(Faults, WhatWindowsLeavesInAFileIsNamed) {
    scratch.write("mark.asc",
                  "\xEF\xBB\xBFncols 1\nnrows 1\nxllcorner 8\nyllcorner 47\ncellsize 0.001\n400\n");
    expect_refusal("render mark.asc", "byte-order mark");
    scratch.write("site.toml", "format = 1\n[[input]]\npath = \"data\\house.geojson\"\n");
    expect_refusal("render site.toml", "Write a path with /");
}

TEST_F(Faults, AShapefileWithoutItsTableSaysSo) {
    convert(scratch / "house.geojson", scratch / "house.shp");
    EXPECT_EQ(shell("rm house.dbf && sunfield info house.shp"), 0);
    EXPECT_THAT(err, HasSubstr(".dbf file is missing"));
}

TEST_F(Faults, AShapefilesDamagedPartIsNamed) {
    convert(scratch / "house.geojson", scratch / "house.shp");
    EXPECT_EQ(shell("truncate -s -20 house.prj && sunfield info house.shp"), 0);
    EXPECT_THAT(err, HasSubstr(".prj file may be damaged"));
    ASSERT_EQ(shell("truncate -s -5 house.dbf"), 0);
    expect_refusal("render house.shp", ".dbf file is damaged");
    ASSERT_EQ(shell("truncate -s -5 house.shx"), 0);
    expect_refusal("render house.shp", ".shx file is missing or damaged");
}

TEST_F(Faults, AReadOnlyFolderIsNamedBeforeAnyWork) {
    const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set -dac_override " : "";
    EXPECT_EQ(shell("mkdir -m 555 shut && " + as_user + "sunfield render house.geojson -o shut/a.png"), 2);
    EXPECT_EQ(err, "Error: shut/a.png: the folder shut is read-only. Choose another.\n");
}

}  // namespace
}  // namespace sunfield::test
