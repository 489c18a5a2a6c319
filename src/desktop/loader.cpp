#include "desktop/loader.h"

#include <fmt/core.h>

#include <utility>

#include "document/input_files.h"
#include "export/page/make_bundle.h"
#include "geo/time_zone.h"

namespace sunfield {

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
        loaded.pipeline.forget_if_changed(
            stamps_of({loaded.files.begin() + std::ssize(spec.site_files()), loaded.files.end()}));
        if (study_.empty()) {
            loaded.shown = loaded.pipeline.show(spec, *this);
        } else {
            loaded.shown = loaded.pipeline.show_study(study_, spec, *this);
            if (const auto result = loaded.pipeline.study(study_, spec, *this);
                std::exchange(told_, result).lock() != result) {
                std::ranges::for_each(headlines_of(*result),
                                      [&](const std::string& headline) { note(headline); });
            }
        }
        loaded.bundle = make_bundle(loaded.shown, spec,
                                    std::vector(loaded.shown.loaded->site.attributes.names().size(), true));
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
