#pragma once

#include <filesystem>
#include <string>

#include "core/geometry.h"

// Convex shapes in metres, and GeoJSON made from them.

namespace sunfield::examples {

using glm::dvec2;

inline constexpr LatLon origin{47.2, 8.3};
inline constexpr dvec2 metres_per_degree(75'780, 111'175);

[[nodiscard]] dvec2 left_of(dvec2 heading);
[[nodiscard]] dvec2 middle(const Ring& ring);
[[nodiscard]] dvec2 edge(const Ring& ring, std::size_t i);
[[nodiscard]] std::size_t longest_edge(const Ring& ring);
[[nodiscard]] double size_of(const Ring& ring);

/// The part of `ring` that lies at least `offset` beyond `point`, going along `normal`.
[[nodiscard]] Ring beyond(const Ring& ring, dvec2 point, dvec2 normal, double offset);
[[nodiscard]] Ring between(const Ring& ring, dvec2 point, dvec2 normal, double from, double to);
[[nodiscard]] Ring box(dvec2 centre, dvec2 heading, dvec2 size);
[[nodiscard]] Ring disc(dvec2 centre, double radius, int sides);

/// With round corners.
[[nodiscard]] Ring widened(const Ring& ring, double margin);

/// `properties` are the members of a JSON object.
class Features {
public:
    void add_area(Ring ring, const std::string& properties);
    void add_line(const Ring& points, const std::string& properties);
    void add_point(dvec2 point, const std::string& properties);
    void write(const std::filesystem::path& path) const;

private:
    void add(const char* type, const Ring& points, int nesting, const std::string& properties);

    std::vector<std::string> features_;
};

}  // namespace sunfield::examples
