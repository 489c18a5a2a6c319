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
    int id = 0;  ///< Tells fingers apart.
    glm::dvec2 pixel{0};
    bool turns = false;  ///< It is the right or middle button, or Ctrl or Shift is held.
    double time_s = 0;
};

/// Turns what a mouse, fingers and the keys that steer do into motions and clicks.
class Gestures {
public:
    void pointer(const PointerEvent& event, ViewerState& viewer_state);

    /// A notch away from the person is 1.
    static void wheel(glm::dvec2 pixel, double notches, ViewerState& viewer_state);

    /// `name` is spelled as in the DOM's KeyboardEvent.key, in lower case. False if that key does not steer.
    bool key(const std::string& name, bool is_down, ViewerState& viewer_state);

    /// For when the window loses the keyboard.
    void release_keys() { keys_.clear(); }

    /// Steers by the keys that are held.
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
    std::deque<std::pair<double, Motion>> recent_;  ///< When each was made. The first only marks a time.
    std::set<std::string> keys_;
};

}  // namespace sunfield
