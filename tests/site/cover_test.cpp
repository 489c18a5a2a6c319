#include "site/cover.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "import/samples.h"

namespace sunfield::test {
namespace {

const Box2 window{{0, 0}, {40, 40}};

/// Expects each cell's distance to the edge of a kind, as far as a byte holds it.
void expect_distances(const Cover& cover, CoverKind kind, double (*exact)(glm::dvec2), double within = 0.04) {
    const Grid<CoverCell> grid = paint_cover(cover, window, 1);
    for (int y = 0; y < grid.size.y; ++y) {
        for (int x = 0; x < grid.size.x; ++x) {
            const double painted = (grid[{x, y}].at(static_cast<std::size_t>(kind)) - 128) / 32.0;
            ASSERT_NEAR(painted, std::clamp(exact(grid.centre_of({x, y})), -4.0, 4.0), within)
                << x << ", " << y;
        }
    }
}

double into_box(const Box2& box, glm::dvec2 point) {
    const glm::dvec2 inward = glm::min(point - box.min, box.max - point);
    return box.distance(point) > 0 ? -box.distance(point) : std::min(inward.x, inward.y);
}

TEST(PaintCover, GivesTheDistanceToTheEdgeOfAnAreaWithAHole) {
    const Cover cover{{{CoverKind::lawn, {rectangle(5.3, 6.1, 30, 29), rectangle(17.2, 18.9, 6, 5)}}}, {}};
    expect_distances(cover, CoverKind::lawn, [](glm::dvec2 point) {
        return std::min(into_box({{5.3, 6.1}, {35.3, 35.1}}, point),
                        -into_box({{17.2, 18.9}, {23.2, 23.9}}, point));
    });
}

TEST(PaintCover, ALineHasRoundEndsAndCutsWhatLiesBelow) {
    const Cover cover{{{CoverKind::lawn, {rectangle(-1e5, -1e5, 2e5, 2e5)}},
                       {CoverKind::road, {}, {{10, 20.2}, {30, 20.2}}, 5}},
                      {}};
    static constexpr auto into_road = [](glm::dvec2 point) {
        return 2.5 - Box2{{10, 20.2}, {30, 20.2}}.distance(point);
    };
    expect_distances(cover, CoverKind::road, into_road);
    expect_distances(cover, CoverKind::lawn, [](glm::dvec2 point) { return -into_road(point); });
}

TEST(PaintCover, AnEdgeFarLongerThanTheBoxIsExact) {
    const Cover cover{{{CoverKind::water, {{{-8e4, -6e4}, {8e4, 6e4}, {-8e4, 6e4}}}}}, {}};
    expect_distances(cover, CoverKind::water, [](glm::dvec2 point) { return 0.8 * point.y - 0.6 * point.x; });
}

TEST(PaintCover, NeighboursLeaveNoSeamAndShowNothingOfWhatTheyHide) {
    const Cover cover{{{CoverKind::lawn, {rectangle(-50, -50, 200, 200)}},
                       {CoverKind::paving, {rectangle(-20, -20, 40.5, 100)}},
                       {CoverKind::paving, {rectangle(20.5, -30, 40, 100)}}},
                      {}};
    expect_distances(cover, CoverKind::paving, [](glm::dvec2) { return 4.0; });
    expect_distances(cover, CoverKind::lawn, [](glm::dvec2) { return -4.0; });
}

TEST(PaintCover, ALineNarrowerThanACellIsUnbroken) {
    for (const glm::dvec2 end : {glm::dvec2(38, 38), glm::dvec2(38, 3), glm::dvec2(17, 38)}) {
        const glm::dvec2 start(2, 2);
        const Grid<CoverCell> grid = paint_cover({{{CoverKind::road, {}, {start, end}, 0.3}}, {}}, window, 1);
        Grid<float> road(window, 1, 0);
        std::ranges::transform(grid.values, road.values.begin(), [](CoverCell cell) { return cell[1]; });
        for (int i = 0; i <= 500; ++i) {
            ASSERT_GT(road.at(glm::mix(start, end, i / 500.0)), 128);
        }
    }
}

}  // namespace
}  // namespace sunfield::test
