// The shadow in the picture, the one that beams find and the one that Embree's rays find are the same.
#include <fmt/format.h>

#include <atomic>

#include "mesh/build_scene.h"
#include "render/stage.h"
#include "study/sensors/sensor_tracer.h"
#include "study/solar/annual_sky.h"
#include "study/solar/roof_planes.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

/// A sensor on what each pixel shows, with that pixel's index. The sky, and land beyond the data, have none.
Sensors seen_in(const View& view, const TraceScene& casters) {
    Sensors sensors;
    for (int i = 0; i < view.size.x * view.size.y; ++i) {
        const int row = i / view.size.x;
        const glm::dvec2 pixel(i % view.size.x + 0.5, view.size.y - row - 0.5);
        const glm::vec3 from = view.point(pixel, 0);
        const glm::vec3 direction = glm::normalize(view.point(pixel, 1) - view.point(pixel, 0));
        if (const std::optional<TriangleHit> hit = casters.hit(Scenario::after, from, direction)) {
            sensors.push_back({.place = from + direction * hit->range_m + standoff_m * hit->normal,
                               .normal = hit->normal,
                               .index = static_cast<std::uint32_t>(i)});
        }
    }
    return sensors;
}

/// Traces the same rays from every sensor, and calls `take` with each block and its beam.
void trace_all(const SensorTracer& tracer, const RaySet& ray_set,
               const std::function<void(SensorTracer::Block, Scenario, const Beam&)>& take) {
    static_cast<void>(tracer.measure<char>({"Tracing"}, [&](const LocalFrame&) {
        return [&](SensorTracer::Block block, ByScenario<BlockMeasurements<char>>&) {
            tracer.trace(ray_set, block, after_only,
                         [&](Scenario scenario, const Beam& beam) { take(block, scenario, beam); });
        };
    }));
}

/// Prints the figure that docs/validation.md quotes.
void expect_one_truth(const StudyContext& context, Stage& stage, const std::string& settings) {
    const Take take = stage.take("pass=shadow picture.size=960x540 " + settings);
    const TraceScene casters(context.loaded.scene, plan(context.loaded.scene.bounds), 2, false);
    const Sensors sensors = seen_in(take.view, casters);
    ASSERT_GT(sensors.size(), take.image.floats.size() / 2);
    std::vector<float> lit(sensors.size());
    trace_all(SensorTracer(casters, sensors, context.observer), RaySet({{take.to_sun}}),
              [&](SensorTracer::Block block, Scenario, const Beam& beam) {
                  for (std::size_t lane = 0; lane < block.size(); ++lane) {
                      lit[block[lane]] = static_cast<float>(beam.sunlit(0)[lane]);
                  }
              });
    double agreeing = 0;
    double sunlit = 0;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        agreeing += (take.image.floats[sensors[i].index] > 0.5F) == (lit[i] > 0) ? 1 : 0;
        sunlit += lit[i];
    }
    const auto count = static_cast<double>(sensors.size());
    EXPECT_GE(agreeing / count, 0.99) << settings;
    EXPECT_THAT(sunlit / count, testing::AllOf(testing::Gt(0.1), testing::Lt(0.92))) << settings;
    fmt::print("{}: {:.2f}% agree, {:.0f}% are sunlit\n", settings, 100 * agreeing / count,
               100 * sunlit / count);
}

TEST(OneTruth, InManhattan) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=auto");
    const StudyContext context =
        trial.add("buildings", shared_file("data/buildings/lower_manhattan.geojson")).context();
    Stage stage(context.loaded.site);
    expect_one_truth(context, stage, "sun.azimuth=235 sun.altitude=30");
    expect_one_truth(context, stage, "sun.azimuth=120 sun.altitude=15 camera.framing=top");
    expect_one_truth(context, stage, "sun.azimuth=290 sun.altitude=35 camera.distance=900");
}

