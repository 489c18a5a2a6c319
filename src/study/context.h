#pragma once

#include <span>

#include "core/shard_stream.h"
#include "scene/loaded_scene.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

/// What a study can check before any file is read.
struct StudyRequest {
    const Settings& settings;

    /// The settings that came from flags or from the library, not from a site file.
    const Assignments& from_caller;
    std::span<const Input> inputs;
    bool has_proposed_edits = false;  ///< Whether a design option removes a building or changes its height.

    /// Tells whether the caller gave that setting a value other than the one that turns it off.
    [[nodiscard]] bool sets(std::string_view key) const;
    [[nodiscard]] bool has_role(std::string_view role) const;
};

class KeptWork;
struct District;
struct SharedWork;

/// What a run is for. A study need not look at this.
enum class RunPurpose : std::uint8_t {
    result,
    rehearsal,  ///< The run only serves to learn the names of the columns, and so has very few sensors.
    check,      ///< The run only serves to find what the study refuses, and ends before it places a sensor.
};

/// What a study is given to run. A study throws InputError for a job that cannot be done.
struct StudyContext {
    const LoadedScene& loaded;
    const Settings& settings;
    Observer& observer;

    /// Only `study/setup` and `study/sensors` use this. A study is written as if there were no shards.
    ShardStream shard_stream{};

    SharedWork* shared = nullptr;  ///< What the runs for several options share, or null for a single run.
    /// Whether several options or rules are studied together. A rule then measures only what it judges.
    bool is_one_of_several = false;
    /// Whether another rule in the same list judges the points as windows, so that one for open spaces
    /// ignores them.
    bool points_are_windows = false;
    RunPurpose purpose = RunPurpose::result;
    KeptWork* kept = nullptr;  ///< What earlier runs of the project have left to be used again, if anything.
    /// If this is set, the site holds only one district of a city and what can shade it.
    const District* district = nullptr;
};

}  // namespace sunfield
