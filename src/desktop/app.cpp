#include "desktop/app.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>

#include "desktop/gui.h"
#include "desktop/panels.h"
#include "desktop/saving.h"
#include "desktop/site_session.h"
#include "export/text_encoding.h"
#include "viewer/facts.h"

namespace sunfield {
namespace {

using Kind = WindowEvent::Kind;

/// Dear ImGui sizes a panel by its content in the previous frame, so a layout takes a few frames to settle.
constexpr int frames_to_settle = 3;

glm::ivec2 first_size(const ProjectSpec& spec) {
    const Assignments chosen = spec.chosen();
    return assigns(chosen, "picture.size") ? resolve(chosen).picture.size : glm::ivec2(1280, 800);
}

/// Returns whether a key repeats while it is held. Only those that step through time do.
bool repeats(const std::string& key) {
    return key == "," || key == "." || key == "[" || key == "]";
}

class App {
public:
    App(const ProjectSpec& spec, Observer& observer, const std::string& study, Pipeline pipeline,
        Exporter exporter)
        : observer_(observer),
          window_(first_size(spec), "Sunfield"),
          gui_(window_),
          session_(spec, observer, study, std::move(pipeline), std::move(exporter)) {}

    void run() {
        while (!quits_) {
            window_.wait(patience_s());
            hear_events();
            if (window_.take_close_request()) {
                operate("quit", "", Change::step);
            }
            const bool is_loading = session_.progress(0).has_value();
            const bool drew = advance();
            if (drew || stale_frames_ > 0 || (is_loading && Window::now_s() > painted_s_ + 0.1)) {
                paint();
            }
        }
        window_.hide();  // Hide at once, since exit must wait for any load that is under way.
    }

private:
    /// Returns how long to wait for an event. An idle window wakes only to check whether its files have
    /// changed.
    [[nodiscard]] double patience_s() const {
        const bool is_busy = session_.viewer() != nullptr && session_.viewer()->is_busy();
        return stale_frames_ > 0 ? 0 : is_busy ? 0.002 : session_.progress(0) ? 0.02 : 0.5;
    }

    void hear_events() {
        bool has_moved_on_gui = false;
        for (bool must_paint = false; !must_paint && !window_.events.empty(); window_.events.pop_front()) {
            const WindowEvent& event = window_.events.front();
            // The controls must see the pointer arrive before they see a button pressed or released.
            if (event.kind == Kind::button && has_moved_on_gui) {
                return;
            }
            const bool is_covered = commands_.dialog.is_open() || Gui::covers(event.pixel);
            if (std::exchange(was_covered_, is_covered) || is_covered || is_pressing_gui_ ||
                event.kind != Kind::move || commands_.tools.mode() != SiteTools::Mode::none) {
                stale_frames_ = frames_to_settle;
                has_moved_on_gui = has_moved_on_gui || event.kind == Kind::move;
            }
            session_.attempt([&] { route(event, is_covered); });
            must_paint = Gui::hear(event);
        }
    }

    void route(const WindowEvent& event, bool is_covered) {
        Viewer* viewer = session_.viewer();
        if (event.kind == Kind::drop) {
            if (std::ranges::none_of(event.paths, is_site_file) || may_discard()) {
                session_.drop(event.paths);
            }
        } else if (event.kind == Kind::key) {
            hear_key(event);
        } else if (event.kind == Kind::button || event.kind == Kind::move) {
            hear_pointer(event, is_covered);
        } else if (viewer != nullptr && event.kind == Kind::wheel && !is_covered) {
            viewer->wheel(event.pixel, event.notches);
        } else if (viewer != nullptr && event.kind == Kind::blur) {
            viewer->release_keys();
        }
    }

