#include "desktop/saving.h"

#include <fmt/format.h>

#include "core/output_file.h"
#include "document/site_file_edit.h"
#include "export/image/annotations.h"
#include "export/image/picture_file.h"
#include "viewer/facts.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

fs::path unused_path(const Loaded& loaded, const ViewerState& viewer_state, std::string_view ending) {
    const fs::path folder = loaded.home.parent_path();
    for (int number = 1;; ++number) {
        fs::path path = folder / fmt::format("{}-view-{}{}", viewer_state.bundle().name, number, ending);
        if (!fs::exists(fs::symlink_status(path))) {
            check_output(path, {});
            return path;
        }
    }
}

}  // namespace

fs::path save_screenshot(const Viewer& viewer, const Loaded& loaded, fs::path path) {
    const ViewerState& viewer_state = viewer.viewer_state();
    const Camera& camera = viewer_state.navigator().camera();
    CaptionFacts facts{moment_text(viewer_state), viewer_state.bundle().credits};
    if (const BundledRun* run = viewer_state.chosen().run;
        run != nullptr && viewer_state.presentation().overlay.exists()) {
        const bool has_shadows = viewer_state.settings().shadows.enabled && !facts.when.empty();
        facts.when = run->conditions.at(0) + (has_shadows ? "\nShadows on " + facts.when : "");
    }
    if (viewer_state.shows_sun_path) {
        facts.sun_path = viewer_state.sun_day();
        facts.terrain = &viewer_state.scene().land.terrain;
    }
    Settings settings = viewer_state.settings();
    if (const std::string& option = viewer_state.site().option; !option.empty()) {
        settings.caption.title += (settings.caption.title.empty() ? "" : ": ") + option;
    }
    // Data that asks for a credit gets it.
    settings.caption.enabled = settings.caption.enabled || !facts.credits.empty();
    path = path.empty() ? unused_path(loaded, viewer_state, ".png") : path;
    Image image = viewer.screenshot();
    draw_annotations(viewer_state.presentation(), settings, camera, facts, image);
    write_picture(path, image, settings, camera, viewer_state.scene().origin);
    return path;
}

fs::path save_view(const Viewer& viewer, const Loaded& loaded) {
    fs::path path = unused_path(loaded, viewer.viewer_state(), ".toml");
    write_bytes(
        path, saved_view_text(loaded.changed_spec(), viewer.as_settings(), fs::absolute(path).parent_path()));
    return path;
}

}  // namespace sunfield
