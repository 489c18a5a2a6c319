#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include "json/json.h"
#include "sunfield/error.h"

namespace sunfield::cli {

Terminal::Terminal() : interactive_(isatty(STDERR_FILENO) != 0) {}

void Terminal::set_progress_format(std::string_view format) {
    if (format != "text" && format != "json" && format != "none") {
        throw InputError("--progress takes text, json or none.");
    }
    format_ = format == "text" ? Format::text : format == "json" ? Format::json : Format::none;
}

void Terminal::tell(std::string_view type, std::string_view prefix, std::string_view text) {
    clear_bar();
    std::cerr << (format_ == Format::json ? event_line(type, text)
                                          : std::string(prefix) + printable(text) + '\n');
}

void Terminal::note(std::string_view text) {
    tell("note", "", text);
}

void Terminal::warning(std::string_view text) {
    tell("warning", "Warning: ", text);
}

void Terminal::error(std::string_view text) {
    tell("error", "Error: ", text);
}

void Terminal::progress(std::string_view task, double fraction) {
    using namespace std::chrono_literals;
    const auto now = std::chrono::steady_clock::now();
    const bool is_new = std::exchange(task_, task) != task;
    if (is_new) {
        started_at_ = shown_at_ = now;
    }
    if (format_ != Format::text) {
        if (format_ == Format::json && (is_new || now - shown_at_ >= 200ms)) {
            shown_at_ = now;
            std::cerr << event_line("progress", task, fraction);
        }
        return;
    }
    // When standard error is not a terminal, progress is printed only every 30 seconds.
    if (!(interactive_ && is_new) && now - shown_at_ < (interactive_ ? 80ms : 30s)) {
        return;
    }
    shown_at_ = now;
    constexpr int width = 30;
    const std::string done(static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * width), '#');
    std::string bar = fraction < 0 ? "..." : fmt::format("[{:.<{}}] {:3.0f}%", done, width, 100 * fraction);
    if (const std::chrono::duration<double> taken = now - started_at_; fraction > 0 && taken > 1s) {
        const auto left_s = std::lround(taken.count() * (1 - fraction) / fraction);
        bar += left_s < 60 ? fmt::format(", {} s left", left_s)
                           : fmt::format(", {} min {:02} s left", left_s / 60, left_s % 60);
    }
    std::cerr << (interactive_ ? "\r" : "") << printable(task) << ' ' << bar
              << (interactive_ ? "\x1b[K" : "\n");
    bar_shown_ = interactive_;
}

void Terminal::result(std::string_view text) {
    clear_bar();
    if (!(std::cout << text << std::flush)) {
        throw Error("the result could not be written to standard output.");
    }
}

void Terminal::clear_bar() {
    if (bar_shown_) {
        std::cerr << "\r\x1b[K";
        bar_shown_ = false;
    }
}

std::string printable(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(
        safe, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, '?');
    return safe;
}

}  // namespace sunfield::cli
