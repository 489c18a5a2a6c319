#include "sunfield/project.h"

#include <algorithm>
#include <map>
#include <utility>

#include "api/benchmark.h"
#include "api/camera_checks.h"
#include "api/district_run.h"
#include "api/growth_run.h"
#include "api/open_window.h"
#include "api/shard_files.h"
#include "api/study_checks.h"
#include "api/study_data.h"
#include "api/study_writer.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "core/worker_thread.h"
#include "document/design_options.h"
#include "document/input_files.h"
#include "document/site_file_writer.h"
#include "export/attribute_choice.h"
#include "export/film/film_file.h"
#include "export/gltf/gltf.h"
#include "export/image/panels.h"
#include "export/image/picture_file.h"
#include "export/page/make_bundle.h"
#include "export/page/page_file.h"
#include "export/results/result_tables.h"
#include "geo/time_zone.h"
#include "pipeline/camera_placing.h"
#include "pipeline/viewer_bundle.h"
#include "scene/bundle_bytes.h"
#include "study/run_study.h"
#include "view/framing.h"
#include "view/landmarks.h"

namespace sunfield {

namespace fs = std::filesystem;

namespace {

/// Ends the work at its next report of progress, once a stop has been requested.
class StoppableObserver : public RelayObserver {
public:
    using RelayObserver::RelayObserver;

    void progress(std::string_view task, double fraction) override {
        if (token.stop_requested()) {
            throw Cancelled();
        }
        RelayObserver::progress(task, fraction);
    }

    std::stop_token token;
};

/// Passes on only the progress, for work on a site that has been told of already.
class ProgressOnly : public RelayObserver {
public:
    using RelayObserver::RelayObserver;

    void note(std::string_view /*text*/) override {}
    void warning(std::string_view /*text*/) override {}
};

Input with_features(Input input, std::vector<InputFeature> features) {
    if (input.path.empty()) {
        input.path = input.role + " from memory";
    }
    input.features = std::make_shared<const std::vector<InputFeature>>(std::move(features));
    return input;
}

}  // namespace

class Project::State {
public:
    explicit State(Observer* observer) : observer_(observer) {}

    [[nodiscard]] ProjectSpec& spec() { return spec_; }
    void cancel_with(std::stop_token token) { observer_.token = std::move(token); }
    [[nodiscard]] ShownSite show() { return pipeline_.show(spec_, observer_); }

    void refresh() {
        pipeline_.keep_work();
        if (note_changes(input_files(spec_.variant(existing_name)))) {
            pipeline_.forget();
        }
        if (note_changes(files())) {
            pipeline_.forget_results();
        }
    }

    std::vector<std::string> study(const StudyOptions& options) {
        check_study_options(options, spec_);
        std::optional<DistrictRun> run = run_by_districts(options, spec_, observer_);
        if (!run) {
            return study_whole(options);
        }
        if (!run->rest.outputs.empty() || !run->rest.page.empty()) {
            study_whole(run->rest);
        }
        return std::move(run->headlines);
    }

    std::vector<std::string> study_whole(const StudyOptions& options) {
        reread_for(options.shard);
        std::vector<std::string> headlines;
        const bool only_views = options.view && options.outputs.empty() && options.page.empty();
        if (!only_views) {
            with_shard_stream(
                options.shard, options.outputs.empty() ? options.page : options.outputs.front(), spec_,
                options.kind, observer_, [&](const ShardStream& shard_stream) {
                    warn_of_camera_in_degrees(resolve(chosen()).camera, {}, show().loaded->site.origin,
                                              observer_);
                    study_writer(options.kind).check_shown_column(options);
                    if (const auto runs = pipeline_.study(options.kind, spec_, observer_, shard_stream)) {
                        study_writer(options.kind).write_all(options);
                        headlines = headlines_of(*runs);
                    }
                });
        }
        if (options.view) {
            open_window(spec_, observer_, options.kind, only_views ? Pipeline() : pipeline_);
        }
        return headlines;
    }

