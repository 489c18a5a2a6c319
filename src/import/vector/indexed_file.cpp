#include "import/vector/indexed_file.h"

#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/sandbox.h"
#include "import/vector/feature_crs.h"
#include "import/vector/field_names.h"
#include "import/vector/layers.h"
#include "import/vector/lon_lat.h"

namespace sunfield {
namespace {

void with_layer(const Input& input, const std::function<void(const Layer&)>& use) {
    run_offline([&](bool sealed) {
        GdalScope gdal;
        Observer silence;  // Whatever there is to say is said when the features are read.
        use(open_layers(input, "", gdal, sealed, silence).front());
    });
}

/// Returns the centres of the first few features that reach into a box.
std::vector<glm::dvec2> sample_in(OGRLayerH layer, const Box2& box, std::size_t most) {
    OGR_L_SetSpatialFilterRect(layer, box.min.x, box.min.y, box.max.x, box.max.y);
    OGR_L_ResetReading(layer);
    std::vector<glm::dvec2> places;
    while (places.size() < most) {
        const Owned<OGRFeatureH, OGR_F_Destroy> feature{OGR_L_GetNextFeature(layer)};
        if (!feature) {
            break;
        }
        if (OGRGeometryH shape = OGR_F_GetGeometryRef(feature.get()); shape != nullptr) {
            OGREnvelope extent;
            OGR_G_GetEnvelope(shape, &extent);
            places.push_back(
                Box2{{extent.MinX, extent.MinY}, {extent.MaxX, extent.MaxY}}.overlap(box).centre());
        }
    }
    return places;
}

/// Returns the extent and the eight boxes around it, since the extent that a file states may be out of date.
std::vector<Box2> with_surroundings(const Box2& extent) {
    const Box2 all = extent.grown(1e8);
    const std::array cuts{all.min, extent.min, extent.max, all.max};
    std::vector<Box2> boxes;
    for (std::size_t y = 0; y < 3; ++y) {
        for (std::size_t x = 0; x < 3; ++x) {
            boxes.push_back({{cuts.at(x).x, cuts.at(y).y}, {cuts.at(x + 1).x, cuts.at(y + 1).y}});
        }
    }
    return boxes;
}

/// Halves the boxes that hold any feature, until they are no longer than `side`.
std::vector<Box2> narrow_down(OGRLayerH layer, std::vector<Box2> boxes, double side,
                              const std::string& file) {
    constexpr std::size_t most_boxes = 100'000;
    std::vector<Box2> found;
    while (!boxes.empty()) {
        Box2 box = boxes.back();
        boxes.pop_back();
        if (sample_in(layer, box, 1).empty()) {
            continue;
        }
        const int axis = box.size().x > box.size().y ? 0 : 1;
        if (box.size()[axis] > side) {
            boxes.push_back(box);
            boxes.back().min[axis] = box.max[axis] = box.centre()[axis];
            boxes.push_back(box);
        } else if (found.push_back(box); found.size() > most_boxes) {
            refuse("{}: its buildings are spread over more than a site can be, which is {} km across.", file,
                   2 * max_site_radius_m / 1000);
        }
    }
    return found;
}

}  // namespace

bool IndexedFile::may_be(const Input& input) {
    return !input.features && !input.swap_axes && is_among(ending_of(input.path), ".gpkg .fgb .shp .gdb");
}

std::optional<IndexedFile> IndexedFile::open(Input input, const std::string& spare_crs) {
    IndexedFile file;
    Crs crs;
    with_layer(input, [&](const Layer& layer) {
        OGREnvelope extent;
        if (layer.handle != nullptr && !is_3dbag_solids(layer) &&
            OGR_L_TestCapability(layer.handle, OLCFastSpatialFilter) != 0 &&
            OGR_L_GetExtent(layer.handle, &extent, TRUE) == OGRERR_NONE) {
            file.extent_ = {{extent.MinX, extent.MinY}, {extent.MaxX, extent.MaxY}};
            file.features_ = std::max<GIntBig>(OGR_L_GetFeatureCount(layer.handle, TRUE), 0);
            crs = usable_crs(OGR_L_GetSpatialRef(layer.handle));
        }
    });
    // Beyond this, halving a box would no longer make it smaller.
    if (file.features_ == 0 || !(glm::length(file.extent_.min) + glm::length(file.extent_.max) < 1e12)) {
        return std::nullopt;
    }
    const GdalScope gdal;
    const glm::dvec2 furthest = glm::max(-file.extent_.min, file.extent_.max);
    const auto has_place = [&] {
        return (crs && OSRIsGeographic(crs.get()) == 0) || (furthest.x < 180 && furthest.y < 90);
    };
    if (input.crs.empty() && (!crs || !has_place())) {
        input.crs = spare_crs;
    }
    if (!input.crs.empty()) {
        crs = parse_crs(input.crs, input.path.string());
    }
    if (!has_place()) {
        return std::nullopt;
    }
    file.input_ = std::move(input);
    file.crs_ = std::move(crs);
    return file;
}

std::vector<Box2> IndexedFile::occupied_boxes(double side_m) const {
    constexpr std::size_t samples_per_box = 64;
    const bool is_in_degrees = !crs_ || OSRIsGeographic(crs_.get()) != 0;
    const double side =
        side_m / (is_in_degrees ? metres_per_degree(0).x : OSRGetLinearUnits(crs_.get(), nullptr));
    // Strays are judged by several samples of each box, so that a full box outweighs one that holds a stray.
    std::array<FeatureSet, 1> sets;
    FeatureSet& set = sets.front();
    set.file = input_.path.string();
    std::vector<Box2> boxes;
    with_layer(input_, [&](const Layer& layer) {
        boxes = narrow_down(layer.handle, with_surroundings(extent_), side, set.file);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            for (const glm::dvec2 place : sample_in(layer.handle, boxes[i], samples_per_box)) {
                set.features.push_back({{.footprint = {{{place}}}, .row = i}});
            }
        }
    });
    const GdalScope gdal;
    to_lon_lat(set, crs_.get());
    drop_strays(sets);
    const LatLon centre = centre_of(sets);
    for (const Feature& feature : set.features) {
        if (!is_near(first_point(feature), centre)) {
            refuse(
                "{}: it has buildings over {} km from its middle, at latitude {:.4f}, longitude {:.4f}. "
                "Split "
                "the file, and study each part.",
                set.file, max_site_radius_m / 1000, first_point(feature).y, first_point(feature).x);
        }
    }
    const auto repeats =
        std::ranges::unique(set.features, {}, [](const Feature& sample) { return sample.building.row; });
    set.features.erase(repeats.begin(), repeats.end());
    for (Feature& sample : set.features) {
        sample.building.footprint = {{ring_around(boxes[sample.building.row])}};
    }
    to_lon_lat(set, crs_.get());
    std::vector<Box2> in_degrees(set.features.size());
    std::ranges::transform(set.features, in_degrees.begin(),
                           [](const Feature& box) { return bounds(box.building.footprint); });
    return in_degrees;
}

Box2 IndexedFile::window_around(const Box2& degrees) const {
    const GdalScope gdal;
    if (const std::optional<Box2> box = box_around(degrees, crs_.get())) {
        return *box;
    }
    refuse(
        "{}: it reaches a pole or the antimeridian, and so cannot be studied by districts. Add --set "
        "study.districts=false.",
        input_.path.string());
}

}  // namespace sunfield
