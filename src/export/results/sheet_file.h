#pragma once

#include "export/results/sheet_drawing.h"

namespace sunfield {

/// Writes the sheets atomically, as a vector PDF at the stated scale.
void write_sheet_pdf(const std::filesystem::path& path, const SheetSource& source);

/// Returns the bytes of a PNG with the pages one below another. Throws InputError if that would be too tall.
[[nodiscard]] std::string sheet_png(const SheetSource& source, int dpi);

}  // namespace sunfield
