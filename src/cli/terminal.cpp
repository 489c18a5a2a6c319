#include "cli/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "sunfield/error.h"

namespace sunfield::cli {

Terminal::Terminal() : interactive_(isatty(STDERR_FILENO) != 0) {}

void Terminal::note(std::string_view text) {
    clear_bar();
    std::cerr << printable(text) << '\n';
}

void Terminal::warning(std::string_view text) {
    note("Warning: " + std::string(text));
}

void Terminal::error(std::string_view text) {
    note("Error: " + std::string(text));
}

void Terminal::progress(std::string_view task, double fraction) {
    const auto now = std::chrono::steady_clock::now();
    if (!interactive_ || (task == task_ && now - shown_at_ < std::chrono::milliseconds(80))) {
        return;
    }
    task_ = task;
    shown_at_ = now;
    bar_shown_ = true;
    constexpr int width = 30;
    const std::string done(static_cast<std::size_t>(std::clamp(fraction, 0.0, 1.0) * width), '#');
    const std::string bar =
        fraction < 0 ? "..." : fmt::format("[{:.<{}}] {:3.0f}%", done, width, 100 * fraction);
    std::cerr << fmt::format("\r{} {}\x1b[K", printable(task), bar);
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
