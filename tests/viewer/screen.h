#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry.h"

namespace sunfield::test {

/// A program that is ended when this is.
class Child {
public:
    /// `command` is for the shell.
    explicit Child(const std::string& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// In clock ticks, over all threads.
    [[nodiscard]] long cpu_time() const;

    /// Waits for its end, and returns its exit status.
    int wait();

private:
    pid_t id_ = 0;
};

/// Tries for up to two minutes.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

/// An X server of its own, with a mouse and a keyboard.
class Desktop {
public:
    /// The folder is for its files.
    Desktop(const std::filesystem::path& folder, glm::ivec2 size, int dots_per_inch);
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// For DISPLAY.
    [[nodiscard]] std::string name() const;

    void move(glm::ivec2 pixel);
    void button(int number, bool is_down);
    void click(glm::ivec2 pixel, int number = 1);

    /// Such as "f", or "Control_L+s".
    void press(const std::string& keys);
    void type(const std::string& letters);

    /// As a file manager does it.
    void drop(const std::filesystem::path& file);

    /// Of the only window; empty if there is none.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] glm::ivec3 color(glm::ivec2 pixel) const;

private:
    struct Server;
    std::unique_ptr<Server> server_;
};

}  // namespace sunfield::test
