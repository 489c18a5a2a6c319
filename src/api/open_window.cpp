#include "api/open_window.h"

#include "core/fail.h"
#include "desktop/app.h"

namespace sunfield {
namespace {

constexpr bool has_window = SUNFIELD_WINDOW;

}  // namespace

void check_window_support() {
    if (!has_window) {
        fail(
            "this Sunfield was built without its window. Export a web page, or build it with "
            "-DSUNFIELD_WINDOW=ON.");
    }
}

void open_window(const ProjectSpec& spec, Observer& observer, const std::string& study, Pipeline pipeline) {
    check_window_support();
    if constexpr (has_window) {
        run_window(spec, observer, study, std::move(pipeline));
    }
}

}  // namespace sunfield
