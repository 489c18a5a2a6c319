#include "api/study_writer.h"

#include <algorithm>
#include <set>

#include "core/output_file.h"
#include "core/text.h"
#include "document/design_options.h"
#include "export/film/film_file.h"
#include "export/image/panels.h"
#include "export/image/picture_file.h"
#include "export/page/page_file.h"
#include "export/report/compose_report.h"
#include "export/report/sheet_drawing.h"
#include "export/results/result_raster.h"
#include "export/results/result_style.h"
#include "export/results/result_tables.h"
#include "export/results/result_volume.h"
#include "geo/time_zone.h"
#include "pipeline/viewer_bundle.h"
#include "sunfield/sunfield.h"
#include "view/landmarks.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

void warn_of_missing_rules(const fs::path& output, const StudyRuns& runs, SubjectKind kind,
                           Observer& observer) {
    std::set<std::string> missing;
    for (const StudyRun& run : runs) {
        if (kind == SubjectKind::place && run.result->report.pass_mark.empty()) {
            missing.insert(run.rule);
        }
    }
    if (!missing.empty()) {
        observer.warning(
            fmt::format("{} lists verdicts, and so has no rows for {}, which has no pass mark. For those, "
                        "add --table spaces.",
                        output.string(), join({missing.begin(), missing.end()})));
    }
}

bool has_pictures(const fs::path& output) {
    const std::string extension = ending_of(output);
    return extension == ".html" || extension == ".pdf" || extension == ".png" || extension == ".jpg" ||
           is_video(output);
}

/// Returns the settings of a report's picture, which is one of `columns` across the page.
Assignments for_report(int columns) {
    return {{"picture.size", columns == 1 ? "1600x900" : "900x640"},
            {"picture.transparent", "none"},
            {"pass", "color"},
            {"caption.scale", columns == 1 ? "1.2" : "1.7"}};
}

std::vector<ResultView> views_of(const std::vector<std::size_t>& runs) {
    std::vector<ResultView> views(runs.size());
    std::ranges::transform(runs, views.begin(), [](std::size_t run) { return ResultView{run}; });
    return views;
}

/// Returns the name of the sensors' first column for a scenario, or nothing.
std::string column_for(const StudyResult& result, std::string_view scenario) {
    const auto found = std::ranges::find_if(
        result.columns, [&](const ResultColumn& column) { return column.position.scenario == scenario; });
    return found == result.columns.end() ? "" : found->name;
}

/// Returns the name of the column that a film shows unless the user chooses one.
std::string filmed_column(const StudyResult& result) {
    const auto flowing = std::ranges::find_if(result.columns, [](const ResultColumn& column) {
        return column.streaks && column.position.scenario != "before";
    });
    return flowing != result.columns.end() ? flowing->name : result.filmed;
}

/// Returns a time-lapse through the hours of a series. All the arguments must outlive it.
TimeLapse lapse_of(std::span<const ResultColumn* const> series, const StudyResult& result,
                   const ShownSite& shown) {
    const auto hours = static_cast<double>(series.size());
    const auto presentation_at = [=, &result, &shown](double fraction) {
        Presentation now = *shown.presentation;
        now.overlay = overlay_between(series, fraction * hours, std::move(now.overlay), result,
                                      shown.loaded->site.terrain);
        return now;
    };
    const auto occasion_at = [=](double fraction) {
        const double place = std::min(fraction * hours, hours - 1e-3);
        const Moment start = parse_moment(series[static_cast<std::size_t>(place)]->position.time, "", {});
        const Calendar calendar = start.calendar();
        const LocalTime time = calendar.local(start.instant);
        return fmt::format("{}, {} {}", calendar.date_text(time.day),
                           time_text(time.minute + 10 * std::floor(6 * glm::fract(place))),
                           calendar.clock_name(start.instant));
    };
    return {presentation_at, occasion_at, 2 * static_cast<int>(series.size())};
}

}  // namespace

void StudyWriter::check_shown_column(const StudyOptions& options) const {
    // The pipeline checks a name from the caller. One from a site file may be meant for another study, and so
    // matters only if something is drawn.
    if (resolve(spec.from_caller()).study.show.empty() &&
        (options.view || !options.page.empty() || std::ranges::any_of(options.outputs, has_pictures))) {
        pipeline.check_shown_column(kind, spec, observer);
    }
}

