#pragma once

#include "import/vector/features.h"
#include "site/study_inputs.h"

namespace sunfield {

/// Reads the height and the normal of the user's sensors from their attributes. A column means the same in
/// any letter case and with any spaces or punctuation, and the name of a height may end in its unit.
class PointFields {
public:
    /// Finds the columns to read. `set` and `attributes` must outlive this object.
    PointFields(const FeatureSet& set, const AttributeTable& attributes);

    /// Returns the sensor that a feature describes. Throws InputError for a value that cannot be read.
    [[nodiscard]] SensorPoint read(const Feature& feature) const;

    /// Returns warnings of heights that are missing among the `points` of this set, and of columns that look
    /// like a direction but were not used as one.
    [[nodiscard]] std::vector<std::string> warnings(std::span<const SensorPoint> points) const;

private:
    /// What a column holds. The first three roles are the components of the normal.
    enum Role { east, north, up, height, level, role_count };

    struct Column {
        std::string name;
        double unit_m = 1;
    };

    [[nodiscard]] std::optional<double> number(const Feature& feature, Role role) const;

    const FeatureSet& set_;
    const AttributeTable& attributes_;
    /// The columns for each role, best first. A row is read from the first that has a value.
    std::array<std::vector<Column>, role_count> columns_;
    std::vector<std::string> unused_directions_;
};

}  // namespace sunfield
