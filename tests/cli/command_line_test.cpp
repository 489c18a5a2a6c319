#include "cli/command_line.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "sunfield/sunfield.h"
#include "support/files.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST_F(CommandLine, RendersABareFileAndSaysWhatItChose) {
    ASSERT_EQ(shell("sunfield render house.geojson -o a.png"), 0) << err;
    EXPECT_EQ(Raster(scratch / "a.png").size, glm::ivec2(1920, 1080));
    EXPECT_EQ(out, "");
    EXPECT_THAT(err, testing::AllOf(HasSubstr("\"height\""), HasSubstr("0 guessed"), HasSubstr("solar time"),
                                    Not(HasSubstr("\r"))));
    EXPECT_EQ(file_count(), 2);
}

TEST_F(CommandLine, ShowsAProgressBarOnATerminal) {
    ASSERT_EQ(shell("script -qec 'sunfield render house.geojson --size 64x64 -o a.png' /dev/null"), 0) << out;
    EXPECT_THAT(out, HasSubstr("\rRendering ["));
}

TEST_F(CommandLine, EveryCommandHasHelpWithExamples) {
    for (const std::string command :
         {"render", "info", "init", "sun", "bench", "settings", "study", "rules"}) {
        EXPECT_EQ(shell("sunfield " + command + " --help"), 0);
        EXPECT_THAT(out, HasSubstr("Examples:\n  sunfield " + command));
    }
}

TEST_F(CommandLine, FlagsAreShorthandsForSettings) {
    ASSERT_EQ(shell("sunfield render house.geojson --size 96x64 --look clay --quality fast --sun 100,20 "
                    "--camera top -o a.png"),
              0);
    ASSERT_EQ(shell("sunfield render house.geojson --set picture.size=96x64 --set look=clay --set "
                    "quality=fast --set sun.azimuth=100 "
                    "--set sun.altitude=20 --set camera.framing=top -o b.png"),
              0);
    EXPECT_TRUE(read_file(scratch / "a.png") == read_file(scratch / "b.png"));
}

TEST_F(CommandLine, BadUsageExitsWith2NamesTheCauseAndWritesNothing) {
    for (const auto& [arguments, words] :
         {std::pair{"", "name a command"},
          {"render house.geojson", "--output"},
          {"render missing.geojson -o a.png", "missing.geojson"},
          {"render house.geojson -o a.bmp", ".png"},
          {"render house.geojson -o nowhere/a.png", "does not exist"},
          {"render house.geojson -o a.png --size 99999x10", "16384"},
          {"render house.geojson -o a.png --sun 200", "AZIMUTH,ALTITUDE"},
          {"render house.geojson -o a.png --look plaster", "clay"},
          {"render house.geojson -o a.png --set shadow.enabled=no", "shadows.enabled"},
          {"render house.geojson -o a.png --time teatime", "teatime"},
          {"render house.geojson -o a.png --set camera.position=0,0,-5", "above the ground"},
          {"bench house.geojson --frames 0", "frames"}}) {
        EXPECT_EQ(shell(std::string("sunfield ") + arguments), 2) << arguments;
        EXPECT_THAT(err, HasSubstr(words));
        EXPECT_EQ(file_count(), 1);
    }
}

TEST_F(CommandLine, NeverReplacesAnInput) {
    const std::string before = read_file(scratch / "house.geojson");
    EXPECT_EQ(shell("ln -s house.geojson a.png && sunfield render house.geojson -o a.png"), 2);
    EXPECT_EQ(read_file(scratch / "house.geojson"), before);
}

TEST_F(CommandLine, KeepsTheOldPictureWhenTheNewOneDoesNotFit) {
    for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.exr"}) {
        scratch.write(name, "old");
        EXPECT_EQ(shell("ulimit -f 4; MESA_SHADER_CACHE_DISABLE=true sunfield render house.geojson --quality "
                        "fast --size 640x360 -o " +
                        name),
                  1);
        EXPECT_THAT(err, HasSubstr(name + ": could not be written"));
        EXPECT_EQ(read_file(scratch / name), "old");
    }
    EXPECT_EQ(file_count(), 5);
}

TEST_F(CommandLine, NamesThePackagesWhenThereIsNoDriver) {
    EXPECT_EQ(shell("__EGL_VENDOR_LIBRARY_FILENAMES=none sunfield render house.geojson -o a.png"), 1);
    EXPECT_THAT(err, HasSubstr("libgl1-mesa-dri"));
    EXPECT_EQ(shell("__EGL_VENDOR_LIBRARY_FILENAMES=none sunfield info house.geojson"), 0);
}

TEST_F(CommandLine, BenchReportsEveryPromisedFigure) {
    ASSERT_EQ(shell("sunfield bench house.geojson --view overview --quality fast --size 96x64 --frames 2 "
                    "--set render.cull=false --json -o a.png"),
              0)
        << err;
    const auto report = nlohmann::json::parse(out);
    for (const char* key : {"load_ms", "frame_ms", "frame_cpu_ms", "peak_rss_mib", "draw_calls"}) {
        EXPECT_GT(report.at(key).get<double>(), 0) << key;
    }
    EXPECT_GE(report.at("triangles").get<int>(), 20);
    EXPECT_GT(report.at("passes_ms").at("shadows").get<double>(), 0);
    EXPECT_NE(report.at("renderer").get<std::string>(), "");
    EXPECT_EQ(Raster(scratch / "a.png").size, glm::ivec2(96, 64));
}

TEST_F(CommandLine, TheLibraryExampleDrawsTwoHours) {
    ASSERT_EQ(shell("library_example house.geojson"), 0) << err;
    EXPECT_GT(
        share_differing(Raster(scratch / "morning.png").values, Raster(scratch / "evening.png").values, 20),
        0.05);
}

TEST(Manual, ListsTheSettingsAsTheProgramDoes) {
    EXPECT_EQ(read_file(project_file("docs/settings.md")), settings_reference())
        << "./run docs rewrites the page";
}

}  // namespace
}  // namespace sunfield::test
