#include "sunfield/project.h"

#include <algorithm>
#include <future>
#include <utility>

#include "api/benchmark.h"
#include "api/camera_checks.h"
#include "api/frame_writer.h"
#include "api/shard_files.h"
#include "api/study_checks.h"
#include "api/study_run.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "core/worker_thread.h"
#include "desktop/app.h"
#include "document/input_files.h"
#include "document/site_file_writer.h"
#include "export/attribute_choice.h"
#include "export/film/film_file.h"
#include "export/gltf/gltf.h"
#include "export/image/picture_file.h"
#include "export/page/make_bundle.h"
#include "export/page/page_file.h"
#include "geo/time_zone.h"
#include "load/load_scene.h"
#include "scene/bundle_bytes.h"
#include "view/framing.h"
#include "view/landmarks.h"

namespace sunfield {

namespace fs = std::filesystem;

class Project::State {
public:
    explicit State(Observer* observer) : observer_(observer) {}

    void add(const auto& input) {
        spec_.add(input);
        loaded_scene_.reset();
    }

    void set(const Assignment& assignment) {
        const Setting& setting = find_setting(assignment.key);
        const auto stale_with = [&] {
            return setting.stage != Stage::import ? "" : setting.toml(resolve(chosen()));
        };
        const std::string before = stale_with();
        spec_.set(assignment);
        if (stale_with() != before) {
            loaded_scene_.reset();
        }
    }

    const LoadedScene& loaded_scene() {
        if (!loaded_scene_) {
            is_uploaded_ = false;
            loaded_scene_ = std::make_shared<LoadedScene>(load_scene(spec_, observer_));
        }
        return *loaded_scene_;
    }

    std::vector<std::string> study(const StudyOptions& options) {
        check_study(options, spec_);
        reread_for(options.shard);
        std::vector<std::string> headlines;
        if (!options.view || !options.outputs.empty() || !options.page.empty()) {
            with_shard_stream(options.shard, options.outputs.empty() ? options.page : options.outputs.front(),
                              spec_, options.kind, observer_, [&](const ShardStream& shard_stream) {
                                  warn_of_camera_in_degrees(resolve(chosen()).camera, {},
                                                            loaded_scene().site.origin, observer_);
                                  // The study takes the scene, which is put back only if no later picture
                                  // would show the study's colours.
                                  const std::shared_ptr<LoadedScene> studied =
                                      std::exchange(loaded_scene_, nullptr);
                                  headlines = run_study(options, spec_, studied, observer_, shard_stream);
                                  loaded_scene_ = studied->scene.overlay.exists() ? nullptr : studied;
                              });
        }
        if (options.view) {
            run_window(spec_, observer_,
                       [&](const ProjectSpec& spec, LoadedScene& loaded, Observer& observer) {
                           colour_by_study(options.kind, spec, loaded, observer);
                       });
        }
        return headlines;
    }

    void view() { run_window(spec_, observer_); }

    void export_to(const fs::path& output) {
        const Settings settings = resolve(chosen());
        const std::string ending = ending_of(output);
        const bool is_page = ending == ".html";
        if (is_page) {
            check_page_support();
        } else if (ending != ".glb" && ending != ".scene") {
            refuse("{}: name the output .html for a web page, or .glb for glTF.", output.string());
        }
        check_output(output, files());
        const LoadedScene& loaded = loaded_scene();
        const std::vector<bool> attributes = choose_attributes(loaded.site.attributes, settings, observer_);
        const FilmPlan::Still still = own_still(settings);
        observer_.progress("Writing", -1);
        if (is_page) {
            const std::size_t bytes =
                write_page(output, make_bundle(loaded_scene_, spec_, attributes), spec_.whole());
            observer_.note(fmt::format("The page is {:.1f} MB.", static_cast<double>(bytes) / 1e6));
            return;
        }
        if (ending == ".scene") {
            write_bytes(output, pack_bundle(make_bundle(loaded_scene_, spec_, attributes)));
            return;
        }
        write_gltf(output,
                   {loaded.site,
                    loaded.scene,
                    settings,
                    {still.camera, still.sun.to_sun, still.sun.solar_hour},
                    attributes,
                    loaded.summary.credits},
                   observer_);
    }

