#include <gtest/gtest.h>
#include <malloc.h>

#include <algorithm>

#include "scene/bundle_bytes.h"
#include "sunfield/error.h"
#include "viewer/bundles.h"
#include "viewer/controls.h"

namespace sunfield::test {
namespace {

class LivePicture : public testing::Test {
protected:
    /// Ticks as a shell does, and returns each picture that it shows.
    std::vector<Image> run(Viewer& viewer) {
        std::vector<Image> pictures;
        for (bool is_busy = true; is_busy; is_busy = viewer.is_busy()) {
            now_s += 0.02;
            if (viewer.tick(now_s)) {
                pictures.push_back(viewer.screenshot());
            }
            glFinish();
        }
        return pictures;
    }

    static Image rendered(const ViewerState& viewer_state) {
        Settings settings = viewer_state.settings();
        settings.picture.size = window;
        Shot shot = viewer_state.shot();
        shot.selection.reset();
        Renderer renderer;
        renderer.load(viewer_state.scene());
        return renderer.render(settings, shot, Encoding::display);
    }

    static int change_at(const Image& a, const Image& b, glm::ivec2 pixel) {
        const std::size_t at = a.offset(pixel.x, pixel.y);
        return std::abs(a.bytes[at] - b.bytes[at]) + std::abs(a.bytes[at + 2] - b.bytes[at + 2]);
    }

    static double mean_change(const Image& a, const Image& b) {
        double sum = 0;
        for (std::size_t i = 0; i < a.bytes.size(); ++i) {
            sum += std::abs(a.bytes[i] - b.bytes.at(i));
        }
        return sum / static_cast<double>(a.bytes.size());
    }

    static Site busy_site() {
        Site site = terrain_site(400, 4, [](glm::dvec2 place) { return 0.02 * place.x; });
        site.buildings = site_of(grid_town(3)).buildings;
        site.cover = lake_site().cover;
        site.trees = {{{80, 80}, 14, 8}, {{-90, 70}, 18, 6, TreeKind::conifer}};
        return site;
    }

