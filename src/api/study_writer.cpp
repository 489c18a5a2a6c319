#include "api/study_writer.h"

#include <algorithm>

#include "core/output_file.h"
#include "export/attribute_choice.h"
#include "export/image/picture_file.h"
#include "export/page/make_bundle.h"
#include "export/page/page_file.h"
#include "export/results/report.h"
#include "export/results/result_raster.h"
#include "export/results/result_style.h"
#include "export/results/result_tables.h"
#include "export/results/sheet_file.h"
#include "sunfield/sunfield.h"
#include "view/framing.h"

namespace sunfield {

namespace fs = std::filesystem;

void StudyWriter::write_all(const StudyOptions& options) const {
    const std::shared_ptr<const StudyResult> result = pipeline.study(kind, spec, observer);
    // The data files are written first, so that they are kept if a picture turns out to be impossible.
    std::vector<fs::path> outputs = options.outputs;
    std::ranges::stable_partition(outputs, [](const fs::path& output) {
        const std::string extension = ending_of(output);
        return extension != ".html" && extension != ".png" && extension != ".jpg";
    });
    for (const fs::path& output : outputs) {
        observer.progress("Writing", -1);
        write(output, *result);
    }
    if (!options.page.empty()) {
        const ShownSite shown = pipeline.show_study(kind, spec, observer);
        const std::vector<bool> attributes =
            choose_attributes(shown.loaded->site.attributes, resolve(spec.chosen()), observer);
        write_page(options.page, make_bundle(shown, spec, attributes), spec.whole());
    }
}

std::pair<Image, FilmPlan::Still> StudyWriter::picture(const Assignments& more, Encoding encoding) const {
    const ShownSite shown = pipeline.show_study(kind, spec, observer);
    const Settings settings = resolve(shown.settings + more);
    Observer silence;
    PlacedSun sun = place_sun(settings, shown.loaded->site.origin, silence);
    sun.when = pipeline.study(kind, spec, observer)->report.occasion;
    const FilmPlan::Still still{settings, frame_scene(shown.loaded->scene, settings, sun.to_sun), sun};
    renderer.start(settings);
    return {renderer.writer_for(shown, observer).image(still, encoding), still};
}

void StudyWriter::write(const fs::path& output, const StudyResult& result) const {
    const std::shared_ptr<const LoadedScene> loaded = pipeline.loaded(spec, observer);
    const Settings settings = resolve(spec.chosen());
    const std::string extension = ending_of(output);
    if (extension == ".html") {
        write_report(output, result);
    } else if (result.sheets && extension == ".pdf") {
        write_sheet_pdf(output, {*result.sheets, result.report, *loaded, settings});
    } else if (result.sheets && extension == ".png") {
        write_bytes(output,
                    sheet_png({*result.sheets, result.report, *loaded, settings}, settings.sheet.dpi));
    } else if (extension == ".png" || extension == ".jpg") {
        const auto [image, still] = picture();
        write_picture(output, image, still.settings, still.camera, loaded->site.origin);
    } else if (extension == ".tif") {
        write_result_raster(output, result, loaded->site.origin);
    } else if (extension == ".csv") {
        write_csv(output, tables_of(result, *loaded, settings.study.table).front());
    } else {
        write_layers(output, tables_of(result, *loaded, settings.study.table), loaded->site);
    }
}

void StudyWriter::write_report(const fs::path& output, const StudyResult& result) const {
    const ShownSite shown = pipeline.show(spec, observer);
    const Settings settings = resolve(spec.chosen());
    std::vector<Figure> figures;
    if (result.sheets) {
        figures.push_back({sheet_png({*result.sheets, result.report, *shown.loaded, settings},
                                     std::min(settings.sheet.dpi, 150)),
                           "png", "Not to scale here: a .pdf is."});
    } else {
        const Assignments plain{{"picture.size", "1600x900"},
                                {"picture.transparent", "none"},
                                {"pass", "color"},
                                {"caption.scale", "1.2"}};
        const std::string title = pipeline.show_study(kind, spec, observer).presentation->overlay.title;
        figures.push_back({jpeg_bytes(picture(plain).first), "jpeg", "The site, coloured by: " + title});
        figures.push_back(
            {jpeg_bytes(picture(plain + plan_camera(result, 16.0 / 9)).first), "jpeg", "The same in plan."});
    }
    std::vector<std::string> inputs;
    for (const fs::path& file : spec.files()) {
        inputs.push_back(file.filename().string());
    }
    for (const Input& input : spec.loose_inputs()) {
        if (input.features) {
            inputs.push_back(input.path.string());
        }
    }
    std::vector<std::string> warnings = shown.warnings;
    warnings.insert(warnings.end(), result.report.warnings.begin(), result.report.warnings.end());
    write_bytes(output, report_html({result, *shown.loaded, settings, figures, inputs, warnings,
                                     std::string(version())}));
}

}  // namespace sunfield
