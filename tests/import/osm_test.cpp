// What an OpenStreetMap extract says through its structure, as opposed to its tags.
#include "import/load_site.h"
#include "import/osm_extract.h"
#include "import/samples.h"
#include "site/attribute_query.h"

namespace sunfield::test {
namespace {

Summary read(const OsmExtract& extract) {
    const Scratch scratch;
    return summary_of(scratch.write("a.osm", extract.text()));
}

double area_of(const Summary& summary, const std::string& kind) {
    const auto found = std::ranges::find(summary.cover.kinds, kind, &CoverKindSummary::kind);
    return found == summary.cover.kinds.end() ? 0 : found->area_m2;
}

TEST(Osm, KeepsWaysThatAreAlsoOuterRingsOfARelation) {
    OsmExtract map;
    const int tower = map.area(rectangle(0, 0, 20, 20), "building=university,height=40");
    const int hall = map.area(rectangle(30, 0, 20, 20), "building=university,height=30,area=yes");
    const int lawn = map.area(rectangle(60, 0, 20, 20), "landuse=grass");
    map.multipolygon({tower, hall, lawn}, {}, "amenity=university");
    const Summary summary = read(map);
    EXPECT_EQ(summary.buildings.count, 2);
    EXPECT_THAT(summary.buildings.volume_m3, about(400 * 70));
    EXPECT_THAT(area_of(summary, "lawn"), about(400));
}

TEST(Osm, KeepsACourtyardOpenWhereverItsTagsAre) {
    for (const auto& [on_way, on_relation] : Assignments{{"building=yes,height=20", "building=yes,height=20"},
                                                         {"building=yes,height=20", "building=yes"},
                                                         {"building=yes", "building=yes,height=20"},
                                                         {"building=yes,height=20", ""},
                                                         {"", "building=yes,height=20"}}) {
        OsmExtract map;
        const int outer = map.area(rectangle(0, 0, 30, 30), on_way);
        map.multipolygon({outer}, {map.area(rectangle(10, 10), "")}, on_relation);
        EXPECT_THAT(read(map).buildings.volume_m3, about(800 * 20)) << on_way << " and " << on_relation;
    }
}

TEST(Osm, KeepsAnIslandDryWhenTheShoreRepeatsTheLakesTags) {
    OsmExtract map;
    const int shore = map.area(rectangle(0, 0, 30, 30), "natural=water");
    map.multipolygon({shore}, {map.area(rectangle(10, 10), "")}, "natural=water");
    EXPECT_THAT(area_of(read(map), "water"), about(800));
}

TEST(Osm, LeavesOutWhatIsMarkedAsDeleted) {
    OsmExtract map;
    // This node and the first way have the same id.
    map.node({-20, 0}, "natural=tree", "action='delete'");
    map.node({-20, 20}, "natural=tree", "action='modify' visible='true' user='delete > false'");
    map.area(rectangle(0, 0, 20, 20), "building=yes,height=10");
    map.area(rectangle(30, 0), "building=yes,height=40", "action = \"delete\"");
    map.area(rectangle(50, 0), "building=yes,height=40", "visible='false'");
    map.area(rectangle(70, 0), "natural=water", "action='delete'");
    map.multipolygon({map.area(rectangle(90, 0), "")}, {}, "building=yes", "action='delete'");
    const Summary summary = read(map);
    EXPECT_EQ(summary.buildings.count, 1);
    EXPECT_THAT(summary.buildings.volume_m3, about(4000));
    EXPECT_EQ(summary.trees.count, 1);
    EXPECT_EQ(area_of(summary, "water"), 0);
}

TEST(Osm, FindsDeletionsAnywhereInALargeFile) {
    OsmExtract map;
    for (int i = 0; i < 3000; ++i) {
        map.area(rectangle(20.0 * (i % 50), 0.4 * (i - i % 50)), "building=yes",
                 i > 0 ? "action='delete'" : "");
    }
    EXPECT_EQ(read(map).buildings.count, 1);
}

TEST(Osm, FillsClosedWaysWhoseTagsMeanAnArea) {
    for (const auto& [tags, kind] : Assignments{{"waterway=riverbank", "water"},
                                                {"waterway=dock", "water"},
                                                {"aeroway=apron", "paving"},
                                                {"railway=platform", "paving"}}) {
        OsmExtract map;
        map.area(rectangle(0, 0, 400, 200), tags);
        EXPECT_THAT(area_of(read(map), kind), about(80'000)) << tags;
    }
    OsmExtract moat;
    moat.area(rectangle(0, 0, 400, 200), "waterway=ditch");
    EXPECT_THAT(area_of(read(moat), "water"), testing::DoubleNear(1200, 5));
}

TEST(Osm, HelsinkiHasTheWaysThatItsRelationsShare) {
    SKIP_WITHOUT_SHARED();
    Observer silence;
    const Site site =
        load_site(std::array{Input{.path = shared_file("data/osm/helsinki.osm.pbf")}}, {}, {}, silence).site;
    EXPECT_THAT(ids_of(site, {"osm_way_id"}), testing::IsSupersetOf({"675858716", "122595213", "123552500"}));
}

}  // namespace
}  // namespace sunfield::test
