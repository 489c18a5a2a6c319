#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sunfield {

/// Splits the text of a GeoJSON FeatureCollection, as it arrives, into batches of whole features that can be
/// parsed independently. It checks nothing: malformed text ends up in a batch or in `frame()`, and fails when
/// that is parsed.
class FeatureBatches {
public:
    /// `take` is called with each batch, as a JSON array.
    explicit FeatureBatches(std::function<void(std::string)> take) : take_(std::move(take)) {}

    void add(std::string_view text);

    /// Returns the text so far, without the features.
    [[nodiscard]] const std::string& frame() const { return frame_; }

private:
    /// Tracks strings and bracket depth over one more character. Tells whether that character is outside any
    /// string.
    bool follow(char letter);

    std::function<void(std::string)> take_;
    std::string frame_;
    std::string batch_;
    int depth_ = 0;
    bool in_string_ = false;
    bool is_escaped_ = false;
    bool in_features_ = false;
};

}  // namespace sunfield
