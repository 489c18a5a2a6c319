#pragma once

#include "desktop/loader.h"
#include "desktop/widgets.h"

namespace sunfield {

/// The panels of controls and information around the picture. Besides the viewer's control ids, they pass
/// "screenshot", "save", "close" and "dismiss" to `operate`.
class Panels {
public:
    struct Content {
        const ViewerState* viewer_state;  ///< Null while no site is open.
        const Loaded* loaded;
        std::optional<Loader::Progress> progress;
        std::string error;
        std::string news;
    };

    void lay_out(const Content& content, double density, const Operate& operate);
    void toggle_menu() { shows_menu_ = !shows_menu_; }

private:
    float show_title(const ViewerState& viewer_state);
    void show_menu(const Content& content, const std::vector<ControlGroup>& groups, float top,
                   const Operate& operate);
    void show_settings(const Content& content, const Operate& operate);
    void show_legend(const Legend& legend, glm::vec2 corner);
    void show_facts(const Assignments& facts, const Operate& operate);
    void show_pairs(const Assignments& pairs, float name_width, float value_width);
    void show_messages(const Content& content, const Operate& operate);

    Lettering lettering_;
    bool shows_menu_ = false;
    std::string search_;
};

}  // namespace sunfield
