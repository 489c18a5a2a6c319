#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>

#include "viewer/viewer_state.h"

namespace sunfield {

struct PointerEvent {
    enum class Kind { down, move, up, cancel };

    Kind kind = Kind::move;
    int id = 0;  ///< Identifies the pointer, to tell fingers apart.
    glm::dvec2 pixel{0};
    bool turns = false;  ///< True for the right or middle button, or with Ctrl or Shift held.
    double time_s = 0;
};

/// Turns mouse, touch and steering-key input into camera motions and clicks.
class Gestures {
public:
    void pointer(const PointerEvent& event, ViewerState& viewer_state);

    /// Zooms about `pixel`. One notch of the wheel away from the user counts as +1.
    static void wheel(glm::dvec2 pixel, double notches, ViewerState& viewer_state);

    /// Handles a key, whose `name` is spelled as in the DOM's KeyboardEvent.key but in lower case. Returns
    /// false if it is not a steering key.
    bool key(const std::string& name, bool is_down, ViewerState& viewer_state);

    /// Releases every held key. Call it when the window loses the keyboard focus.
    void release_keys() { keys_.clear(); }

    /// Moves the camera for `seconds` according to the keys that are held.
    void advance(double seconds, ViewerState& viewer_state) const;

    [[nodiscard]] bool is_steering() const {
        return !keys_.empty() && keys_ != std::set<std::string>{"shift"};
    }

private:
    void press(const PointerEvent& event, ViewerState& viewer_state);
    void drag(const PointerEvent& event, Navigator& navigator);
    void release(const PointerEvent& event, ViewerState& viewer_state);
    [[nodiscard]] Motion pinch(int id, glm::dvec2 to, const Navigator& navigator) const;

    std::map<int, glm::dvec2> pointers_;
    PointerEvent pressed_;
    PointerEvent last_click_{.time_s = -1};
    bool is_click_ = false;
    /// The latest motions of a drag, each with its time. The first entry only marks a time.
    std::deque<std::pair<double, Motion>> recent_;
    std::set<std::string> keys_;
};

}  // namespace sunfield
