#pragma once

#include "desktop/loader.h"
#include "viewer/viewer.h"

namespace sunfield {

/// The site that a window has open. It loads what is dropped or edited, and keeps the last good site when
/// that fails.
class SiteSession {
public:
    /// The brief may be empty.
    SiteSession(const ProjectSpec& spec, Observer& observer, const Finishing& finish = {});

    /// A site file takes the place of what is open, and data files are added to it.
    void drop(const std::vector<std::string>& paths);
    void close();

    /// As the viewer's `operate`, but also for the settings that need the files.
    void operate(const std::string& id, const std::string& value, Change change);

    /// Looks at the files now and then, and takes what has loaded. True if anything changed. If what the
    /// command line named cannot be loaded, it throws.
    bool update(double now_s, glm::ivec2 window, glm::ivec2 pixels);

    /// Shows an error that `action` throws, and goes on.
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

    /// The latest wish, whether or not it has loaded.
    [[nodiscard]] Request latest() const;
    void request(Request next) { waiting_ = std::move(next); }
    /// After a failure, a file that appears nearby may be the one that was missing.
    [[nodiscard]] Stamps folder_stamps() const;

    void show(Loaded loaded, bool is_another_site, glm::ivec2 window, glm::ivec2 pixels);

    Observer& observer_;
    Loader loader_;
    Loaded loaded_;
    std::unique_ptr<Viewer> viewer_;
    std::optional<Request> running_;
    std::optional<Request> waiting_;
    bool is_starting_ = false;
    bool is_abandoned_ = false;  ///< The site was closed while this load ran.
    Stamps stamps_;
    Stamps folder_stamps_;
    double looked_s_ = 0;
};

}  // namespace sunfield
