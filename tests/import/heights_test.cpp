#include "import/buildings/height_text.h"
#include "import/samples.h"

namespace sunfield::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

/// Of one square of 100 m2 with these properties: its top, less its base.
double thickness(const std::string& properties, const Assignments& settings = {}) {
    return summary_of_features({feature(properties)}, settings).buildings.volume_m3 / 100;
}

using Cases = std::vector<std::pair<std::string, double>>;

TEST(HeightText, IsReadAsPeopleTypeIt) {
    const Cases cases{
        {"12.5", 12.5},    {"12,5", 12.5},     {" 22 m", 22},    {"22M.", 22},     {"22\u00A0m", 22},
        {"40 ft", 12.192}, {"574'", 174.9552}, {"7'6\"", 2.286}, {"7’ 6”", 2.286}, {"7'-6", 2.286},
        {"1250 cm", 12.5}, {"3 floors", 9},    {"2;5", 5},       {"12,500", 12.5}, {"1,454.5 ft", 443.3316},
        {"1.25e1", 12.5}};
    for (const auto& [text, metres] : cases) {
        EXPECT_NEAR(parse_height(text, HeightUnit::automatic, 3).value_or(Height{}).metres, metres, 1e-9)
            << text;
    }
}

TEST(HeightText, IsNeverGuessedAt) {
    for (const char* text : {"tall", "-5", "9999", "1,250", "1 250", "3-5", "12 yd", "about 12", "NaN",
                             "1.2.3", "1.2,5", "12 m 5", "#N/A", "<5", "2026-06-21"}) {
        EXPECT_FALSE(parse_height(text, HeightUnit::automatic, 3)) << text;
    }
}

TEST(Heights, ComeFromTheBestKnownField) {
    const Cases cases{{R"("HEIGHT": 12)", 12},
                      {R"("Height [m]": "12")", 12},
                      {R"("render_height": 12, "render_min_height": 2)", 10},
                      {R"("HEIGHT_FT": 100, "MINHGT_FT": 50)", 15.24},
                      {R"("HEIGHT_FT": "20 m")", 20},
                      {R"("HEIGHT_CM": 1250, "min_height [mm]": 2500)", 10},
                      {R"("Height_in_": 50, "levels": 4)", 12},
                      {R"("Höhe": 12)", 12},
                      {R"("Floor": 4)", 12},
                      {R"("building:levels": "5", "building:min_level": "2")", 9},
                      {R"("levels": 9, "height": 12)", 12},
                      {R"("levels": 4, "height": 0)", 12},
                      {R"("levels": [2, 4])", 12},
                      {R"("levels": 2, "min_height": 20)", 3}};
    for (const auto& [properties, metres] : cases) {
        EXPECT_THAT(thickness(properties), about(metres)) << properties;
    }
}

TEST(Heights, ComeFromNestedTagsButNotFromOtherThingsObjects) {
    const Cases cases{{R"("tags": {"building:levels": "4"})", 12},
                      {R"("properties": {"tags": {"height": 12.5}})", 12.5},
                      {R"("other_tags": "\"name\"=>\"a \\\"b\\\"\",\"height\"=>\"12\"")", 12},
                      {R"("tags": "{\"height\": \"12\"}")", 12},
                      {R"("building": {"levels": 4})", 12},
                      {R"("roof": {"height": 3}, "height": 12)", 12},
                      {R"("image": {"height": 480}, "levels": 4)", 12}};
    for (const auto& [properties, metres] : cases) {
        EXPECT_THAT(thickness(properties), about(metres)) << properties;
    }
}

TEST(Heights, AreGuessedRatherThanTakenFromAnUnknownField) {
    const Summary summary = summary_of_features({feature(R"("year": 1950, "": 77, "roof_height": 3)")});
    EXPECT_EQ(summary.buildings.max_height_m, 10);
    EXPECT_EQ(summary.buildings.guessed_heights, 1);
    EXPECT_THAT(summary.warnings, AllOf(mentions("--height-field"), mentions("\"year\"")));
}

TEST(Heights, FollowTheNamedFieldAndUnit) {
    const std::string properties = R"("ROOF": 50, "top_ft": 100, "height": 7)";
    EXPECT_THAT(thickness(properties, {{"import.height_field", "roof"}}), about(50));
    EXPECT_THAT(thickness(properties, {{"import.height_field", "top_ft"}}), about(30.48));
    EXPECT_THAT(thickness(R"("dak_cm": 1250)", {{"import.height_field", "dak_cm"}}), about(12.5));
    EXPECT_THAT(thickness(R"("height": 12500, "min_height": 2500)", {{"import.height_unit", "mm"}}),
                about(10));
    EXPECT_THAT(thickness(properties, {{"import.height_field", "roof"}, {"import.height_unit", "levels"}}),
                about(150));
    EXPECT_THAT(thickness(R"("height": 100, "min_height": 50)", {{"import.height_unit", "ft"}}),
                about(15.24));
    EXPECT_THAT(thickness(R"("levels": 4)", {{"import.height_unit", "ft"}}), about(12));
    EXPECT_THAT(refusal([&] {
                    thickness(properties, {{"import.height_field", "rooof"}});
                }),
                HasSubstr("Did you mean \"ROOF\"?"));
}

TEST(Heights, AreAccountedForFieldByField) {
    const Summary summary = summary_of_features(
        {feature(R"("height": 5)"), feature(R"("levels": 2)", {rectangle(20, 0)}),
         feature(R"("height": "tall", "levels": 2)", {rectangle(40, 0)}), feature("", {rectangle(60, 0)})});
    EXPECT_EQ(describe_heights(summary.buildings),
              R"("levels" (levels) for 2, "height" (m) for 1, 1 guessed)");
    EXPECT_THAT(summary.warnings, mentions(R"(feature 2: "height" is "tall")"));
}

TEST(Heights, ABaseAboveAStatedTopIsIgnoredWithAWarning) {
    const Summary summary = summary_of_features({feature(R"("height": 12, "min_height": 20)")});
    EXPECT_THAT(summary.buildings.volume_m3, about(1200));
    EXPECT_THAT(summary.warnings, mentions("base 20 m, height 12 m"));
}

TEST(Heights, ThatNoBuildingHasDrawAWarning) {
    EXPECT_THAT(summary_of_features({feature(R"("height": 1250)")}).warnings, mentions("read as 1250 m"));
    EXPECT_THAT(summary_of_features({feature(R"("height_cm": "1.250")")}).warnings,
                mentions("read as 0.0125 m"));
    EXPECT_THAT(summary_of_features({feature(R"("height": 828)")}).warnings, IsEmpty());
}

TEST(Heights, WithNoUnitDrawAWarningWhenThePlanIsInFeet) {
    const Scratch scratch;
    const std::string lot = feature_at(R"("height": 100)", R"({"type": "Polygon", "coordinates":
        [[[988000, 212000], [988100, 212000], [988100, 212100], [988000, 212100]]]})");
    const auto file = scratch.write("lot.geojson", collection({lot}, "EPSG:2263"));
    EXPECT_THAT(summary_of(file).warnings, mentions("--height-unit ft"));
    const Summary in_feet = summary_of(file, {{"import.height_unit", "ft"}});
    EXPECT_THAT(in_feet.buildings.volume_m3, about(30.48 * 30.48 * 30.48));
    EXPECT_THAT(in_feet.warnings, IsEmpty());
}

}  // namespace
}  // namespace sunfield::test
