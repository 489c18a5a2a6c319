#include <fmt/format.h>

#include <algorithm>

#include "core/cells.h"
#include "core/text.h"
#include "import/land/canopy.h"
#include "import/load_site.h"
#include "import/samples.h"
#include "site/cover_index.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

glm::dvec2 in_degrees(glm::dvec2 metres) {
    return glm::dvec2(stockholm.lon, stockholm.lat) + metres * glm::dvec2(1.75672e-5, 0.89766e-5);
}

/// An OpenStreetMap extract, 400 m square, drawn in metres. Tags are written "key=value key=value".
class Extract {
public:
    int node(glm::dvec2 place, const std::string& tags = "") {
        nodes_ += fmt::format("<node id='{}' lon='{:.7f}' lat='{:.7f}'>{}</node>\n", ++id_,
                              in_degrees(place).x, in_degrees(place).y, xml(tags));
        return id_;
    }

    int line(const Ring& points, const std::string& tags, bool closed = false) {
        const int first = id_ + 1;
        std::string members;
        for (const glm::dvec2 point : points) {
            members += fmt::format("<nd ref='{}'/>", node(point));
        }
        members += closed ? fmt::format("<nd ref='{}'/>", first) : "";
        ways_ += fmt::format("<way id='{}'>{}{}</way>\n", ++id_, members, xml(tags));
        return id_;
    }

    int area(const Ring& ring, const std::string& tags) { return line(ring, tags, true); }

    void multipolygon(const Ring& outer, const Ring& inner, const std::string& tags) {
        const int outer_id = area(outer, "");
        const int inner_id = area(inner, "");
        relations_ += fmt::format(
            "<relation id='{}'><member type='way' ref='{}' role='outer'/>"
            "<member type='way' ref='{}' role='inner'/>{}</relation>\n",
            ++id_, outer_id, inner_id, xml("type=multipolygon " + tags));
    }

    [[nodiscard]] std::string text() const {
        const glm::dvec2 low = in_degrees({-200, -200});
        const glm::dvec2 high = in_degrees({200, 200});
        return fmt::format(
            "<?xml version='1.0'?><osm version='0.6'>\n"
            "<bounds minlon='{}' minlat='{}' maxlon='{}' maxlat='{}'/>\n{}{}{}</osm>",
            low.x, low.y, high.x, high.y, nodes_, ways_, relations_);
    }

private:
    static std::string xml(const std::string& tags) {
        std::string text;
        for (const std::string_view tag : split(tags, " ")) {
            if (!tag.empty()) {
                text += fmt::format("<tag k='{}' v='{}'/>", split(tag, "=")[0], split(tag, "=")[1]);
            }
        }
        return text;
    }

    int id_ = 0;
    std::string nodes_;
    std::string ways_;
    std::string relations_;
};

class LandInputs : public testing::Test {
protected:
    static LoadedSite load(const std::vector<Input>& inputs, Assignments settings = {}) {
        settings.push_back({"site.origin", fmt::format("{},{}", stockholm.lat, stockholm.lon)});
        Observer silence;
        return load_site(inputs, resolve(settings), {}, silence);
    }

    LoadedSite load_map(const Assignments& settings = {}) const {
        return load({{.path = scratch.write("map.data", map.text())}}, settings);
    }

    [[nodiscard]] Input cover(const std::vector<std::string>& features) const {
        return {.path = scratch.write("cover.geojson", collection(features)), .role = "cover"};
    }

    /// Expects the kind that shows at each place: its name, or "bare".
    static void expect_kinds(const Site& site,
                             const std::vector<std::pair<glm::dvec2, std::string>>& places) {
        const CoverIndex index(site.cover.shapes);
        for (const auto& [place, name] : places) {
            const std::optional<CoverKind> kind = index.kind_at(place);
            EXPECT_EQ(kind ? name_of(*kind) : "bare", name) << "at " << place.x << ", " << place.y;
        }
    }

    Scratch scratch;
    Extract map;
};

