#pragma once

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
                Pipeline pipeline = {});

    /// Opens dropped files. A site file replaces the open site, and data files are added to it.
    void drop(const std::vector<std::string>& paths);
    void close();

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

private:
    struct Request {
        Loaded wanted;
        bool is_another_site = false;
    };

    /// Returns the most recent request, whether or not it has finished loading.
    [[nodiscard]] Request latest() const;
    void request(Request next) { waiting_ = std::move(next); }
    /// Returns the modification times of the site's folders. After a failed load, a file that appears there
    /// may be the one that was missing.
    [[nodiscard]] Stamps folder_stamps() const;

    void show(Loaded loaded, bool is_another_site, glm::ivec2 window, glm::ivec2 pixels);

    Observer& observer_;
    Loader loader_;
    Loaded loaded_;
    std::unique_ptr<Viewer> viewer_;
    std::optional<Request> running_;
    std::optional<Request> waiting_;
    bool is_starting_ = false;
    bool is_abandoned_ = false;  ///< True if the site was closed while the current load was running.
    Stamps stamps_;
    Stamps folder_stamps_;
    double looked_s_ = 0;
};

}  // namespace sunfield
