#include "desktop/file_dialog.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "desktop/widgets.h"
#include "export/text_encoding.h"

namespace sunfield {

namespace fs = std::filesystem;

void FileDialog::ask(Question question) {
    const fs::path suggested = fs::absolute(question.suggested.empty() ? "." : question.suggested);
    enter(question.writes ? suggested.parent_path() : suggested);
    name_ = question.writes ? suggested.filename().string() : "";
    role_ = question.roles.empty() ? "" : question.roles.front();
    confirmed_.clear();
    question_ = std::move(question);
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    entries_ = {{false, ".."}};
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        std::error_code unknown;
        if (const std::string name = entry->path().filename().string(); !name.starts_with('.')) {
            entries_.push_back({!entry->is_directory(unknown), name});
        }
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return Entry{entry.is_file, lower(entry.name)};
    });
    message_ = error ? "This folder cannot be read: " + error.message() + "." : "";
    wants_focus_ = true;
}

bool FileDialog::show_entries(Lettering& lettering) {
    std::optional<Entry> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()), 24);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            ImGui::PushID(i);
            if (ImGui::Selectable("##entry", entry.name == name_, 0, {0, 18})) {
                clicked = entry;
            }
            ImGui::SameLine(6);
            lettering.write(
                {valid_text(entry.name) + (entry.is_file ? "" : "/"), 13, !entry.is_file, 480, 1});
            ImGui::PopID();
        }
    }
    if (clicked && !clicked->is_file) {
        enter(folder_ / clicked->name);
        ImGui::SetScrollY(0);
    }
    // A second click on a file answers.
    return clicked && clicked->is_file && std::exchange(name_, clicked->name) == clicked->name;
}

bool FileDialog::show(Lettering& lettering) {
    if (!question_) {
        return false;
    }
    const Question& question = *question_;
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float width = std::min(size.x - 60, 520.F);
    bool answers = false;
    bool cancels = false;
    ImGui::SetNextWindowBgAlpha(1);
    show_panel("dialog", {size.x / 2, size.y / 2}, {0.5, 0.5}, size.y, [&] {
        lettering.write({question.title, 15, true, width});
        lettering.write({valid_text(folder_.string()), 13, false, width, 2}, true);
        ImGui::BeginChild("entries", {width, std::clamp(size.y - 260, 72.F, 340.F)});
        answers = show_entries(lettering);
        ImGui::EndChild();
        if (std::exchange(wants_focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(width);
        answers = ImGui::InputTextWithHint(
                      "##name", "A name, or a whole path", &name_,
                      ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
                  answers;
        if (!question.roles.empty()) {
            show_row({.kind = Control::Kind::choice,
                      .id = "role",
                      .label = "Its role",
                      .value = role_,
                      .choices = question.roles},
                     [&](const std::string&, const std::string& role, Change) { role_ = role; });
        }
        if (!message_.empty()) {
            write_error(lettering, message_, width);
        }
        answers = pill(question.writes ? "Save" : "Open", true) || answers;
        ImGui::SameLine();
        cancels = pill("Cancel", false);
    });
    if (cancels) {
        dismiss();
    }
    return answers && !cancels;
}

void FileDialog::deliver() {
    if (!question_) {
        return;
    }
    const Question question = *question_;
    fs::path path = folder_ / name_;
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        enter(path);
        name_ = question.writes ? question.suggested.filename().string() : "";
        return;
    }
    path += question.writes && !path.has_extension() ? question.suggested.extension() : "";
    wants_focus_ = true;
    try {
        if (!question.writes && !fs::exists(path, missing)) {
            refuse("There is no file {}.", path.string());
        }
        if (question.check) {
            question.check(path);
        }
        if (question.writes && fs::exists(path, missing) && std::exchange(confirmed_, path) != path) {
            refuse("{} exists. Save again to replace it.", path.filename().string());
        }
        question.answer(path, role_);
        dismiss();
    } catch (const Error& error) {
        message_ = error.what();
    }
}

}  // namespace sunfield
