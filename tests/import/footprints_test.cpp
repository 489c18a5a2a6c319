#include <fmt/format.h>

#include <numbers>

#include "core/random.h"
#include "geo/repair.h"
#include "import/load_site.h"
#include "import/samples.h"
#include "import/vector/features.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::string box(double height, const Ring& ring, const std::string& more = "") {
    return feature(fmt::format(R"("height": {}{}{})", height, more.empty() ? "" : ", ", more), {ring});
}

std::string part(double base, double height, const Ring& ring) {
    return box(height, ring, fmt::format(R"("building:part": "yes", "min_height": {})", base));
}

/// A square whose side is in degrees.
std::string square_at(double lon, double lat, double side = 1e-4) {
    return feature_at(
        R"("height": 10)",
        fmt::format(
            R"({{"type": "Polygon", "coordinates": [[[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}]]]}})",
            lon, lat, lon + side, lat + side));
}

Ring circle(std::size_t points, double radius) {
    Ring ring;
    for (std::size_t i = 0; i < points; ++i) {
        ring.emplace_back(radius *
                          direction_at(360.0 * static_cast<double>(i) / static_cast<double>(points), 0));
    }
    return ring;
}

double volume_of(const std::vector<std::string>& features) {
    return summary_of_features(features).buildings.volume_m3;
}

std::string refusal_of_features(const std::vector<std::string>& features, const Assignments& settings = {}) {
    return refusal([&] { static_cast<void>(summary_of_features(features, settings)); });
}

TEST(Repair, TidiesASloppyRingWithoutCallingItARepair) {
    Footprint footprint{{{{0, 0}, {0, 5}, {0, 10}, {0, 10}, {10, 10}, {15, 10}, {10, 10}, {10, 0}, {0, 0}}}};
    EXPECT_EQ(repair(footprint), Repair::not_needed);
    EXPECT_EQ(point_count(footprint), 4);
    EXPECT_EQ(area(footprint), 100);
}

TEST(Repair, KeepsLobesAndIslandsAndMergesOverlaps) {
    const std::vector<std::pair<Footprint, double>> cases{
        {{{{{0, 0}, {20, 20}, {20, 0}, {0, 20}}}}, 200},
        {{{rectangle(0, 0, 50, 50), rectangle(10, 10, 30, 30), rectangle(20, 20)}}, 1700},
        {{{rectangle(10, 10), rectangle(0, 0, 30, 30)}}, 800},
        {{{rectangle(0, 0), rectangle(20, 0)}}, 200},
        {{{rectangle(0, 0), rectangle(0, 0)}}, 100},
        {{{rectangle(0, 0)}, {rectangle(5, 0)}}, 150}};
    for (auto [footprint, area_m2] : cases) {
        EXPECT_EQ(repair(footprint), Repair::done);
        EXPECT_NEAR(area(footprint), area_m2, 1e-9);
    }
}

