#pragma once

#include <algorithm>

#include "desktop/loader.h"
#include "viewer/viewer.h"

namespace sunfield {

/// The site that a window has open. It loads files that are dropped on the window or edited, and keeps the
/// last good site if loading fails.
class SiteSession {
public:
    /// `spec` may be empty, for a window with no site yet. `study` names a study whose result is shown, and
    /// `pipeline` may already hold that result.
    SiteSession(const ProjectSpec& spec, Observer& observer, const std::string& study = "",
                Pipeline pipeline = {}, Exporter exporter = {});

    /// Opens dropped files. A site file replaces the open site, and data files are added to it.
    void drop(const std::vector<std::string>& paths);
    void close();

    /// Changes the site as its site file would hold it, and loads that. Results no longer hold, and are
    /// dropped unless `study` names a study to run. If the changed site cannot be loaded, the change is lost.
    void edit(const std::function<void(SiteFile&)>& change, const std::string& study = "");
    void undo();
    [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }

    /// Writes a report or a page once the site is up to date, with the settings that the viewer has.
    void export_to(const WindowExport& output);
    void cancel();

    /// Writes the site, with the camera, the time and the viewer's settings, as a site file. It may replace a
    /// file that it wrote itself, but none that was opened.
    void save_site(const std::filesystem::path& path);

    /// Throws InputError if `path` cannot be written, or is one of the site's own files.
    void check_destination(const std::filesystem::path& path) const;

    [[nodiscard]] bool was_opened(const std::filesystem::path& path) const {
        return std::ranges::count(opened_, path) > 0;
    }

    /// Returns the site with all the edits so far, whether or not they have been loaded.
    [[nodiscard]] SiteFile document() const { return latest().wanted.changed_spec().whole(); }

    /// Applies a control like the viewer's `operate`, but also handles the settings that need the input
    /// files.
    void operate(const std::string& id, const std::string& value, Change change);

    /// Checks the files for changes from time to time, and shows a site that has finished loading. Returns
    /// true if anything changed. Throws if the site named on the command line cannot be loaded.
    bool update(double now_s, glm::ivec2 window, glm::ivec2 pixels);

    /// Runs `action`. If it throws, the error is shown in the window and the session goes on.
    void attempt(const std::function<void()>& action);

    [[nodiscard]] Viewer* viewer() const { return viewer_.get(); }
    [[nodiscard]] const Loaded& loaded() const { return loaded_; }
    [[nodiscard]] std::optional<Loader::Progress> progress(double now_s) const {
        return loader_.progress(now_s);
    }

    std::string error;
    std::string news;  ///< What has just been written or cancelled. The window takes it.

private:
    struct Request {
        Loaded wanted;
        bool is_another_site = false;
        bool is_edit = false;
        std::optional<WindowExport> output{};
    };

    /// Returns the most recent request, whether or not it has finished loading.
    [[nodiscard]] Request latest() const;
    void request(Request next) { waiting_ = std::move(next); }
    /// Returns the modification times of the site's folders. After a failed load, a file that appears there
    /// may be the one that was missing.
    [[nodiscard]] Stamps folder_stamps() const;

    [[nodiscard]] Assignments viewer_settings() const;
    void take_result(glm::ivec2 window, glm::ivec2 pixels);
    void show(Loaded loaded, bool is_another_site, glm::ivec2 window, glm::ivec2 pixels);

    Observer& observer_;
    Loader loader_;
    Loaded loaded_;
    std::unique_ptr<Viewer> viewer_;
    std::optional<Request> running_;
    std::optional<Request> waiting_;
    std::vector<std::pair<ProjectSpec, Assignments>>
        earlier_;                                ///< The site and its changes before each edit.
    std::vector<std::filesystem::path> opened_;  ///< The site files that were opened, which nothing replaces.
    bool is_starting_ = false;
    bool is_abandoned_ = false;  ///< True if the site was closed while the current load was running.
    Stamps stamps_;
    Stamps folder_stamps_;
    double looked_s_ = 0;
};

}  // namespace sunfield
