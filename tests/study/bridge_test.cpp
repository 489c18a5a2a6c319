// Bridges stand clear of what they cross, and shade it.
#include "import/osm_extract.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

/// Returns a railway from south to north, under a road from west to east that has these tags on its middle.
std::string crossing_with(const std::string& tags) {
    OsmExtract map;
    map.area(rectangle(80, 80), "building=yes,height=6");
    map.line({{0, -150}, {0, 150}}, "railway=rail");
    map.line({{-200, 0}, {-30, 0}}, "highway=primary");
    map.line({{-30, 0}, {30, 0}}, "highway=primary," + tags);
    map.line({{30, 0}, {200, 0}}, "highway=primary");
    return map.text();
}

TEST(Bridges, ClearARailwayAndKeepTheirPiersOffIt) {
    Trial trial;
    trial.add("buildings", trial.scratch.write("a.osm", crossing_with("bridge=yes,layer=1")));
    const LoadedScene& loaded = trial.context().loaded;
    EXPECT_EQ(loaded.summary.cover.bridges, 1);
    ASSERT_EQ(loaded.scene.ribbons.size(), 1);
    const Ribbon& deck = loaded.scene.ribbons.front();
    for (const glm::dvec3 point : deck.points) {
        EXPECT_THAT(point.z, testing::AllOf(testing::Gt(5.5), testing::Lt(8)));
    }
    ASSERT_GE(deck.piers.size(), 2);
    for (const glm::dvec3 pier : deck.piers) {
        EXPECT_GT(std::abs(pier.x), 2.5);
    }
}

TEST(Bridges, CastShadowsInStudies) {
    // At an equinox the shadow of an edge that runs east and west lies still, at its height times the tangent
    // of the latitude. The deck is 14 m wide and 6.5 m up, so at noon it shades from 4 to 18 m north.
    const auto noon_hours = [](const std::string& tags) {
        Trial trial("study.window=11:30-12:30");
        trial.add("buildings", trial.scratch.write("a.osm", crossing_with(tags)));
        trial.measure_at({{{0, 11, 0.05}}, {{0, 22, 0.05}}, {{0, -2, 0.05}}});
        const StudyResult result = study_sun_hours(trial.context());
        const ResultColumn& hours = column(result.columns, "sun_hours");
        return std::vector{hours.number(0), hours.number(1), hours.number(2)};
    };
    const auto near = [](float hours) { return testing::FloatNear(hours, 0.02F); };
    EXPECT_THAT(noon_hours("bridge=yes,layer=1"), testing::ElementsAre(near(0), near(1), near(1)));
    EXPECT_THAT(noon_hours("bridge=no"), testing::Each(near(1)));
}

}  // namespace
}  // namespace sunfield::test