    StudyData results(std::string_view kind, const ResultsOptions& options) {
        StudyData data = study_data(*pipeline_.study(kind, spec_, observer_), resolve(chosen()), options);
        data.warnings = study_writer(kind).warnings();
        data.kind = kind;
        return data;
    }

    GrowthResult grow(const GrowthOptions& options) {
        const GrowthRun run(options, spec_, pipeline_, observer_);
        observer_.progress("Writing", -1);
        run.write_files();
        ProgressOnly quiet(&observer_);
        State grown(&quiet);
        if (!run.pictures().empty() || !options.page.empty()) {
            grown.spec_ = run.grown_project();
        }
        const std::string own_years = resolve(chosen()).history.years;
        const std::string years = own_years.empty() ? run.years() : own_years;
        for (const fs::path& output : run.pictures()) {
            grown.spec_.set({"history.years", film_format(output) ? years : ""});
            grown.spec_.set({"history.year", film_format(output) ? "auto" : run.last_year()});
            grown.render(output, {});
        }
        if (!options.page.empty()) {
            grown.spec_.set({"history.year", "auto"});
            grown.spec_.set({"history.years", years});
            grown.export_to(options.page);
        }
        return run.result();
    }

    Image picture(const PictureOptions& options) {
        const Encoding encoding = options.as_numbers ? Encoding::numbers : Encoding::display;
        if (!options.study.empty()) {
            if (find_study(options.study).draws_sheets) {
                refuse(
                    "the study {} draws sheets, not a picture of the site. Write them as a .png or a .pdf.",
                    options.study);
            }
            return study_writer(options.study).picture(encoding).first;
        }
        if (!spec_.option_names().empty()) {
            return options_picture(options.as_numbers ? "numbers" : "").first;
        }
        const ShownSite shown = prepare(resolve(chosen()));
        return renderer_.writer_for(shown, observer_).image(own_still(shown), encoding);
    }

    void view() { open_window(spec_, observer_); }

    void export_to(const fs::path& output) {
        const Settings settings = resolve(chosen());
        const std::string ending = ending_of(output);
        const bool is_page = ending == ".html";
        if (is_page) {
            check_page_support();
        } else if (std::ranges::count(split(".glb .scene .gpkg .geojson", " "), ending) == 0) {
            refuse(
                "{}: name the output .html for a web page, or .glb for glTF, or .gpkg or .geojson for the "
                "footprints.",
                output.string());
        }
        check_output(output, files());
        if (is_page) {
            export_page(output);
            return;
        }
        tell_of_options();
        const ShownSite shown = ending == ".scene" ? show_decorated("") : show();
        const LoadedScene& loaded = *shown.loaded;
        const std::vector<bool> attributes = choose_attributes(loaded.site.attributes, settings, observer_);
        if (ending == ".gpkg" || ending == ".geojson") {
            const FileTable footprints = table_of_footprints(loaded.site, attributes);
            if (footprints.rows == 0) {
                refuse("{}: this site has no buildings to write.", output.string());
            }
            write_layers(output, {&footprints, 1}, loaded.site);
            return;
        }
        const FilmPlan::Still still = own_still(shown);
        observer_.progress("Writing", -1);
        if (ending == ".scene") {
            write_bytes(output, pack_bundle(make_bundle(shown, spec_, attributes)));
            return;
        }
        write_gltf(output,
                   {loaded.site,
                    loaded.scene,
                    *shown.presentation,
                    settings,
                    {still.camera, still.sun.to_sun, still.sun.solar_hour},
                    attributes,
                    loaded.summary.credits},
                   observer_);
    }

