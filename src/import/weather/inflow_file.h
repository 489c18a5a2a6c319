#pragma once

#include <filesystem>

#include "site/inflow_table.h"

namespace sunfield {

/// Reads a table of the approaching wind, with the columns height_m, speed_m_s, and perhaps k_m2_s2 or
/// sigma_u_m_s. Throws InputError.
[[nodiscard]] InflowTable read_inflow(const std::filesystem::path& path);

}  // namespace sunfield
