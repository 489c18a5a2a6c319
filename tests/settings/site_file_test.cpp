#include "document/site_file.h"

#include <regex>

#include "geo/time_zone.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

class SiteToml : public testing::Test {
protected:
    [[nodiscard]] Settings settings_in(const std::string& text) const {
        return resolve(read_site_file(scratch.write("site.toml", text)).settings);
    }

    Scratch scratch;
    fs::path house = scratch.write("house.geojson", collection({feature(R"("roof": 100, "height": 5)")}));
};

TEST_F(SiteToml, EachInputHasItsOwnCrsLayerFieldsAndUnits) {
    fs::create_directory(scratch / "data");
    convert(house, scratch / "data/two.gpkg", {"-nln", "old"});
    const fs::path shed =
        scratch.write("shed.json", collection({feature(R"("n": 4, "b": 1)", {rectangle(20, 0)})}));
    convert(shed, scratch / "data/two.gpkg", {"-update", "-nln", "new", "-t_srs", "EPSG:3006"});
    const fs::path site = scratch.write("site.toml", R"(format = 1
[[input]]
path = "house.geojson"
role = "buildings"
height_field = "roof"
height_unit = "ft"
[[input]]
path = "data/two.gpkg"
layer = "new"
crs = 3006
height_field = "n"
height_unit = "levels"
base_field = "b"
base_unit = "levels"
)");
    EXPECT_THAT(summary_of(site).buildings.volume_m3, about(3048 + 900));
    EXPECT_THAT(summary_of(site).width_m, about(30));
}

TEST_F(SiteToml, FlagsWinOverIt) {
    convert(house, scratch / "two.gpkg", {"-nln", "old"});
    convert(house, scratch / "two.gpkg", {"-update", "-nln", "new", "-select", "roof"});
    const fs::path site = scratch.write("site.toml", R"(format = 1
import.default_height = 7
[[input]]
path = "two.gpkg"
layer = "old"
)");
    EXPECT_EQ(summary_of(site).buildings.max_height_m, 5);
    EXPECT_EQ(summary_of(site, {{"import.layer", "new"}}).buildings.max_height_m, 7);
    EXPECT_EQ(
        summary_of(site, {{"import.layer", "new"}, {"import.default_height", "8"}}).buildings.max_height_m,
        8);
}

TEST_F(SiteToml, TakesTomlsOwnTypesAndWindowsText) {
    const Settings settings = settings_in(
        "\xEF\xBB\xBF"
        "format = 1\r\n[Sun]\r\ntime = 2001-09-09T03:46:40+02:00\r\nrefraction = false\r\n"
        "[picture]\r\nsize = [640, 480]\r\n[site]\r\norigin = [59.123456789, -18]\r\n");
    EXPECT_EQ(parse_moment(settings.sun.time, "", {}).instant.unix_s, 1e9);
    EXPECT_FALSE(settings.sun.refraction);
    EXPECT_EQ(settings.picture.size, glm::ivec2(640, 480));
    EXPECT_EQ(settings.site.origin.value().lat, 59.123456789);
}

