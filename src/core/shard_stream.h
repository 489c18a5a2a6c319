#pragma once

#include <functional>
#include <span>
#include <type_traits>

namespace sunfield {

/// Carries results from the shards of a job to the run that merges them. Both sides make the same calls in
/// the same order: in a shard they write its own part, and in the merging run they read every part.
struct ShardStream {
    std::size_t parts = 1;
    std::size_t first = 0;  ///< This run handles the parts from `first` up to, but not including, `end`.
    std::size_t end = 1;
    bool is_merging = false;
    /// Writes or reads the bytes of one part. It is empty if the job has no shards.
    std::function<void(std::size_t part, std::span<std::byte>)> transfer{};

    [[nodiscard]] bool is_shard() const { return transfer && !is_merging; }

    /// Writes `values` in a shard, or fills them in the merging run. `transfer` must not be empty.
    template <class Value, std::size_t size>
    void pass(std::size_t part, std::span<Value, size> values) const {
        static_assert(std::is_trivially_copyable_v<Value>);
        transfer(part, std::as_writable_bytes(values));
    }

    /// Returns the index of a part's first item, when `items` items are divided evenly among the parts.
    [[nodiscard]] std::size_t start_of(std::size_t part, std::size_t items) const {
        return items * part / parts;
    }
};

}  // namespace sunfield
