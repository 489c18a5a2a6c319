// What users stored with the first release keeps its meaning: see README.md here.
#include <gmock/gmock.h>

#include "cli/command_line.h"
#include "core/text.h"
#include "document/site_file.h"
#include "settings/table.h"
#include "study/trial.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

std::filesystem::path released(const std::string& name) {
    return project_file("tests/released/" + name);
}

using Released = CommandLine;

TEST_F(Released, EverySettingOfASiteFileKeepsItsValue) {
    const Settings settings = resolve(read_site_file(released("every-setting.toml")).settings);
    const std::string text = read_file(released("every-setting.toml"));
    std::string heading;
    int checked = 0;
    for (const std::string_view line : split(text, "\n")) {
        if (line.starts_with('[')) {
            heading = std::string(line.substr(1, line.find(']') - 1)) + ".";
        } else if (const std::size_t equals = line.find(" = ");
                   equals != std::string_view::npos && !line.starts_with('#') && !heading.starts_with('[') &&
                   !line.starts_with("format")) {
            const std::string key = heading + std::string(line.substr(0, equals));
            EXPECT_EQ(find_setting(key).toml(settings), line.substr(equals + 3)) << key;
            ++checked;
        }
    }
    EXPECT_EQ(checked, 419);
}

TEST_F(Released, ASiteFileKeepsItsInputsEditsAndKeyframes) {
    const Summary summary = summary_of(released("every-setting.toml"));
    // The mill is 30 feet high and the barn is set to 12 m. The shed is removed, and the kiosk is in
    // centimetres.
    EXPECT_THAT(summary.buildings.footprint_area_m2, about(200 + 200 + 12));
    EXPECT_THAT(summary.buildings.volume_m3, about(200 * 9.144 + 200 * 12 + 12 * 2.5));
    EXPECT_THAT(summary.buildings.attributes, testing::Contains("use"));
    EXPECT_THAT(summary.cover.kinds.at(0).area_m2, about(192));
    const std::vector<Keyframe> keyframes = read_site_file(released("every-setting.toml")).keyframes;
    ASSERT_EQ(keyframes.size(), 2);
    EXPECT_EQ(keyframes[1].position, glm::dvec3(50, -120, 60));

    const std::string site = released("every-setting.toml").string();
    ASSERT_EQ(
        shell("sunfield render " + site + " -o a.png && sunfield study sun-hours " + site + " -o a.csv"), 0)
        << err;
    EXPECT_EQ(Raster(scratch / "a.png").size, glm::ivec2(160, 90));
    EXPECT_THAT(out, HasSubstr("judged for 2026-03-21"));
}

TEST_F(Released, ASavedViewShowsTheSamePlaceAtTheSameTime) {
    ASSERT_EQ(shell("sunfield render " + released("saved-view.toml").string() + " --pass id -o a.tif"), 0)
        << err;
    EXPECT_THAT(err, HasSubstr("2026-12-21T10:00:00+01:00"));
    // The plan is 100 m wide at 8 pixels a metre, and is centred on x = -6.25, y = 28.75.
    const Raster ids(scratch / "a.tif");
    const auto id_at = [&](int x, int y) { return ids.at(450 + 8 * x, 480 - 8 * y); };
    EXPECT_EQ(id_at(-29, 21), 0);
    EXPECT_EQ(id_at(-31, 21), -1);
    EXPECT_EQ(id_at(29, 29), 1);
    EXPECT_EQ(id_at(29, 31), -1);
}

TEST_F(Released, RuleFilesGiveTheVerdictsThatTheyGave) {
    const std::map<std::string, std::string> result{{"bre-apsh", "newly fails: 3"},
                                                    {"bre-open-space", "newly fails: 1"},
                                                    {"bre-vsc", "newly fails: 3"},
                                                    {"ceqr", "Of 1 open space in reach, 1 loses light"},
                                                    {"en17037-high", "newly fails: 3"},
                                                    {"en17037-medium", "newly fails: 3"},
                                                    {"en17037-minimum", "newly fails: 3"},
                                                    {"gb50180-1h", "newly fails: 3"},
                                                    {"gb50180-2h", "newly fails: 3"},
                                                    {"gb50180-3h", "newly fails: 3"},
                                                    {"nsw-adg-metro", "fails: 3; newly fails: 0"},
                                                    {"nsw-adg-other", "fails: 3; newly fails: 0"}};
    for (const auto& [name, finding] : result) {
        Trial trial(
            "site.origin=47,8 sun.zone=Europe/Zurich study.grid=2 import.height_field=roof "
            "import.height_unit=ft");
        trial.add("buildings", released("houses.geojson"))
            .add("proposal", released("tower.geojson"))
            .add("spaces", released("yard.geojson"))
            .add("weather", project_file("examples/town-weather.epw"))
            .set("study.rule_file=" + released("rules/" + name + ".toml").string());
        EXPECT_THAT(study_impact(trial.context()).report.headlines, mentions(finding)) << name;
        // On a grid, three of them judge by the worst wall. That faces north and failed already, which was
        // miscalled "newly fails".
        EXPECT_THAT(study_impact(trial.set("windows.assume=false").context()).report.headlines,
                    mentions(name.starts_with("en17037") ? "fails: 3; newly fails: 0" : finding))
            << name;
    }
}

TEST_F(Released, AProgramThatUsesEveryPublicMemberStillRuns) {
    EXPECT_EQ(shell("released_program " + released("").string()), 0) << err;
}

}  // namespace
}  // namespace sunfield::test
