#include "api/study_checks.h"

#include <algorithm>

#include "api/frame_writer.h"
#include "api/open_window.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "document/input_files.h"
#include "document/logo_file.h"
#include "export/film/film_file.h"
#include "export/page/page_file.h"
#include "pipeline/pipeline.h"
#include "study/run_study.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

void check_outputs(const StudyKind& kind, const StudyOptions& options, const ProjectSpec& spec,
                   const Settings& settings, bool has_points) {
    const std::vector<std::string> extensions = kind.extensions();
    const std::vector<fs::path> inputs = input_files(spec);
    for (const fs::path& output : options.outputs) {
        if (std::ranges::count(extensions, ending_of(output)) == 0) {
            refuse("{}: this study writes {}.", output.string(), join(extensions));
        }
        if (has_points && ending_of(output) == ".tif") {
            refuse("{}: points make no raster. Write a .csv or a .gpkg.", output.string());
        }
        if (ending_of(output) == ".tif" && kind.takes_rules() && spec.rule_names().size() > 1) {
            refuse("{}: a raster holds the results of one rule. Run each rule by itself, or write a .gpkg.",
                   output.string());
        }
        if (!options.page.empty() &&
            weakly_canonical(absolute(output)) == weakly_canonical(absolute(options.page))) {
            refuse("{}: the report and the page need a name each.", output.string());
        }
        if (is_video(output)) {
            prepare_film(output, settings, inputs);
        } else if (ending_of(output) == ".jpg") {
            check_picture(output, settings, inputs);
        } else {
            check_output(output, inputs);
        }
    }
    if (kind.draws_sheets && (options.view || !options.page.empty())) {
        refuse(
            "shadow diagrams are sheets, and take no page or window. `sunfield view` and `sunfield "
            "export` show the shadows at any time.");
    }
    if (!options.page.empty()) {
        check_page_support();
        check_output(options.page, inputs);
    }
}

}  // namespace

void check_study_options(const StudyOptions& options, const ProjectSpec& spec) {
    check_study(options.kind, spec);
    if (options.view) {
        check_window_support();
    }
    if (options.view && options.shard.count != 0) {
        refuse("a window cannot show shards. Write the merged results with --page.");
    }
    if (options.shard.count != 0 && !find_study(options.kind).takes_shards) {
        refuse(
            "the study {} cannot be cut into shards, since all its surfaces warm each other. Run it for "
            "several areas instead, each with its own --area.",
            options.kind);
    }
    const std::vector<Input> inputs = spec.whole().inputs;
    const Settings settings = resolve(spec.chosen());
    if (!settings.report.logo.path.empty()) {
        static_cast<void>(read_logo(settings.report.logo.path));
    }
    check_outputs(find_study(options.kind), options, spec, settings,
                  StudyRequest{settings, spec.from_caller(), inputs}.has_role("points"));
}

}  // namespace sunfield
