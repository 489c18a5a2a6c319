#pragma once

#include "desktop/site_commands.h"
#include "desktop/widgets.h"
#include "viewer/places.h"

namespace sunfield {

/// The panels of controls and information around the picture. Besides the ids of the viewer's controls and of
/// `SiteCommands`, they pass "screenshot", "save", "close" and "dismiss" to `operate`.
class Panels {
public:
    /// The panels at the left, of which one at most is open.
    enum class Side { none, menu, site, places };

    Panels(const SiteSession& session, SiteCommands& commands) : session_(session), commands_(commands) {}

    /// Draws all the panels. Returns true if the file dialog has been answered.
    bool lay_out(const std::string& news, double now_s, double density, const Operate& operate);
    void toggle(Side side);

    /// Makes the lists of places be found again, as they must be after a load.
    void forget_places() { listed_.reset(); }

private:
    [[nodiscard]] const ViewerState& state() const { return session_.viewer()->viewer_state(); }
    [[nodiscard]] float dock_room() const;

    void show_viewer_panels(const Operate& operate);
    float show_title();
    void show_menu(const std::vector<ControlGroup>& groups, const Operate& operate);
    void show_settings(const Operate& operate);
    void show_places(const Operate& operate);
    void show_legend(const ControlGroup& study, glm::vec2 corner, const Operate& operate);
    void show_key(const Legend& legend);
    void show_facts(const Assignments& facts, const Operate& operate);
    void show_pairs(const Assignments& pairs, float name_width, float value_width);
    void show_messages(const std::string& news, double now_s, const Operate& operate);

    const SiteSession& session_;
    SiteCommands& commands_;
    Lettering lettering_;
    Side side_ = Side::none;
    std::string search_;
    std::string place_search_;
    bool wants_search_focus_ = false;
    std::vector<PlaceList> places_;
    std::optional<std::pair<std::string, StudyChoice>>
        listed_;  ///< The search and the choice that `places_` are for.
};

}  // namespace sunfield
