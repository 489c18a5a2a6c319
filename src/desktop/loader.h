#pragma once

#include <atomic>
#include <future>
#include <mutex>

#include "desktop/window_export.h"
#include "pipeline/pipeline.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// Returns the modification time of each file, or the earliest possible time for one that is missing.
[[nodiscard]] Stamps stamps_of(const std::vector<std::filesystem::path>& files);

/// A site as the window has loaded it, with what it was loaded from.
struct Loaded {
    ProjectSpec spec;
    Assignments changes;  ///< Changes made in the window to settings that need the input files.
    std::string study;    ///< The kind of study that is shown, if any.
    /// The site file that was opened or last saved. It is known even after an edit has cut `spec` loose from
    /// it.
    std::filesystem::path home;
    bool is_unsaved = false;  ///< Whether the site has been edited since then.
    Pipeline pipeline;
    std::map<std::string, ShownSite>
        sites;                       ///< The site of each option, by the name that the viewer has for it.
    std::vector<std::string> roles;  ///< The role of each input, as it was given or found from the file.
    std::vector<std::string> warnings;
    std::vector<std::string> headlines;
    SceneBundle bundle;  ///< The viewer takes this.
    /// Every file that `spec` depends on. The window watches them.
    std::vector<std::filesystem::path> files;

    [[nodiscard]] ProjectSpec changed_spec() const;
};

/// Reads and meshes a site, runs its study and writes its exports, on another thread.
class Loader : private Observer {
public:
    struct Progress {
        std::string task;
        double done = 0;  ///< The fraction done. It cycles while the task's size is unknown.
    };

    /// Notes and warnings are forwarded to `observer`.
    Loader(Observer& observer, Exporter exporter) : observer_(observer), exporter_(std::move(exporter)) {}
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    ~Loader() override { cancel(); }

    /// Starts loading, which is allowed only while the loader is idle. The site files are read again, but the
    /// pipeline in `wanted` keeps whatever is still up to date.
    /// `output` is written afterwards, with `export_settings` as well.
    void start(Loaded wanted, std::optional<WindowExport> output, Assignments export_settings);

    /// Makes the current load end with Cancelled at its next report of progress.
    void cancel() { is_cancelled_ = true; }

    /// Returns the progress of the current load, or nothing while the loader is idle.
    [[nodiscard]] std::optional<Progress> progress(double now_s) const;

    /// Returns the loaded site, or nothing until loading has finished. Rethrows any exception from loading.
    [[nodiscard]] std::optional<Loaded> take();

private:
    void note(std::string_view text) override { observer_.note(text); }
    void warning(std::string_view text) override { observer_.warning(text); }
    void progress(std::string_view task, double fraction) override;

    Observer& observer_;
    Exporter exporter_;
    std::atomic<bool> is_cancelled_ = false;
    std::weak_ptr<const StudyRuns> told_;  ///< The last result whose headlines were passed on.
    mutable std::mutex mutex_;
    Progress progress_;
    std::future<Loaded> result_;
};

}  // namespace sunfield
