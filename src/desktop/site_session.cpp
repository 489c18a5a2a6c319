#include "desktop/site_session.h"

#include <malloc.h>

#include <algorithm>

#include "render/gl/driver.h"
#include "sunfield/error.h"
#include "viewer/controls.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// Returns whether a path is a sidecar file. People often drop all the parts of a Shapefile or a raster
/// together.
bool is_companion(const fs::path& path) {
    constexpr std::array endings{".dbf", ".shx", ".prj", ".cpg", ".sbn", ".sbx", ".qix",
                                 ".qmd", ".tfw", ".pgw", ".jgw", ".ovr", ".mtl"};
    const std::string name = lower(path.filename().string());
    return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); }) ||
           name.ends_with(".aux.xml") || name.ends_with(".shp.xml");
}

bool names(const ProjectSpec& spec, const fs::path& path) {
    std::error_code missing;
    return std::ranges::any_of(spec.files(),
                               [&](const fs::path& file) { return fs::equivalent(file, path, missing); });
}

}  // namespace

SiteSession::SiteSession(const ProjectSpec& spec, Observer& observer, const std::string& study,
                         Pipeline pipeline)
    : observer_(observer), loader_(observer, study) {
    loaded_.spec = spec;
    loaded_.pipeline = std::move(pipeline);
    loaded_.files = spec.files();
    stamps_ = stamps_of(loaded_.files);
    is_starting_ = !spec.files().empty() || !spec.loose_inputs().empty() ||
                   resolve(spec.chosen()).terrain.generate != Landform::none;
    if (is_starting_) {
        request({loaded_});
    }
}

SiteSession::Request SiteSession::latest() const {
    return waiting_.value_or(running_ && !is_abandoned_ ? *running_ : Request{loaded_});
}

void SiteSession::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        error = "There is not enough memory for that.";
    } catch (const std::exception& thrown) {
        error = thrown.what();
        observer_.warning(error);
    }
}

void SiteSession::drop(const std::vector<std::string>& paths) {
    attempt([&] {
        Request next = std::ranges::any_of(paths, is_site_file) ? Request{{}, true} : latest();
        for (const std::string& path : paths) {
            if ((paths.size() == 1 || !is_companion(path)) && !names(next.wanted.spec, path)) {
                next.wanted.spec.add(path);
            }
        }
        request(next);
    });
}

void SiteSession::close() {
    viewer_.reset();
    loaded_ = {};
    waiting_.reset();
    is_abandoned_ = running_.has_value();
    stamps_.clear();
    error.clear();
    malloc_trim(0);
}

void SiteSession::operate(const std::string& id, const std::string& value, Change change) {
    const std::vector<Setting>& table = setting_table();
    const auto setting = std::ranges::find(table, id == "reset" ? value : id, &Setting::name);
    if (setting == table.end() || applies_at_once(*setting)) {
        sunfield::operate(viewer_->viewer_state(), id, value, change);
        return;
    }
    Request next = latest();
    std::erase_if(next.wanted.changes, [&](const Assignment& one) { return one.key == setting->name; });
    if (id != "reset") {
        next.wanted.changes.push_back({id, value});
    }
    static_cast<void>(next.wanted.changed_spec());
    request(next);
}

void SiteSession::show(Loaded loaded, bool is_another_site, glm::ivec2 window, glm::ivec2 pixels) {
    if (viewer_ && !is_another_site) {
        try {
            viewer_->replace(std::move(loaded.bundle));
        } catch (const InputError&) {
            throw;
        } catch (const std::exception&) {
            viewer_.reset();  // The viewer's renderer has released the old scene, and has no new one.
            throw;
        }
    } else {
        viewer_ = std::make_unique<Viewer>(std::move(loaded.bundle), window, pixels,
                                           gl::is_software(gl::driver_name()));
    }
    if (loaded.files != loaded_.files) {
        stamps_ = stamps_of(loaded.files);
    }
    loaded_ = std::move(loaded);
    error.clear();
    malloc_trim(0);
}

Stamps SiteSession::folder_stamps() const {
    std::vector<fs::path> folders = loaded_.spec.files();
    for (fs::path& path : folders) {
        path = fs::absolute(path).parent_path();
    }
    return stamps_of(folders);
}

bool SiteSession::update(double now_s, glm::ivec2 window, glm::ivec2 pixels) {
    const auto take = [&] {
        if (std::optional<Loaded> loaded = loader_.take(); loaded && !is_abandoned_) {
            show(std::move(*loaded), running_.value().is_another_site, window, pixels);
        }
    };
    is_starting_ ? take() : attempt(take);
    const bool has_ended = running_ && !loader_.progress(now_s);
    if (has_ended) {
        running_.reset();
        folder_stamps_ = folder_stamps();
        is_starting_ = is_abandoned_ = false;
    }
    if (now_s > looked_s_ + 0.25) {
        looked_s_ = now_s;
        if (const Stamps stamps = stamps_of(loaded_.files);
            std::exchange(stamps_, stamps) != stamps ||
            (!error.empty() && std::exchange(folder_stamps_, folder_stamps()) != folder_stamps())) {
            request(latest());
        }
    }
    if (waiting_ && !running_) {
        running_ = std::exchange(waiting_, std::nullopt);
        loader_.start(running_.value().wanted);
    }
    return has_ended;
}

}  // namespace sunfield
