#pragma once

#include "export/image/canvas.h"
#include "study/result.h"

namespace sunfield {

struct SheetSource {
    const ShadowSheets& shadows;
    const ReportText& report;
    const LoadedScene& loaded;
    const Settings& settings;

    [[nodiscard]] std::size_t pages() const {
        return (shadows.plans.size() - 1) / shadows.layout.per_page + 1;
    }
};

/// The number of canvas units in a millimetre. The units are small because text is set in whole ones.
inline constexpr double sheet_units = 10;

/// Draws one page of shadow diagrams, with its key, scale bar and north arrow. Pages count from 0.
void draw_sheet(const SheetSource& source, std::size_t page, Canvas& canvas);

}  // namespace sunfield
