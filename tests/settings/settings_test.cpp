#include <set>

#include "import/samples.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string setting_refusal(const std::string& key, const std::string& value) {
    return refusal([&] { static_cast<void>(resolve({{key, value}})); });
}

TEST(Settings, EachHasItsOwnNameAndADefaultWithinItsRange) {
    std::set<std::string> names;
    for (const Setting& setting : setting_table()) {
        EXPECT_TRUE(names.insert(setting.name).second) << setting.name;
        std::string value = setting.toml(Settings());
        std::erase(value, '"');
        EXPECT_EQ(setting.toml(resolve({{setting.name, value}})), setting.toml(Settings())) << setting.name;
    }
}

TEST(Settings, ValuesAreReadAsPeopleTypeThem) {
    const Settings settings = resolve({{" Picture.Size ", "640 X 480"},
                                       {"LOOK", " Clay"},
                                       {"sun.color", "#F80"},
                                       {"sun.refraction", "Off"},
                                       {"site.around", "[-33.9, 18.4, 250]"},
                                       {"camera.position", "1,-2,+3.5"},
                                       {"sun.azimuth", "90"},
                                       {"sun.azimuth", "Auto"}});
    EXPECT_EQ(settings.picture.size, glm::ivec2(640, 480));
    EXPECT_EQ(settings.look, Look::clay);
    EXPECT_EQ(settings.sun.color.value().hex, 0xff8800);
    EXPECT_FALSE(settings.sun.refraction);
    EXPECT_EQ(settings.site.around.value().centre.lat, -33.9);
    EXPECT_EQ(settings.site.around.value().radius_m, 250);
    EXPECT_EQ(settings.camera.position, glm::dvec3(1, -2, 3.5));
    EXPECT_EQ(settings.sun.azimuth_deg, std::nullopt);
}

TEST(Settings, AnUnfitValueIsRefusedWithWhatWouldFit) {
    const std::vector<std::array<std::string, 3>> cases{{"sun.altitude", "91", "from -90 to 90"},
                                                        {"sun.altitude", "nan", "a number"},
                                                        {"sun.altitude", "12,5", "decimal point"},
                                                        {"render.samples", "2.5", "whole number"},
                                                        {"render.samples", "1e30", "whole number"},
                                                        {"sun.refraction", "maybe", "true or false"},
                                                        {"sun.color", "#12345", "colour"},
                                                        {"sun.color", "yellow", "colour"},
                                                        {"picture.size", "99999x100", "WIDTHxHEIGHT"},
                                                        {"picture.size", "1920", "WIDTHxHEIGHT"},
                                                        {"site.origin", "120.6,31.3", "latitude first"},
                                                        {"site.origin", "47,37,8,54", "LAT,LON"},
                                                        {"site.around", "47,8,0", "radius"},
                                                        {"quality", "high", "fast, balanced, best"}};
    for (const auto& [key, value, words] : cases) {
        EXPECT_THAT(setting_refusal(key, value), AllOf(HasSubstr(key), HasSubstr(value), HasSubstr(words)));
    }
}

TEST(Settings, AnUnknownKeySuggestsTheNearest) {
    const Assignments cases{{"sun.azimut", "sun.azimuth"},
                            {"azimuth", "sun.azimuth"},
                            {"bearng", "camera.bearing"},
                            {"buildings.colour", "buildings.color"},
                            {"sun.look", "look"},
                            {"shadow.enabled", "shadows.enabled"},
                            {"camera_pitch", "camera.pitch"},
                            {"height-field", "import.height_field"}};
    for (const auto& [typed, meant] : cases) {
        EXPECT_THAT(setting_refusal(typed, "1"), HasSubstr("Did you mean " + meant + "?"));
    }
}

TEST(Settings, AChoiceWinsOverABundleInEitherOrder) {
    EXPECT_EQ(resolve({{"quality", "fast"}}).render.samples, 1);
    EXPECT_EQ(resolve({{"render.samples", "7"}, {"quality", "fast"}}).render.samples, 7);
    EXPECT_EQ(resolve({{"quality", "fast"}, {"render.samples", "7"}}).render.samples, 7);
}

TEST(Settings, ChangingAnImportSettingReadsTheInputAgain) {
    const Scratch scratch;
    Project project = project_of({scratch.write("a.geojson", collection({feature(R"("levels": 2)")}))});
    EXPECT_EQ(project.summary().buildings.max_height_m, 6);
    project.set("import.storey_height", "4");
    EXPECT_EQ(project.summary().buildings.max_height_m, 8);
}

}  // namespace
}  // namespace sunfield::test
