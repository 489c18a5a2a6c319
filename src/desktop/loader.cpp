#include "desktop/loader.h"

#include <fmt/core.h>

#include <utility>

#include "export/make_exhibit.h"
#include "export/site_text.h"
#include "import/clock.h"
#include "import/input_files.h"

namespace sunfield {
namespace {

std::string sources_of_model(const Brief& brief, const std::vector<std::filesystem::path>& files,
                             bool is_of_every_setting) {
    const SiteFile whole = brief.whole();
    const Settings settings = resolve(whole.settings);
    std::string text = site_tables(whole, "/");
    for (const Setting& setting : setting_table()) {
        text += setting.stage == Stage::frame && !is_of_every_setting ? "" : setting.toml(settings) + "\n";
    }
    for (const auto stamp : stamps_of({files.begin() + std::ssize(brief.site_files()), files.end()})) {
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

Brief Loaded::changed_brief() const {
    Brief changed = brief;
    for (const Assignment& change : changes) {
        changed.set(change);
    }
    return changed;
}

void Loader::start(Loaded wanted) {
    progress("Reading", -1);
    result_ = std::async(std::launch::async, [this, loaded = std::move(wanted)]() mutable {
        loaded.brief = loaded.brief.reread();
        const Brief brief = loaded.changed_brief();
        const SunSettings sun = resolve(brief.chosen()).sun;
        static_cast<void>(parse_moment(sun.time, sun.zone, {}));  // A typo should not wait for the load.
        loaded.files = input_files(brief);
        if (const std::string sources = sources_of_model(brief, loaded.files, finish_ != nullptr);
            std::exchange(loaded.made_from, sources) != sources) {
            const auto model = std::make_shared<Model>(load_model(brief, *this));
            if (finish_) {
                finish_(brief, *model, *this);
            }
            loaded.model = model;
        }
        loaded.exhibit = make_exhibit(loaded.model, brief,
                                      std::vector(loaded.model->site.attributes.names().size(), true));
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
