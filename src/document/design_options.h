#pragma once

#include "document/site_file.h"

namespace sunfield {

/// What the site with no option is called, beside the options.
inline constexpr std::string_view existing_name = "Existing";

/// What the `proposal=` inputs are called, beside the options.
inline constexpr std::string_view proposal_name = "Proposal";

inline constexpr std::size_t most_options = 12;

/// Makes an option of the inputs and edits in `parts`. Its footprints and models become a proposal. Throws
/// InputError if it has no usable name, or nothing in it.
[[nodiscard]] DesignOption make_option(const std::string& name, SiteFile parts);

/// Returns all the swaps of materials among an option's settings, as one list.
[[nodiscard]] std::string swaps_of(const Assignments& settings);

/// Returns the option with that name in any letter case, or null.
[[nodiscard]] const DesignOption* find_option(const std::vector<DesignOption>& options,
                                              std::string_view name);

/// Returns the site with the option built, and with no options of its own. An input or an edit that the site
/// has as well is not part of the option, so an option may be a whole copy of the site file with additions.
/// Throws InputError for an input that an option cannot have.
[[nodiscard]] SiteFile with_option(SiteFile site, const DesignOption& option);

/// Returns those of an option's settings that make it another scenario of growth.
[[nodiscard]] Assignments growth_settings_of(Assignments settings);

}  // namespace sunfield
