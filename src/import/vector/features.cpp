#include "import/vector/features.h"

#include <fmt/format.h>

#include "core/text.h"

namespace sunfield {

void FeatureSet::warn(std::string_view text) {
    warnings.push_back(fmt::format("{}: {}", file, text));
}

void FeatureSet::warn(const Tally& tally, std::string_view what) {
    if (tally.count > 0) {
        warn(fmt::format("{} {} ({}{} {}{}{}).", counted(tally.count, "feature"), what,
                         tally.count > 1 ? "the first is " : "", numbering, tally.first_number,
                         tally.first_detail.empty() ? "" : ": ", tally.first_detail));
    }
}

void FeatureSet::skip(const Tally& tally, std::string_view why) {
    skipped += tally.count;
    warn(tally, fmt::format("left out: {}", why));
}

}  // namespace sunfield