TEST(OneTruth, OnMonacosSlopes) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=auto trees.enabled=false");
    const StudyContext context = trial.add("buildings", shared_file("data/sites/monaco/monaco.osm.pbf"))
                                     .add("terrain", shared_file("data/sites/monaco/srtm_N43E007.tif"))
                                     .context();
    Stage stage(context.loaded.site);
    expect_one_truth(context, stage, "sun.azimuth=235 sun.altitude=30 camera.distance=1200");
    expect_one_truth(context, stage, "sun.azimuth=275 sun.altitude=14 camera.framing=top camera.width=3000");
}

TEST(Beam, BuildsOnlyThePiecesThatItsRaysComeNear) {
    std::vector<Box3> boxes;
    for (int i = 0; i < 200 * 200; ++i) {
        const glm::dvec3 corner = glm::ivec3(i % 200, i / 200, 0) * 30;
        boxes.push_back({corner, corner + glm::dvec3(10, 10, 5)});
    }
    boxes.push_back({{5000, 100, 0}, {5020, 130, 600}});
    const Scene scene = build_scene(site_of(boxes));
    const TraceScene casters(scene, plan(scene.bounds), 1, false);
    const auto built = [&] {
        return std::ranges::count_if(casters.lasting().chunks(), &TriangleChunk::is_built);
    };
    ASSERT_EQ(casters.lasting().chunks().size(), 16);
    const Sensors sensors{{{100, 110.5, 1}}};
    Observer silence;
    const auto is_lit = [&](double altitude_deg) {
        bool found = false;
        trace_all(SensorTracer(casters, sensors, silence), RaySet({Ray{direction_at(90, altitude_deg)}}),
                  [&](SensorTracer::Block, Scenario, const Beam& beam) { found = beam.sunlit(0)[0] != 0; });
        return found;
    };
    EXPECT_TRUE(is_lit(7.1));  // The tower's top is 6.97 degrees up.
    EXPECT_LE(built(), 2);
    EXPECT_FALSE(is_lit(6.9));
    EXPECT_TRUE(casters.blocks(Scenario::after, sensors[0].place, direction_at(90, 6.9)));
    EXPECT_EQ(built(), 2);
}

TEST(Beam, TakesEachWallAndRoofOfABoxAsOneFacet) {
    const Scene scene = build_scene(site_of({{{0, 0, 0}, {10, 20, 30}}}));
    const TraceScene casters(scene, plan(scene.bounds), 1, false);
    EXPECT_EQ(casters.lasting().chunks().at(0)->bvh().root()->items_below, 5);
}

TEST(Beam, FindsTheShadeOfThousandsOfPostsWithLittleWork) {
    // A fence of posts 4 mm thick and 5 mm apart stands on the line y = 0, with a low sun behind it.
    constexpr int posts = 8000;
    constexpr double pitch_m = 0.005;
    std::vector<Box3> boxes;
    for (int i = 0; i < posts; ++i) {
        const glm::dvec3 corner(pitch_m * (i - posts / 2.0), 0, 0);
        boxes.push_back({corner, corner + glm::dvec3(0.004, 0.004, 20)});
    }
    const Scene scene = build_scene(site_of(boxes));
    const TraceScene casters(scene, plan(scene.bounds), 1, false);
    std::vector<Ray> rays(RayPacket::most);
    for (int i = 0; i < RayPacket::most; ++i) {
        rays[i].direction = direction_at(180, 10 + 0.25 * i);
    }
    std::vector<glm::vec3> places(Beam::lanes);
    for (int i = 0; i < Beam::lanes; ++i) {
        // Every other sensor looks through the middle of a gap.
        places[i] = {0.4 * (i - 32) + (i % 2 == 0 ? 0.002 : 0.0045), 3 + i % 5, 1};
    }
    const RaySet ray_set(rays);
    Beam beam;
    beam.aim(ray_set, places, std::vector<glm::vec3>(places.size(), {0, 0, 1}));
    beam.meet(casters.lasting());
    for (int i = 0; i < Beam::lanes; ++i) {
        EXPECT_EQ(beam.sunlit(0)[i], i % 2 == 0 ? 0 : 0xFFFF) << i;
    }
    // The beam is as wide as 5,000 posts, and as a whole it would test the box of each.
    EXPECT_LT(beam.tests().of_beams, 100);
    EXPECT_THAT(beam.tests().of_fans, testing::AllOf(testing::Gt(0), testing::Lt(60 * Beam::lanes)));
}