TEST(Repair, KeepsAFinelyDrawnCircleRound) {
    for (const std::size_t points : {1'000, 10'000, 190'000}) {
        Footprint footprint{{circle(points, 20)}};
        repair(footprint);
        EXPECT_NEAR(area(footprint), 400 * std::numbers::pi, 0.15) << points;
    }
}

TEST(Footprints, AreCountedAsAcceptedRepairedOrSkipped) {
    const Summary summary = summary_of_features(
        {box(10, {{0, 0}, {20, 20}, {20, 0}, {0, 20}}), box(10, {{30, 0}, {30.1, 0}, {30, 0.1}}),
         box(10, {{40, 0}, {50, 0}, {60, 0}}), feature_at("", "null"),
         feature_at("", R"({"type": "Point", "coordinates": [18.07, 59.33]})"),
         feature_at("", R"({"type": "Polygon", "coordinates": []})")});
    EXPECT_EQ(summary.buildings.count, 2);
    EXPECT_EQ(summary.buildings.repaired, 1);
    EXPECT_EQ(summary.buildings.skipped, 4);
    EXPECT_THAT(summary.warnings, mentions("no area (feature 2)"));
    EXPECT_THAT(summary.warnings, mentions("no polygon (the first is feature 3)"));
}

TEST(Footprints, AreRepairedExactlyWhenTwoEdgesCross) {
    Random random(2);
    int crossed = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        Ring ring(4 + trial % 4);
        std::ranges::generate(ring, [&] {
            return glm::dvec2{random.between(0, 900), random.between(0, 900)};
        });
        const auto parts = [&](std::size_t edge, std::size_t other) {
            const glm::dvec2 along = ring[(edge + 1) % ring.size()] - ring[edge];
            return cross(along, ring[other] - ring[edge]) *
                       cross(along, ring[(other + 1) % ring.size()] - ring[edge]) <
                   -1e-6;
        };
        bool crosses = false;
        for (std::size_t pair = 0; pair < ring.size() * ring.size(); ++pair) {
            crosses |= parts(pair / ring.size(), pair % ring.size()) &&
                       parts(pair % ring.size(), pair / ring.size());
        }
        Footprint footprint{{ring}};
        ASSERT_EQ(repair(footprint) == Repair::done, crosses) << trial;
        crossed += crosses ? 1 : 0;
    }
    EXPECT_THAT(crossed, testing::AllOf(testing::Gt(500), testing::Lt(1700)));
}