    void render(const fs::path& output, Shard shard) {
        const Settings settings = resolve(chosen());
        if (const std::optional<FilmFormat> format = film_format(output)) {
            if (!spec_.option_names().empty()) {
                refuse_to_compare("a film");
            }
            prepare_film(output, settings, files());
            reread_for(shard);
            with_shard_stream(shard, output, spec_, "film", observer_, [&](const ShardStream& shard_stream) {
                film(output, *format, settings, shard_stream);
            });
            return;
        }
        if (shard.count != 0) {
            refuse("{}: only a film or a study can be split into shards.", output.string());
        }
        if (assigns(spec_.from_caller(), "history.years") && !settings.history.years.empty()) {
            refuse("{}: --years makes a film, such as an .mp4. For a picture of one year, use --year.",
                   output.string());
        }
        check_picture(output, settings, files());
        if (!spec_.option_names().empty()) {
            const PictureFormat format = picture_format(output);
            const auto [image, still] = options_picture(
                format == PictureFormat::png || format == PictureFormat::jpeg ? "" : "a .tif or an .exr");
            write_picture(output, image, still.settings, still.camera, show().loaded->site.origin);
            return;
        }
        const ShownSite shown = prepare(settings);
        const FilmPlan::Still still = own_still(shown);
        if (picture_format(output) == PictureFormat::tiff && !is_map(still.camera)) {
            observer_.note("Only --camera top, looking straight down, gives a georeferenced .tif.");
        }
        if (std::ranges::any_of(spec_.from_caller(),
                                [](const Assignment& one) { return one.key.starts_with("film."); })) {
            observer_.warning(
                "this is a single picture. For a film, name the output .mp4, .webm, .gif or "
                "frames/%04d.png.");
        }
        renderer_.writer_for(shown, observer_).picture(output, still);
    }

    void write_site_file(const fs::path& output) {
        check_output(output, files());
        const LatLon origin = show().loaded->site.origin;
        SiteFile pinned = spec_.whole();
        pinned.settings.push_back({"site.origin", to_toml(origin)});
        const Settings settings = resolve(pinned.settings);
        static_cast<void>(parse_moment(settings.sun.time, settings.sun.zone, origin));
        write_bytes(output, site_text(pinned, fs::absolute(output).parent_path()));
    }

    BenchResult bench(const BenchOptions& options) {
        const Settings settings = resolve(chosen());
        check_options(options);
        if (!options.picture.empty()) {
            check_picture(options.picture, settings, files());
        }
        const ShownSite shown = prepare(settings);
        const FilmPlan::Still own = is_own_view(options.view) ? own_still(shown) : FilmPlan::Still{};
        const BenchPath bench_path(shown.loaded->scene, options.view,
                                   {own.camera, own.sun.to_sun, own.sun.solar_hour});
        observer_.progress("Timing", -1);
        BenchResult result;
        renderer_.writer_for(shown, observer_).offscreen.use([&](Renderer& renderer) {
            result = run_benchmark(renderer, settings, bench_path, options.frames);
        });
        if (!options.picture.empty()) {
            const Shot shot = bench_path.shot(1);
            renderer_.writer_for(shown, observer_)
                .picture(options.picture, {settings, shot.camera, {shot.to_sun, shot.solar_hour, ""}});
        }
        return result;
    }

private:
    [[nodiscard]] Assignments chosen() const { return spec_.chosen(); }
    [[nodiscard]] ShownSite show_decorated(const std::string& option) {
        const Settings settings = resolve(chosen());
        return settings.decoration.enabled && settings.pass == Pass::color
                   ? pipeline_.show_decorated(option, spec_, observer_)
                   : pipeline_.show_option(option, spec_, observer_);
    }
    [[nodiscard]] std::vector<fs::path> files() const { return input_files(spec_); }

    /// Records when each of the files was written, and tells whether any was recorded otherwise before.
    bool note_changes(const std::vector<fs::path>& some) {
        bool has_changed = false;
        for (const fs::path& file : some) {
            std::error_code missing;
            const fs::file_time_type time = fs::last_write_time(file, missing);
            has_changed |= std::exchange(written_.try_emplace(file, time).first->second, time) != time;
        }
        return has_changed;
    }

