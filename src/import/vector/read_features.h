#pragma once

#include "import/vector/features.h"
#include "settings/settings.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

/// What to use where neither the input nor its file settles the matter. Either may be empty.
struct ImportDefaults {
    std::string crs;
    std::string layer;
};

/// Reads the buildings, or the land, of one input, in longitude and latitude.
[[nodiscard]] FeatureSet read_footprints(const Input& input, const ImportDefaults& defaults,
                                         const std::optional<Circle>& around, AttributeTable& attributes,
                                         Observer& observer, Subject subject = Subject::buildings);

}  // namespace sunfield