    gl::Context context{Device::automatic};
    gl::Context::Current current{context};
    double now_s = 0;
};

TEST_F(LivePicture, IsADraftWhileMovingThenRendersOwnThenCostsNothing) {
    Viewer viewer(bundle_of(two_buildings(), "render.samples=3"), {640, 400}, {1280, 800}, true);
    viewer.wheel({300, 200}, 1);
    const std::vector<Image> pictures = run(viewer);
    ASSERT_GT(pictures.size(), 10);
    EXPECT_EQ(pictures.front().size, glm::ivec2(640, 400));
    EXPECT_EQ(std::ranges::count(pictures.end() - 3, pictures.end(), glm::ivec2(1280, 800), &Image::size), 3);
    EXPECT_FALSE(viewer.tick(now_s + 5));
    EXPECT_FALSE(viewer.is_busy());

    viewer.resize(window, window);
    EXPECT_LT(mean_change(run(viewer).back(), rendered(viewer.viewer_state())), 0.01);
}

TEST_F(LivePicture, DraftsGetSmallerWhileFramesAreSlowButNotForOneHitch) {
    const ViewerState viewer_state(bundle_of(two_buildings()), window);
    DynamicResolution resolution(false);
    const auto width_after = [&](std::initializer_list<double> frames_s, int times) {
        for (int time = 0; time < times; ++time) {
            std::ranges::for_each(frames_s, [&](double frame_s) { resolution.record(frame_s); });
        }
        return resolution.draft(viewer_state, {3840, 2160}).picture.size.x;
    };
    EXPECT_EQ(width_after({2.0, 0.016, 0.016, 0.016}, 12), 3840);
    EXPECT_TRUE(resolution.is_at_best());
    EXPECT_EQ(width_after({0.2}, 30), 960);
    EXPECT_EQ(width_after({0.005}, 80), 3840);
}

TEST_F(LivePicture, ShowsASettingAtOnceAndHighlightsOnlyTheClickedBuilding) {
    Viewer viewer(bundle_of(two_buildings(), "quality=fast"), window, window, true);
    const Image plain = run(viewer).back();
    const glm::dvec2 tower = pixel_of(viewer.viewer_state(), {-20, 0, 30});
    const glm::dvec2 hall = pixel_of(viewer.viewer_state(), {25, 0, 10});
    viewer.viewer_state().click(tower);
    const Image marked = run(viewer).back();
    EXPECT_GT(change_at(plain, marked, tower), 60);
    EXPECT_EQ(change_at(plain, marked, hall), 0);
    EXPECT_EQ(change_at(plain, marked, {3, 190}), 0);

    operate(viewer.viewer_state(), "buildings.roof_color", "#0000ff");
    EXPECT_GT(change_at(plain, run(viewer).back(), hall), 60);
    operate(viewer.viewer_state(), "reset", "buildings.roof_color");
    viewer.key("escape", true);
    EXPECT_EQ(run(viewer).back().bytes, plain.bytes);
}

TEST_F(LivePicture, RingsSpreadFromAClickOnWaterAndLeaveItCalm) {
    Viewer viewer(bundle_of(lake_site(), "quality=fast camera.framing=top camera.width=200"), window, window,
                  true);
    const Image calm = run(viewer).back();
    const glm::dvec2 centre = pixel_of(viewer.viewer_state(), {0, 0, 0});
    viewer.viewer_state().click(centre);
    const std::vector<Image> pictures = run(viewer);
    const auto reach_px = [&](const Image& picture) {
        double reach = 0;
        for (glm::ivec2 pixel(0, centre.y); pixel.x < window.x; ++pixel.x) {
            reach =
                change_at(calm, picture, pixel) > 12 ? std::max(reach, std::abs(pixel.x - centre.x)) : reach;
        }
        return reach;
    };
    EXPECT_GT(reach_px(pictures.at(30)), 5);
    EXPECT_GT(reach_px(pictures.at(60)), reach_px(pictures.at(30)) + 10);
    EXPECT_LT(reach_px(pictures.at(60)), 45);
    EXPECT_EQ(pictures.back().bytes, calm.bytes);
}

TEST_F(LivePicture, SurvivesBeingPacked) {
    SceneBundle bundle = bundle_of(busy_site(), "quality=fast");
    bundle.credits = {"東方 ©"};
    const std::string bytes = pack_bundle(bundle);
    const SceneBundle back = unpack_bundle(bytes);
    EXPECT_LT(mean_change(rendered(ViewerState(bundle, window)), rendered(ViewerState(back, window))), 0.3);
    EXPECT_EQ(back.credits, bundle.credits);
    EXPECT_EQ(back.attributes.value(back.attributes.row(4).front()), "House 4");
    const Tile& tile = bundle.scene->tiles.front();
    for (std::size_t i = 0; i < tile.indices.size(); ++i) {
        ASSERT_LT(glm::distance(tile.position(i), back.scene->tiles.front().position(i)), packed_step_m);
    }
    for (std::size_t size = 0; size < bytes.size(); size += bytes.size() / 23) {
        EXPECT_THROW(static_cast<void>(unpack_bundle(bytes.substr(0, size))), Error);
    }
}

/// Names are small numbers, which drivers deal out from 1.
int live_objects() {
    int count = 0;
    for (GLuint name = 1; name < 30'000; ++name) {
        for (const auto is :
             {glIsTexture, glIsBuffer, glIsFramebuffer, glIsVertexArray, glIsProgram, glIsShader}) {
            count += is(name);
        }
    }
    return count;
}

TEST_F(LivePicture, FiftyScenesLeaveNoObjectOrMemoryBehind) {
    const auto allocated = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    const Site site = busy_site();
    const char* settings = "quality=fast shadows.map_size=256 camera.position=0,-300,200";
    const int objects_at_first = live_objects();
    {
        Viewer viewer(bundle_of(site, settings), {64, 40}, {64, 40}, true);
        int objects = 0;
        std::vector<double> growths;
        for (int round = 0; round < 53; ++round) {
            const std::weak_ptr<const Scene> dropped = viewer.viewer_state().bundle().scene;
            const double bytes = allocated();
            viewer.replace(bundle_of(site, settings));
            run(viewer);
            ASSERT_TRUE(dropped.expired());
            objects = round == 2 ? live_objects() : objects;
            growths.push_back(allocated() - bytes);
        }
        EXPECT_GT(objects, 30);
        EXPECT_EQ(live_objects(), objects);
        // A leak shows in every round, but llvmpipe's pool of work grows by megabytes in a few, as its
        // threads race.
        std::ranges::sort(growths);
        EXPECT_LT(growths[growths.size() / 2], 10'000);  // One scene takes over 20 MB.
    }
    glUseProgram(0);
    EXPECT_EQ(live_objects(), objects_at_first);
}

}  // namespace
}  // namespace sunfield::test