    /// Drops the loaded scene before sharded work. A shard records the current state of its input files, so
    /// it must not use an earlier reading of them.
    void reread_for(Shard shard) {
        if (shard.count != 0) {
            pipeline_.forget();
        }
    }

    void export_page(const fs::path& output) {
        SceneBundle bundle = bundle_for_viewer(spec_, "", true, pipeline_, observer_).bundle;
        static_cast<void>(own_still(show()));  // This tells of the sun, and refuses an impossible camera.
        observer_.progress("Writing", -1);
        const std::size_t bytes = write_page(output, std::move(bundle), spec_.whole());
        observer_.note(fmt::format("The page is {:.1f} MB.", static_cast<double>(bytes) / 1e6));
    }

    void film(const fs::path& output, FilmFormat format, Settings settings, const ShardStream& shard_stream) {
        settings.picture.size = film_size(format, settings.picture.size);
        const ShownSite shown = prepare(settings);
        settings.camera = resolve(shown.settings).camera;
        const std::vector<Keyframe> keyframes = spec_.whole().keyframes;
        warn_of_camera_in_degrees(settings.camera, keyframes, shown.loaded->scene.origin, observer_);
        warn_of_far_origin(sunfield::plan(shown.loaded->scene.bounds), observer_);
        const FilmPlan plan(shown.loaded->scene, settings, keyframes);
        if (plan.timeline().moves()) {
            observer_.note(plan.timeline().description());
        } else {
            static_cast<void>(place_sun(settings, shown.loaded->scene.origin, observer_));
        }
        renderer_.writer_for(shown, observer_).film(output, plan, files(), shard_stream);
    }

    [[noreturn]] void refuse_to_compare(std::string_view output) const {
        refuse("{} cannot show several options side by side. Choose one of {}, {} with --only.", output,
               existing_name, join(spec_.option_names()));
    }

    void tell_of_options() {
        if (const std::vector<std::string> names = spec_.option_names(); !names.empty()) {
            observer_.note(fmt::format(
                "This shows the site without its options. For one of {}, add --only NAME.", join(names)));
        }
    }

    /// Draws the existing site and each option side by side. `obstacle` names an output that cannot hold
    /// that.
    [[nodiscard]] std::pair<Image, FilmPlan::Still> options_picture(std::string_view obstacle) {
        const Settings settings = resolve(chosen());
        if (!obstacle.empty() || settings.pass != Pass::color) {
            refuse_to_compare(obstacle.empty() ? "a data pass" : obstacle);
        }
        static_cast<void>(place_sun(settings, prepare(settings).loaded->site.origin, observer_));
        std::vector<std::string> names = spec_.option_names();
        names.emplace(names.begin(), existing_name);
        std::vector<ComparedSite> sites;
        for (const std::string& name : names) {
            const std::string& title = settings.caption.title;
            sites.push_back(
                {show_decorated(name), title.empty() ? name : fmt::format("{}: {}", title, name)});
        }
        std::vector<const LoadedScene*> loaded(sites.size());
        std::ranges::transform(sites, loaded.begin(),
                               [](const ComparedSite& site) { return site.shown.loaded.get(); });
        const auto [images, still] = draw_compared(sites, framing_of_proposals(chosen(), loaded),
                                                   Encoding::display, renderer_, observer_);
        return {side_by_side(images, usual_columns(images.size())), still};
    }

    /// Starts the renderer while the inputs load.
    [[nodiscard]] ShownSite prepare(const Settings& settings) {
        // Report a mistyped time before the load.
        static_cast<void>(parse_moment(settings.sun.time, settings.sun.zone, {}));
        ShownSite shown;
        renderer_.start(settings, [&] { shown = show_decorated(""); });
        return shown;
    }

