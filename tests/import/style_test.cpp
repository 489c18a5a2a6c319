#include <algorithm>

#include "import/rasters.h"
#include "site/site_style.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Style : public testing::Test {
protected:
    [[nodiscard]] SiteStyle style(const Assignments& settings) const {
        return style_site(site_of({{file}}, settings).site, {}, resolve(settings).style);
    }

    [[nodiscard]] LoadedSite joined(std::string_view csv) const {
        return site_of({{file}, {scratch.write("data.csv", csv), "table"}}, {});
    }

    [[nodiscard]] Project edited(const std::string& edits) const {
        return project_of({file, scratch.write("site.toml", "format = 1\n[[building]]\n" + edits)});
    }

    Scratch scratch;
    std::filesystem::path file = scratch.write(
        "a.geojson",
        collection({feature(R"("id": 7, "height": 10, "use": "School", "year": 1900, "name": "学校")",
                            {rectangle(0, 0)}),
                    feature(R"("id": 8, "height": 20, "use": "shop", "year": 2000)", {rectangle(20, 0)}),
                    feature(R"("id": "b9", "height": 30, "use": "SHOP")", {rectangle(40, 0)})}));
};

std::vector<std::optional<Srgb>> walls(const SiteStyle& style) {
    std::vector<std::optional<Srgb>> colors(style.appearances.size());
    std::ranges::transform(style.appearances, colors.begin(), &Appearance::wall);
    return colors;
}

TEST_F(Style, NumbersGetARampAndAMissingValueItsOwnColour) {
    const SiteStyle styled = style(
        {{"style.color_by", "YEAR"}, {"style.ramp", "#ff0000,#0000ff"}, {"style.missing_color", "#00ff00"}});
    EXPECT_THAT(walls(styled), ElementsAre(Srgb{0xff0000}, Srgb{0x0000ff}, Srgb{0x00ff00}));
    EXPECT_EQ(styled.legend.ramp.front().text, "1900");
    EXPECT_EQ(styled.legend.ramp.back().text, "2000");
    EXPECT_EQ(styled.legend.swatches.at(0).text, "no value");
}

TEST_F(Style, CategoriesGetAPaletteWhateverTheirCase) {
    const SiteStyle styled = style({{"style.color_by", "use"}});
    ASSERT_EQ(styled.legend.swatches.size(), 2);
    const Srgb shop = styled.legend.swatches[0].color;
    const Srgb school = styled.legend.swatches[1].color;
    EXPECT_NE(shop, school);
    EXPECT_THAT(walls(styled), ElementsAre(school, shop, shop));
}

TEST_F(Style, GlowRisesWithItsField) {
    const SiteStyle styled = style({{"style.glow_by", "year"}});
    EXPECT_GT(luminance(styled.appearances.at(1).glow.linear()),
              4 * luminance(styled.appearances.at(0).glow.linear()));
    EXPECT_EQ(styled.appearances.at(2).glow, Srgb{});
}

TEST_F(Style, ConditionsChooseWhatIsHidden) {
    for (const auto& [condition, left_m3] : {std::pair{"height<20", 5000},
                                             {"height <= 20", 3000},
                                             {"Use=shop", 1000},
                                             {"use!=shop", 5000},
                                             {"id=7|b9", 2000},
                                             {"year>1950; height>=30", 1000}}) {
        EXPECT_THAT(summary_of(file, {{"style.hide", condition}}).buildings.volume_m3, about(left_m3))
            << condition;
    }
    EXPECT_THAT(summary_of(file, {{"style.hide", "use=barn"}}).warnings, mentions("no building meets"));
    EXPECT_THAT(refusal_of(file, {{"style.hide", "height>0"}}), HasSubstr("every building"));
    EXPECT_THAT(refusal_of(file, {{"style.color_by", "yeer"}}), HasSubstr("year"));
}

TEST_F(Style, HighlightsAndLabelsTheChosen) {
    const SiteStyle styled = style({{"style.highlight", "use=school"},
                                    {"style.highlight_color", "#123456"},
                                    {"style.label_by", "name"}});
    EXPECT_THAT(walls(styled), ElementsAre(Srgb{0x123456}, std::nullopt, std::nullopt));
    ASSERT_EQ(styled.labels.size(), 1);
    EXPECT_EQ(styled.labels[0].text, "学校");
}

