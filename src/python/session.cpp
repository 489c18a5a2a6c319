#include "python/session.h"

#include <utility>

#include "json/json.h"

namespace sunfield {

void Session::start() {
    project_.clear();
    stop_ = {};
    project_.cancel_with(stop_.get_token());
}

std::vector<std::string> Session::take_events() {
    const std::scoped_lock lock(mutex_);
    if (!task_.empty()) {
        messages_.push_back(event_line("progress", std::exchange(task_, {}), fraction_));
    }
    return std::exchange(messages_, {});
}

void Session::note(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(event_line("note", text));
}

void Session::warning(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    messages_.push_back(event_line("warning", text));
}

void Session::progress(std::string_view task, double fraction) {
    const std::scoped_lock lock(mutex_);
    task_ = task;
    fraction_ = fraction;
}

}  // namespace sunfield
