// The shadow in the picture, the one that beams find and the one that Embree's rays find are the same.
#include <fmt/core.h>

#include <atomic>

#include "mesh/build_scene.h"
#include "render/stage.h"
#include "study/tracing.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

/// A sensor on what each pixel shows, with that pixel's index. The sky, and land beyond the data, have none.
Sensors seen_in(const View& view, const Casters& casters) {
    Sensors sensors;
    for (int i = 0; i < view.size.x * view.size.y; ++i) {
        const int row = i / view.size.x;
        const glm::dvec2 pixel(i % view.size.x + 0.5, view.size.y - row - 0.5);
        const glm::vec3 from = view.point(pixel, 0);
        const glm::vec3 way = glm::normalize(view.point(pixel, 1) - view.point(pixel, 0));
        if (const std::optional<FacetHit> hit = casters.hit(World::after, from, way)) {
            sensors.push_back({.place = from + way * hit->range_m + standoff_m * hit->normal,
                               .normal = hit->normal,
                               .index = static_cast<std::uint32_t>(i)});
        }
    }
    return sensors;
}

/// Prints the figure that docs/validation.md quotes.
void expect_one_truth(const Commission& job, Stage& stage, const std::string& settings) {
    const Take take = stage.take("pass=shadow picture.size=960x540 " + settings);
    const Casters casters(job.model.scene, plan(job.model.scene.bounds), 2, false);
    const Sensors sensors = seen_in(take.view, casters);
    ASSERT_GT(sensors.size(), take.image.floats.size() / 2);
    std::vector<float> lit(sensors.size());
    Tracing(casters, sensors, job.observer)
        .run(Fan({{take.to_sun}}), after_only, "", {0, 1},
             [&](Tracing::Block block, World, const Beam& beam) {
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
    const Commission job =
        trial.add("buildings", shared_file("data/buildings/lower_manhattan.geojson")).job();
    Stage stage(job.model.site);
    expect_one_truth(job, stage, "sun.azimuth=235 sun.altitude=30");
    expect_one_truth(job, stage, "sun.azimuth=120 sun.altitude=15 camera.framing=top");
    expect_one_truth(job, stage, "sun.azimuth=290 sun.altitude=35 camera.distance=900");
}

TEST(OneTruth, OnMonacosSlopes) {
    SKIP_WITHOUT_SHARED();
    Trial trial("site.origin=auto trees.enabled=false");
    const Commission job = trial.add("buildings", shared_file("data/sites/monaco/monaco.osm.pbf"))
                               .add("terrain", shared_file("data/sites/monaco/srtm_N43E007.tif"))
                               .job();
    Stage stage(job.model.site);
    expect_one_truth(job, stage, "sun.azimuth=235 sun.altitude=30 camera.distance=1200");
    expect_one_truth(job, stage, "sun.azimuth=275 sun.altitude=14 camera.framing=top camera.width=3000");
}

TEST(Beam, BuildsOnlyThePiecesThatItsRaysComeNear) {
    std::vector<Box3> boxes;
    for (int i = 0; i < 200 * 200; ++i) {
        const glm::dvec3 corner = glm::ivec3(i % 200, i / 200, 0) * 30;
        boxes.push_back({corner, corner + glm::dvec3(10, 10, 5)});
    }
    boxes.push_back({{5000, 100, 0}, {5020, 130, 600}});
    const Scene scene = build_scene(site_of(boxes));
    const Casters casters(scene, plan(scene.bounds), 1, false);
    const auto built = [&] {
        return std::ranges::count_if(casters.lasting().pieces(), &FacetPiece::is_built);
    };
    ASSERT_EQ(casters.lasting().pieces().size(), 16);
    const Sensors sensors{{{100, 110.5, 1}}};
    Observer silence;
    const auto is_lit = [&](double altitude_deg) {
        bool found = false;
        Tracing(casters, sensors, silence)
            .run(Fan({Ray{direction(90, altitude_deg)}}), after_only, "", {0, 1},
                 [&](Tracing::Block, World, const Beam& beam) { found = beam.sunlit(0)[0] != 0; });
        return found;
    };
    EXPECT_TRUE(is_lit(7.1));  // The tower's top is 6.97 degrees up.
    EXPECT_LE(built(), 2);
    EXPECT_FALSE(is_lit(6.9));
    EXPECT_TRUE(casters.blocks(World::after, sensors[0].place, direction(90, 6.9)));
    EXPECT_EQ(built(), 2);
}

TEST(Beam, FindsWhatSingleRaysFind) {
    Site site = terrain_site(
        600, 10, [](glm::dvec2 place) { return 6 + 6 * std::sin(place.x / 40) * std::cos(place.y / 55); });
    site.buildings = site_of(grid_town(8)).buildings;
    const Scene scene = build_scene(site);
    const Casters casters(scene, plan(scene.bounds), 2, false);
    const Region region{{-60, -60}, 3, {40, 40}};
    const Sensors sensors = place_sensors(casters, region, {.facades = true}, region.box());
    ASSERT_GT(sensors.size(), 2000);
    std::vector<Ray> rays;
    std::ranges::transform(sky_ways(), std::back_inserter(rays), [](glm::vec3 way) { return Ray{way}; });
    std::atomic<std::size_t> differing = 0;
    std::atomic<std::size_t> lit = 0;
    const Fan fan(rays);
    Observer silence;
    Tracing(casters, sensors, silence)
        .run(fan, after_only, "", {0, 1}, [&](Tracing::Block block, World, const Beam& beam) {
            for (std::size_t i = 0; i < fan.sheaves.size(); i += 3) {
                const Beam::Lanes<std::uint32_t> bits = beam.sunlit(i);
                for (std::size_t pair = 0; pair < block.size() * fan.sheaves[i].count; ++pair) {
                    const std::size_t lane = pair % block.size();
                    const std::size_t ray = pair / block.size();
                    const Sensor& sensor = sensors[block[lane]];
                    const glm::vec3 way = rays[fan.sheaves[i].first + ray].way;
                    const bool is_lit =
                        glm::dot(way, sensor.normal) > 0 && !casters.blocks(World::after, sensor.place, way);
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
