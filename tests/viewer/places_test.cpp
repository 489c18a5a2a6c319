#include "viewer/places.h"

#include <gmock/gmock.h>

#include "scene/bundle_bytes.h"
#include "sunfield/error.h"
#include "viewer/bundles.h"
#include "viewer/controls.h"
#include "viewer/facts.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

bool shows(const ViewerState& viewer_state, glm::dvec3 point) {
    const View view = viewer_state.navigator().view();
    const std::optional<glm::dvec2> pixel = view.place_in_picture(point);
    return pixel && Box2{{0, 0}, view.size}.distance(*pixel) < 0.5;
}

TEST(Places, AreFoundByNameAddressOrIdInAnyLetterCase) {
    SceneBundle bundle = bundle_of(two_buildings());
    bundle.names = {"Äkäslompolo", "Школа"};
    bundle.aliases = {"Yrjönkatu 12\n4711", ""};
    ViewerState viewer_state(bundle, window);
    for (const auto& [search, name] : {std::pair("ÄKÄS", "Äkäslompolo"),
                                       {"12 YRJÖNKATU", "Äkäslompolo"},
                                       {"4711", "Äkäslompolo"},
                                       {"akaslompolo yrjonkatu", "Äkäslompolo"},
                                       {"шКОЛА", "Школа"}}) {
        EXPECT_THAT(find_places(viewer_state, search).at(0).places,
                    testing::ElementsAre(testing::Field(&ListedPlace::name, name)))
            << search;
    }
    EXPECT_THAT(find_places(viewer_state, "Yrjönkatu 47").at(0).places, testing::IsEmpty());
    EXPECT_THAT(find_places(viewer_state, "mill").at(0).title, HasSubstr("Nothing here has \"mill\""));

    operate(viewer_state, "camera", "900,900,50,45,60,40,0,0,0");
    operate(viewer_state, "go", find_places(viewer_state, "школа").at(0).places.at(0).id);
    settle(viewer_state);
    EXPECT_EQ(viewer_state.selected(), 1);
    EXPECT_LT(glm::distance(pixel_of(viewer_state, {25, 0, 5}), glm::dvec2(window) / 2.0), 1);
    EXPECT_THROW(operate(viewer_state, "go", "building 2"), InputError);
}

TEST(Places, ANamedViewStandsWhereItsAuthorPutIt) {
    SceneBundle bundle = bundle_of(two_buildings());
    bundle.views = {
        {"Gate", {{"camera.position", "0,-60,1.7"}, {"camera.bearing", "10"}, {"camera.pitch", "90"}}}};
    ViewerState viewer_state(unpack_bundle(pack_bundle(bundle)), window);
    operate(viewer_state, "go", find_places(viewer_state, "").at(0).places.at(0).id);
    settle(viewer_state);
    EXPECT_LT(glm::distance(viewer_state.navigator().camera().eye, {0, -60, 1.7}), 1e-6);
    EXPECT_TRUE(viewer_state.navigator().is_walking());
}

TEST(Measuring, GivesTheDistanceInSpaceInPlanAndInHeight) {
    ViewerState viewer_state(bundle_of(two_buildings(), "camera.framing=top"), window);
    operate(viewer_state, "measure", "true");
    viewer_state.click(pixel_of(viewer_state, {-20, 0, 30}));
    viewer_state.click(pixel_of(viewer_state, {28, 0, 10}));
    EXPECT_THAT(hint_of(viewer_state), HasSubstr("52.0 m apart: 48.0 m in plan, and 20.0 m in height"));
    EXPECT_FALSE(viewer_state.selected());
}

TEST(Links, ShowAnUprightPhoneAllThatTheSenderSaw) {
    for (const char* framing : {"camera.framing=aerial", "camera.framing=top", "camera.shift=0.4"}) {
        for (const auto& [from, to] :
             {std::pair(glm::ivec2(1280, 800), glm::ivec2(390, 760)), {{390, 760}, {1280, 800}}}) {
            ViewerState sender(bundle_of(two_buildings(), framing), from);
            drag(sender, {100, 400}, {130, 400});
            ViewerState reader(bundle_of(two_buildings(), framing), to);
            for (const Assignment& one : bookmark(sender)) {
                operate(reader, one.key, one.value);
            }
            for (const glm::dvec2 corner : ring_around({{1, 1}, from - 1})) {
                EXPECT_TRUE(shows(reader, sender.navigator().view().point(corner, 300))) << framing;
            }
        }
    }
}

TEST(Orbiting, NeverTakesTheCameraIntoABuilding) {
    const Box3 tower{{-30, -10, 0}, {-10, 10, 30}};
    ViewerState viewer_state(bundle_of(two_buildings()), window);
    operate(viewer_state, "camera", "0,-20,8,0,70,40,0,0,0");
    Navigator& navigator = viewer_state.navigator();
    navigator.grab(navigator.middle());
    for (int degree = 0; degree < 360; ++degree) {
        navigator.move({.turn_deg = {1, 0}});
        ASSERT_GT(tower.distance(navigator.camera().eye), 0.5) << degree;
    }
}

TEST(Plan, FillsTheViewEvenWhenShadowsAreLong) {
    ViewerState viewer_state(bundle_of(two_buildings()), window);
    operate(viewer_state, "date", "21 December");
    operate(viewer_state, "time", "16:00");
    operate(viewer_state, "plan", "true");
    settle(viewer_state);
    EXPECT_GT(pixel_of(viewer_state, {40, 0, 0}).x - pixel_of(viewer_state, {-30, 0, 0}).x, 0.55 * window.x);
}

TEST(Options, CostAPageLittleMoreThanWhatTheyChange) {
    SceneBundle bundle = bundle_of(lake_site());
    const std::size_t alone = pack_bundle(bundle).size();
    bundle.other_options.assign(3, bundle);
    const std::string packed = pack_bundle(bundle);
    EXPECT_LT(packed.size(), alone + 1100);
    EXPECT_EQ(unpack_bundle(packed).other_options.at(2).scene->land.cover.shapes.size(), 1);
}

}  // namespace
}  // namespace sunfield::test
