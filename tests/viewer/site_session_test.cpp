#include "desktop/site_session.h"

#include <gmock/gmock.h>

#include <latch>
#include <thread>

#include "cli/command_line.h"
#include "desktop/saving.h"
#include "document/site_file_edit.h"
#include "viewer/bundles.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr std::string_view house = "\n[[input]]\npath = 'house.geojson'  # ours\n";

class OpenSite : public CommandLine {
protected:
    ProjectSpec spec_of(const std::string& site_text) {
        ProjectSpec spec;
        spec.add(scratch.write("site.toml", site_text).string());
        return spec;
    }

    void edit(const std::string& site_text) {
        const fs::file_time_type before = fs::last_write_time(scratch / "site.toml");
        fs::last_write_time(scratch.write("site.toml", site_text), before + std::chrono::seconds(1));
    }

    void wait_for(SiteSession& session) {
        for (bool is_loading = true; is_loading; is_loading = session.progress(0).has_value()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            session.update(++now_s, window, window);
        }
    }

    gl::Context context{Device::automatic};
    gl::Context::Current current{context};
    Observer silence;
    double now_s = 0;
};

TEST_F(OpenSite, FollowsEveryPartOfAnInput) {
    ASSERT_EQ(shell("ogr2ogr house.shp house.geojson"), 0) << err;
    SiteSession session(spec_of("format = 1\n[[input]]\npath = 'house.shp'\n"), silence);
    wait_for(session);
    EXPECT_EQ(session.loaded().sites.at("").loaded->summary.buildings.max_height_m, 9);
    ASSERT_EQ(shell("sed -i 's/  9/ 27/' house.dbf"), 0) << err;
    wait_for(session);
    EXPECT_EQ(session.loaded().sites.at("").loaded->summary.buildings.max_height_m, 27);
}

TEST_F(OpenSite, FollowsItsFileAndOutlivesABadEdit) {
    SiteSession session(spec_of("format = 1" + std::string(house)), silence);
    wait_for(session);
    ViewerState& viewer_state = session.viewer()->viewer_state();
    const Scene* scene = &viewer_state.scene();
    drag(viewer_state, {100, 100}, {140, 100}, true);
    session.operate("sun.intensity", "2", Change::step);
    session.operate("look", "neon", Change::step);
    const Camera camera = viewer_state.navigator().camera();

    edit("format = 1\nlook = 'clay'" + std::string(house));
    wait_for(session);
    EXPECT_EQ(viewer_state.settings().look, Look::clay);
    EXPECT_EQ(viewer_state.settings().sun.intensity, 2);
    EXPECT_EQ(viewer_state.navigator().camera(), camera);
    EXPECT_EQ(&viewer_state.scene(), scene);  // Nothing had to be read again.

    for (const char* fault :
         {"look = 'mud'", "look =", "camera.position = [0, 0, -5]", "import.crs = 'EPSG:0'"}) {
        edit("format = 1\n" + std::string(fault) + std::string(house));
        wait_for(session);
        EXPECT_NE(std::exchange(session.error, ""), "") << fault;
        EXPECT_EQ(viewer_state.settings().look, Look::clay);
    }
    edit("format = 1\n[[input]]\npath = 'late.geojson'");
    wait_for(session);
    EXPECT_NE(session.error, "");
    EXPECT_THAT(read_file(save_view(*session.viewer(), session.loaded())), HasSubstr("house.geojson"));
    fs::copy_file(scratch / "house.geojson", scratch / "late.geojson");
    fs::last_write_time(scratch / "", fs::last_write_time(scratch / "") + std::chrono::seconds(1));
    wait_for(session);
    EXPECT_EQ(session.error, "");
    edit("format = 1\nimport.height_unit = 'levels'" + std::string(house));
    wait_for(session);
    EXPECT_EQ(session.error, "");
    EXPECT_EQ(viewer_state.scene().buildings.at(0).top_m, 27);
}

TEST_F(OpenSite, ReadsAgainForASettingThatNeedsItAndForgetsOneThatFails) {
    SiteSession session(spec_of("format = 1" + std::string(house)), silence);
    wait_for(session);
    const auto height_after = [&](const char* id, const char* value) {
        session.operate(id, value, Change::step);
        wait_for(session);
        return session.viewer()->viewer_state().scene().buildings.at(0).top_m;
    };
    EXPECT_EQ(height_after("sun.zone", "Europe/Nowhere"), 9);
    EXPECT_THAT(session.error, HasSubstr("no time zone"));
    EXPECT_EQ(height_after("import.height_unit", "levels"), 27);
    EXPECT_EQ(height_after("reset", "import.height_unit"), 9);
}

