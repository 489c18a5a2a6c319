#include "sunfield/project.h"

#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <future>

#include "api/benchmark.h"
#include "api/production.h"
#include "core/fail.h"
#include "core/output_file.h"
#include "export/film_file.h"
#include "export/picture_file.h"
#include "export/site_text.h"
#include "import/clock.h"
#include "import/input_keys.h"
#include "import/load_site.h"
#include "import/site_file.h"
#include "mesh/build_scene.h"
#include "render/framing.h"
#include "render/landmarks.h"

namespace sunfield {

namespace fs = std::filesystem;

class Project::State {
public:
    explicit State(Observer* observer) : observer_(observer != nullptr ? observer : &silence_) {}

    void add(const Input& input) {
        check_input(input);
        inputs_.push_back(input);
        files_.push_back(input.path);
        model_.reset();
    }

    void add_site_file(const fs::path& path) {
        const SiteFile file = read_site_file(path);
        for (const Input& input : file.inputs) {
            add(input);
        }
        files_.push_back(path);
        from_files_.insert(from_files_.end(), file.settings.begin(), file.settings.end());
        edits_.insert(edits_.end(), file.edits.begin(), file.edits.end());
        if (!file.keyframes.empty()) {
            keyframes_ = file.keyframes;
        }
        model_.reset();
    }

    void set(const Assignment& assignment) {
        Settings trial;
        assign(trial, assignment);
        const Setting& setting = find_setting(assignment.key);
        if (setting.stage != Stage::frame && setting.toml(trial) != setting.toml(resolve(chosen()))) {
            model_.reset();
        }
        std::erase_if(from_caller_, [&](const Assignment& old) { return old.key == setting.name; });
        from_caller_.push_back({setting.name, assignment.value});
    }

    struct Model {
        Site site;
        Summary summary;
        Scene scene;
        bool in_studio = false;
    };

    Model& model() {
        if (!model_) {
            model_ = load();
        }
        return *model_;
    }

    void render(const fs::path& output) {
        const Settings settings = resolve(chosen());
        if (const std::optional<FilmFormat> format = film_format(output)) {
            film(output, *format, settings);
            return;
        }
        check_picture(output, settings, files());
        prepare(settings);
        const FilmPlan::Still still = own_still(settings);
        if (picture_format(output) == PictureFormat::tiff && !is_map(still.camera)) {
            observer_->note("Only --camera top, looking straight down, gives a georeferenced .tif.");
        }
        if (std::ranges::any_of(from_caller_,
                                [](const Assignment& one) { return one.key.starts_with("film."); })) {
            observer_->warning(
                "this is a single picture. For a film, name the output .mp4, .webm, .gif or "
                "frames/%04d.png.");
        }
        production().picture(output, still);
    }

    void write_site_file(const fs::path& output) {
        check_output(output, files());
        const LatLon origin = model().site.origin;
        Assignments pinned = chosen();
        pinned.push_back({"site.origin", fmt::format("{},{}", origin.lat, origin.lon)});
        const Settings settings = resolve(pinned);
        static_cast<void>(parse_moment(settings.sun.time, settings.sun.zone, origin));
        const std::string text =
            site_text({inputs_, pinned, edits_, keyframes_}, fs::absolute(output).parent_path());
        write_whole(output, [&](const fs::path& temporary) {
            if (!(std::ofstream(temporary) << text << std::flush)) {
                fail("the disk may be full.");
            }
        });
    }

    BenchResult bench(const BenchOptions& options) {
        const Settings settings = resolve(chosen());
        check_options(options);
        if (!options.picture.empty()) {
            check_picture(options.picture, settings, files());
        }
        prepare(settings);
        const FilmPlan::Still own = is_own_view(options.view) ? own_still(settings) : FilmPlan::Still{};
        const Flight flight(model_->scene, options.view, {own.camera, own.sun.to_sun, own.sun.solar_hour});
        observer_->progress("Timing", -1);
        BenchResult result = studio_->use(
            [&](Renderer& renderer) { return run_benchmark(renderer, settings, flight, options.frames); });
        if (!options.picture.empty()) {
            const Shot shot = flight.shot(1);
            production().picture(options.picture,
                                 {settings, shot.camera, {shot.to_sun, shot.solar_hour, ""}});
        }
        return result;
    }

private:
    [[nodiscard]] Assignments chosen() const {
        Assignments all = from_files_;
        all.insert(all.end(), from_caller_.begin(), from_caller_.end());
        return all;
    }