void StudyWriter::write_all(const StudyOptions& options) const {
    const std::shared_ptr<const StudyRuns> runs = pipeline.study(kind, spec, observer);
    // The data files are written first, so that they are kept if a picture turns out to be impossible.
    std::vector<fs::path> outputs = options.outputs;
    std::ranges::stable_partition(outputs, std::not_fn(has_pictures));
    std::optional<std::vector<PhotoBlock>> photos;
    for (const fs::path& output : outputs) {
        observer.progress("Writing", -1);
        write(output, *runs, photos);
    }
    if (!options.page.empty()) {
        write_page(options.page, bundle_for_viewer(spec, kind, true, pipeline, observer).bundle,
                   spec.whole());
    }
}

std::vector<ComparedSite> StudyWriter::compared(std::span<const ResultView> views) const {
    const std::shared_ptr<const StudyRuns> runs = pipeline.study(kind, spec, observer);
    std::vector<ComparedSite> sites;
    for (ShownSite& shown : pipeline.show_together(kind, spec, observer, views)) {
        const ResultView& view = views[sites.size()];
        const StudyRun& run = runs->at(view.run);
        const std::string title = view.on_existing_site                     ? std::string(existing_name)
                                  : run.label().empty() && views.size() > 1 ? "Proposed"
                                                                            : run.label();
        // A small panel has room for the rule, but not for its days as well.
        const ReportText& report = run.result->report;
        const bool is_brief = views.size() > 1 && !report.rule.empty() && run.result->times().size() > 1;
        sites.push_back({std::move(shown), title, is_brief ? report.rule : report.occasion});
    }
    return sites;
}

std::pair<Image, FilmPlan::Still> StudyWriter::picture(Encoding encoding) const {
    const std::shared_ptr<const StudyRuns> runs = pipeline.study(kind, spec, observer);
    const std::vector<ResultView> views = views_of(pictured_runs(*runs, resolve(spec.chosen()).study.show));
    if (views.size() > 1) {
        const auto [images, still] =
            draw_compared(compared(views), {}, Encoding::display, renderer, observer);
        // Under several rules, each has a row.
        const auto options =
            std::ranges::count(views, runs->at(views.front().run).rule,
                               [&](const ResultView& view) { return runs->at(view.run).rule; });
        return {
            side_by_side(images, options > 1 && options < std::ssize(views) ? static_cast<int>(options)
                                                                            : usual_columns(images.size())),
            still};
    }
    const StudyRun& run = runs->at(views.front().run);
    const std::array sites{
        ComparedSite{pipeline.show_study(kind, spec, observer), run.option, run.result->report.occasion}};
    auto [images, still] = draw_compared(sites, {}, encoding, renderer, observer);
    return {std::move(images.front()), still};
}

std::vector<PhotoBlock> StudyWriter::result_photos(const StudyRuns& runs) const {
    std::vector<std::size_t> pictured = pictured_runs(runs, resolve(spec.chosen()).study.show);
    const StudyResult& first = *runs.at(pictured.front()).result;
    std::vector<PhotoBlock> photos;
    // A picture of buildings that lie far apart would show only a few, and the plans show them all.
    if (first.is_whole_site && !first.maps.empty() &&
        !busiest_spot(runs.front().loaded->scene, resolve(spec.chosen()).camera).empty()) {
        return photos;
    }
    const auto add_photo = [&](const std::vector<std::size_t>& some, const std::string& column) {
        const int columns = some.size() == 1 ? 1 : 2;
        std::vector<ResultView> views = views_of(some);
        std::ranges::for_each(views, [&](ResultView& view) { view.column = column; });
        const std::vector<ComparedSite> sites = compared(views);
        photos.push_back(
            {side_by_side(
                 draw_compared(sites, for_report(columns), Encoding::display, renderer, observer).first,
                 columns),
             fmt::format("{}{}.", sites.front().shown.presentation->overlay.title,
                         columns > 1 ? ", from one camera and on one scale" : "")});
    };
    add_photo(pictured, "");
    for (const std::string& column : runs.back().result->further_views) {
        add_photo(pictured_runs(runs, column), column);
    }
    const bool has_grid = std::ranges::any_of(
        first.sensors, [](const Sensor& sensor) { return sensor.surface <= Surface::roof; });
    if (column_for(first, "before").empty() || !has_grid) {
        return photos;
    }
    std::erase_if(pictured, [&, rule = runs[pictured.front()].rule](std::size_t run) {
        return runs[run].rule != rule;
    });
    // The existing site is drawn once, with the values of the option that reaches furthest.
    const std::size_t widest =
        std::ranges::max(pictured, {}, [&](std::size_t run) { return runs[run].result->sensors.size(); });
    std::vector<ResultView> views{{widest, column_for(first, "before"), true}};
    std::ranges::transform(pictured, std::back_inserter(views), [&](std::size_t run) {
        return ResultView{run, column_for(first, "after")};
    });
    const std::vector<Image> images =
        draw_compared(compared(views), for_report(2), Encoding::display, renderer, observer).first;
    for (std::size_t i = 1; i < images.size(); ++i) {
        photos.push_back({side_by_side(std::array{images.front(), images[i]}, 2),
                          "Before and after, from one camera and on one scale."});
    }
    return photos;
}

