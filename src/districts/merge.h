#pragma once

#include "districts/district_result.h"
#include "sunfield/observer.h"

// These functions join the results of a city's districts. They hold the rows of one district at a time.

namespace sunfield {

/// Returns the raster of the whole city. The files must outlive it.
[[nodiscard]] ResultRaster merged_raster(std::span<const DistrictFile> files, const Region& city,
                                         LatLon origin);

/// Returns the tables of the whole city, with the chosen one first. Their rows go district by district, and
/// are quick to read only in that order. Buildings are ranked over the whole city. The user's
/// columns are in the order of `fields`. The files must outlive the tables.
[[nodiscard]] std::vector<FileTable> merged_tables(std::span<const DistrictFile> files,
                                                   const std::vector<std::string>& fields, TableChoice chosen,
                                                   Observer& observer);

[[nodiscard]] Totals merged_totals(std::span<const DistrictFile> files);

/// Returns the headlines that say which buildings were measured only in part, or not at all.
[[nodiscard]] std::vector<std::string> merged_caveats(std::span<const DistrictFile> files, Totals totals);

/// Passes on the districts' messages. Those that differ only in their numbers and examples are told once.
void tell_of_districts(std::span<const DistrictFile> files, Observer& observer);

}  // namespace sunfield
