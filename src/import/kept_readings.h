#pragma once

#include <algorithm>
#include <any>
#include <string>
#include <vector>

#include "sunfield/input.h"

namespace sunfield {

/// Holds what was read from a site's large inputs, so that another proposal needs only its own file read.
/// Whoever owns it drops it when a file or an import setting changes.
class KeptReadings {
public:
    /// Returns what `read` returns. If `kept` is not null, `read` is called only the first time for these
    /// inputs and this `manner`, which spells whatever else the result depends on.
    template <class Read>
    static auto get(KeptReadings* kept, const std::vector<Input>& inputs, const std::string& manner,
                    const Read& read) {
        if (kept == nullptr) {
            return read();
        }
        auto entry = std::ranges::find_if(
            kept->entries_, [&](const Entry& one) { return one.inputs == inputs && one.manner == manner; });
        if (entry == kept->entries_.end()) {
            entry = kept->entries_.insert(entry, {inputs, manner, read()});
        }
        entry->is_used = true;
        return std::any_cast<decltype(read())>(entry->value);
    }

    /// Frees what has not been asked for since the last call.
    void drop_unused() {
        std::erase_if(entries_, [](const Entry& entry) { return !entry.is_used; });
        std::ranges::for_each(entries_, [](Entry& entry) { entry.is_used = false; });
    }

private:
    struct Entry {
        std::vector<Input> inputs;
        std::string manner;
        std::any value;
        bool is_used = true;
    };

    std::vector<Entry> entries_;
};

}  // namespace sunfield
