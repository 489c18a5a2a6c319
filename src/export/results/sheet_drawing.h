#pragma once

#include "export/image/canvas.h"
#include "study/sunlight/shadow_plans.h"

namespace sunfield {

struct SheetSource {
    const ShadowPlans& shadows;
    const LoadedScene& loaded;
    const Settings& settings;

    [[nodiscard]] std::size_t pages() const {
        return (shadows.plans.size() - 1) / shadows.layout.per_page + 1;
    }
};

/// The card's units in a millimetre. They are small, since text is set in whole ones.
inline constexpr double sheet_units = 10;

void draw_sheet(const SheetSource& source, std::size_t page, Canvas& canvas);

}  // namespace sunfield