std::vector<PhotoBlock> StudyWriter::view_photos(const StudyRuns& runs) const {
    std::vector<std::string> options;
    for (const StudyRun& run : runs) {
        if (run.loaded->has_proposal() && std::ranges::count(options, run.option) == 0) {
            options.push_back(run.option);
        }
    }
    if (!options.empty()) {
        options.emplace(options.begin(), existing_name);
    }
    std::vector<PhotoBlock> photos;
    for (const NamedView& view : spec.whole().views) {
        const int columns = options.empty() ? 1 : 2;
        ProjectSpec own = spec;
        own.set({"camera.view", view.name});
        own.set({"picture.size", for_report(columns).front().value});
        std::vector<ComparedSite> sites;
        for (const std::string& option : options.empty() ? std::vector<std::string>{""} : options) {
            sites.push_back({pipeline.show_option(option, own, observer),
                             option.empty() && columns > 1 ? "Proposed" : option});
        }
        const std::vector<Image> images =
            draw_compared(sites, for_report(columns), Encoding::display, renderer, observer).first;
        for (std::size_t i = columns - 1; i < images.size(); ++i) {
            photos.push_back(
                {columns == 1 ? images[i] : side_by_side(std::array{images.front(), images[i]}, 2),
                 view.name + "."});
        }
    }
    return photos;
}

void StudyWriter::write(const fs::path& output, const StudyRuns& runs,
                        std::optional<std::vector<PhotoBlock>>& photos) const {
    const Site& site = runs.front().loaded->site;
    const std::optional<ShadowSheets>& sheets = runs.front().result->sheets;
    const Settings settings = resolve(spec.chosen());
    const std::string extension = ending_of(output);
    if (sheets && extension == ".pdf") {
        write_bytes(output, pdf_of(sheet_pages(runs, settings), sheets->layout.paper, settings.caption.font,
                                   runs.front().result->report.title));
    } else if (sheets && extension == ".png") {
        write_bytes(output, png_of(sheet_pages(runs, settings), sheets->layout.paper, settings.caption.font,
                                   settings.sheet.dpi));
    } else if (extension == ".html" || extension == ".pdf") {
        if (!photos) {
            photos = sheets ? std::vector<PhotoBlock>() : view_photos(runs);
            std::ranges::move(sheets ? std::vector<PhotoBlock>() : result_photos(runs),
                              std::back_inserter(*photos));
        }
        write_report(output, runs, *photos);
    } else if (extension == ".png" || extension == ".jpg") {
        const auto [image, still] = picture();
        write_picture(output, image, still.settings, still.camera, site.origin);
    } else if (is_video(output)) {
        write_film(output, runs);
    } else if (extension == ".vtk") {
        write_result_volume(output, runs);
    } else if (extension == ".tif") {
        write_result_raster(output, runs);
    } else if (extension == ".csv") {
        const std::vector<FileTable> tables = tables_of(runs, settings.study.table);
        warn_of_missing_rules(output, runs, tables.front().kind, observer);
        write_csv(output, tables.front());
    } else if (extension == ".dxf" && !sheets) {
        write_layers(output, std::array{table_of_maps(runs)}, site);
    } else {
        write_layers(output, tables_of(runs, settings.study.table), site);
    }
}

