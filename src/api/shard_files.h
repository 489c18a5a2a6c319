#pragma once

#include "core/ledger.h"
#include "import/brief.h"
#include "sunfield/observer.h"
#include "sunfield/shard.h"

namespace sunfield {

/// Calls `work` with the ledger of that shard, of their merging, or of a job that has none. It does not call
/// it for a shard that was finished with the same `task`, settings and inputs. Throws InputError for a
/// merging that lacks one.
void with_ledger(Shard shard, const std::filesystem::path& output, const Brief& brief, std::string_view task,
                 Observer& observer, const std::function<void(const Ledger&)>& work);

}  // namespace sunfield
