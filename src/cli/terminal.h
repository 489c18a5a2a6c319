#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "sunfield/observer.h"

namespace sunfield::cli {

/// Messages go to standard error, with a progress bar if that is a terminal; results go to standard output.
class Terminal : public Observer {
public:
    Terminal();

    void note(std::string_view text) override;
    void warning(std::string_view text) override;
    void progress(std::string_view task, double fraction) override;

    void error(std::string_view text);

    /// Throws Error if standard output cannot take it.
    void result(std::string_view text);

    void clear_bar();

private:
    bool interactive_;
    bool bar_shown_ = false;
    std::string task_;
    std::chrono::steady_clock::time_point started_at_;
    std::chrono::steady_clock::time_point shown_at_;
};

/// With control characters replaced, so that text from a file cannot command the terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace sunfield::cli
