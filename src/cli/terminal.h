#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "sunfield/observer.h"

namespace sunfield::cli {

/// Writes messages to standard error, with a progress bar if that is a terminal, and results to standard
/// output.
class Terminal : public Observer {
public:
    Terminal();

    void note(std::string_view text) override;
    void warning(std::string_view text) override;
    void progress(std::string_view task, double fraction) override;

    void error(std::string_view text);

    /// Writes a result to standard output. Throws Error if that fails.
    void result(std::string_view text);

    void clear_bar();

    /// Chooses how messages and progress are written: "text", "json" for a line of JSON each, or "none" for
    /// text without progress. Throws InputError for any other word.
    void set_progress_format(std::string_view format);

private:
    enum class Format { text, json, none };

    void tell(std::string_view type, std::string_view prefix, std::string_view text);

    Format format_ = Format::text;
    bool interactive_;
    bool bar_shown_ = false;
    std::string task_;
    std::chrono::steady_clock::time_point started_at_;
    std::chrono::steady_clock::time_point shown_at_;
};

/// Returns the text with control characters replaced, so that text from a file cannot command the terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace sunfield::cli