TEST_F(OpenSite, GoesOnDrawingWhileDroppedFilesLoad) {
    struct Gate : Observer {
        std::latch opened{1};
        bool is_shut = false;
        void note(std::string_view /*text*/) override { is_shut ? opened.wait() : void(); }
    } gate;
    SiteSession session(spec_of("format = 1\nquality = 'fast'" + std::string(house)), gate);
    wait_for(session);
    gate.is_shut = true;
    const std::string shed = scratch.write(
        "shed.csv", "wkt,height\n\"POLYGON((8.001 47,8.0011 47,8.0011 47.0001,8.001 47))\",3\n");
    session.drop({shed, scratch.write("shed.prj.aux.xml", ""), scratch / "house.geojson"});
    EXPECT_FALSE(session.update(++now_s, window, window));
    EXPECT_TRUE(session.viewer()->tick(now_s));
    EXPECT_TRUE(session.progress(0).has_value());
    gate.opened.count_down();
    wait_for(session);
    EXPECT_EQ(session.viewer()->viewer_state().scene().buildings.size(), 2) << session.error;

    session.drop({scratch.write("letter.txt", "Dear client")});
    wait_for(session);
    EXPECT_THAT(session.error, HasSubstr("letter.txt"));
    session.drop({scratch / "site.toml"});
    wait_for(session);
    EXPECT_EQ(session.viewer()->viewer_state().scene().buildings.size(), 1);
}

TEST_F(OpenSite, IsSavedBesideItsFileAndNeverOverAnything) {
    const std::string text = "format = 1" + std::string(house);
    SiteSession session(spec_of(text), silence);
    wait_for(session);
    scratch.write("site-view-1.toml", "mine");
    EXPECT_EQ(save_view(*session.viewer(), session.loaded()), scratch / "site-view-2.toml");
    EXPECT_EQ(read_file(scratch / "site-view-1.toml"), "mine");
    EXPECT_EQ(read_file(scratch / "site.toml"), text);
}

TEST_F(OpenSite, KeepsEveryLineOfItsFileInASavedView) {
    const Assignments changes{{"camera.bearing", "40"},
                              {"camera.target", "auto"},
                              {"look", "neon"},
                              {"layers.rock.color", "#102030"},
                              {"sun.time", "2026-01-02T10:00"}};
    for (const char* middle : {"",
                               "# Do not ask.\nLOOK = 'clay' # why\n[Camera]  # mine\nbearing = 3\nzoom = "
                               "2\ntarget = [\n 1, # east\n 2, 3]\n",
                               "camera = { zoom = 2, bearing = 3, target = [1, 2, 3] }\nlayers = { rock = { "
                               "bumps = 2, color = '#fff' } }\n",
                               "camera.zoom = 2\r\ncamera.target = [1, 2, 3]\r\n[layers.soil]\r\nbumps = "
                               "2\r\n[ 'sun' ]\r\ntime = 2020-01-01T12:00:00\r\n",
                               "\"camera.bearing\" = 3\n[layers]\nrock.bumps = 2\n[caption]\ntitle = "
                               "\"\"\"\n[camera]\"\"\"\n[layers.soil]\nbumps = 3\n"}) {
        const std::string text =
            "\xEF\xBB\xBF"
            "format = 1 # first\n" +
            std::string(middle) + std::string(house) + "[[building]]\nid = '1' # last";
        ProjectSpec spec = spec_of(text);
        spec.add(scratch.write("more.geojson", read_file(scratch / "house.geojson")).string());
        const std::string saved = saved_view_text(spec, changes, scratch / "");
        for (const std::string_view line : split(text, "\n")) {
            EXPECT_THAT(saved, HasSubstr(line));
        }
        const SiteFile back = read_site_file(scratch.write("saved.toml", saved));
        for (const Setting& setting : setting_table()) {
            EXPECT_EQ(setting.toml(resolve(back.settings)), setting.toml(resolve(spec.chosen() + changes)))
                << saved;
        }
        EXPECT_EQ(back.inputs.size(), 2);
        EXPECT_EQ(back.edits.size(), 1);
    }
}

}  // namespace
}  // namespace sunfield::test