TEST_F(SiteToml, AnErrorNamesTheFileTheLineAndTheCause) {
    const std::string input = "format = 1\n[[input]]\npath = \"house.geojson\"\n";
    const std::vector<std::array<std::string, 3>> cases{
        {"look = \"clay\"\n", "1", "format = 1"},
        {"\nformat = 2\n", "2", "newer"},
        {"format = 1\n\nlook = clay\n", "3", "not valid TOML"},
        {"format = 1\n[sun]\nazimut = 10\n", "3", "sun.azimuth?"},
        {"format = 1\n[sun]\naltitude = 100\n", "3", "-90 to 90"},
        {"format = 1\n[sun]\ntime = \"21/06/2026\"\n", "3", "ISO 8601"},
        {"format = 1\n[sun]\nzone = \"Zurich\"\n", "3", "Europe/Zurich"},
        {"format = 1\n[sun]\ncolor = 0x0477aa\n", "3", "colour"},
        {"format = 1\n[input]\npath = \"house.geojson\"\n", "2", "[[input]]"},
        {"format = 1\n[[inputs]]\npath = \"house.geojson\"\n", "2", "[[input]]"},
        {"format = 1\n[[input]]\npath = \"\"\n", "2", "no path"},
        {"format = 1\n[[input]]\npath = \"data\\buildings.shp\"\n", "3", "with / between"},
        {input + "hight_field = \"h\"\n", "4", "height_field?"},
        {input + "height_unit = \"yards\"\n", "2", "m, cm, mm, ft, in or levels"},
        {input + "role = \"bildings\"\n", "2", "is no role"},
        {input + "swap_axes = 2\n", "4", "true or false"},
        {std::string("\xFF\xFE") + "f", "1", "UTF-16"},
        {"format = 1\n" + std::regex_replace(std::string(6000, 'a'), std::regex("a"), "a.") + "a = 1", "2",
         "10,000 characters"}};
    for (const auto& [text, line, words] : cases) {
        EXPECT_THAT(refusal_of(scratch.write("site.toml", text)),
                    AllOf(HasSubstr("site.toml:" + line + ": "), HasSubstr(words)));
    }
    EXPECT_THAT(refusal_of(scratch.write("site.toml", std::string(2'000'000, '\n'))), HasSubstr("1 MB"));
}

TEST_F(SiteToml, InitReproducesTheProjectFromAnotherFolder) {
    const fs::path odd = scratch.write("Å \"b\" \\ #1.geojson", read_file(house));
    Project project =
        project_of({}, {{"look", "clay"}, {"sun.time", "2026-06-21T15:00"}, {"sun.color", "#0f8"}});
    project.add(Input{.path = odd, .height_field = "roof", .height_unit = "ft"});
    fs::create_directory(scratch / "work");
    project.write_site_file(scratch / "work/site");

    EXPECT_THAT(read_file(scratch / "work/site"), HasSubstr("path = \"../Å"));
    EXPECT_THAT(summary_of(scratch / "work/site").buildings.volume_m3, about(3048));
    const Settings settings = resolve(read_site_file(scratch / "work/site").settings);
    EXPECT_EQ(settings.look, Look::clay);
    EXPECT_EQ(settings.sun.time, "2026-06-21T15:00");
    EXPECT_EQ(settings.sun.color.value().hex, 0x00ff88);
}

TEST_F(SiteToml, InitPinsTheOrigin) {
    project_of({house}).write_site_file(scratch / "site.toml");
    const fs::path later = scratch.write("later.geojson", collection({feature("", {rectangle(900, 900)})}));
    const Summary summary = project_of({scratch / "site.toml", later}).summary();
    EXPECT_EQ(summary.buildings.count, 2);
    EXPECT_NEAR(summary.origin_lat, stockholm.lat + 5 / 111'400.0, 1e-7);
}

TEST_F(SiteToml, EverySettingThatInitCommentsOutHoldsItsDefault) {
    project_of({house}).write_site_file(scratch / "site.toml");
    const std::string opened = std::regex_replace(read_file(scratch / "site.toml"), std::regex("\n# "), "\n");
    const SiteFile file = read_site_file(scratch.write("opened.toml", opened));
    EXPECT_EQ(file.settings.size(), std::ranges::count_if(setting_table(), [](const Setting& setting) {
                  return !setting.name.starts_with("layers.") || setting.name.starts_with("layers.grass.");
              }));
    const Settings settings = resolve(file.settings);
    for (const Setting& setting : setting_table()) {
        if (setting.name != "site.origin") {
            EXPECT_EQ(setting.toml(settings), setting.toml(Settings())) << setting.name;
        }
    }
}

}  // namespace
}  // namespace sunfield::test