    [[nodiscard]] FilmPlan::Still own_still(const ShownSite& shown) {
        const Settings settings = resolve(shown.settings);
        warn_of_camera_in_degrees(settings.camera, {}, shown.loaded->scene.origin, observer_);
        warn_of_far_origin(plan(shown.loaded->scene.bounds), observer_);
        const PlacedSun sun = place_sun(settings, shown.loaded->scene.origin, observer_);
        if (!busiest_spot(shown.loaded->scene, settings.camera).empty()) {
            observer_.note(
                "The buildings lie far apart, so only the largest group is framed. --camera top shows all, "
                "and --around chooses another.");
        }
        return {settings, frame_scene(shown.loaded->scene, settings, sun.to_sun), sun};
    }

    [[nodiscard]] StudyWriter study_writer(std::string_view kind) {
        return {kind, spec_, pipeline_, renderer_, observer_};
    }

    StoppableObserver observer_;
    ProjectSpec spec_;
    Pipeline pipeline_;
    LazyRenderer renderer_;
    std::map<fs::path, fs::file_time_type> written_;
};

Project::Project(Observer* observer) : state_(std::make_unique<State>(observer)) {}
Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

void Project::add(std::string_view argument) {
    state_->spec().add(argument);
}

void Project::add(const Input& input) {
    state_->spec().add(input);
}

void Project::add(Input input, std::vector<InputFeature> features) {
    add(with_features(std::move(input), std::move(features)));
}

void Project::add_option(std::string_view name, std::string_view argument) {
    state_->spec().add_option(std::string(name), argument);
}

void Project::add_option(std::string_view name, const Input& input) {
    state_->spec().add_option(std::string(name), input);
}

void Project::add_option(std::string_view name, Input input, std::vector<InputFeature> features) {
    add_option(name, with_features(std::move(input), std::move(features)));
}

void Project::set(std::string_view key, std::string_view value) {
    state_->spec().set({std::string(key), std::string(value)});
}

std::string Project::get(std::string_view key) const {
    return find_setting(key).text(resolve(state_->spec().chosen()));
}

void Project::clear() {
    state_->spec() = {};
}

void Project::refresh() {
    state_->refresh();
}

void Project::cancel_with(std::stop_token token) {
    state_->cancel_with(std::move(token));
}

Summary Project::summary() {
    const ShownSite shown = state_->show();
    Summary summary = shown.loaded->summary;
    summary.warnings = shown.warnings;
    return summary;
}

std::vector<Attribute> Project::attributes(std::size_t building) {
    const ShownSite shown = state_->show();
    const Site& site = shown.loaded->site;
    if (site.buildings.empty()) {
        refuse("this site has no buildings.");
    }
    if (building >= site.buildings.size()) {
        refuse("there is no building {}. They go by their index here, from 0 to {}, and not by their id.",
               building, site.buildings.size() - 1);
    }
    std::vector<Attribute> found;
    for (const AttributeTable::Entry& entry : site.attributes.row(site.buildings[building].row)) {
        found.push_back({site.attributes.names()[entry.name], std::string(site.attributes.value(entry))});
    }
    return found;
}

void Project::render(const fs::path& output) {
    state_->render(output, {});
}

void Project::render(const fs::path& output, Shard shard) {
    state_->render(output, shard);
}

std::vector<std::string> Project::study(const StudyOptions& options) {
    return state_->study(options);
}

StudyData Project::results(std::string_view kind, const ResultsOptions& options) {
    return state_->results(kind, options);
}

GrowthResult Project::grow(const GrowthOptions& options) {
    return state_->grow(options);
}

Picture Project::picture(const PictureOptions& options) {
    Image image = state_->picture(options);
    return {
        image.size.x,          image.size.y, image.channels, std::move(image.bytes), std::move(image.floats),
        std::move(image.bands)};
}

void Project::view() {
    state_->view();
}

void Project::export_to(const fs::path& output) {
    state_->export_to(output);
}

void Project::write_site_file(const fs::path& output) {
    state_->write_site_file(output);
}

BenchResult Project::bench(const BenchOptions& options) {
    return state_->bench(options);
}

}  // namespace sunfield
