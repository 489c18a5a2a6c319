#pragma once

#include "desktop/site_commands.h"
#include "desktop/widgets.h"

namespace sunfield {

/// Draws the content of the panel "Site", whose controls are those of `SiteCommands`.
void show_site_panel(const SiteSession& session, const SiteCommands& commands, Lettering& lettering,
                     const Operate& operate);

}  // namespace sunfield
