#include "desktop/saving.h"

#include <fmt/core.h>

#include "core/output_file.h"
#include "export/overlay.h"
#include "export/picture_file.h"
#include "export/saved_view.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

fs::path unused_path(const Loaded& loaded, const Visit& visit, std::string_view ending) {
    const std::vector<fs::path> sites = loaded.brief.site_files();
    const fs::path folder = sites.empty() ? fs::path() : sites.front().parent_path();
    for (int number = 1;; ++number) {
        fs::path path = folder / fmt::format("{}-view-{}{}", visit.exhibit().name, number, ending);
        if (!fs::exists(fs::symlink_status(path))) {
            check_output(path, {});
            return path;
        }
    }
}

}  // namespace

fs::path save_screenshot(const Viewer& viewer, const Loaded& loaded) {
    const Visit& visit = viewer.visit();
    const Site& site = loaded.model->site;
    const Camera& camera = visit.navigator().camera();
    const Calendar& calendar = visit.exhibit().calendar;
    const std::string when =
        is_by_hand(visit.settings().sun) || visit.settings().sky.night
            ? ""
            : fmt::format("{}, {} {}", calendar.date_text(visit.time().day), time_text(visit.time().minute),
                          calendar.clock_name(visit.instant()));
    fs::path path = unused_path(loaded, visit, ".png");
    Image image = viewer.screenshot();
    draw_overlay(site, visit.settings(), camera, {when, visit.exhibit().credits}, image);
    write_picture(path, image, visit.settings(), camera, site.origin);
    return path;
}

fs::path save_view(const Viewer& viewer, const Loaded& loaded) {
    fs::path path = unused_path(loaded, viewer.visit(), ".toml");
    write_bytes(path, saved_view_text(loaded.changed_brief(), viewer.as_settings(),
                                      fs::absolute(path).parent_path()));
    return path;
}

}  // namespace sunfield
