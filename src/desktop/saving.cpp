#include "desktop/saving.h"

#include <fmt/core.h>

#include "core/output_file.h"
#include "document/site_file_edit.h"
#include "export/image/annotations.h"
#include "export/image/picture_file.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

fs::path unused_path(const Loaded& loaded, const ViewerState& viewer_state, std::string_view ending) {
    const std::vector<fs::path> sites = loaded.spec.site_files();
    const fs::path folder = sites.empty() ? fs::path() : sites.front().parent_path();
    for (int number = 1;; ++number) {
        fs::path path = folder / fmt::format("{}-view-{}{}", viewer_state.bundle().name, number, ending);
        if (!fs::exists(fs::symlink_status(path))) {
            check_output(path, {});
            return path;
        }
    }
}

}  // namespace

fs::path save_screenshot(const Viewer& viewer, const Loaded& loaded) {
    const ViewerState& viewer_state = viewer.viewer_state();
    const Site& site = loaded.shown.loaded->site;
    const Camera& camera = viewer_state.navigator().camera();
    const Calendar& calendar = viewer_state.bundle().calendar;
    const std::string when =
        is_by_hand(viewer_state.settings().sun) || viewer_state.settings().sky.night
            ? ""
            : fmt::format("{}, {} {}", calendar.date_text(viewer_state.time().day),
                          time_text(viewer_state.time().minute), calendar.clock_name(viewer_state.instant()));
    fs::path path = unused_path(loaded, viewer_state, ".png");
    Image image = viewer.screenshot();
    draw_annotations(viewer_state.presentation(), viewer_state.settings(), camera,
                     {when, viewer_state.bundle().credits}, image);
    write_picture(path, image, viewer_state.settings(), camera, site.origin);
    return path;
}

fs::path save_view(const Viewer& viewer, const Loaded& loaded) {
    fs::path path = unused_path(loaded, viewer.viewer_state(), ".toml");
    write_bytes(
        path, saved_view_text(loaded.changed_spec(), viewer.as_settings(), fs::absolute(path).parent_path()));
    return path;
}

}  // namespace sunfield
