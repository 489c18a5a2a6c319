#pragma once

#include <future>
#include <mutex>

#include "pipeline/pipeline.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// Returns the modification time of each file, or the earliest possible time for one that is missing.
[[nodiscard]] Stamps stamps_of(const std::vector<std::filesystem::path>& files);

/// A site as the window has loaded it, with what it was loaded from.
struct Loaded {
    ProjectSpec spec;
    Assignments changes;  ///< Changes made in the window to settings that need the input files.
    Pipeline pipeline;
    ShownSite shown;
    SceneBundle bundle;
    /// Every file that `spec` depends on. The window watches them.
    std::vector<std::filesystem::path> files;

    [[nodiscard]] ProjectSpec changed_spec() const;
};

/// Reads and meshes a site on another thread.
class Loader : private Observer {
public:
    struct Progress {
        std::string task;
        double done = 0;  ///< The fraction done. It cycles while the task's size is unknown.
    };

    /// Notes and warnings are forwarded to `observer`. `study` names the study to show, if there is one.
    Loader(Observer& observer, std::string study) : observer_(observer), study_(std::move(study)) {}

    /// Starts loading, which is allowed only while the loader is idle. The site files are read again, but the
    /// pipeline in `wanted` keeps whatever is still up to date.
    void start(Loaded wanted);

    /// Returns the progress of the current load, or nothing while the loader is idle.
    [[nodiscard]] std::optional<Progress> progress(double now_s) const;

    /// Returns the loaded site, or nothing until loading has finished. Rethrows any exception from loading.
    [[nodiscard]] std::optional<Loaded> take();

private:
    void note(std::string_view text) override { observer_.note(text); }
    void warning(std::string_view text) override { observer_.warning(text); }
    void progress(std::string_view task, double fraction) override;

    Observer& observer_;
    std::string study_;
    std::weak_ptr<const StudyRuns> told_;  ///< The last result whose headlines were passed on.
    mutable std::mutex mutex_;
    Progress progress_;
    std::future<Loaded> result_;
};

}  // namespace sunfield
