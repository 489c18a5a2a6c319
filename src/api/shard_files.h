#pragma once

#include "core/shard_stream.h"
#include "document/project_spec.h"
#include "sunfield/observer.h"
#include "sunfield/shard.h"

namespace sunfield {

/// Calls `work` with a stream that writes one shard, reads all the shards to merge them, or does neither for
/// a job without shards. It skips a shard that was already finished with the same `task`, settings and
/// inputs. Throws InputError if a merge lacks a shard.
void with_shard_stream(Shard shard, const std::filesystem::path& output, const ProjectSpec& spec,
                       std::string_view task, Observer& observer,
                       const std::function<void(const ShardStream&)>& work);

}  // namespace sunfield
