// The program copes with the environment that it is started in, and with settings in the wrong terms.
#include "cli/command_line.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;
using Environment = CommandLine;

TEST_F(Environment, AMissingTmpdirIsNamedBeforeAnyWork) {
    EXPECT_EQ(shell("TMPDIR=nowhere sunfield render house.geojson -o a.mp4"), 1);
    EXPECT_THAT(err, testing::AllOf(testing::StartsWith("Error: nowhere: a film"), HasSubstr("TMPDIR")));
}

TEST_F(Environment, AFilmCarriesItsColourTags) {
    for (const std::string name : {"a.mp4", "a.webm"}) {
        ASSERT_EQ(
            shell("sunfield render house.geojson --quality fast --size 64x64 --duration 0.1 -o " + name +
                  " >&2 && ffprobe -v error -of csv=p=0 -show_entries "
                  "stream=color_range,color_space,color_transfer,color_primaries " +
                  name),
            0)
            << err;
        EXPECT_THAT(out, testing::StartsWith("tv,bt709,iec61966-2-1,bt709")) << name;
    }
}

TEST_F(Environment, ProjsNetworkSwitchChangesNothing) {
    // The endpoint is a folder, so that not even a failure of this test could reach a server.
    scratch.write("grid.csv",
                  "height,WKT\n9,\"POLYGON((530000 180000,530020 180000,530020 180020,530000 180000))\"\n");
    for (const std::string crs : {"EPSG:27700", "EPSG:2263"}) {
        const std::string study =
            "sunfield study shadows grid.csv --dates 03-21 --hours 12 --crs " + crs + " -o ";
        EXPECT_EQ(shell(study + "off.dxf && PROJ_NETWORK=ON PROJ_NETWORK_ENDPOINT=file://$PWD " + study +
                        "on.dxf && cmp off.dxf on.dxf"),
                  0)
            << err;
    }
}

TEST_F(CommandLine, ACameraPlacedInDegreesIsToldItsMetres) {
    const std::string render =
        "sunfield render house.geojson --set site.origin=47,8 --quality fast --size 32x32 -o a.png ";
    // At 47 degrees, a thousandth of a degree is 111.2 m of latitude and 76.1 m of longitude.
    EXPECT_EQ(shell(render + "--set camera.position=47.001,8.001,50"), 0);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("latitude and longitude"), HasSubstr("76.1,111.2,50")));
    EXPECT_EQ(shell(render + "--set camera.position=47,8,50"), 0);
    EXPECT_THAT(err, testing::Not(HasSubstr("latitude")));
}

}  // namespace
}  // namespace sunfield::test
