#pragma once

#include <filesystem>
#include <functional>

#include "desktop/lettering.h"

namespace sunfield {

/// A dialog for choosing a file to open or to write. It is drawn in the window, so it needs no desktop
/// environment.
class FileDialog {
public:
    struct Question {
        std::string title;
        std::filesystem::path suggested;  ///< A folder, or for writing, a file.
        bool writes = false;
        std::vector<std::string> roles{};  ///< If there are any, the user chooses one of them too.
        /// Takes the answer. If it throws, the dialog stays open and shows the error.
        std::function<void(const std::filesystem::path&, const std::string& role)> answer{};
        /// Throws if a file may not be written, before the user is asked whether to replace it.
        std::function<void(const std::filesystem::path&)> check{};
    };

    void ask(Question question);
    [[nodiscard]] bool is_open() const { return question_.has_value(); }
    void dismiss() { question_.reset(); }

    /// Draws the dialog. Returns true if the user has answered, in which case `deliver` must be called once
    /// the frame has been drawn.
    bool show(Lettering& lettering);
    void deliver();

private:
    struct Entry {
        bool is_file = false;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    bool show_entries(Lettering& lettering);

    std::optional<Question> question_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string role_;
    std::string message_;
    std::filesystem::path confirmed_;  ///< The file that the user has been told would be replaced.
    bool wants_focus_ = false;
};

}  // namespace sunfield
