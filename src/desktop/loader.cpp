#include "desktop/loader.h"

#include <fmt/format.h>

#include <utility>

#include "document/input_files.h"
#include "geo/time_zone.h"
#include "import/roles.h"
#include "pipeline/viewer_bundle.h"
#include "sunfield/error.h"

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

void Loader::start(Loaded wanted, std::optional<WindowExport> output, Assignments export_settings) {
    is_cancelled_ = false;
    progress("Reading", -1);
    result_ = std::async(std::launch::async, [this, loaded = std::move(wanted), output = std::move(output),
                                              more = std::move(export_settings)]() mutable {
        loaded.spec = loaded.spec.reread();
        const ProjectSpec spec = loaded.changed_spec();
        const SunSettings sun = resolve(spec.chosen()).sun;
        static_cast<void>(parse_moment(sun.time, sun.zone, {}));  // Report a mistyped time before the load.
        loaded.files = input_files(spec);
        loaded.pipeline.forget_if_changed(
            stamps_of({loaded.files.begin() + std::ssize(spec.site_files()), loaded.files.end()}));
        ViewerBundle made = bundle_for_viewer(spec, loaded.study, false, loaded.pipeline, *this);
        loaded.bundle = std::move(made.bundle);
        loaded.bundle.name = loaded.home.empty() ? loaded.bundle.name : loaded.home.stem().string();
        loaded.sites = std::move(made.sites);
        loaded.roles.clear();
        std::ranges::transform(spec.whole().inputs, std::back_inserter(loaded.roles), role_of);
        loaded.warnings = std::move(made.warnings);
        const auto runs = loaded.study.empty() ? nullptr : loaded.pipeline.study(loaded.study, spec, *this);
        loaded.headlines = runs ? headlines_of(*runs) : std::vector<std::string>();
        if (std::exchange(told_, runs).lock() != runs) {
            std::ranges::for_each(loaded.headlines, [&](const std::string& headline) { note(headline); });
        }
        if (output) {
            ProjectSpec exported = spec;
            std::ranges::for_each(more, [&](const Assignment& one) { exported.set(one); });
            Pipeline pipeline = loaded.pipeline;
            exporter_(*output, exported, pipeline, *this);
        }
        return std::move(loaded);
    });
}

void Loader::progress(std::string_view task, double fraction) {
    if (is_cancelled_) {
        throw Cancelled();
    }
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