    [[nodiscard]] std::unique_ptr<Model> load() const {
        auto [site, summary] = load_site(inputs_, resolve(chosen()), edits_, *observer_);
        observer_->progress("Meshing", -1);
        Scene scene = build_scene(site);
        // What reading and meshing freed would otherwise stay resident beside the driver's copy.
        malloc_trim(0);
        const Measures measures = measure(scene);
        summary.buildings.footprint_area_m2 = measures.roof_area_m2;
        summary.buildings.volume_m3 = measures.volume_m3;
        summary.buildings.flattened_roofs += scene.flattened_roofs;
        if (scene.flattened_roofs > 0) {
            summary.warnings.push_back(fmt::format("{} could not be given the shape named, and stayed flat.",
                                                   counted(scene.flattened_roofs, "roof")));
        }
        if (summary.buildings.count > 0) {
            observer_->note(fmt::format("Read {}. Heights: {}", counted(summary.buildings.count, "building"),
                                        describe_heights(summary.buildings)));
        }
        if (const std::optional<TerrainSummary>& terrain = summary.terrain) {
            observer_->note(fmt::format("Terrain from {:.1f} to {:.1f} m", terrain->min_m, terrain->max_m));
        }
        for (const auto& [subject, text] : {std::pair("Land cover", describe_cover(summary.cover)),
                                            std::pair("Trees", describe_trees(summary.trees)),
                                            std::pair("Credit what you publish", join(summary.credits))}) {
            if (!text.empty()) {
                observer_->note(fmt::format("{}: {}", subject, text));
            }
        }
        for (const std::string& warning : summary.warnings) {
            observer_->warning(warning);
        }
        return std::make_unique<Model>(Model{std::move(site), std::move(summary), std::move(scene)});
    }

    /// What no output may replace.
    [[nodiscard]] std::vector<fs::path> files() const {
        std::vector<fs::path> all = files_;
        for (const std::string& name : files_named(chosen())) {
            all.emplace_back(name);
        }
        return all;
    }

    void film(const fs::path& output, FilmFormat format, Settings settings) {
        prepare_film(output, settings, files());
        settings.picture.size = film_size(format, settings.picture.size);
        prepare(settings);
        const FilmPlan plan(model_->scene, settings, keyframes_);
        if (plan.timeline().moves()) {
            observer_->note(plan.timeline().description());
        } else {
            static_cast<void>(place_sun(settings, model_->scene.origin, *observer_));
        }
        production().film(output, plan, files());
    }

    /// Starts the driver and compiles shaders while the inputs load, then hands it the scene.
    void prepare(const Settings& settings) {
        static_cast<void>(
            parse_moment(settings.sun.time, settings.sun.zone, {}));  // A typo should not wait for the load.
        if (!studio_ || device_ != settings.render.device) {
            auto starting =
                std::async(std::launch::async, [&] { return std::make_unique<Studio>(settings); });
            model().in_studio = false;
            studio_.reset();
            studio_ = starting.get();
            device_ = settings.render.device;
        }
        if (Model& loaded = model(); !loaded.in_studio) {
            studio_->use([&](Renderer& renderer) { renderer.load(loaded.scene); });
            loaded.in_studio = true;
        }
    }

    [[nodiscard]] FilmPlan::Still own_still(const Settings& settings) const {
        const PlacedSun sun = place_sun(settings, model_->scene.origin, *observer_);
        if (!busiest_spot(model_->scene, settings.camera).empty()) {
            observer_->note(
                "The buildings lie far apart, so only the largest group is framed. --camera top shows all, "
                "and --around chooses another.");
        }
        return {settings, frame_scene(model_->scene, settings, sun.to_sun), sun};
    }

    [[nodiscard]] Production production() const {
        return {model_->site, model_->summary.credits, *studio_, *observer_};
    }

    Observer silence_;
    Observer* observer_;
    std::vector<Input> inputs_;
    std::vector<fs::path> files_;  ///< Inputs and site files.
    std::vector<BuildingEdit> edits_;
    std::vector<Keyframe> keyframes_;
    Assignments from_files_;
    Assignments from_caller_;
    std::unique_ptr<Model> model_;
    std::unique_ptr<Studio> studio_;
    Device device_ = Device::automatic;
};

Project::Project(Observer* observer) : state_(std::make_unique<State>(observer)) {}
Project::Project(Project&&) noexcept = default;
Project& Project::operator=(Project&&) noexcept = default;
Project::~Project() = default;

void Project::add(std::string_view argument) {
    const std::size_t equals = argument.find('=');
    std::error_code missing;
    if (equals != std::string_view::npos && is_role(argument.substr(0, equals)) &&
        !fs::exists(argument, missing)) {
        add(Input{.path = argument.substr(equals + 1), .role = lower(argument.substr(0, equals))});
    } else if (is_site_file(argument)) {
        state_->add_site_file(argument);
    } else {
        add(Input{.path = argument});
    }
}

void Project::add(const Input& input) {
    state_->add(input);
}

void Project::set(std::string_view key, std::string_view value) {
    state_->set({std::string(key), std::string(value)});
}

Summary Project::summary() {
    return state_->model().summary;
}

std::vector<Attribute> Project::attributes(std::size_t building) {
    const Site& site = state_->model().site;
    if (site.buildings.empty()) {
        refuse("this site has no buildings.");
    }
    if (building >= site.buildings.size()) {
        refuse("there is no building {}. They are numbered from 0 to {}.", building,
               site.buildings.size() - 1);
    }
    std::vector<Attribute> found;
    for (const AttributeTable::Entry& entry : site.attributes.row(site.buildings[building].row)) {
        found.push_back({site.attributes.names()[entry.name], std::string(site.attributes.value(entry))});
    }
    return found;
}

void Project::render(const fs::path& output) {
    state_->render(output);
}

void Project::write_site_file(const fs::path& output) {
    state_->write_site_file(output);
}

BenchResult Project::bench(const BenchOptions& options) {
    return state_->bench(options);
}

}  // namespace sunfield