TEST(Footprints, WithTheirPointsOutOfOrderAreLeftOut) {
    Random random(1);
    Ring scribble(20'000);
    for (glm::dvec2& point : scribble) {
        point = {random.between(0, 50), random.between(0, 50)};
    }
    const Summary summary = summary_of_features({box(10, rectangle(60, 0)), box(10, scribble)});
    EXPECT_EQ(summary.buildings.skipped, 1);
    EXPECT_THAT(summary.warnings, mentions("cross over 200 times"));
}

TEST(Footprints, WithTooManyPointsAreRefused) {
    EXPECT_THAT(refusal_of_features({box(10, circle(max_footprint_points, 50))}),
                HasSubstr("200,000 points"));
}

TEST(Duplicates, AreDrawnOnceHoweverTheirRingsRun) {
    const Summary summary = summary_of_features(
        {box(10, rectangle(0, 0)), box(10, {{10, 10}, {10, 0}, {5, 0}, {0, 0}, {0, 10.005}})});
    EXPECT_EQ(summary.buildings.count, 2);
    EXPECT_EQ(summary.buildings.duplicates, 1);
    EXPECT_THAT(summary.buildings.volume_m3, about(1000));
}

TEST(Duplicates, FillEachHeightOnce) {
    const Ring plan = rectangle(0, 0);
    EXPECT_THAT(volume_of({box(10, plan), box(30, plan)}), about(3000));
    EXPECT_THAT(volume_of({box(30, plan, R"("min_height": 5)"), box(10, plan)}), about(3000));
    EXPECT_THAT(volume_of({box(30, plan, R"("min_height": 20)"), box(10, plan)}), about(2000));
    EXPECT_THAT(volume_of({feature(""), box(4, plan)}), about(400));
}

TEST(Duplicates, AreNotTwoShapesThatShareACentreAndABox) {
    const Summary summary = summary_of_features(
        {box(10, {{0, 0}, {2, 0}, {10, 10}, {8, 10}}), box(10, {{8, 0}, {10, 0}, {2, 10}, {0, 10}})});
    EXPECT_EQ(summary.buildings.duplicates, 0);
}

TEST(Parts, LeaveOfTheirOutlineOnlyWhatTheyDoNotCover) {
    const Summary summary = summary_of_features(
        {box(20, rectangle(0, 0, 30, 10)), part(0, 50, rectangle(0, 0)), part(0, 5, rectangle(10, 0))});
    EXPECT_EQ(summary.buildings.count, 3);
    EXPECT_EQ(summary.buildings.replaced_outlines, 1);
    EXPECT_THAT(summary.buildings.volume_m3, about(5000 + 500 + 2000));
}

TEST(Parts, LeaveNoSliverOfATallOutline) {
    const Summary summary = summary_of_features({box(90, rectangle(0, 0)), part(0, 5, rectangle(0.05, 0))});
    EXPECT_EQ(summary.buildings.max_height_m, 5);
}

TEST(Parts, WithNoHeightTakeTheOutlines) {
    EXPECT_THAT(volume_of({box(30, rectangle(0, 0, 20, 10)), feature(R"("kind": "building_part")")}),
                about(6000));
}

TEST(Parts, AboveOrBelowAnOutlineLeaveItWhole) {
    EXPECT_THAT(volume_of({box(10, rectangle(0, 0, 20, 10)), part(10, 15, rectangle(0, 0))}), about(2500));
    EXPECT_THAT(
        volume_of({box(10, rectangle(0, 0, 20, 10), R"("min_height": 8)"), part(0, 8, rectangle(0, 0))}),
        about(1200));
}

TEST(Parts, DoNotEraseASmallerBuildingThatStandsInThem) {
    EXPECT_EQ(summary_of_features({part(0, 5, rectangle(0, 0, 30, 30)), box(80, rectangle(10, 10))})
                  .buildings.max_height_m,
              80);
}

TEST(Parts, AreNotMadeByAValueThatSaysNo) {
    for (const std::string value : {"\"no\"", "false", "0", "\"NULL\""}) {
        EXPECT_EQ(
            summary_of_features({box(9, rectangle(0, 0, 20, 10)), feature("\"building:part\": " + value)})
                .buildings.replaced_outlines,
            0)
            << value;
    }
}

TEST(Parts, FormOneBuildingThatItsNeighbourIsNotIn) {
    const Scratch scratch;
    const std::array inputs{
        Input{.path = scratch.write("a.geojson",
                                    collection({box(9, rectangle(20, 0)), part(0, 9, rectangle(0, 0, 20, 10)),
                                                part(9, 30, rectangle(2, 2, 5, 5))}))}};
    Observer silence;
    const Site site = load_site(inputs, {}, {}, silence).site;
    EXPECT_EQ(site.buildings[0].group_id, 0);
    EXPECT_EQ(site.buildings[1].group_id, 1);
    EXPECT_EQ(site.buildings[2].group_id, 1);
}

TEST(Strays, DoNotMoveTheSite) {
    for (const std::string& stray : {square_at(0, 0), square_at(59.33, 18.07),
                                     square_at(674'000, 6'580'000, 10), square_at(18, 59, 1)}) {
        const Summary summary =
            summary_of_features({stray, box(10, rectangle(0, 0)), box(10, rectangle(20, 0))});
        EXPECT_EQ(summary.buildings.skipped, 1);
        EXPECT_THAT(summary.width_m, about(30));
        EXPECT_THAT(summary.warnings, mentions("(feature 0)"));
    }
}

TEST(Strays, AreNotAFarmAFewKilometresOut) {
    const Summary summary = summary_of_features(
        {box(10, rectangle(0, 0)), box(10, rectangle(20, 0)), box(10, rectangle(15'000, 0))});
    EXPECT_EQ(summary.buildings.count, 3);
    EXPECT_THAT(summary.warnings, IsEmpty());
}

TEST(Strays, CannotBeToldBetweenTwoDistantPlacesOfEqualSize) {
    EXPECT_THAT(refusal_of_features({square_at(18, 59), square_at(8, 47)}), HasSubstr("--around"));
    EXPECT_THAT(refusal_of_features({square_at(18, 59)}, {{"site.origin", "18,59"}}),
                HasSubstr("site.origin"));
}

TEST(Strays, AreNotNeighboursAcrossTheAntimeridian) {
    const std::vector<std::string> houses{square_at(179.9998, 0), square_at(-179.9999, 0)};
    // A degree of the equator is 111,319 m.
    EXPECT_THAT(summary_of_features(houses).width_m, about(4e-4 * 111'319));
    EXPECT_EQ(summary_of_features(houses, {{"site.around", "0,180,50"}}).buildings.count, 2);
}

}  // namespace
}  // namespace sunfield::test
