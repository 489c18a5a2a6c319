#pragma once

#include <functional>

#include "sunfield/observer.h"

// Some work changes the state of the thread that does it: a seccomp filter, or a current OpenGL context. Such
// work gets a thread of its own, so that the host program's threads stay as they were.

namespace sunfield {

/// Runs `work` on a new thread and waits for it. Rethrows any exception from `work` on the calling thread.
void run_on_worker(const std::function<void()>& work);

/// Passes each call on to another observer. A call from a worker is made on the thread that waits for that
/// worker, so the host program's code never runs under the worker's restrictions.
class RelayObserver : public Observer {
public:
    /// Relays to `observer`, or drops all calls if it is null.
    explicit RelayObserver(Observer* observer) : observer_(observer) {}

    void note(std::string_view text) override;
    void warning(std::string_view text) override;
    void progress(std::string_view task, double fraction) override;

private:
    void relay(const std::function<void()>& call) const;

    Observer* observer_;
};

}  // namespace sunfield