void StudyWriter::write_film(const fs::path& output, const StudyRuns& runs) const {
    const Settings chosen = resolve(spec.chosen());
    const std::size_t index = chosen.study.show.empty() ? 0 : pictured_runs(runs, chosen.study.show).front();
    const StudyRun& run = runs[index];
    if (runs.size() > 1) {
        observer.note(fmt::format("The film shows {}. For another option, add --only NAME.", run.option));
    }
    const std::string name = chosen.study.show.empty() ? filmed_column(*run.result) : chosen.study.show;
    const std::vector<const ResultColumn*> series =
        series_of(*shown_column(*run.result, name).column, *run.result);
    ProjectSpec own = spec;
    if (!series.empty() && !chosen.style.range) {
        own.set({"style.range", to_toml(range_of(series, chosen.style))});
    }
    ShownSite shown =
        pipeline.show_together(kind, own, observer, std::array{ResultView{index, name}}).front();
    if (!series.empty()) {
        const auto timeless = std::make_shared<Presentation>(*shown.presentation);
        timeless->legend.title =
            ResultColumn{.name = "", .label = series.front()->label, .unit = series.front()->unit}.heading();
        shown.presentation = timeless;
    }
    Settings settings = resolve(shown.settings);
    // The trees and the water stand still, so that a fixed camera needs the site drawn only once.
    settings.render.tile_px =
        std::max({settings.picture.size.x, settings.picture.size.y, settings.render.tile_px});
    renderer.start(settings);
    FrameWriter writer = renderer.writer_for(shown, observer);
    writer.occasion = run.result->report.occasion;
    writer.lapse = series.empty() ? TimeLapse() : lapse_of(series, *run.result, shown);
    writer.film(output, FilmPlan(shown.loaded->scene, settings, spec.whole().keyframes), {}, {});
}

std::vector<std::string> StudyWriter::warnings() const {
    const std::shared_ptr<const StudyRuns> runs = pipeline.study(kind, spec, observer);
    std::vector<std::vector<std::string>> by_run;
    for (const StudyRun& run : *runs) {
        std::vector<std::string>& own =
            by_run.emplace_back(pipeline.show_option(run.option, spec, observer).warnings);
        own.insert(own.end(), run.result->report.warnings.begin(), run.result->report.warnings.end());
    }
    const auto is_shared = [&](const std::string& warning, const std::string& rule) {
        for (std::size_t i = 0; i < runs->size(); ++i) {
            if (runs->at(i).rule == rule && std::ranges::count(by_run[i], warning) == 0) {
                return false;
            }
        }
        return true;
    };
    std::vector<std::string> all;
    for (std::size_t i = 0; i < runs->size(); ++i) {
        const std::string& option = runs->at(i).option;
        for (const std::string& warning : by_run[i]) {
            const std::string text = option.empty() || is_shared(warning, runs->at(i).rule)
                                         ? warning
                                         : fmt::format("{}: {}", option, warning);
            if (std::ranges::count(all, text) == 0) {
                all.push_back(text);
            }
        }
    }
    return all;
}

void StudyWriter::write_report(const fs::path& output, const StudyRuns& runs,
                               const std::vector<PhotoBlock>& photos) const {
    constexpr std::size_t most_printed_rows = 2000;
    const Settings settings = resolve(spec.chosen());
    ReportSource source{runs, settings, photos, spec.files(), warnings(), std::string(version())};
    for (const Input& input : spec.loose_inputs()) {
        if (input.features) {
            source.inputs.push_back(input.path);
        }
    }
    std::erase(source.inputs, settings.report.logo.path);
    const bool is_pdf = ending_of(output) == ".pdf";
    source.most_rows = is_pdf ? most_printed_rows : source.most_rows;
    const ReportDocument document = compose_report(std::move(source));
    write_bytes(output, is_pdf ? report_pdf(document) : report_html(document));
}

}  // namespace sunfield
