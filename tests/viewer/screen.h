#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry.h"

namespace sunfield::test {

/// A child process, which is ended when this object is destroyed.
class Child {
public:
    /// Starts `command` through the shell.
    explicit Child(const std::string& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// Returns the CPU time that the process has used, in clock ticks, over all its threads.
    [[nodiscard]] long cpu_time() const;

    /// Waits for the process to end, and returns its exit status.
    int wait();

private:
    pid_t id_ = 0;
};

/// Polls the condition for up to two minutes, and tells whether it came true.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// A private X server, with a mouse and a keyboard that a test can work.
class Desktop {
public:
    /// Starts the server, which keeps its files in `folder`.
    Desktop(const std::filesystem::path& folder, glm::ivec2 size, int dots_per_inch);
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// Returns the display's name, as the DISPLAY variable takes it.
    [[nodiscard]] std::string name() const;

    void move(glm::ivec2 pixel);
    void button(int number, bool is_down);
    void click(glm::ivec2 pixel, int number = 1);

    /// Presses a key or a combination, such as "f" or "Control_L+s".
    void press(const std::string& keys);
    void type(const std::string& letters);

    /// Drops a file on the window, as a file manager does.
    void drop(const std::filesystem::path& file);

    /// Returns the title of the only window, or empty text if there is none.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] glm::ivec3 color(glm::ivec2 pixel) const;

private:
    struct Server;
    std::unique_ptr<Server> server_;
};

}  // namespace sunfield::test
