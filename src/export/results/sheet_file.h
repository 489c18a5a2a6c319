#pragma once

#include "export/results/sheet_drawing.h"

namespace sunfield {

/// Whole or not at all, as lines at the stated scale.
void write_sheet_pdf(const std::filesystem::path& path, const SheetSource& source);

/// The bytes of a PNG, with the pages one below another.
[[nodiscard]] std::string sheet_png(const SheetSource& source, int dpi);

}  // namespace sunfield