    void hear_pointer(const WindowEvent& event, bool is_covered) {
        using Pointer = PointerEvent::Kind;
        const Pointer kind = event.kind == Kind::move ? Pointer::move
                             : event.is_down          ? Pointer::down
                                                      : Pointer::up;
        const bool was_pressing_gui = is_pressing_gui_;
        if (kind != Pointer::move) {
            is_pressing_gui_ = kind == Pointer::down && is_covered;
        }
        const bool turns = event.code != GLFW_MOUSE_BUTTON_LEFT ||
                           (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT)) != 0;
        const PointerEvent pointer{kind, 0, event.pixel, turns, event.time_s};
        if (session_.viewer() != nullptr && !was_pressing_gui && !is_pressing_gui_ &&
            !commands_.tools.pointer(pointer)) {
            session_.viewer()->pointer(pointer);
            commands_.tools.follow_viewer();
        }
    }

    void hear_key(const WindowEvent& event) {
        const bool has_control = (event.modifiers & GLFW_MOD_CONTROL) != 0;
        Viewer* viewer = session_.viewer();
        if (!event.is_down) {
            if (viewer != nullptr) {
                viewer->key(event.name, false);
            }
        } else if (commands_.dialog.is_open()) {
            if (event.name == "escape") {
                commands_.dialog.dismiss();
            }
        } else if (event.is_repeat && !repeats(event.name)) {
            return;
        } else if (const std::string command = command_of(event);
                   !command.empty() && (!Gui::is_typing() || command == "quit")) {
            operate(command, "", Change::step);
        } else if (viewer != nullptr && !has_control && !Gui::is_typing() &&
                   !commands_.tools.key(event.name)) {
            viewer->key(event.name, true);
            commands_.tools.follow_viewer();
        }
    }

    /// Returns the id of the window's own command for a key, or empty text.
    [[nodiscard]] std::string command_of(const WindowEvent& event) const {
        static const std::map<std::string, std::string> with_control{
            {"q", "quit"}, {"w", "quit"}, {"o", "open"},          {"s", "save"},
            {"z", "undo"}, {"r", "run"},  {"e", "export_report"}, {"f", "places"}};
        static const std::map<std::string, std::string> alone{
            {"p", "screenshot"}, {"tab", "menu"}, {"f2", "site"}};
        const bool has_control = (event.modifiers & GLFW_MOD_CONTROL) != 0;
        if (has_control && (event.modifiers & GLFW_MOD_SHIFT) != 0 && event.name == "s") {
            return "save_site";
        }
        if (event.name == "escape" && session_.progress(0)) {
            return "cancel";
        }
        const std::map<std::string, std::string>& commands = has_control ? with_control : alone;
        return commands.contains(event.name) ? commands.at(event.name) : "";
    }

    /// Tells whether the site may be given up. If it has unsaved edits, that takes asking twice.
    bool may_discard() {
        constexpr std::string_view question =
            "The site has changes that are not saved. Use Site, Save site, or do this again to lose them.";
        stale_frames_ = frames_to_settle;
        return !session_.loaded().is_unsaved || std::exchange(session_.error, question) == question;
    }

    void operate(const std::string& id, const std::string& value, Change change) {
        using Side = Panels::Side;
        if (id == "dismiss") {
            session_.error.clear();
        } else if (id == "quit") {
            quits_ = may_discard();
        } else if (id == "close" && may_discard()) {
            commands_.tools.toggle(SiteTools::Mode::none);
            session_.close();
        } else if (id == "close" || commands_.operate(id, value) || session_.viewer() == nullptr) {
            return;
        } else if (id == "menu" || id == "site" || id == "places") {
            panels_.toggle(id == "menu" ? Side::menu : id == "site" ? Side::site : Side::places);
        } else if (id == "screenshot") {
            session_.viewer()->hold_still();
            commands_.wanted_picture = "";
        } else if (id == "save") {
            session_.viewer()->hold_still();
            wants_view_ = true;
        } else {
            session_.operate(id, value, change);
            commands_.tools.follow_viewer();
        }
    }

    void tell(const std::string& news) {
        news_ = news;
        news_until_s_ = Window::now_s() + 6;
        stale_frames_ = frames_to_settle;
    }

