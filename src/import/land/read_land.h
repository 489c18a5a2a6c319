#pragma once

#include <span>
#include <vector>

#include "import/roles.h"
#include "import/vector/features.h"
#include "settings/settings.h"
#include "sunfield/observer.h"

namespace sunfield {

class KeptWork;

/// The features of one input of cover or trees, in longitude and latitude.
struct LandLayer {
    Input input;
    Subject subject = Subject::cover;
    FeatureSet set{};
    AttributeTable attributes{};
    bool is_raster = false;  ///< Whether the features are the patches of a raster of classes.
};

/// Throws an InputError if the input's kind or width cannot be parsed.
void check_cover_keys(const Input& input);

/// Finds the inputs of buildings that hold land: adds OpenStreetMap extracts to `inputs.cover`, and files of
/// points to `inputs.trees`. `sets` has an entry for each input of buildings. Any such input that has no
/// buildings is removed from both `inputs.buildings` and `sets`.
void divert_land(SortedInputs& inputs, std::vector<FeatureSet>& sets);

/// Reads the inputs of cover and trees. A raster of classes is read only around the buildings of `site`, if
/// it has any.
[[nodiscard]] std::vector<LandLayer> read_land(const SortedInputs& inputs, const Site& site,
                                               const Settings& settings, Observer& observer, KeptWork* kept);

/// Returns the centre of the first layer that has features, as the origin for a site without buildings.
/// Returns nothing if there are no features.
[[nodiscard]] std::optional<LatLon> centre_of_land(std::span<const LandLayer> layers);

}  // namespace sunfield
