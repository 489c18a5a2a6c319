#pragma once

#include <span>

#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/input.h"

namespace sunfield {

struct Scan;

/// Replaces guessed heights by those of the roofs in a digital surface model, which holds either elevations
/// (DSM) or heights above the ground (nDSM). Returns how many heights it replaced.
std::size_t take_surface_heights(std::span<const Input> rasters, const Settings& settings, Site& site,
                                 std::vector<std::string>& warnings);

/// Does the same with the roofs of a scan.
std::size_t take_scanned_heights(const Scan& scan, const Settings& settings, Site& site,
                                 std::vector<std::string>& warnings);

/// Replaces guessed heights by those up to the elevations to which a KML file extrudes its footprints. That
/// needs terrain, and warns without it. Returns how many heights it replaced.
std::size_t take_top_elevations(const Settings& settings, Site& site, std::vector<std::string>& warnings);

}  // namespace sunfield
