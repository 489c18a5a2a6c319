#pragma once

#include "study/context.h"

// These functions divide a study among shards when its work is a list of jobs, and not its sensors.

namespace sunfield {

/// Takes the result of one job from the shard that did it to the run that merges the shards.
struct JobCarrier {
    const ShardStream& stream;
    std::size_t part = 0;

    /// Writes the values in a shard, and replaces them in the merging run.
    template <class Value>
    void carry(std::vector<Value>& values) const {
        std::array<std::uint64_t, 1> count{values.size()};
        stream.pass(part, std::span(count));
        values.resize(count[0]);
        stream.pass(part, std::span(values));
    }
};

/// Calls `work` for each job that is this run's to do. If there are shards, it calls `carry` for each job
/// that is handed on or taken over.
void share_jobs(const StudyContext& context, std::size_t count,
                const std::function<void(std::size_t job)>& work,
                const std::function<void(std::size_t job, const JobCarrier&)>& carry);

/// Ends a shard's run, by throwing RunFinished. Call it after the last `share_jobs`.
void end_if_shard(const StudyContext& context);

/// Returns the context with no shards, so that `measure_sensors` places all the sensors.
[[nodiscard]] StudyContext without_shards(StudyContext context);

}  // namespace sunfield
