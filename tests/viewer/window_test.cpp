#include <fmt/format.h>
#include <gmock/gmock.h>

#include <thread>

#include "cli/command_line.h"
#include "document/site_file.h"
#include "support/raster.h"
#include "viewer/screen.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// A plan 80 m wide in a window of 800 x 500, so a metre is 10 pixels. The house lies around its middle.
constexpr std::string_view plan_site =
    "# Written by hand.\nformat = 1\nquality = 'fast'\nsun.time = '2026-06-21T15:00'\n[[input]]\npath = "
    "'house.geojson'\n"
    "[camera]\nframing = 'top'\nwidth = 80\ntarget = [0, 0, 0]\n";

/// Places in that window.
constexpr glm::ivec2 middle(400, 250);
constexpr glm::ivec2 menu_button(50, 36);

class RealWindow : public CommandLine {
protected:
    void open(const std::string& arguments, int density = 1) {
        desktop = std::make_unique<Desktop>(scratch / "", glm::ivec2(800, 500) * density, 96 * density);
        program = std::make_unique<Child>(fmt::format("cd '{}' && DISPLAY={} exec '{}' view {} 2>log",
                                                      (scratch / "").string(), desktop->name(),
                                                      SUNFIELD_PROGRAM, arguments));
        ASSERT_TRUE(eventually([&] {
            return desktop->title().ends_with(arguments.empty() ? "Sunfield" : "- Sunfield");
        })) << read_file(scratch / "log");
        desktop->move({300, 100});
        rest();
    }

    /// Until the program has used no time for half a second.
    void rest() {
        ASSERT_TRUE(eventually([&] {
            const long before = program->cpu_time();
            std::this_thread::sleep_for(std::chrono::milliseconds(500));
            return program->cpu_time() == before;
        }));
    }

    /// It lets go only once the hand is still, so that nothing is thrown.
    void drag(glm::ivec2 from, glm::ivec2 to, int button = 1) {
        desktop->move(from);
        desktop->button(button, true);
        desktop->move((from + to) / 2);
        desktop->move(to);
        rest();
        desktop->button(button, false);
    }

    Settings saved() {
        const std::filesystem::path path = scratch / fmt::format("site-view-{}.toml", ++saves);
        rest();
        desktop->press("Control_L+s");
        EXPECT_TRUE(eventually([&] { return exists(path); })) << read_file(scratch / "log");
        return resolve(read_site_file(path).settings);
    }

    std::unique_ptr<Desktop> desktop;
    std::unique_ptr<Child> program;
    int saves = 0;
};

TEST_F(RealWindow, IsSteeredByMouseAndKeysAndSavesWhatRenderDraws) {
    scratch.write("site.toml", plan_site);
    open("site.toml");
    drag({200, 200}, {300, 250});
    const glm::dvec3 eye = saved().camera.position.value();
    EXPECT_NEAR(eye.x, -10, 0.01);
    EXPECT_NEAR(eye.y, 5, 0.01);

    drag({200, 300}, {300, 200}, 3);
    desktop->click(middle, 4);
    desktop->press("4");
    desktop->click({80, 462});  // The time slider, near its start.
    Settings settings = saved();
    EXPECT_NEAR(settings.camera.bearing_deg.value(), 30, 0.01);
    EXPECT_NEAR(settings.camera.pitch_deg.value(), 30, 0.01);
    EXPECT_NEAR(settings.camera.width_m.value(), 80 / std::exp2(0.35), 0.01);
    EXPECT_EQ(settings.look, Look::clay);
    EXPECT_LT(settings.sun.time, "2026-06-21T02");

    desktop->button(1, true);  // All within one frame.
    desktop->move({150, 462});
    desktop->move({193, 462});
    desktop->button(1, false);
    settings = saved();
    EXPECT_GT(settings.sun.time, "2026-06-21T11");
    EXPECT_LT(settings.sun.time, "2026-06-21T13");
    desktop->press("p");
    ASSERT_TRUE(eventually([&] { return exists(scratch / "site-view-1.png"); }));
    ASSERT_EQ(shell("sunfield render site-view-3.toml -o again.png"), 0) << err;
    EXPECT_LT(
        share_differing(Raster(scratch / "site-view-1.png").values, Raster(scratch / "again.png").values, 5),
        0.001);
    EXPECT_THAT(read_file(scratch / "site-view-3.toml"), HasSubstr("# Written by hand."));
    EXPECT_EQ(read_file(scratch / "site.toml"), plan_site);

    desktop->press("Control_L+q");
    EXPECT_EQ(program->wait(), 0);
}

TEST_F(RealWindow, TakesATypedSettingAndKeepsItsKeysFromTheCamera) {
    scratch.write("site.toml", plan_site);
    open("site.toml");
    desktop->click(menu_button);
    rest();
    desktop->click({280, 250});  // The sun's intensity.
    desktop->type("34");
    desktop->press("BackSpace");
    desktop->press("Return");
    const Settings settings = saved();
    EXPECT_EQ(settings.sun.intensity, 3);
    EXPECT_EQ(settings.look, Look::day);
}

