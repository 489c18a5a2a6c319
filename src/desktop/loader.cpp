#include "desktop/loader.h"

#include <fmt/core.h>

#include <utility>

#include "document/input_files.h"
#include "document/site_file_writer.h"
#include "export/page/make_bundle.h"
#include "geo/time_zone.h"

namespace sunfield {
namespace {

/// Describes all that the loaded scene depends on, so that comparing two descriptions tells whether it is
/// stale.
std::string sources_of_model(const ProjectSpec& spec, const std::vector<std::filesystem::path>& files,
                             bool is_of_every_setting) {
    const SiteFile whole = spec.whole();
    const Settings settings = resolve(whole.settings);
    std::string text = site_tables(whole, "/");
    for (const Setting& setting : setting_table()) {
        text += setting.stage == Stage::frame && !is_of_every_setting ? "" : setting.toml(settings) + "\n";
    }
    for (const auto stamp : stamps_of({files.begin() + std::ssize(spec.site_files()), files.end()})) {
        text += fmt::format("{}\n", stamp.time_since_epoch().count());
    }
    return text;
}

}  // namespace

Stamps stamps_of(const std::vector<std::filesystem::path>& files) {
    Stamps stamps;
    for (const std::filesystem::path& file : files) {
        std::error_code missing;
        stamps.push_back(std::filesystem::last_write_time(file, missing));
    }
    return stamps;
}

ProjectSpec Loaded::changed_spec() const {
    ProjectSpec changed = spec;
    for (const Assignment& change : changes) {
        changed.set(change);
    }
    return changed;
}

void Loader::start(Loaded wanted) {
    progress("Reading", -1);
    result_ = std::async(std::launch::async, [this, loaded = std::move(wanted)]() mutable {
        loaded.spec = loaded.spec.reread();
        const ProjectSpec spec = loaded.changed_spec();
        const SunSettings sun = resolve(spec.chosen()).sun;
        static_cast<void>(parse_moment(sun.time, sun.zone, {}));  // Report a mistyped time before the load.
        loaded.files = input_files(spec);
        if (const std::string sources = sources_of_model(spec, loaded.files, finish_ != nullptr);
            std::exchange(loaded.made_from, sources) != sources) {
            const auto loaded_scene = std::make_shared<LoadedScene>(load_scene(spec, *this));
            if (finish_) {
                finish_(spec, *loaded_scene, *this);
            }
            loaded.loaded_scene = loaded_scene;
        }
        loaded.bundle = make_bundle(loaded.loaded_scene, spec,
                                    std::vector(loaded.loaded_scene->site.attributes.names().size(), true));
        return std::move(loaded);
    });
}

void Loader::progress(std::string_view task, double fraction) {
    const std::scoped_lock lock(mutex_);
    progress_ = {std::string(task), fraction};
}

std::optional<Loader::Progress> Loader::progress(double now_s) const {
    const std::scoped_lock lock(mutex_);
    if (!result_.valid()) {
        return std::nullopt;
    }
    return Progress{progress_.task, progress_.done < 0 ? glm::fract(now_s / 2) : progress_.done};
}

std::optional<Loaded> Loader::take() {
    if (!result_.valid() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    return result_.get();
}

}  // namespace sunfield
