#include "import/vector/feature_batches.h"

#include <utility>

namespace sunfield {
namespace {

constexpr std::size_t batch_bytes = 1U << 20U;

bool ends_with_key(std::string_view text) {
    const std::size_t end = text.find_last_not_of(" \t\r\n:[");
    return end != std::string_view::npos && text.substr(0, end + 1).ends_with("\"features\"");
}

}  // namespace

bool FeatureBatches::follow(char letter) {
    if (in_string_) {
        in_string_ = is_escaped_ || letter != '"';
        is_escaped_ = !is_escaped_ && letter == '\\';
        return false;
    }
    in_string_ = letter == '"';
    depth_ +=
        static_cast<int>(letter == '{' || letter == '[') - static_cast<int>(letter == '}' || letter == ']');
    return true;
}

void FeatureBatches::add(std::string_view text) {
    std::size_t start = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!follow(text[i]) || depth_ > 2) {
            continue;
        }
        if (!in_features_ && depth_ == 2 && text[i] == '[') {
            frame_ += text.substr(start, i + 1 - start);
            start = i + 1;
            in_features_ = ends_with_key(frame_);
            batch_ = "[";
        } else if (in_features_ &&
                   (depth_ < 2 || (text[i] == ',' && batch_.size() + i - start > batch_bytes))) {
            batch_.append(text.substr(start, i - start)).push_back(']');
            take_(std::exchange(batch_, "["));
            in_features_ = depth_ == 2;
            start = in_features_ ? i + 1 : i;
        }
    }
    (in_features_ ? batch_ : frame_) += text.substr(start);
}

}  // namespace sunfield
