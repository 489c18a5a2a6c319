#include <gmock/gmock.h>

#include <thread>

#include "cli/command_line.h"
#include "desktop/site_commands.h"
#include "sunfield/error.h"
#include "viewer/bundles.h"
#include "viewer/controls.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// A model of a box, 20 m from west to east, 4 m deep and 6 m high, whose own origin is its south-west
/// corner.
constexpr std::string_view box_model =
    "v 0 0 0\nv 20 0 0\nv 20 4 0\nv 0 4 0\nv 0 0 6\nv 20 0 6\nv 20 4 6\nv 0 4 6\n"
    "f 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nf 4 3 2 1\n";

class EditedSite : public CommandLine {
protected:
    /// Opens a plan of the house, 160 m wide, in which a metre is two pixels.
    void open(const std::string& more = "") {
        ProjectSpec spec;
        spec.add(scratch
                     .write("site.toml",
                            "format = 1\nquality = 'fast'\ncamera = {framing = 'top', width = 160, target = "
                            "[0, 0, 0]}\n[[input]]\npath = 'house.geojson'\n" +
                                more)
                     .string());
        session = std::make_unique<SiteSession>(spec, silence);
        commands = std::make_unique<SiteCommands>(*session);
        wait();
    }

    void wait() {
        for (bool is_loading = true; is_loading; is_loading = session->progress(0).has_value()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            session->update(++now_s, window, window);
        }
    }

    ViewerState& state() { return session->viewer()->viewer_state(); }

    void send(PointerEvent::Kind kind, glm::dvec2 place, bool turns = false) {
        const PointerEvent event{kind, 0, pixel_of(state(), {place, 0}), turns, ++now_s};
        if (!commands->tools.pointer(event)) {
            session->viewer()->pointer(event);
            commands->tools.follow_viewer();
        }
    }

    void drag_on_ground(glm::dvec2 from, glm::dvec2 to, bool turns = false) {
        send(PointerEvent::Kind::down, from, turns);
        send(PointerEvent::Kind::move, to, turns);
        send(PointerEvent::Kind::up, to, turns);
        wait();
    }

    void click(glm::dvec2 place) { drag_on_ground(place, place); }

    Box3 last_building() { return building_bounds(state().scene(), state().scene().buildings.size() - 1); }

    static void expect_box(const Box3& box, glm::dvec3 min, glm::dvec3 max) {
        EXPECT_LT(glm::distance(box.min, min), 0.02) << box.min.x << " " << box.min.y;
        EXPECT_LT(glm::distance(box.max, max), 0.02) << box.max.x << " " << box.max.y << " " << box.max.z;
    }

    gl::Context context{Device::automatic};
    gl::Context::Current current{context};
    Observer silence;
    double now_s = 0;
    std::unique_ptr<SiteSession> session;
    std::unique_ptr<SiteCommands> commands;
};

TEST_F(EditedSite, ABlockIsDrawnExtrudedMovedAndSaved) {
    open();
    commands->operate("block", "");
    for (const glm::dvec2 corner : Ring{{30, 10}, {50, 10}, {50, 20}, {30, 20}, {30, 10}}) {
        click(corner);
    }
    drag_on_ground({30, 10}, {30, 19});  // Nine metres higher than the first 15.
    expect_box(last_building(), {30, 10, 0}, {50, 20, 24});
    EXPECT_THAT(state().bundle().options, testing::ElementsAre("Existing", "Proposal"));

    commands->operate("move", "");
    drag_on_ground({40, 15}, {-40, -15});
    commands->operate("move", "");
    click({-40, -15});
    commands->operate("height", "31,5 m");
    wait();
    expect_box(last_building(), {-50, -20, 0}, {-30, -10, 31.5});

    session->save_site(scratch / "job.toml");
    ASSERT_EQ(shell("sunfield info job.toml"), 0) << err;
    EXPECT_THAT(err, HasSubstr("Proposal: 1 building; 31.5 m high"));
    EXPECT_THROW(session->save_site(scratch / "site.toml"), InputError);
    commands->operate("undo", "");
    wait();
    EXPECT_NEAR(last_building().max.z, 24, 0.01);
}

TEST_F(EditedSite, AModelIsDraggedAndTurnedAboutItsMiddle) {
    scratch.write("hall.obj", box_model);
    open("[[input]]\npath = 'hall.obj'\nrole = 'proposal'\nunit = 'm'\nup = 'z'\n");
    commands->operate("move", "");
    drag_on_ground({18, 2}, {-42, 22});
    expect_box(last_building(), {-60, 20, 0}, {-40, 24, 6});
    drag_on_ground({-50, 22}, {40, 22}, true);  // 180 pixels make a quarter turn.
    expect_box(last_building(), {-52, 12, 0}, {-48, 32, 6});
    EXPECT_EQ(parse_number(session->document().inputs.back().rotation), 90);
}

TEST_F(EditedSite, ACorrectedHeightOutlivesTheAddingOfAModel) {
    scratch.write("hall.obj", box_model);
    open();
    click({0, 0});
    EXPECT_THROW(commands->operate("height", "tall"), InputError);
    commands->operate("height", "42");
    wait();
    session->edit([&](SiteFile& site) { add_file(scratch / "hall.obj", "model", site); });
    wait();
    EXPECT_EQ(session->error, "");
    EXPECT_EQ(state().scene().buildings.size(), 2);
    EXPECT_EQ(state().scene().buildings.front().top_m, 42);
}

TEST_F(EditedSite, ACancelledStudyLeavesTheSiteAsItWas) {
    open();
    commands->form = {"sun-hours", "2026", "", "0.2", ""};
    commands->operate("run", "");
    session->update(++now_s, window, window);
    ASSERT_TRUE(session->progress(0));
    commands->operate("cancel", "");
    wait();
    EXPECT_EQ(session->news, "Cancelled.");
    EXPECT_EQ(session->error, "");
    EXPECT_EQ(state().chosen().run, nullptr);
}

TEST_F(EditedSite, ALabelOnTheProposalDoesNotKeepTheExistingSiteFromBeingShown) {
    scratch.write("hall.obj", box_model);
    open(
        "[[input]]\npath = 'hall.obj'\nrole = 'proposal'\n[[building]]\nid = 'hall'\nlabel = 'Hall'\nheight "
        "= 9\n");
    EXPECT_EQ(state().presentation().labels.size(), 1);
    operate(state(), "option", "Existing");
    EXPECT_EQ(state().scene().buildings.size(), 1);
    EXPECT_TRUE(state().presentation().labels.empty());
}

TEST_F(CommandLine, ABadOutlineInASiteFileIsRefusedWithItsLine) {
    for (const char* keys :
         {"outline = [[47, 8], [47.001, 8]]", "outline = [[47, 8], [47.001, 8], [47]]",
          "outline = [[147, 8], [47, 9], [48, 8]]", "outline = [[47, 8], [47, 9], [48, 8]]\nrole = 'terrain'",
          "outline = [[47, 8], [47, 9], [48, 8]]\npath = 'house.geojson'"}) {
        scratch.write("site.toml", std::string("format = 1\n[[input]]\n") + keys);
        EXPECT_EQ(shell("sunfield info site.toml"), 2) << keys;
        EXPECT_THAT(err, testing::ContainsRegex("site.toml:[234]: ")) << keys;
    }
}

}  // namespace
}  // namespace sunfield::test
