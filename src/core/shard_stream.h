#pragma once

#include <functional>
#include <span>
#include <type_traits>

namespace sunfield {

/// Carries results from the shards of a job to the run that merges them. Both make the same calls in the same
/// order: a shard's write its own part, and the merging run's read every part.
struct ShardStream {
    std::size_t parts = 1;
    std::size_t first = 0;  ///< This run passes the parts from here to before `end`.
    std::size_t end = 1;
    bool is_merging = false;
    std::function<void(std::size_t part, std::span<std::byte>)>
        transfer{};  ///< Empty if the job has no shards.

    [[nodiscard]] bool is_shard() const { return transfer && !is_merging; }

    template <class Value, std::size_t size>
    void pass(std::size_t part, std::span<Value, size> values) const {
        static_assert(std::is_trivially_copyable_v<Value>);
        transfer(part, std::as_writable_bytes(values));
    }

    /// Where a part starts among so many items.
    [[nodiscard]] std::size_t start_of(std::size_t part, std::size_t items) const {
        return items * part / parts;
    }
};

}  // namespace sunfield
