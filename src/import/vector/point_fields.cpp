#include "import/vector/point_fields.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "import/buildings/height_fields.h"
#include "import/buildings/height_text.h"
#include "import/buildings/heights.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

/// These are the known names of each role, best first, as `letters_of` spells them. A Shapefile cuts a name
/// to ten characters, which is where those such as "normaleas" come from.
constexpr std::array<std::string_view, 5> known_names{
    "normaleast normaleas eastnormal normale normalx xnormal normx neast nx directionx dirx vectorx vx",
    "normalnorth normalnor normalnort northnormal normaln normaly ynormal normy nnorth ny directiony diry "
    "vectory vy",
    "normalup upnormal normalu normalz znormal normz nup nz directionz dirz vectorz vz",
    "z heightaboveground zaboveground heightagl sensorheight height", "zabsolute absolutez zaod zasl"};

bool looks_like_direction(const std::string& letters) {
    return is_among(letters, "dx dy dz dir az") ||
           std::ranges::any_of(
               split("normal azimut bearing facing orienta aspect direction heading tilt richtung", " "),
               [&](std::string_view word) { return letters.find(word) != std::string::npos; });
}

}  // namespace

PointFields::PointFields(const FeatureSet& set, const AttributeTable& attributes)
    : set_(set), attributes_(attributes) {
    std::vector<std::string> names = fields_of(set, attributes);
    for (std::size_t role = 0; role < role_count; ++role) {
        for (const std::string_view known : split(known_names.at(role), " ")) {
            std::erase_if(names, [&](const std::string& name) {
                const std::optional<HeightUnit> unit = unit_after(known, letters_of(name));
                const bool fits = unit && (role >= height || *unit == HeightUnit::automatic);
                if (fits) {
                    columns_.at(role).push_back(
                        {name, parse_height("1", *unit, 0).value_or(Height{1}).metres});
                }
                return fits;
            });
        }
    }
    const bool has_normals = !columns_[east].empty() || !columns_[north].empty() || !columns_[up].empty();
    std::ranges::copy_if(names, std::back_inserter(unused_directions_), [&](const std::string& name) {
        // If the normal has its own columns, a column such as "facing" is only a label.
        const bool lacks_part = columns_[east].empty() || columns_[north].empty();
        const std::string letters = letters_of(name);
        return has_normals && !lacks_part ? letters.starts_with("normal") && columns_[up].empty()
                                          : looks_like_direction(letters);
    });
}

std::optional<double> PointFields::number(const Feature& feature, Role role) const {
    for (const auto& [name, unit_m] : columns_.at(role)) {
        const std::string_view text = trim(attributes_.find(feature.building.row, name));
        if (text.empty()) {
            continue;
        }
        const std::optional<double> value = parse_decimal(text);
        if (!value ||
            (role == height ? *value < 0 || *value * unit_m > max_height_m : std::abs(*value) > 1e9)) {
            refuse("{}: in {} {}, {} is {}, but must be {}.", set_.file, set_.numbering, feature.number, name,
                   in_quotes(text),
                   role == height ? "a height above the ground, from 0 to 2000 metres" : "a number");
        }
        return *value * unit_m;
    }
    return std::nullopt;
}

SensorPoint PointFields::read(const Feature& feature) const {
    const std::array parts{number(feature, east), number(feature, north), number(feature, up)};
    const bool has_normal = parts[0] || parts[1] || parts[2];
    const glm::dvec3 normal(parts[0].value_or(0), parts[1].value_or(0),
                            parts[2].value_or(has_normal ? 0 : 1));
    if (glm::length(normal) == 0) {
        refuse("{}: in {} {} the normal is zero. Leave it blank for one that faces up.", set_.file,
               set_.numbering, feature.number);
    }
    return {first_point(feature), number(feature, height), glm::normalize(normal), feature.building.row,
            number(feature, level)};
}

std::vector<std::string> PointFields::warnings(std::span<const SensorPoint> points) const {
    std::vector<std::string> found;
    const std::size_t grounded = std::ranges::count_if(
        points, [](const SensorPoint& point) { return !point.height_m && !point.level_m; });
    if (grounded == points.size()) {
        found.push_back(set_.file +
                        ": no point has a z, so all lie on the ground, or in a wind study at head height. "
                        "Name the column of metres above the "
                        "ground z. The z of a geometry is not read, since it is mostly an elevation.");
    } else if (grounded > 0) {
        found.push_back(
            fmt::format("{}: {} with no z will lie on the ground.", set_.file, counted(grounded, "point")));
    }
    if (!unused_directions_.empty()) {
        found.push_back(
            fmt::format("{}: the way that a point faces is read from the columns normal_east, normal_north "
                        "and normal_up, and is up "
                        "without them. It is not read from {}.",
                        set_.file, list_some(unused_directions_)));
    }
    return found;
}

}  // namespace sunfield
