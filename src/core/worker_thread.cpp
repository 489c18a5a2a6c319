#include "core/worker_thread.h"

#include <condition_variable>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace sunfield {
namespace {

using Call = std::packaged_task<void()>;

/// Carries calls, one at a time, from a worker to the thread that waits for it.
class Mailbox {
public:
    /// Hands a call to the waiting thread. An empty call signals that the worker has finished.
    void post(Call call) {
        const std::scoped_lock lock(mutex_);
        call_ = std::move(call);
        posted_.notify_one();
    }

    Call take() {
        std::unique_lock lock(mutex_);
        posted_.wait(lock, [&] { return call_.has_value(); });
        return std::exchange(call_, std::nullopt).value();
    }

private:
    std::mutex mutex_;
    std::condition_variable posted_;
    std::optional<Call> call_;
};

/// The mailbox of the current thread, or null if that is not a worker.
thread_local Mailbox* own_mailbox = nullptr;

void run_outside_workers(const std::function<void()>& work) {
    if (own_mailbox == nullptr) {
        work();
        return;
    }
    Call call([&] { run_outside_workers(work); });
    std::future<void> done = call.get_future();
    own_mailbox->post(std::move(call));
    done.get();
}

}  // namespace

void run_on_worker(const std::function<void()>& work) {
    Mailbox mailbox;
    Call whole(work);
    std::future<void> done = whole.get_future();
    const std::jthread worker([&] {
        own_mailbox = &mailbox;
        whole();
        mailbox.post({});
    });
    for (Call call = mailbox.take(); call.valid(); call = mailbox.take()) {
        call();
    }
    done.get();
}

void RelayObserver::note(std::string_view text) {
    relay([&] { observer_->note(text); });
}

void RelayObserver::warning(std::string_view text) {
    relay([&] { observer_->warning(text); });
}

void RelayObserver::progress(std::string_view task, double fraction) {
    relay([&] { observer_->progress(task, fraction); });
}

void RelayObserver::relay(const std::function<void()>& call) const {
    if (observer_ != nullptr) {
        run_outside_workers(call);
    }
}

}  // namespace sunfield
