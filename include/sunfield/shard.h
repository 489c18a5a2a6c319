#pragma once

namespace sunfield {

/// One of several runs that share the work of a film or a study. Each leaves its results in a folder beside
/// the first output, and does nothing if they are already there. A last run, with the number 0, merges them
/// into the outputs.
struct Shard {
    int number = 0;  ///< This shard's number, from 1 to `count`, or 0 to merge.
    int count = 0;   ///< The number of shards. With 0, one run does all the work.
};

}  // namespace sunfield