    void tell_saved(const std::filesystem::path& path) {
        observer_.note("Wrote " + path.string());
        tell("Saved " + path.string());
    }

    /// Updates the session and the viewer. Returns true if there is a new picture.
    bool advance() {
        const bool news_ends = !news_.empty() && Window::now_s() > news_until_s_;
        const bool has_loaded = session_.update(Window::now_s(), window_.size(), window_.screen_pixels());
        if (has_loaded || news_ends) {
            news_ = news_ends ? "" : news_;
            stale_frames_ = frames_to_settle;
        }
        if (has_loaded) {
            panels_.forget_places();
            commands_.follow_session();
        }
        if (!session_.news.empty()) {
            observer_.note(session_.news);
            tell(std::exchange(session_.news, ""));
        }
        Viewer* viewer = session_.viewer();
        if (viewer == nullptr) {
            return false;
        }
        bool drew = false;
        session_.attempt([&] {
            viewer->resize(window_.size(), window_.screen_pixels());
            drew = viewer->tick(Window::now_s());
            if (!viewer->is_moving() && std::exchange(wants_view_, false)) {
                tell_saved(save_view(*viewer, session_.loaded()));
            }
            if (const auto path = viewer->is_busy() ? std::nullopt
                                                    : std::exchange(commands_.wanted_picture, std::nullopt)) {
                tell_saved(save_screenshot(*viewer, session_.loaded(), *path));
            }
        });
        return drew;
    }

    void paint() {
        const Viewer* viewer = session_.viewer();
        if (viewer == nullptr || !viewer->show()) {
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
            glClearColor(0.13F, 0.16F, 0.2F, 1);
            glClear(GL_COLOR_BUFFER_BIT);
        }
        // The controls' actions are deferred until all are drawn, since an action may destroy what they show.
        std::vector<std::tuple<std::string, std::string, Change>> wishes;
        const ViewerState* viewer_state = viewer != nullptr ? &viewer->viewer_state() : nullptr;
        bool is_answered = false;
        gui_.draw([&] {
            is_answered = panels_.lay_out(news_, Window::now_s(), window_.density(),
                                          [&](const std::string& id, const std::string& value,
                                              Change change) { wishes.emplace_back(id, value, change); });
        });
        window_.swap();
        window_.set_title(title(viewer_state));
        painted_s_ = Window::now_s();
        if (is_answered) {
            session_.attempt([&] { commands_.dialog.deliver(); });
        }
        stale_frames_ = wishes.empty() && !is_answered ? std::max(stale_frames_ - 1, 0) : frames_to_settle;
        for (const auto& wish : wishes) {
            session_.attempt([&] { operate(std::get<0>(wish), std::get<1>(wish), std::get<2>(wish)); });
        }
    }

    /// Returns the window's title. A screen reader can read nothing else, so it names the selected building.
    static std::string title(const ViewerState* viewer_state) {
        if (viewer_state == nullptr) {
            return "Sunfield";
        }
        const Assignments facts = facts_of_selection(*viewer_state);
        return (facts.empty() ? "" : valid_text(facts.front().value.substr(0, 200)) + " - ") +
               viewer_state->bundle().name + " - Sunfield";
    }

    Observer& observer_;
    Window window_;
    Gui gui_;
    SiteSession session_;
    SiteCommands commands_{session_};
    Panels panels_{session_, commands_};
    int stale_frames_ = frames_to_settle;
    double painted_s_ = 0;
    bool was_covered_ = false;
    bool is_pressing_gui_ = false;
    bool wants_view_ = false;

    bool quits_ = false;
    std::string news_;
    double news_until_s_ = 0;
};

}  // namespace

void run_window(const ProjectSpec& spec, Observer& observer, const std::string& study, Pipeline pipeline,
                Exporter exporter) {
    App(spec, observer, study, std::move(pipeline), std::move(exporter)).run();
}

}  // namespace sunfield
