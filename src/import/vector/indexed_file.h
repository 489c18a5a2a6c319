#pragma once

#include <optional>
#include <vector>

#include "core/geometry.h"
#include "sunfield/input.h"

namespace sunfield {

/// A file of buildings with a spatial index, from which any part can be read without the rest.
class IndexedFile {
public:
    /// Tells by its name whether the input is a GeoPackage, a FlatGeobuf, a Shapefile or a File Geodatabase.
    /// To open a file of another format can mean parsing all of it.
    [[nodiscard]] static bool may_be(const Input& input);

    /// Returns nothing unless the file has an index, and its coordinates have a place on Earth. `spare_crs`
    /// serves if they have none otherwise.
    [[nodiscard]] static std::optional<IndexedFile> open(Input input, const std::string& spare_crs);

    /// Returns the input, with any CRS that its file lacks.
    [[nodiscard]] const Input& input() const { return input_; }
    [[nodiscard]] std::size_t features() const { return features_; }

    /// Returns boxes of longitude and latitude, at most about `side_m` across, that cover the features. Only
    /// the index and a few features of each box are read. The few that lie far from all the others are left
    /// out. Throws InputError if the rest are too far apart for one site.
    [[nodiscard]] std::vector<Box2> occupied_boxes(double side_m) const;

    /// Returns a box in the file's coordinates that contains a box of longitude and latitude. Throws
    /// InputError at a pole or the antimeridian.
    [[nodiscard]] Box2 window_around(const Box2& degrees) const;

private:
    Input input_;
    std::size_t features_ = 0;
    Box2 extent_;
    std::shared_ptr<void> crs_;
};

}  // namespace sunfield