TEST(RoofPlanes, AreOutlinedWhereClippingHasCrossedTwoCorners) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=auto");
    const StudyContext context =
        trial.add("buildings", shared_file("data/buildings/lower_manhattan.geojson")).context();
    const Region region{{-20, -130}, 2, {20, 40}};
    const TraceScene casters(context.loaded.scene, region.box(), 2, false);
    const std::vector<RoofPlane> planes =
        find_roof_planes(context.loaded.scene, place_on_roofs(casters, region, {}, region.box()));
    EXPECT_THAT(
        planes, testing::Contains(testing::Truly([](const RoofPlane& plane) {
            return area(plane.outline) > 0 && glm::distance(bounds(plane.outline).centre(), {1, -95}) < 1;
        })));
}

TEST(AnnualSky, HasOneRayForSunsWithinADegreeAndNoneForAHiddenSun) {
    Observer silence;
    const Settings settings;
    const std::optional<Weather> clear_sky;
    WeatherYear year = Climate(clear_sky, {47, 8}, settings, silence).year_in({.place{47, 8}});
    year.times.back().weather.direct_normal = 0;
    const AnnualSky light(year, Foliage(settings.study, {47, 8}), false);
    EXPECT_LT(light.sun.rays.size(), year.times.size() / 3);
    ASSERT_EQ(light.sun_ends.back(), year.times.size() - 1);
    for (std::size_t ray = 0, step = 0; ray < light.sun.rays.size(); ++ray) {
        for (; step < light.sun_ends[ray]; ++step) {
            const double apart =
                glm::distance(glm::dvec3(light.sun.rays[ray].direction), year.times[step].to_sun);
            ASSERT_LT(glm::degrees(apart), 1.07) << step;
        }
    }
}

TEST(Beam, FindsWhatSingleRaysFind) {
    Site site = terrain_site(
        600, 10, [](glm::dvec2 place) { return 6 + 6 * std::sin(place.x / 40) * std::cos(place.y / 55); });
    site.buildings = site_of(grid_town(8)).buildings;
    const Scene scene = build_scene(site);
    const TraceScene casters(scene, plan(scene.bounds), 2, false);
    const Region region{{-60, -60}, 3, {40, 40}};
    const Sensors sensors = place_sensors(casters, region, {.facades = true}, region.box());
    ASSERT_GT(sensors.size(), 2000);
    std::vector<Ray> rays;
    std::ranges::transform(sky_directions(), std::back_inserter(rays),
                           [](glm::vec3 direction) { return Ray{direction}; });
    std::atomic<std::size_t> differing = 0;
    std::atomic<std::size_t> lit = 0;
    const RaySet ray_set(rays);
    Observer silence;
    trace_all(SensorTracer(casters, sensors, silence), ray_set,
              [&](SensorTracer::Block block, Scenario, const Beam& beam) {
                  for (std::size_t i = 0; i < ray_set.packets.size(); i += 3) {
                      const Beam::Lanes<std::uint32_t> bits = beam.sunlit(i);
                      for (std::size_t pair = 0; pair < block.size() * ray_set.packets[i].count; ++pair) {
                          const std::size_t lane = pair % block.size();
                          const std::size_t ray = pair / block.size();
                          const Sensor& sensor = sensors[block[lane]];
                          const glm::vec3 direction = rays[ray_set.packets[i].first + ray].direction;
                          const bool is_lit = glm::dot(direction, sensor.normal) > 0 &&
                                              !casters.blocks(Scenario::after, sensor.place, direction);
                          differing += is_lit != ((bits[lane] >> ray & 1U) != 0) ? 1 : 0;
                          lit += is_lit ? 1 : 0;
                      }
                  }
              });
    EXPECT_GT(lit, 500'000);
    EXPECT_LT(differing, 10);  // Rays that graze an edge, to within rounding.
}

}  // namespace
}  // namespace sunfield::test
