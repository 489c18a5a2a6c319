#include "api/study_run.h"

#include <algorithm>

#include "api/production.h"
#include "api/study_checks.h"
#include "core/output_file.h"
#include "export/attribute_choice.h"
#include "export/make_exhibit.h"
#include "export/overlay.h"
#include "export/page_file.h"
#include "export/picture_file.h"
#include "export/report.h"
#include "export/result_raster.h"
#include "export/result_tables.h"
#include "export/sheet_file.h"
#include "render/framing.h"
#include "study/rule.h"
#include "study/show_findings.h"
#include "sunfield/sunfield.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// Passes everything on, and keeps the warnings for a report.
class Scribe : public Observer {
public:
    Scribe(Observer& observer, std::vector<std::string> earlier)
        : warnings(std::move(earlier)), observer_(observer) {}

    void note(std::string_view text) override { observer_.note(text); }
    void progress(std::string_view task, double fraction) override { observer_.progress(task, fraction); }
    void warning(std::string_view text) override { observer_.warning(warnings.emplace_back(text)); }

    std::vector<std::string> warnings;

private:
    Observer& observer_;
};

Findings findings_of(const std::string& kind, const Commission& job) {
    const StudySettings& study = job.settings.study;
    const bool has_rule = !study.rule.empty() || !study.rule_file.path.empty();
    if (kind == "solar") {
        return study_solar(job);
    }
    return kind == "impact" || has_rule ? study_impact(job) : study_sun_hours(job);
}

class Publisher {
public:
    Publisher(const Brief& brief, const std::shared_ptr<Model>& model, Observer& observer)
        : brief_(brief),
          model_(model),
          settings_(resolve(brief.chosen())),
          scribe_(observer, model->summary.warnings) {}

    [[nodiscard]] Commission job(const Ledger& ledger) { return {*model_, settings_, scribe_, ledger}; }

    void write(const fs::path& output, const ShadowPlans& shadows) {
        const std::string ending = ending_of(output);
        const SheetSource sheet{shadows, *model_, settings_};
        if (ending == ".pdf") {
            write_sheet_pdf(output, sheet);
        } else if (ending == ".png") {
            write_bytes(output, sheet_png(sheet, settings_.sheet.dpi));
        } else if (ending == ".html") {
            write_report(output, shadows.account, nullptr,
                         {{sheet_png(sheet, std::min(settings_.sheet.dpi, 150)), "png",
                           "Not to scale here: a .pdf is."}});
        } else {
            write_tables(output, {table_of(shadows)});
        }
    }

    void write(const fs::path& output, const Findings& findings) {
        const std::string ending = ending_of(output);
        if (ending == ".tif") {
            write_result_raster(output, findings, model_->site.origin);
        } else if (ending == ".png" || ending == ".jpg") {
            const auto [image, still] = picture(findings, {});
            write_picture(output, image, still.settings, still.camera, model_->site.origin);
        } else if (ending == ".html") {
            const Assignments plain{{"picture.size", "1600x900"},
                                    {"picture.transparent", "none"},
                                    {"pass", "color"},
                                    {"caption.scale", "1.2"}};
            std::vector<Figure> figures{{jpeg_bytes(picture(findings, plain).first), "jpeg",
                                         "The site, coloured by: " + model_->scene.heat.title}};
            figures.push_back({jpeg_bytes(picture(findings, plain + plan_camera(findings, 16.0 / 9)).first),
                               "jpeg", "The same in plan."});
            write_report(output, findings.account, &findings, figures);
        } else {
            write_tables(output, tables_of(findings, *model_, settings_.study.table));
        }
    }

    void write_viewer(const fs::path& output, const Findings& findings) {
        colour(findings);
        write_page(
            output,
            make_exhibit(model_, brief_, choose_attributes(model_->site.attributes, settings_, scribe_)),
            brief_.whole());
    }

private:
    void colour(const Findings& findings) {
        if (!model_->scene.heat.exists()) {
            show_findings(findings, brief_, *model_);
        }
    }

    std::pair<Image, FilmPlan::Still> picture(const Findings& findings, const Assignments& more) {
        colour(findings);
        const Settings settings = resolve(model_->study_settings + more);
        if (!studio_) {
            studio_ = std::make_unique<Studio>(settings);
            studio_->use([&](Renderer& renderer) { renderer.load(model_->scene); });
        }
        Observer silence;
        PlacedSun sun = place_sun(settings, model_->site.origin, silence);
        sun.when = findings.account.occasion;
        const FilmPlan::Still still{settings, frame_scene(model_->scene, settings, sun.to_sun), sun};
        return {Production{model_->site, model_->summary.credits, *studio_, scribe_}.image(still,
                                                                                           Encoding::display),
                still};
    }

    void write_tables(const fs::path& output, const std::vector<FileTable>& tables) const {
        ending_of(output) == ".csv" ? write_csv(output, tables.front())
                                    : write_layers(output, tables, model_->site);
    }

    void write_report(const fs::path& output, const Account& account, const Findings* findings,
                      const std::vector<Figure>& figures) const {
        std::vector<std::string> inputs;
        for (const fs::path& file : brief_.files()) {
            inputs.push_back(file.filename().string());
        }
        write_bytes(output, report_html({account, findings, *model_, settings_, figures, inputs,
                                         scribe_.warnings, std::string(version())}));
    }

    const Brief& brief_;
    std::shared_ptr<Model> model_;
    Settings settings_;
    Scribe scribe_;
    std::unique_ptr<Studio> studio_;
};

}  // namespace

std::vector<std::string> run_study(const StudyOptions& options, const Brief& brief,
                                   const std::shared_ptr<Model>& model, Observer& observer,
                                   const Ledger& ledger) {
    Publisher publisher(brief, model, observer);
    const bool is_shard = options.shard.number > 0;
    // Figures come first, so that they are kept if a picture turns out to be impossible.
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
            publisher.write(output, results);
        }
        return results.account.headlines;
    };
    if (options.kind == "shadows") {
        return write_all(study_shadows(publisher.job(ledger)));
    }
    const Findings findings = findings_of(options.kind, publisher.job(ledger));
    std::vector<std::string> headlines = write_all(findings);
    if (!options.page.empty() && !is_shard) {
        publisher.write_viewer(options.page, findings);
    }
    return headlines;
}

void colour_by_study(const std::string& kind, const Brief& brief, Model& model, Observer& observer) {
    check_study({kind}, brief);
    const Settings settings = resolve(brief.chosen());
    const Findings findings = findings_of(kind, {model, settings, observer});
    std::ranges::for_each(findings.account.headlines,
                          [&](const std::string& headline) { observer.note(headline); });
    show_findings(findings, brief, model);
}

std::string sunlight_rules(std::string_view name) {
    return describe_rules(name);
}

}  // namespace sunfield
