#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

#include "core/geometry.h"

// Records are read only by the build that wrote them, and only after their checksum has been verified.

namespace glm {

void serialize(auto& archive, dvec2& point) {
    archive(point.x, point.y);
}

}  // namespace glm

namespace sunfield {

void serialize(auto& archive, Box2& box) {
    archive(box.min, box.max);
}

[[nodiscard]] std::string to_bytes(const auto& value) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(value);
    return std::move(stream).str();
}

/// Returns the value that `to_bytes` was given, or an empty one for no bytes.
template <class Value>
[[nodiscard]] Value from_bytes(std::string bytes) {
    Value value{};
    if (!bytes.empty()) {
        std::istringstream stream(std::move(bytes));
        cereal::BinaryInputArchive{stream}(value);
    }
    return value;
}

}  // namespace sunfield
