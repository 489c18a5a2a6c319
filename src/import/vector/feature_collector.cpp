#include "import/vector/feature_collector.h"

#include <ogr_api.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "geo/gdal.h"
#include "geo/ogr_geometry.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"
#include "import/vector/nested_tags.h"

namespace sunfield {
namespace {

using Geometry = Owned<GeometryHandle, OGR_G_DestroyGeometry>;

bool is_open(const Polygon& line) {
    return line[0].size() <= 3 || line[0].front() != line[0].back();
}

}  // namespace

std::optional<std::size_t> geometry_column(const std::vector<std::string>& names) {
    // The names are in order of preference. "shape" comes last, since it often holds only the word Polygon.
    constexpr auto known = std::to_array<std::string_view>(
        {"wkt", "geometry", "geom", "the_geom", "footprint", "polygon", "shape"});
    const auto rank = [&](const std::string& name) -> std::size_t {
        const std::string word = lower(trim(name));
        const bool mentions_wkt = word != "wkt" && word.find("wkt") != std::string::npos;
        return mentions_wkt ? 1 : 2 * (std::ranges::find(known, word) - known.begin());
    };
    const auto best = std::ranges::min_element(names, {}, rank);
    if (best == names.end() || rank(*best) == 2 * known.size()) {
        return std::nullopt;
    }
    return best - names.begin();
}

bool only_says_point(std::string_view cell) {
    return lower(trim(cell)).starts_with("point") && cell.find('(') == std::string_view::npos;
}

std::optional<std::array<std::size_t, 2>> point_columns(const std::vector<std::string>& names) {
    constexpr auto pairs = std::to_array<std::array<std::string_view, 2>>({{"longitude", "latitude"},
                                                                           {"lon", "lat"},
                                                                           {"lng", "lat"},
                                                                           {"long", "lat"},
                                                                           {"easting", "northing"},
                                                                           {"x", "y"},
                                                                           {"point_x", "point_y"}});
    const auto column = [&](std::string_view word) -> std::size_t {
        return std::ranges::find(names, word, [](const std::string& name) { return lower(trim(name)); }) -
               names.begin();
    };
    for (const auto& [x, y] : pairs) {
        if (column(x) < names.size() && column(y) < names.size()) {
            return std::array{column(x), column(y)};
        }
    }
    return std::nullopt;
}

FeatureCollector::FeatureCollector(FeatureSet& set, AttributeTable& attributes, Observer& observer,
                                   Subject subject)
    : set_(set), attributes_(attributes), observer_(observer), subject_(subject) {}

void FeatureCollector::add_attribute(std::string_view name, std::string_view value) {
    row_is_utf8_ = row_is_utf8_ && is_utf8(name) && is_utf8(value);
    const Nesting nesting = add_nested_tags(trim(name), value, attributes_);
    if (nesting == Nesting::none) {
        attributes_.add(trim(name), value);
    }
    row_is_cut_ = row_is_cut_ || nesting == Nesting::cut_short;
}

std::string_view FeatureCollector::attribute(std::string_view name) const {
    for (const AttributeTable::Entry& entry : attributes_.open_row()) {
        if (attributes_.names()[entry.name] == name) {
            return attributes_.value(entry);
        }
    }
    return {};
}

void FeatureCollector::end_row(std::int64_t number, GeometryHandle geometry, std::string_view trouble) {
    count_row(number);
    if (subject_ != Subject::buildings) {
        end_land_row(number, geometry, trouble);
        return;
    }
    if (geometry != nullptr && solids_ != Solids::flattened && end_row_in_space(number, geometry)) {
        return;
    }
    GeometryParts parts = geometry != nullptr ? parts_of(geometry) : GeometryParts();
    auto& [polygons, lines, points] = parts;
    points_ += points.empty() || is_elevation_point() ? 0 : 1;
    std::erase_if(lines, is_open);
    if (!polygons.empty()) {
        keep(number, std::move(polygons), set_.features);
    } else if (!lines.empty()) {
        keep(number, std::move(lines), closed_lines_);
    } else {
        no_polygon_.add(number, trouble);
        discard_row();
    }
}

/// Ends the row and returns true if its geometry has faces in space.
bool FeatureCollector::end_row_in_space(std::int64_t number, GeometryHandle geometry) {
    std::vector<SpaceFace> faces = faces_of(geometry);
    if (faces.empty()) {
        return false;
    }
    // These two are fields of KML.
    const bool is_from_ground = attribute("altitudeMode").starts_with("relativeTo");
    const bool is_extruded = is_among(attribute("extrude"), "1 true") && top_of(faces) > 0;
    if (is_extruded && attribute("altitudeMode") == "absolute") {
        attributes_.add(top_elevation_field, fmt::format("{}", top_of(faces)));
        return false;
    }
    if (is_from_ground && (is_extruded || is_solid(faces))) {
        Shell shell = shell_of(is_solid(faces) ? faces : extruded(faces));
        shell.counts_from_ground = true;
        keep_shell(number, std::move(shell));
    } else {
        keep_faces(number, std::move(faces));
    }
    return true;
}

void FeatureCollector::end_row_with_shell(std::int64_t number, Shell shell) {
    count_row(number);
    keep_shell(number, std::move(shell));
}

void FeatureCollector::end_row_with_faces(std::int64_t number, std::vector<SpaceFace> faces) {
    count_row(number);
    keep_faces(number, std::move(faces));
}

void FeatureCollector::keep_faces(std::int64_t number, std::vector<SpaceFace> faces) {
    if (solids_ == Solids::taken && is_solid(faces)) {
        keep_shell(number, shell_of(faces));
    } else if (keep(number, plan_of(faces), set_.features)) {
        loose_.push_back({set_.features.size() - 1, std::move(faces)});
    }
}

void FeatureCollector::keep_shell(std::int64_t number, Shell shell) {
    if (!is_in_window({{Ring(shell.points.begin(), shell.points.end())}})) {
        discard_row();
    } else if (keep(number, {}, set_.features)) {
        give_shell(std::move(shell), set_.features.back());
    }
}

bool FeatureCollector::is_in_window(const Footprint& footprint) const {
    if (!window_ || footprint.empty()) {
        return true;
    }
    const Box2 box = bounds(footprint);
    const Box2 swapped{{box.min.y, box.min.x}, {box.max.y, box.max.x}};
    return !window_->overlap(box).empty() ||
           (set_.axis_order != AxisOrder::east_first && !window_->overlap(swapped).empty());
}

/// Tells whether the row has nothing but x, y and z, which makes it a surveyed point of the ground and not a
/// tree.
bool FeatureCollector::is_elevation_point() const {
    const Tags row = tags();
    return attributes_.open_row().size() == 3 && !(row["z"].empty() && row["elevation"].empty());
}

void FeatureCollector::end_land_row(std::int64_t number, GeometryHandle geometry, std::string_view trouble) {
    GeometryParts parts = geometry != nullptr ? parts_of(geometry) : GeometryParts();
    if (subject_ == Subject::cover && parts.polygons.empty() && !parts.lines.empty() &&
        std::ranges::none_of(parts.lines, is_open) && outlines_an_area(tags())) {
        std::swap(parts.polygons, parts.lines);
    }
    const FeatureShape shape = !parts.polygons.empty() ? FeatureShape::area
                               : !parts.lines.empty()  ? FeatureShape::line
                                                       : FeatureShape::point;
    Footprint& members = shape == FeatureShape::area   ? parts.polygons
                         : shape == FeatureShape::line ? parts.lines
                                                       : parts.points;
    if (members.empty()) {
        no_polygon_.add(number, trouble);
        discard_row();
        return;
    }
    if (keep(number, std::move(members), set_.features)) {
        set_.features.back().shape = shape;
    }
}

void FeatureCollector::end_row(std::int64_t number, Footprint polygons) {
    count_row(number);
    keep(number, std::move(polygons), set_.features);
}

void FeatureCollector::end_row_with_wkt(std::int64_t number, std::string_view wkt) {
    std::string text(trim(wkt));
    if (text.empty() && attributes_.open_row().empty()) {
        return;  // An empty row of a spreadsheet is no feature.
    }
    constexpr std::string_view srid_mark = "srid=";
    if (const std::size_t end = text.find(';');
        end != std::string::npos && lower(text.substr(0, srid_mark.size())) == srid_mark) {
        const std::string srid = text.substr(srid_mark.size(), end - srid_mark.size());
        if (!srid_.empty() && srid != srid_) {
            refuse("{}: {} {} has SRID {}, but those before have {}. Export them in one coordinate system.",
                   set_.file, set_.numbering, number, in_quotes(srid), in_quotes(srid_));
        }
        srid_ = srid;
        window_.reset();  // The window was computed without knowing the CRS.
        text.erase(0, end + 1);
    }
    char* cursor = text.data();
    GeometryHandle parsed = nullptr;
    OGR_G_CreateFromWkt(&cursor, nullptr, &parsed);
    const Geometry geometry(parsed);
    if (geometry && trim(cursor).empty()) {
        end_row(number, parsed);
    } else {
        end_row(number, nullptr, text.empty() ? "its WKT is missing" : in_quotes(text) + " is not WKT");
    }
}

void FeatureCollector::end_row_with_point(std::int64_t number, std::string_view x, std::string_view y) {
    if (attributes_.open_row().empty()) {
        return;
    }
    const std::optional<double> east = parse_decimal(x);
    const std::optional<double> north = parse_decimal(y);
    if (!east || !north) {
        end_row(number, nullptr, fmt::format("{}, {} are not two numbers", in_quotes(x), in_quotes(y)));
        return;
    }
    const Geometry point(OGR_G_CreateGeometry(wkbPoint));
    OGR_G_SetPoint_2D(point.get(), 0, *east, *north);
    end_row(number, point.get());
}

void FeatureCollector::discard_row() {
    attributes_.discard_row();
    row_is_utf8_ = true;
    row_is_cut_ = false;
}

void FeatureCollector::expect_rows(std::int64_t total) {
    expected_rows_ = total;
    if (!window_ && std::cmp_greater(total, max_features)) {
        refuse_too_many();
    }
}

void FeatureCollector::finish() {
    join_loose_faces(std::exchange(loose_, {}), set_.features);
    // CAD drawings outline their buildings with closed lines. Among polygons, such a line is something else.
    if (set_.features.empty()) {
        set_.features = std::move(closed_lines_);
    } else {
        for (const Feature& line : closed_lines_) {
            no_polygon_.add(line.number);
        }
    }
    set_.is_points = set_.features.empty() && 2 * points_ > static_cast<std::size_t>(rows_);
    set_.skip(no_polygon_, subject_ == Subject::buildings ? "no polygon" : "no geometry");
    set_.warn(not_utf8_,
              "with text that is not in its stated encoding; export it again as UTF-8, so that "
              "names and fields with accents are read");
    set_.warn(
        cut_tags_,
        "with a list of tags that is cut short, as a Shapefile cuts text at 254 letters, so heights may "
        "be lost; export the data as a GeoPackage");
}

void FeatureCollector::count_row(std::int64_t number) {
    if (rows_++ % 4096 == 0) {
        observer_.progress("Reading", static_cast<double>(rows_) / static_cast<double>(expected_rows_));
    }
    if (!std::exchange(row_is_utf8_, true)) {
        if (!encoding_is_known_) {
            refuse_unknown_encoding(set_.file);
        }
        not_utf8_.add(number);
    }
    if (std::exchange(row_is_cut_, false)) {
        cut_tags_.add(number);
    }
}

/// Ends the row, and tells whether it was added to the list.
bool FeatureCollector::keep(std::int64_t number, Footprint footprint, std::vector<Feature>& list) {
    if (!is_in_window(footprint)) {
        discard_row();
        return false;
    }
    const std::size_t most_points = subject_ == Subject::buildings ? max_footprint_points : max_cover_points;
    if (point_count(footprint) > most_points) {
        refuse("{}: {} {} has more than {} points. Simplify it, or split it into {}.", set_.file,
               set_.numbering, number, grouped(most_points),
               subject_ == Subject::buildings ? "single buildings" : "pieces");
    }
    Feature& feature = list.emplace_back();
    feature.number = number;
    feature.building.footprint = std::move(footprint);
    feature.building.row = attributes_.commit_row();
    if (feature.building.row >= max_features) {
        refuse_too_many();
    }
    return true;
}

void FeatureCollector::refuse_too_many() const {
    refuse("{}: there are more than {} features. Read a part of them with --around LAT,LON,METRES.",
           set_.file, grouped(max_features));
}

}  // namespace sunfield
