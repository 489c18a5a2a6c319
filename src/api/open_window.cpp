#include "api/open_window.h"

#include "api/study_checks.h"
#include "api/study_writer.h"
#include "core/fail.h"
#include "desktop/app.h"
#include "export/page/page_file.h"
#include "pipeline/viewer_bundle.h"

namespace sunfield {
namespace {

constexpr bool has_window = SUNFIELD_WINDOW;

[[maybe_unused]] void export_for_window(const WindowExport& wanted, const ProjectSpec& spec,
                                        Pipeline& pipeline, Observer& observer) {
    if (wanted.study.empty()) {
        check_page_support();
        write_page(wanted.output, bundle_for_viewer(spec, "", true, pipeline, observer).bundle, spec.whole());
        return;
    }
    StudyOptions options{.kind = wanted.study};
    if (wanted.is_page) {
        options.page = wanted.output;
    } else {
        options.outputs = {wanted.output};
    }
    check_study_options(options, spec);
    LazyRenderer renderer;
    StudyWriter{wanted.study, spec, pipeline, renderer, observer}.write_all(options);
}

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
        run_window(spec, observer, study, std::move(pipeline), export_for_window);
    }
}

}  // namespace sunfield
