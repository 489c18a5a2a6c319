#include "api/film_plan.h"

#include <gtest/gtest.h>

#include "mesh/build_scene.h"
#include "render/stage.h"

namespace sunfield::test {
namespace {

double altitude_deg(const PlacedSun& sun) {
    return glm::degrees(std::asin(sun.to_sun.z));
}

TEST(Timeline, RunsThroughADay) {
    const Timeline day(settings_of("sun.time=2026-03-20T06:00 film.until=18:00"), {45, 0});
    EXPECT_NEAR(day.sun(0).to_sun.x, 1, 0.01);
    EXPECT_NEAR(altitude_deg(day.sun(0.5)), 45, 0.2);
    EXPECT_NEAR(day.sun(1).to_sun.x, -1, 0.01);
}

TEST(Timeline, TakesAnEarlierHourForTheNextDays) {
    const Timeline night(settings_of("sun.time=2026-03-20T18:00 film.until=06:00"), {45, 0});
    EXPECT_NEAR(altitude_deg(night.sun(0.5)), -45, 0.7);
}

TEST(Timeline, KeepsTheHourThroughAYear) {
    const Timeline year(settings_of("sun.time=2026-06-21T12:00 film.until=2026-12-21"), {45, 0});
    EXPECT_NEAR(altitude_deg(year.sun(0)), 45 + 23.44, 0.1);
    EXPECT_NEAR(altitude_deg(year.sun(1)), 45 - 23.44, 0.1);
    EXPECT_NEAR(year.sun(0.37).to_sun.x, 0, 0.001);
}

TEST(Timeline, DoesNotJumpWhenTheClocksChange) {
    const Timeline spring(
        settings_of("sun.time=2026-03-01T15:00 sun.zone=Europe/Zurich film.until=2026-04-30"), {47, 8});
    for (int day = 0; day < 60; ++day) {
        EXPECT_LT(glm::distance(spring.sun(day / 60.0).to_sun, spring.sun((day + 1) / 60.0).to_sun),
                  glm::radians(0.5));
    }
}

TEST(FilmPlan, OrbitsOnceAtASteadyHeightAndKeepsFilmTime) {
    const Settings settings =
        settings_of("film.orbit=true film.duration=4 film.fps=10 elapsed=2 camera.target=0,0,0");
    const Scene scene = build_scene(site_of(grid_town(4)));
    const FilmPlan plan(scene, settings, {});
    ASSERT_EQ(plan.frames(), 40);
    const glm::dvec3 first = plan.frame(0).camera.eye;
    EXPECT_LT(glm::distance(plan.frame(20).camera.eye, first * glm::dvec3(-1, -1, 1)), 1e-6);
    EXPECT_NEAR(glm::distance(plan.frame(39).camera.eye, first),
                glm::distance(plan.frame(1).camera.eye, first), 1e-6);
    EXPECT_DOUBLE_EQ(plan.frame(15).settings.elapsed_s, 3.5);
}

TEST(Keyframes, AreMetWithNoSuddenChangeOfSpeed) {
    const std::vector<Keyframe> keys{
        {0, {0, -100, 50}, {0, 0, 0}}, {2, {100, 0, 30}, {0, 0, 30}, 60}, {5, {0, 200, 80}, {0, 0, 0}}};
    const auto at = [&](double time_s) { return along_keyframes(keys, time_s, {}); };
    for (const Keyframe& key : keys) {
        EXPECT_LT(glm::distance(at(key.time_s).eye, key.position), 1e-9);
        EXPECT_LT(glm::distance(at(key.time_s).axes()[2], glm::normalize(key.target - key.position)), 1e-9);
        EXPECT_DOUBLE_EQ(at(key.time_s).fov_deg, key.fov_deg);
        const glm::dvec3 change = at(key.time_s + 1e-4).eye - 2.0 * key.position + at(key.time_s - 1e-4).eye;
        EXPECT_LT(glm::length(change) / 1e-4, 0.1);
    }
}

TEST(Keyframes, LeadOverAHillAndNotThroughIt) {
    const Site site = terrain_site(400, 4, [](glm::dvec2 at) { return std::max(60 - glm::length(at), 0.0); });
    const std::vector<Keyframe> keys{{0, {-100, 0, 5}, {200, 0, 0}}, {2, {100, 0, 5}, {200, 0, 0}}};
    EXPECT_GT(along_keyframes(keys, 1, site.terrain).eye.z, 55);
}

}  // namespace
}  // namespace sunfield::test
