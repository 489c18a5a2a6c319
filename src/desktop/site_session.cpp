#include "desktop/site_session.h"

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "document/input_files.h"
#include "document/site_file_writer.h"
#include "platform/platform.h"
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
                         Pipeline pipeline, Exporter exporter)
    : observer_(observer), loader_(observer, std::move(exporter)) {
    loaded_.spec = spec;
    loaded_.study = study;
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
    if (waiting_) {
        return *waiting_;
    }
    return running_ && !is_abandoned_ ? Request{running_->wanted, running_->is_another_site}
                                      : Request{loaded_};
}

void SiteSession::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Cancelled&) {
        news = "Cancelled.";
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
    loader_.cancel();
    earlier_.clear();
    viewer_.reset();
    loaded_ = {};
    waiting_.reset();
    is_abandoned_ = running_.has_value();
    stamps_.clear();
    error.clear();
    platform::return_free_memory();
}

void SiteSession::edit(const std::function<void(SiteFile&)>& change, const std::string& study) {
    Request next = latest();
    SiteFile site = next.wanted.changed_spec().whole();
    change(site);
    next.wanted.spec = ProjectSpec::of(std::move(site));
    if (!study.empty()) {
        check_study(study, next.wanted.spec);
    }
    next.wanted.changes.clear();
    next.wanted.study = study;
    next.wanted.is_unsaved = next.is_edit = true;
    request(next);
}

void SiteSession::undo() {
    if (earlier_.empty() || running_ || waiting_) {
        return;
    }
    Request next = latest();
    std::tie(next.wanted.spec, next.wanted.changes) = earlier_.back();
    earlier_.pop_back();
    next.wanted.study.clear();
    next.wanted.is_unsaved = true;
    request(next);
}

void SiteSession::check_destination(const fs::path& path) const {
    std::vector<fs::path> inputs = input_files(latest().wanted.changed_spec());
    inputs.insert(inputs.end(), opened_.begin(), opened_.end());
    check_output(path, inputs);
}

Assignments SiteSession::viewer_settings() const {
    Assignments changes = viewer_ ? viewer_->viewer_state().changes() : Assignments();
    // In a study, shadows are the reader's aid, and no part of the result's pictures.
    std::erase_if(changes, [&](const Assignment& one) {
        return !loaded_.study.empty() && one.key == "shadows.enabled";
    });
    return changes;
}

void SiteSession::export_to(const WindowExport& output) {
    check_destination(output.output);
    Request next = latest();
    next.output = output;
    request(next);
}

void SiteSession::cancel() {
    loader_.cancel();
    waiting_.reset();
    is_starting_ = false;
}

void SiteSession::save_site(const fs::path& path) {
    if (!viewer_ || running_ || waiting_) {
        refuse("the site is still loading. Save it when that has ended.");
    }
    check_destination(path);
    SiteFile site = document();
    Assignments view = viewer_->as_settings();
    // The file stands for the whole job, so it keeps all its options and all its results.
    std::erase_if(view, [&](const Assignment& one) {
        return one.key == "proposal.option" || one.key == "style.selected" || one.key == "study.show" ||
               one.key == "study.keeps_view" || (one.key == "shadows.enabled" && !loaded_.study.empty());
    });
    site.settings = site.settings + view;
    const std::string command =
        loaded_.study.empty()
            ? ""
            : fmt::format("## Its study: sunfield study {} THIS_FILE -o report.pdf\n", loaded_.study);
    write_bytes(path, command + site_text(site, fs::absolute(path).parent_path()));
    loaded_.home = path;
    loaded_.is_unsaved = false;
    news = "Saved " + path.string();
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
    for (const fs::path& file : loaded_.spec.site_files()) {
        loaded_.home = loaded_.home.empty() ? file : loaded_.home;
        if (std::ranges::count(opened_, file) == 0) {
            opened_.push_back(file);
        }
    }
    error.clear();
    platform::return_free_memory();
}

Stamps SiteSession::folder_stamps() const {
    std::vector<fs::path> folders = loaded_.spec.files();
    for (fs::path& path : folders) {
        path = fs::absolute(path).parent_path();
    }
    return stamps_of(folders);
}

void SiteSession::take_result(glm::ivec2 window, glm::ivec2 pixels) {
    std::optional<Loaded> loaded = loader_.take();
    if (!loaded || is_abandoned_ || !running_) {
        return;
    }
    const Request done = *running_;
    const std::pair before(loaded_.spec, loaded_.changes);
    const bool had_site = viewer_ != nullptr;
    show(std::move(*loaded), done.is_another_site, window, pixels);
    if (done.is_another_site) {
        earlier_.clear();
    } else if (done.is_edit && had_site) {
        earlier_.push_back(before);
    }
    if (done.output) {
        news = "Saved " + done.output->output.string();
    }
}

bool SiteSession::update(double now_s, glm::ivec2 window, glm::ivec2 pixels) {
    const auto take = [&] { take_result(window, pixels); };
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
        loader_.start(running_.value().wanted, running_.value().output, viewer_settings());
    }
    return has_ended;
}

}  // namespace sunfield
