#pragma once

#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "sunfield/project.h"

namespace sunfield {

/// A project that works on one thread while another, which holds Python's lock, collects its messages and may
/// cancel it. No Python code ever runs on the library's threads.
class Session : private Observer {
public:
    [[nodiscard]] Project& project() { return project_; }

    /// Clears the project for a new description, and forgets any earlier cancellation.
    void start();

    /// Any thread may call these two.
    void cancel() { stop_.request_stop(); }

    /// Returns the messages since the last call and then the latest progress, each as `--progress json`
    /// prints it.
    [[nodiscard]] std::vector<std::string> take_events();

private:
    void note(std::string_view text) override;
    void warning(std::string_view text) override;
    void progress(std::string_view task, double fraction) override;

    Project project_{this};
    std::stop_source stop_;
    std::mutex mutex_;
    std::vector<std::string> messages_;
    std::string task_;  ///< The task of the latest progress, or empty if that has been taken.
    double fraction_ = 0;
};

}  // namespace sunfield