TEST_F(Style, JoinsATableHoweverItWasSaved) {
    const auto grey = [](float share) { return Srgb::of_linear(glm::vec3(share)); };
    const StyleSettings greys =
        resolve({{"style.color_by", "kwh"}, {"style.ramp", "#000000,#ffffff"}, {"style.range", "0,10"}})
            .style;
    for (const char* csv :
         {"id,kwh\n7,2.5\n8,10\nb9,0\n", "\uFEFFID;KWH\r\n007;2,5\r\n8;10\r\nB9;0\r\n",
          "Energy in 2025\n\nkwh\tId\n\n0\tb9\n10\t8.0\n2.5\t7\n\t\n",
          "sep=;\nid;kwh\n7;2,5\n8;10\n8;10\nb9;0", "\"id\", \"kwh\"\n\"7\",\"2,5\"\n 8 , 10 \nb9,0\n"}) {
        EXPECT_THAT(walls(style_site(joined(csv).site, {}, greys)),
                    ElementsAre(grey(0.25F), grey(1), grey(0)))
            << csv;
    }
    EXPECT_THAT(joined("id,kwh\n7,1\n66,2\n").summary.warnings, mentions("\"66\""));
}

TEST_F(Style, RefusesATableThatIsAmbiguousOrFitsNothing) {
    for (const auto& [csv, words] : {std::pair{"id,kwh\n7,1\n7,2\n", "two rows"},
                                     {"id;kwh\n7;1.250\n8;3\n", "thousands"},
                                     {"id,kwh\n7,\"1,250\"\n8,3\n", "thousands"},
                                     {"id,kwh\n1,1\n", "none of its ids"},
                                     {"plot,kwh\n7,1\n", "id_field"},
                                     {"id,kwh\n7,caf\xE9\n", "UTF-8"},
                                     {"id,kwh,caf\xE9\n7,1,2\n", "UTF-8"}}) {
        const StyleSettings by_kwh = resolve({{"style.color_by", "kwh"}}).style;
        EXPECT_THAT(
            refusal([&, text = csv] { static_cast<void>(style_site(joined(text).site, {}, by_kwh)); }),
            HasSubstr(words))
            << csv;
    }
}

TEST_F(Style, ASiteFileRemovesABuildingOrChangesItsHeight) {
    const Summary summary = edited("id = 7\nremove = true\n[[building]]\nid = 'b9'\nheight = 55\n").summary();
    EXPECT_EQ(summary.buildings.hidden, 1);
    EXPECT_THAT(summary.buildings.max_height_m, about(55));
    EXPECT_THAT(summary.buildings.volume_m3, about(7500));
    EXPECT_THAT(refusal([&] { static_cast<void>(edited("id = 99\nremove = true").summary()); }),
                HasSubstr("\"99\""));
    EXPECT_THAT(refusal([&] { static_cast<void>(edited("id = 7\nhieght = 3").summary()); }),
                HasSubstr("height"));
}

TEST_F(Style, AChangedHeightHoldsOnTerrainAndSurvivesSaving) {
    Project project = edited("id = 'b9'\nheight = 55\nlabel = 'a \"b\"'\n");
    project.add(Input{write_raster(scratch / "dem.tif", {}, [](glm::dvec2 at) { return 20 + at.x / 1000; })});
    project.write_site_file(scratch / "saved.toml");
    project_of({scratch / "saved.toml"},
               {{"pass", "height"}, {"camera.framing", "top"}, {"picture.size", "96x64"}})
        .render(scratch / "height.tif");
    EXPECT_NEAR(std::ranges::max(Raster(scratch / "height.tif").values), 75, 0.1);
}

TEST(BuildingTags, GiveColoursMaterialsAndRoofs) {
    const Scratch scratch;
    const auto [site, summary] = site_of({{scratch.write(
        "a.geojson",
        collection(
            {feature(
                 R"("building:colour": "#8040C0", "roof:colour": "red", "building:material": "Glass", "roof:shape": "Gabled",
                   "roof:height": "2,5", "roof:direction": "SE")"),
             feature(R"("building:colour": "various", "roof_shape": "crosspitched")",
                     {rectangle(20, 0)})}))}});
    const Building& tagged = site.buildings.at(0);
    EXPECT_EQ(tagged.appearance.wall, Srgb{0x8040c0});
    const glm::vec3 roof = tagged.appearance.roof.value_or(Srgb{}).linear();
    EXPECT_GT(roof.x, 3 * roof.y);
    EXPECT_EQ(tagged.appearance.material, WallMaterial::glass);
    EXPECT_EQ(tagged.roof.shape, RoofShape::gabled);
    EXPECT_EQ(tagged.roof.height_m, 2.5F);
    EXPECT_EQ(tagged.roof.direction_deg, 135.F);
    EXPECT_EQ(site.buildings.at(1).appearance.wall, std::nullopt);
    EXPECT_THAT(summary.warnings, mentions("crosspitched"));
}

}  // namespace
}  // namespace sunfield::test
