#include "api/study_run.h"

#include <algorithm>

#include "api/frame_writer.h"
#include "api/study_checks.h"
#include "core/output_file.h"
#include "export/attribute_choice.h"
#include "export/image/annotations.h"
#include "export/image/picture_file.h"
#include "export/page/make_bundle.h"
#include "export/page/page_file.h"
#include "export/results/report.h"
#include "export/results/result_raster.h"
#include "export/results/result_style.h"
#include "export/results/result_tables.h"
#include "export/results/sheet_file.h"
#include "study/impact/rule.h"
#include "study/study_table.h"
#include "sunfield/sunfield.h"
#include "view/framing.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// Forwards everything to another observer, and keeps the warnings for the report.
class WarningRecorder : public Observer {
public:
    WarningRecorder(Observer& observer, std::vector<std::string> earlier)
        : warnings(std::move(earlier)), observer_(observer) {}

    void note(std::string_view text) override { observer_.note(text); }
    void progress(std::string_view task, double fraction) override { observer_.progress(task, fraction); }
    void warning(std::string_view text) override { observer_.warning(warnings.emplace_back(text)); }

    std::vector<std::string> warnings;

private:
    Observer& observer_;
};

/// Writes the files of one study. It colours the scene, and starts the renderer, only when a file needs that.
class StudyWriter {
public:
    StudyWriter(const ProjectSpec& spec, const std::shared_ptr<LoadedScene>& loaded, Observer& observer)
        : spec_(spec),
          loaded_(loaded),
          settings_(resolve(spec.chosen())),
          recorder_(observer, loaded->summary.warnings) {}

    [[nodiscard]] StudyContext context(const ShardStream& shard_stream) {
        return {*loaded_, settings_, recorder_, shard_stream};
    }

    void write(const fs::path& output, const ShadowPlans& shadows) {
        const std::string ending = ending_of(output);
        const SheetSource sheet{shadows, *loaded_, settings_};
        if (ending == ".pdf") {
            write_sheet_pdf(output, sheet);
        } else if (ending == ".png") {
            write_bytes(output, sheet_png(sheet, settings_.sheet.dpi));
        } else if (ending == ".html") {
            write_report(output, shadows.report, nullptr,
                         {{sheet_png(sheet, std::min(settings_.sheet.dpi, 150)), "png",
                           "Not to scale here: a .pdf is."}});
        } else {
            write_tables(output, {table_of(shadows)});
        }
    }

    void write(const fs::path& output, const StudyResult& result) {
        const std::string ending = ending_of(output);
        if (ending == ".tif") {
            write_result_raster(output, result, loaded_->site.origin);
        } else if (ending == ".png" || ending == ".jpg") {
            const auto [image, still] = picture(result, {});
            write_picture(output, image, still.settings, still.camera, loaded_->site.origin);
        } else if (ending == ".html") {
            const Assignments plain{{"picture.size", "1600x900"},
                                    {"picture.transparent", "none"},
                                    {"pass", "color"},
                                    {"caption.scale", "1.2"}};
            std::vector<Figure> figures{{jpeg_bytes(picture(result, plain).first), "jpeg",
                                         "The site, coloured by: " + loaded_->scene.overlay.title}};
            figures.push_back({jpeg_bytes(picture(result, plain + plan_camera(result, 16.0 / 9)).first),
                               "jpeg", "The same in plan."});
            write_report(output, result.report, &result, figures);
        } else {
            write_tables(output, tables_of(result, *loaded_, settings_.study.table));
        }
    }

    void write_viewer(const fs::path& output, const StudyResult& result) {
        colour(result);
        write_page(
            output,
            make_bundle(loaded_, spec_, choose_attributes(loaded_->site.attributes, settings_, recorder_)),
            spec_.whole());
    }

private:
    void colour(const StudyResult& result) {
        if (!loaded_->scene.overlay.exists()) {
            show_result(result, spec_, *loaded_);
        }
    }

