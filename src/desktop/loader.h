#pragma once

#include <future>
#include <mutex>

#include "load/load_scene.h"
#include "scene/scene_bundle.h"

namespace sunfield {

/// When each file was last written, or the earliest time if it is missing.
using Stamps = std::vector<std::filesystem::file_time_type>;
[[nodiscard]] Stamps stamps_of(const std::vector<std::filesystem::path>& files);

struct Loaded {
    ProjectSpec spec;
    Assignments changes;  ///< Made in the window, to settings that need the files.
    std::shared_ptr<const LoadedScene> loaded_scene;
    std::string made_from;  ///< All that the model depends on.
    SceneBundle bundle;
    std::vector<std::filesystem::path> files;  ///< All that the brief depends on, which the window watches.

    [[nodiscard]] ProjectSpec changed_spec() const;
};

/// Reads and meshes a site on another thread.
class Loader : private Observer {
public:
    struct Progress {
        std::string task;
        double done = 0;  ///< It goes round and round while the task's size is unknown.
    };

    /// Notes and warnings go on to `observer`.
    Loader(Observer& observer, Finishing finish) : observer_(observer), finish_(std::move(finish)) {}

    /// Only while it is idle. The site files are read anew, but the model in `wanted` is kept if it still
    /// holds.
    void start(Loaded wanted);

    /// Nothing while it is idle.
    [[nodiscard]] std::optional<Progress> progress(double now_s) const;

    /// Nothing until it has finished. Throws what the loading threw.
    [[nodiscard]] std::optional<Loaded> take();

private:
    void note(std::string_view text) override { observer_.note(text); }
    void warning(std::string_view text) override { observer_.warning(text); }
    void progress(std::string_view task, double fraction) override;

    Observer& observer_;
    Finishing finish_;
    mutable std::mutex mutex_;
    Progress progress_;
    std::future<Loaded> result_;
};

}  // namespace sunfield
