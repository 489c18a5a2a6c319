#pragma once

#include "desktop/site_edits.h"
#include "desktop/site_session.h"
#include "view/shapes.h"

namespace sunfield {

/// The tools with which the pointer changes the site: drawing a block or an area, and moving a block or a
/// model.
class SiteTools {
public:
    enum class Mode { none, block, area, extrude, move };

    explicit SiteTools(SiteSession& session) : session_(session) {}

    /// Takes up a tool, or puts it down if it is the one in hand.
    void toggle(Mode mode);
    [[nodiscard]] Mode mode() const { return mode_; }

    /// These return true if the event was for the tool, and so must not reach the viewer.
    bool pointer(const PointerEvent& event);
    bool key(const std::string& name);

    /// Looks at what the viewer has made of the last event. A click on the first or the last corner closes an
    /// outline.
    void follow_viewer();

    /// Gives the selected building the height that was typed. Throws InputError.
    void set_selected_height(const std::string& text);

    /// Returns the drawn areas, and the outline of what is being extruded or moved.
    [[nodiscard]] Shapes shapes() const;
    [[nodiscard]] std::string hint() const;

private:
    struct Held {
        Input input;
        glm::dvec3 grip{0};
        bool turns = false;
        RigidMove move;
    };

    [[nodiscard]] ViewerState& state() const { return session_.viewer()->viewer_state(); }
    [[nodiscard]] const Site& site() const;
    [[nodiscard]] std::vector<Input> inputs() const;
    void close_outline();
    void finish_block();
    bool take_hold(const PointerEvent& event);
    void drag(glm::dvec2 pixel, Held& held) const;

    SiteSession& session_;
    Mode mode_ = Mode::none;
    std::size_t checked_marks_ = 0;  ///< The number of corners when they were last looked at.
    Ring outline_;
    double foot_z_ = 0;
    double height_m_ = 0;
    glm::dvec2 pointer_{0};
    std::optional<Held> held_;
};

}  // namespace sunfield