    std::pair<Image, FilmPlan::Still> picture(const StudyResult& result, const Assignments& more) {
        colour(result);
        const Settings settings = resolve(loaded_->study_settings + more);
        if (!offscreen_) {
            offscreen_ = std::make_unique<OffscreenRenderer>(settings);
            offscreen_->use([&](Renderer& renderer) { renderer.load(loaded_->scene); });
        }
        Observer silence;
        PlacedSun sun = place_sun(settings, loaded_->site.origin, silence);
        sun.when = result.report.occasion;
        const FilmPlan::Still still{settings, frame_scene(loaded_->scene, settings, sun.to_sun), sun};
        return {FrameWriter{loaded_->site, loaded_->summary.credits, *offscreen_, recorder_}.image(
                    still, Encoding::display),
                still};
    }

    void write_tables(const fs::path& output, const std::vector<FileTable>& tables) const {
        ending_of(output) == ".csv" ? write_csv(output, tables.front())
                                    : write_layers(output, tables, loaded_->site);
    }

    void write_report(const fs::path& output, const ReportText& report, const StudyResult* result,
                      const std::vector<Figure>& figures) const {
        std::vector<std::string> inputs;
        for (const fs::path& file : spec_.files()) {
            inputs.push_back(file.filename().string());
        }
        write_bytes(output, report_html({report, result, *loaded_, settings_, figures, inputs,
                                         recorder_.warnings, std::string(version())}));
    }

    const ProjectSpec& spec_;
    std::shared_ptr<LoadedScene> loaded_;
    Settings settings_;
    WarningRecorder recorder_;
    std::unique_ptr<OffscreenRenderer> offscreen_;
};

}  // namespace

std::vector<std::string> run_study(const StudyOptions& options, const ProjectSpec& spec,
                                   const std::shared_ptr<LoadedScene>& loaded, Observer& observer,
                                   const ShardStream& shard_stream) {
    StudyWriter writer(spec, loaded, observer);
    const bool is_shard = options.shard.number > 0;
    // The data files are written first, so that they are kept if a picture turns out to be impossible.
    std::vector<fs::path> outputs = options.outputs;
    std::ranges::stable_partition(outputs, [](const fs::path& output) {
        const std::string ending = ending_of(output);
        return ending != ".html" && ending != ".png" && ending != ".jpg";
    });
    const auto write_all = [&](const auto& results) {
        if (is_shard) {
            return std::vector<std::string>();
        }
        for (const fs::path& output : outputs) {
            observer.progress("Writing", -1);
            writer.write(output, results);
        }
        return results.report.headlines;
    };
    const StudyKind& kind = find_study(options.kind);
    if (kind.draws_sheets()) {
        return write_all(std::get<StudyKind::DrawsSheets>(kind.run)(writer.context(shard_stream)));
    }
    const StudyResult result = std::get<StudyKind::MeasuresSensors>(kind.run)(writer.context(shard_stream));
    std::vector<std::string> headlines = write_all(result);
    if (!options.page.empty() && !is_shard) {
        writer.write_viewer(options.page, result);
    }
    return headlines;
}

void colour_by_study(const std::string& kind, const ProjectSpec& spec, LoadedScene& loaded,
                     Observer& observer) {
    check_study({.kind = kind, .view = true}, spec);
    const Settings settings = resolve(spec.chosen());
    const StudyResult result =
        std::get<StudyKind::MeasuresSensors>(find_study(kind).run)({loaded, settings, observer});
    std::ranges::for_each(result.report.headlines,
                          [&](const std::string& headline) { observer.note(headline); });
    show_result(result, spec, loaded);
}

std::vector<StudyInfo> studies() {
    std::vector<StudyInfo> all;
    for (const StudyKind& kind : study_table()) {
        all.push_back({kind.name, kind.summary, kind.example, kind.extensions()});
    }
    return all;
}

std::string sunlight_rules(std::string_view name) {
    return describe_rules(name);
}

}  // namespace sunfield
