#pragma once

#include "import/vector/features.h"
#include "settings/settings.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"

namespace sunfield {

/// The CRS and layer to use where neither the input nor its file settles them. Either may be empty.
struct ImportDefaults {
    std::string crs;
    std::string layer;
    bool takes_solids = false;  ///< Whether solids give 3D shells. Otherwise they are seen from above.
    std::optional<Box2>
        window{};  ///< If set, only what reaches into this box of the file's coordinates is read.
};

/// Reads the buildings, land cover or trees of one input, in longitude and latitude. With `around`, features
/// outside that circle may be left out, and buildings always are. Throws InputError if the input cannot be
/// read.
[[nodiscard]] FeatureSet read_footprints(const Input& input, const ImportDefaults& defaults,
                                         const std::optional<Circle>& around, AttributeTable& attributes,
                                         Observer& observer, Subject subject = Subject::buildings);

}  // namespace sunfield