TEST_F(LandInputs, SmallAreasWaterPathsRoadsAndBuildingsPaintOverEachOtherInThatOrder) {
    map.area(rectangle(40, -2), "building=yes");
    map.line({{-150, 0}, {150, 0}}, "highway=residential width=8");
    map.line({{0, -150}, {0, 150}}, "highway=footway surface=gravel");
    map.line({{-150, 90}, {150, 90}}, "highway=primary tunnel=yes");
    map.multipolygon(rectangle(-30, 20, 60, 40), rectangle(10, 30), "natural=water");
    map.area(rectangle(-90, -90, 30, 30), "landuse=meadow");
    map.area(rectangle(-100, -100, 200, 200), "leisure=park");
    map.line({{100, 150}, {90'000, 150}}, "route=ferry");
    const auto [site, summary] = load_map();
    expect_kinds(site, {{{45, 0}, "building"},
                        {{0, 0}, "road"},
                        {{20, 3.9}, "road"},
                        {{20, 4.1}, "lawn"},
                        {{0, 40}, "sand"},
                        {{-20, 40}, "water"},
                        {{15, 35}, "lawn"},
                        {{-70, -70}, "meadow"},
                        {{50, 90}, "lawn"},
                        {{150, 150}, "bare"}});
    EXPECT_NEAR(site.cover.mapped.max.x, 200, 1);
    EXPECT_THAT(summary.credits, mentions("OpenStreetMap"));
    ASSERT_EQ(site.terrain.levels.size(), 1);
    EXPECT_FALSE(site.terrain.has_relief);
    EXPECT_NEAR(site.terrain.levels[0].water_depth.at({-20, 40}), 10.0 / 8, 0.1);
    EXPECT_LT(site.terrain.levels[0].water_depth.at({-2000, 40}), 0);
}

TEST_F(LandInputs, ARoofIsASlabWithGroundUnderIt) {
    map.area(rectangle(0, 0), "building=roof height=6");
    map.area(rectangle(20, 0), "building=no");
    map.area(rectangle(40, 0), "building:part=no");
    map.area(rectangle(-50, -50, 200, 200), "landuse=grass");
    const Site site = load_map().site;
    ASSERT_EQ(site.buildings.size(), 1);
    EXPECT_EQ(site.buildings[0].top_m, 6);
    EXPECT_GT(site.buildings[0].base_m, 5);
    expect_kinds(site, {{{5, 5}, "lawn"}});
}

TEST_F(LandInputs, TheSeaIsRightOfACoastThatBreaksOffAndItCarriesOnOutward) {
    map.line({{50, 0}, {50, 170}}, "natural=coastline");
    map.line({{50, -300}, {50, 0}}, "natural=coastline");
    map.area(rectangle(100, 0, 40, 40), "natural=coastline");
    const auto [site, summary] = load_map();
    EXPECT_TRUE(summary.cover.has_sea);
    expect_kinds(site, {{{49, 0}, "bare"}, {{51, 0}, "water"}, {{120, 20}, "bare"}, {{60, 195}, "water"}});
    const Grid<float>& depth = site.terrain.levels.at(0).water_depth;
    EXPECT_NEAR(depth.at({130, -150}), 80.0 / 8, 0.2);
    EXPECT_GT(depth.at({5000, 0}), 5);
    EXPECT_GT(depth.at({5000, 5000}), 5);
    EXPECT_LT(depth.at({-5000, 0}), 0);
    EXPECT_FALSE(load_map({{"water.sea", "never"}}).summary.cover.has_sea);
}

TEST_F(LandInputs, AroundCutsTheMap) {
    map.area(rectangle(-190, -190, 380, 380), "leisure=park");
    map.node({10, 0}, "natural=tree");
    map.node({150, 0}, "natural=tree");
    const Site site = load_map({{"site.around", "59.33,18.07,50"}}).site;
    EXPECT_NEAR(site.cover.mapped.size().x, 100, 0.1);
    EXPECT_EQ(site.trees.size(), 1);
}

TEST_F(LandInputs, TreesKeepWhatIsStatedAndARowSuitsItsSpacing) {
    map.node({0, 50}, "natural=tree height=21 diameter_crown=7 genus=Picea");
    map.line({{0, 0}, {40, 0}}, "natural=tree_row spacing=4 leaf_type=broadleaved");
    const Site site = load_map().site;
    ASSERT_EQ(site.trees.size(), 12);
    EXPECT_EQ(site.trees[0].height_m, 21);
    EXPECT_EQ(site.trees[0].crown_m, 7);
    EXPECT_EQ(site.trees[0].kind, TreeKind::conifer);
    EXPECT_LT(site.trees[5].crown_m, 6);
    EXPECT_NE(site.trees[5].height_m, site.trees[6].height_m);
    EXPECT_TRUE(load_map({{"trees.enabled", "false"}}).site.trees.empty());
}

TEST_F(LandInputs, WoodsArePlantedAtTheirSpacingButNotOnRoadsWaterOrBuildings) {
    map.area(rectangle(-100, -100, 200, 200), "natural=wood leaf_type=needleleaved");
    map.line({{-150, 0}, {150, 0}}, "highway=primary width=10");
    map.area(rectangle(20, 20, 40, 40), "natural=water");
    map.area(rectangle(-60, 20, 40, 40), "building=yes");
    const Site site = load_map({{"trees.wood_spacing", "5"}}).site;
    EXPECT_NEAR(static_cast<double>(site.trees.size()), (200 * 190 - 2 * 1600) / 25.0, 140);
    for (const Tree& tree : site.trees) {
        ASSERT_GT(std::abs(tree.place.y), 5);
        ASSERT_GT((Box2{{20, 20}, {60, 60}}.distance(glm::dvec2(std::abs(tree.place.x), tree.place.y))), 0);
        ASSERT_EQ(tree.kind, TreeKind::conifer);
    }
}

TEST_F(LandInputs, ALayerGivesItsKindsInAFieldOrInTagsAndTheUnknownAreNamed) {
    const auto [site, summary] =
        load({cover({feature(R"("Class": "Park")"), feature(R"("natural": "beach")", {rectangle(20, 0)}),
                     feature(R"("class": "lava")", {rectangle(40, 0)})})});
    expect_kinds(site, {{{5, 5}, "lawn"}, {{25, 5}, "sand"}, {{45, 5}, "bare"}});
    EXPECT_THAT(summary.warnings, mentions("\"lava\""));
    EXPECT_EQ(summary.cover.skipped, 1);
    EXPECT_THAT(refusal([&] { load({cover({feature("")})}); }), HasSubstr("kind"));
}

TEST_F(LandInputs, TheInputsKindAndWidthServeItsLines) {
    Input roads = cover(
        {feature_at("", R"({"type": "LineString", "coordinates": [[18.07, 59.33], [18.071, 59.33]]})")});
    roads.kind = "road";
    roads.width = "20 ft";
    expect_kinds(load({roads}).site, {{{20, 3}, "road"}, {{20, 3.1}, "bare"}});
}

TEST_F(LandInputs, ABareTableOfPointsIsTrees) {
    const auto [site, summary] = load({{.path = scratch.write("a.csv",
                                                              "Lat;Lon;HEIGHT_FT;Crown Diameter (cm)\n"
                                                              "59,33;18,07;50;650\n59,3301;18,07;tall;\n")}});
    ASSERT_EQ(site.trees.size(), 2);
    EXPECT_NEAR(site.trees[0].height_m, 15.24, 1e-4);
    EXPECT_NEAR(site.trees[0].crown_m, 6.5, 1e-4);
    EXPECT_NEAR(site.trees[1].place.y, 11.14, 0.01);
    EXPECT_THAT(summary.warnings, mentions("\"tall\""));
}

TEST_F(LandInputs, ATableOfTreesMayComeFromArcGisAndBeInFeet) {
    const auto table = scratch.write("a.csv", "OBJECTID,Shape,HT,POINT_X,POINT_Y\n1,Point,50,18.07,59.33\n");
    for (const auto& path : {table, convert(table, scratch / "a.xlsx")}) {
        const Site site = load({{.path = path, .role = "trees", .height_unit = "ft"}}).site;
        ASSERT_EQ(site.trees.size(), 1);
        EXPECT_NEAR(site.trees[0].height_m, 15.24, 1e-4);
    }
}

TEST_F(LandInputs, FootprintsAloneHaveNoCover) {
    const Site site = load({{.path = scratch.write("a.geojson", collection({feature("")}))}}).site;
    EXPECT_TRUE(site.cover.shapes.empty());
    EXPECT_TRUE(site.terrain.levels.empty());
}

TEST(Canopy, EachDomeIsOneTreeOfItsSize) {
    Grid<float> heights({{0, 0}, {60, 40}}, 1, 0);
    for_each_cell(heights, [&](glm::ivec2 cell) {
        const auto dome = [&](glm::dvec2 centre, double height, double radius) {
            const double out = glm::distance(heights.centre_of(cell), centre) / radius;
            return out < 1 ? height * (1 - 0.5 * out * out) : 0;
        };
        heights[cell] = static_cast<float>(std::max(dome({15.5, 20.5}, 20, 6), dome({40.5, 20.5}, 10, 3)));
    });
    const std::vector<ListedTree> trees = trees_in_canopy(heights, 100);
    ASSERT_EQ(trees.size(), 2);
    EXPECT_LT(glm::distance(trees[0].place, {15.5, 20.5}), 1);
    EXPECT_EQ(trees[0].height_m, 20);
    EXPECT_NEAR(trees[0].crown_m.value_or(0), 12, 1.5);
    EXPECT_NEAR(trees[1].crown_m.value_or(0), 6, 1.5);
}

TEST(RealLand, HelsinkiAndMonacoHaveTheirTreesAndTheirSea) {
    SKIP_WITHOUT_SHARED();
    for (const auto& [file, trees] :
         {std::pair("osm/helsinki.osm.pbf", 649), std::pair("sites/monaco/monaco.osm.pbf", 524)}) {
        const Summary summary = summary_of(shared_file(std::string("data/") + file));
        EXPECT_GE(summary.trees.listed + summary.trees.skipped, trees);
        EXPECT_TRUE(summary.cover.has_sea);
    }
}

}  // namespace
}  // namespace sunfield::test
