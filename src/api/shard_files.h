#pragma once

#include <map>

#include "core/shard_stream.h"
#include "document/project_spec.h"
#include "sunfield/observer.h"
#include "sunfield/shard.h"

namespace sunfield {

/// The shards that a merge cannot use, such as "3/8", by what is wrong with them.
using ShardFaults = std::map<std::string, std::vector<std::string>>;

/// Describes everything that a job's results depend on, so that shards of another job can be recognised.
[[nodiscard]] std::string job_text(const ProjectSpec& spec, std::string_view task,
                                   const std::filesystem::path& output);

/// Returns the folder in which the shards of a job with that first output leave their work.
[[nodiscard]] std::filesystem::path shard_folder(const std::filesystem::path& output);

/// These throw InputError for a shard that cannot be, and for a merge with any fault.
void check_shard(Shard shard, const std::filesystem::path& output);
void require_no_faults(const std::filesystem::path& output, const ShardFaults& faults);

void tell_of_finished(Shard shard, bool was_already, Observer& observer);

/// Calls `work` with a stream that writes one shard, reads all the shards to merge them, or does neither for
/// a job without shards. It skips a shard that was already finished with the same `task`, settings and
/// inputs. Throws InputError if a merge lacks a shard.
void with_shard_stream(Shard shard, const std::filesystem::path& output, const ProjectSpec& spec,
                       std::string_view task, Observer& observer,
                       const std::function<void(const ShardStream&)>& work);

}  // namespace sunfield
