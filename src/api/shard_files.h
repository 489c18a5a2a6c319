#pragma once

#include "core/shard_stream.h"
#include "document/project_spec.h"
#include "sunfield/observer.h"
#include "sunfield/shard.h"

namespace sunfield {

/// Calls `work` with the ledger of that shard, of their merging, or of a job that has none. It does not call
/// it for a shard that was finished with the same `task`, settings and inputs. Throws InputError for a
/// merging that lacks one.
void with_shard_stream(Shard shard, const std::filesystem::path& output, const ProjectSpec& spec,
                       std::string_view task, Observer& observer,
                       const std::function<void(const ShardStream&)>& work);

}  // namespace sunfield