    void render(const fs::path& output, Shard shard) {
        const Settings settings = resolve(chosen());
        if (const std::optional<FilmFormat> format = film_format(output)) {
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
        check_picture(output, settings, files());
        prepare(settings);
        const FilmPlan::Still still = own_still(settings);
        if (picture_format(output) == PictureFormat::tiff && !is_map(still.camera)) {
            observer_.note("Only --camera top, looking straight down, gives a georeferenced .tif.");
        }
        if (std::ranges::any_of(spec_.from_caller(),
                                [](const Assignment& one) { return one.key.starts_with("film."); })) {
            observer_.warning(
                "this is a single picture. For a film, name the output .mp4, .webm, .gif or "
                "frames/%04d.png.");
        }
        frame_writer().picture(output, still);
    }

    void write_site_file(const fs::path& output) {
        check_output(output, files());
        const LatLon origin = loaded_scene().site.origin;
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
        prepare(settings);
        const FilmPlan::Still own = is_own_view(options.view) ? own_still(settings) : FilmPlan::Still{};
        const BenchPath bench_path(loaded_scene_->scene, options.view,
                                   {own.camera, own.sun.to_sun, own.sun.solar_hour});
        observer_.progress("Timing", -1);
        BenchResult result;
        offscreen_->use([&](Renderer& renderer) {
            result = run_benchmark(renderer, settings, bench_path, options.frames);
        });
        if (!options.picture.empty()) {
            const Shot shot = bench_path.shot(1);
            frame_writer().picture(options.picture,
                                   {settings, shot.camera, {shot.to_sun, shot.solar_hour, ""}});
        }
        return result;
    }

private:
    [[nodiscard]] Assignments chosen() const { return spec_.chosen(); }
    [[nodiscard]] std::vector<fs::path> files() const { return input_files(spec_); }

    /// Drops the loaded scene before sharded work. A shard records the current state of its input files, so
    /// it must not use an earlier reading of them.
    void reread_for(Shard shard) {
        if (shard.count != 0) {
            loaded_scene_.reset();
        }
    }

    void film(const fs::path& output, FilmFormat format, Settings settings, const ShardStream& shard_stream) {
        settings.picture.size = film_size(format, settings.picture.size);
        prepare(settings);
        const std::vector<Keyframe> keyframes = spec_.whole().keyframes;
        warn_of_camera_in_degrees(settings.camera, keyframes, loaded_scene_->scene.origin, observer_);
        warn_of_far_origin(sunfield::plan(loaded_scene_->scene.bounds), observer_);
        const FilmPlan plan(loaded_scene_->scene, settings, keyframes);
        if (plan.timeline().moves()) {
            observer_.note(plan.timeline().description());
        } else {
            static_cast<void>(place_sun(settings, loaded_scene_->scene.origin, observer_));
        }
        frame_writer().film(output, plan, files(), shard_stream);
    }

    /// Starts the OpenGL driver and compiles shaders while the inputs load, then uploads the scene.
    void prepare(const Settings& settings) {
        // Report a mistyped time before the load.
        static_cast<void>(parse_moment(settings.sun.time, settings.sun.zone, {}));
        if (!offscreen_ || device_ != settings.render.device) {
            auto starting =
                std::async(std::launch::async, [&] { return std::make_unique<OffscreenRenderer>(settings); });
            static_cast<void>(loaded_scene());
            is_uploaded_ = false;
            offscreen_.reset();
            offscreen_ = starting.get();
            device_ = settings.render.device;
        }
        if (const LoadedScene& loaded = loaded_scene(); !is_uploaded_) {
            offscreen_->use([&](Renderer& renderer) { renderer.load(loaded.scene); });
            is_uploaded_ = true;
        }
    }

    [[nodiscard]] FilmPlan::Still own_still(const Settings& settings) {
        warn_of_camera_in_degrees(settings.camera, {}, loaded_scene_->scene.origin, observer_);
        warn_of_far_origin(plan(loaded_scene_->scene.bounds), observer_);
        const PlacedSun sun = place_sun(settings, loaded_scene_->scene.origin, observer_);
        if (!busiest_spot(loaded_scene_->scene, settings.camera).empty()) {
            observer_.note(
                "The buildings lie far apart, so only the largest group is framed. --camera top shows all, "
                "and --around chooses another.");
        }
        return {settings, frame_scene(loaded_scene_->scene, settings, sun.to_sun), sun};
    }

    [[nodiscard]] FrameWriter frame_writer() {
        return {loaded_scene_->site, loaded_scene_->summary.credits, *offscreen_, observer_};
    }

    RelayObserver observer_;
    ProjectSpec spec_;
    std::shared_ptr<LoadedScene> loaded_scene_;
    bool is_uploaded_ = false;
    std::unique_ptr<OffscreenRenderer> offscreen_;
    Device device_ = Device::automatic;
};

Project::Project(Observer* observer) : state_(std::make_unique<State>(observer)) {}
Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

void Project::add(std::string_view argument) {
    state_->add(argument);
}

void Project::add(const Input& input) {
    state_->add(input);
}

void Project::set(std::string_view key, std::string_view value) {
    state_->set({std::string(key), std::string(value)});
}

Summary Project::summary() {
    return state_->loaded_scene().summary;
}

std::vector<Attribute> Project::attributes(std::size_t building) {
    const Site& site = state_->loaded_scene().site;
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
