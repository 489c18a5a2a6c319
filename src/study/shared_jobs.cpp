#include "study/shared_jobs.h"

#include "study/setup.h"

namespace sunfield {

void share_jobs(const StudyContext& context, std::size_t count, const std::function<void(std::size_t)>& work,
                const std::function<void(std::size_t, const JobCarrier&)>& carry) {
    const ShardStream& stream = context.shard_stream;
    for (std::size_t part = stream.first; part < stream.end; ++part) {
        for (std::size_t job = stream.start_of(part, count); job < stream.start_of(part + 1, count); ++job) {
            if (!stream.is_merging) {
                work(job);
            }
            if (stream.transfer) {
                carry(job, {stream, part});
            }
        }
    }
}

void end_if_shard(const StudyContext& context) {
    if (context.shard_stream.is_shard()) {
        throw RunFinished();
    }
}

StudyContext without_shards(StudyContext context) {
    context.shard_stream = {};
    return context;
}

}  // namespace sunfield
