#pragma once

namespace sunfield {

/// One of several runs that share a film or a study. Each leaves its work in a folder beside the first
/// output, and does nothing if it is already there. A last run, with the number 0, merges them into the
/// outputs.
struct Shard {
    int number = 0;  ///< From 1 to `count`.
    int count = 0;   ///< With 0 there are no shards, and one run does it all.
};

}  // namespace sunfield
