#pragma once

#include <string_view>

namespace sunfield {

/// Receives the library's messages and progress. Calls come one at a time, though not always on the caller's
/// thread.
class Observer {
public:
    virtual ~Observer() = default;

    /// Reports a choice made on the user's behalf, such as the field that heights came from.
    virtual void note(std::string_view /*text*/) {}

    /// Reports something that may make the result differ from what the user meant.
    virtual void warning(std::string_view /*text*/) {}

    /// Reports progress. `fraction` runs from 0 to 1, and is negative while the size of the task is unknown.
    virtual void progress(std::string_view /*task*/, double /*fraction*/) {}
};

}  // namespace sunfield