TEST_F(RealWindow, DoesAWholeStudyThatTheCommandLineReproduces) {
    scratch.write("site.toml", plan_site);
    open("");
    const auto answer = [&](const char* keys, const std::string& name) {
        desktop->press(keys);
        rest();
        desktop->type(name);
        desktop->press("Return");
        rest();
    };
    const auto draw = [&](const char* key, const Box2& box) {
        desktop->press(key);
        for (const glm::dvec2 corner : ring_around(box)) {
            desktop->click(corner);
        }
        desktop->press("Return");
        rest();
    };
    answer("Control_L+o", "site.toml");
    ASSERT_EQ(desktop->title(), "site - Sunfield");
    draw("b", {{100, 220}, {200, 300}});
    desktop->press("Return");
    rest();
    draw("x", {{50, 100}, {650, 310}});
    answer("Control_L+e", "window.csv");
    ASSERT_TRUE(eventually([&] { return exists(scratch / "window.csv"); })) << read_file(scratch / "log");
    answer("Control_L+Shift_L+s", "job");
    ASSERT_EQ(shell("sunfield study sun-hours job.toml -o command.csv"), 0) << err;
    EXPECT_THAT(err, HasSubstr("Proposal: 1 building; 15.0 m high"));
    EXPECT_EQ(read_file(scratch / "command.csv"), read_file(scratch / "window.csv"));
    EXPECT_EQ(read_file(scratch / "site.toml"), plan_site);
}

TEST_F(RealWindow, ReloadsAndShowsABadEditOverTheLastGoodScene) {
    scratch.write("site.toml", plan_site);
    open("site.toml");
    scratch.write("site.toml", std::string(plan_site) + "[buildings]\nroof_color = '#0000ff'\n");
    const auto is_blue = [&] { return desktop->color(middle).b > desktop->color(middle).r + 80; };
    ASSERT_TRUE(eventually(is_blue));
    rest();
    const glm::ivec2 message(400, 372);
    const glm::ivec3 ground = desktop->color(message);
    scratch.write("site.toml", std::string(plan_site) + "[buildings]\nroof_colour = '#ff0000'\n");
    ASSERT_TRUE(eventually([&] {
        return read_file(scratch / "log").find("site.toml:12: there is no setting") != std::string::npos;
    }));
    rest();
    EXPECT_TRUE(is_blue());
    EXPECT_LT(desktop->color(message).g, ground.g / 2);
}

TEST_F(RealWindow, TakesADropAndShowsAwkwardNamesAsText) {
    SKIP_WITHOUT_SHARED();
    open("");
    copy_file(shared_file("inputs/awkward_text.geojson"), scratch / "names.geojson");
    desktop->drop(scratch.write("site.toml",
                                "format = 1\nquality = 'fast'\ncamera = {framing = 'top', width = 80, target "
                                "= [0, 0, 0]}\n[[input]]\npath = 'names.geojson'\n"));
    ASSERT_TRUE(eventually([&] { return desktop->title() == "site - Sunfield"; }));
    rest();
    const glm::ivec3 roof = desktop->color({200, 280});
    for (const auto& [x, name] :
         {std::pair{600, "东方大厦 Å %s %n"}, {400, "=1+1"}, {200, "</script><b>Hall</b>"}}) {
        desktop->click({x, 280});
        const std::string title = std::string(name) + " - site - Sunfield";
        EXPECT_TRUE(eventually([&] { return desktop->title() == title; })) << desktop->title();
        rest();
    }
    EXPECT_LT(desktop->color({200, 280}).b, roof.b - 40);
}

TEST_F(RealWindow, UsesEveryPixelOfADenseScreenAndNoTimeWhenStill) {
    scratch.write("site.toml", plan_site);
    open("site.toml", 2);
    drag({400, 400}, {600, 400});
    const Settings settings = saved();
    EXPECT_EQ(settings.picture.size, glm::ivec2(1600, 1000));
    EXPECT_NEAR(settings.camera.position.value().x, -10, 0.01);

    std::this_thread::sleep_for(std::chrono::seconds(6));  // The word that it was saved goes away.
    rest();
    const long before = program->cpu_time();
    for (int step = 0; step < 20; ++step) {
        desktop->move({400 + step, 400});
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    EXPECT_LE(program->cpu_time() - before, 2);
}

TEST_F(CommandLine, WithNoDisplayTheViewerPointsToTheOtherCommands) {
    EXPECT_EQ(shell("env -u DISPLAY -u WAYLAND_DISPLAY sunfield view house.geojson"), 1);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("no display"), HasSubstr("sunfield render"),
                                    HasSubstr("sunfield export")));
}

}  // namespace
}  // namespace sunfield::test
