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
    App(const ProjectSpec& spec, Observer& observer, const std::string& study, Pipeline pipeline)
        : observer_(observer),
          window_(first_size(spec), "Sunfield"),
          gui_(window_),
          session_(spec, observer, study, std::move(pipeline)) {}

    void run() {
        while (!window_.is_closing() && !quits_) {
            window_.wait(patience_s());
            hear_events();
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
            const bool is_covered = Gui::covers(event.pixel);
            if (std::exchange(was_covered_, is_covered) || is_covered || is_pressing_gui_ ||
                event.kind != Kind::move) {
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
            session_.drop(event.paths);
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
        if (kind != Pointer::move) {
            is_pressing_gui_ = kind == Pointer::down && is_covered;
        }
        const bool turns = event.code != GLFW_MOUSE_BUTTON_LEFT ||
                           (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SHIFT)) != 0;
        if (session_.viewer() != nullptr && !is_pressing_gui_) {
            session_.viewer()->pointer({kind, 0, event.pixel, turns, event.time_s});
        }
    }

    void hear_key(const WindowEvent& event) {
        const bool has_control = (event.modifiers & GLFW_MOD_CONTROL) != 0;
        Viewer* viewer = session_.viewer();
        if (event.is_down && has_control && (event.name == "q" || event.name == "w")) {
            quits_ = true;
        } else if (viewer == nullptr || (event.is_down && Gui::is_typing()) ||
                   (event.is_repeat && !repeats(event.name))) {
            return;
        } else if (event.is_down && (has_control ? event.name == "s" : event.name == "p")) {
            operate(has_control ? "save" : "screenshot", "", Change::step);
        } else if (event.is_down && event.name == "tab") {
            panels_.toggle_menu();
        } else if (!event.is_down || !has_control) {
            viewer->key(event.name, event.is_down);
        }
    }

    void operate(const std::string& id, const std::string& value, Change change) {
        if (id == "dismiss") {
            session_.error.clear();
        } else if (id == "close") {
            session_.close();
        } else if (id == "screenshot" || id == "save") {
            session_.viewer()->hold_still();
            (id == "save" ? wants_view_ : wants_screenshot_) = true;
        } else {
            session_.operate(id, value, change);
        }
    }

    void tell_saved(const std::filesystem::path& path) {
        observer_.note("Wrote " + path.string());
        news_ = "Saved " + path.string();
        news_until_s_ = Window::now_s() + 5;
        stale_frames_ = frames_to_settle;
    }

    /// Updates the session and the viewer. Returns true if there is a new picture.
    bool advance() {
        const bool news_ends = !news_.empty() && Window::now_s() > news_until_s_;
        if (session_.update(Window::now_s(), window_.size(), window_.screen_pixels()) || news_ends) {
            news_ = news_ends ? "" : news_;
            stale_frames_ = frames_to_settle;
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
            if (!viewer->is_busy() && std::exchange(wants_screenshot_, false)) {
                tell_saved(save_screenshot(*viewer, session_.loaded()));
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
        gui_.draw([&] {
            panels_.lay_out(
                {viewer_state, &session_.loaded(), session_.progress(Window::now_s()), session_.error, news_},
                window_.density(), [&](const std::string& id, const std::string& value, Change change) {
                    wishes.emplace_back(id, value, change);
                });
        });
        window_.swap();
        window_.set_title(title(viewer_state));
        painted_s_ = Window::now_s();
        stale_frames_ = wishes.empty() ? std::max(stale_frames_ - 1, 0) : frames_to_settle;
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
    Panels panels_;
    SiteSession session_;
    int stale_frames_ = frames_to_settle;
    double painted_s_ = 0;
    bool was_covered_ = false;
    bool is_pressing_gui_ = false;
    bool wants_view_ = false;
    bool wants_screenshot_ = false;
    bool quits_ = false;
    std::string news_;
    double news_until_s_ = 0;
};

}  // namespace

void run_window(const ProjectSpec& spec, Observer& observer, const std::string& study, Pipeline pipeline) {
    App(spec, observer, study, std::move(pipeline)).run();
}

}  // namespace sunfield
