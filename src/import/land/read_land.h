#pragma once

#include <span>
#include <vector>

#include "import/roles.h"
#include "import/vector/features.h"
#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

/// The features of one input of cover or trees, in longitude and latitude.
struct LandLayer {
    Input input;
    Subject subject = Subject::cover;
    FeatureSet set{};
    AttributeTable attributes{};
};

/// Refuses a kind or a width that cannot be read.
void check_cover_keys(const Input& input);

/// Given a set for each input of buildings, lists OpenStreetMap extracts as cover too, and files of points as
/// trees. Those of them without buildings leave both lists.
void divert_land(SortedInputs& inputs, std::vector<FeatureSet>& sets);

[[nodiscard]] std::vector<LandLayer> read_land(const SortedInputs& inputs, const Settings& settings,
                                               Observer& observer);

/// For a site without buildings. Nothing if there are no features.
[[nodiscard]] std::optional<LatLon> centre_of_land(std::span<const LandLayer> layers);

}  // namespace sunfield
