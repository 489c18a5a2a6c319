#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sunfield {

/// Cuts the text of a FeatureCollection, as it arrives, into lists of whole features that can be parsed
/// apart. It checks nothing: whatever is malformed ends up in a list or in the frame, and fails there.
class FeatureBatches {
public:
    /// `take` gets each list, as a JSON array.
    explicit FeatureBatches(std::function<void(std::string)> take) : take_(std::move(take)) {}

    void add(std::string_view text);

    /// The text so far, less the features.
    [[nodiscard]] const std::string& frame() const { return frame_; }

private:
    /// Follows strings and brackets, and tells whether that letter is outside any string.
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
