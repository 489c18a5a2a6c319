#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "mesh/build_scene.h"
#include "render/passes/cascades.h"
#include "render/stage.h"
#include "sunfield/sunfield.h"
#include "support/files.h"
#include "support/raster.h"

namespace sunfield::test {
namespace {

/// East and north, from the two radii of curvature of WGS 84.
glm::dvec2 metres_per_degree(double lat) {
    constexpr double eccentricity_squared = 0.00669437999;
    const double w = 1 - eccentricity_squared * std::pow(std::sin(glm::radians(lat)), 2);
    return glm::radians(6378137 / std::sqrt(w)) *
           glm::dvec2(std::cos(glm::radians(lat)), (1 - eccentricity_squared) / w);
}

std::string tower_at(LatLon place) {
    const glm::dvec2 half = 5.0 / metres_per_degree(place.lat);
    return fmt::format(
        R"({{"type": "Feature", "properties": {{"height": 60}}, "geometry": {{"type": "Polygon",
        "coordinates": [[[{0}, {1}], [{2}, {1}], [{2}, {3}], [{0}, {3}], [{0}, {1}]]]}}}})",
        place.lon - half.x, place.lat - half.y, place.lon + half.x, place.lat + half.y);
}

struct MappedShadow {
    LatLon roof;
    double length_m;
    double bearing_deg;
};

/// Reads a lone tower's shadow off GeoTIFFs, on the globe, as a GIS would. A tower and its shadow are its
/// footprint swept along the shadow, so their middle is half the shadow's length from the roof's.
MappedShadow map_shadow(const std::string& geojson, std::string_view time) {
    const Scratch scratch;
    Project project;
    project.add(scratch.write("tower.geojson", geojson).string());
    project.set("sun.time", time);
    project.set("camera.framing", "top");
    project.set("picture.size", "900x900");
    project.set("pass", "shadow");
    project.render(scratch / "shadow.tif");
    project.set("pass", "height");
    project.render(scratch / "height.tif");
    const Raster shadow(scratch / "shadow.tif");
    const Raster height(scratch / "height.tif");
    std::vector<glm::ivec2> roof;
    std::vector<glm::ivec2> swept;
    for (int y = 0; y < shadow.size.y; ++y) {
        for (int x = 0; x < shadow.size.x; ++x) {
            if (height.at(x, y) > 1) {
                roof.emplace_back(x, y);
            }
            if (height.at(x, y) > 1 || shadow.at(x, y) == 0) {
                swept.emplace_back(x, y);
            }
        }
    }
    const auto middle = [&](const std::vector<glm::ivec2>& pixels) {
        glm::dvec2 sum(0);
        for (const glm::dvec2 place : shadow.lon_lat(pixels)) {
            sum += place;
        }
        return sum / static_cast<double>(pixels.size());
    };
    const glm::dvec2 foot = middle(roof);
    const glm::dvec2 cast = 2.0 * (middle(swept) - foot) * metres_per_degree(foot.y);
    return {{foot.y, foot.x}, glm::length(cast), glm::degrees(std::atan2(cast.x, cast.y))};
}

void expect_shadow(const MappedShadow& shadow, double azimuth_deg, double altitude_deg) {
    const double length_m = 60 / std::tan(glm::radians(altitude_deg));
    EXPECT_NEAR(shadow.length_m, length_m, 0.003 * length_m);
    EXPECT_NEAR(std::remainder(shadow.bearing_deg - azimuth_deg - 180, 360), 0, 0.1);
}

// At a solstice noon the sun stands 90 - |latitude - declination| high, and the air adds about 0.017 / tan of
// that.
TEST(MappedShadow, PointsNorthAtNoonInOslo) {
    const MappedShadow shadow = map_shadow(tower_at({59.91, 10.75}), "2026-06-21T12:00");
    expect_shadow(shadow, 180, 90 - 59.91 + 23.438 + 0.012);
    EXPECT_NEAR(shadow.roof.lat, 59.91, 1e-6);
    EXPECT_NEAR(shadow.roof.lon, 10.75, 2e-6);
}

TEST(MappedShadow, PointsSouthAtNoonInCapeTown) {
    expect_shadow(map_shadow(tower_at({-33.92, 18.42}), "2026-06-21T12:00"), 0, 90 - 33.92 - 23.438 + 0.026);
}

TEST(MappedShadow, FollowsTheAfternoonSunInBothHemispheres) {
    for (const LatLon place : {LatLon{40.7, -74}, LatLon{-33.87, 151.2}}) {
        const SunReport sun = locate_sun(fmt::format("{},{}", place.lat, place.lon), "2026-10-05T16:30");
        expect_shadow(map_shadow(tower_at(place), "2026-10-05T16:30"), sun.azimuth_deg,
                      sun.apparent_altitude_deg);
    }
}

// In Prague the Krovak grid is turned by almost 8 degrees from true north.
TEST(MappedShadow, PointsToTrueNorthFromARotatedGrid) {
    const MappedShadow shadow = map_shadow(
        R"({"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "EPSG:5514"}}, "features": [
            {"type": "Feature", "properties": {"height": 60}, "geometry": {"type": "Polygon", "coordinates":
             [[[-743010, -1043830], [-743000, -1043830], [-743000, -1043820], [-743010, -1043820], [-743010, -1043830]]]}}]})",
        "2026-12-21T12:00");
    EXPECT_NEAR(shadow.roof.lat, 50.08, 0.01);
    expect_shadow(shadow, 180, 90 - shadow.roof.lat - 23.437 + 0.054);
}

/// Follows the ray of a pixel, counted from the top, and then a ray to the sun.
bool traced_sunlit(const std::vector<Box3>& boxes, const Take& take, glm::dvec2 pixel) {
    pixel.y = take.image.size.y - pixel.y;
    const glm::dvec3 from = take.view.point(pixel, 0);
    const glm::dvec3 ahead = take.view.point(pixel, 1) - from;
    double depth = ahead.z < 0 ? from.z / -ahead.z : 1e7;
    for (const Box3& box : boxes) {
        depth = std::min(depth, entry(box, from, ahead).value_or(depth));
    }
    const glm::dvec3 point = from + ahead * (depth - 1e-6);
    return std::ranges::none_of(boxes,
                                [&](const Box3& box) { return entry(box, point, take.to_sun).has_value(); });
}

struct Disagreement {
    double anywhere = 0;
    double away_from_edges = 0;  ///< Acne and leaks.
    double shaded = 0;
};

Disagreement compare_with_rays(const std::vector<Box3>& boxes, const Take& take) {
    Disagreement found;
    const double share = 1.0 / (take.image.size.x * take.image.size.y);
    for (int y = 0; y < take.image.size.y; ++y) {
        for (int x = 0; x < take.image.size.x; ++x) {
            const auto wrong_at = [&](glm::dvec2 offset) {
                return traced_sunlit(boxes, take, glm::dvec2(x, y) + 0.5 + offset) != (take.at({x, y}) == 1);
            };
            found.shaded += take.at({x, y}) == 0 ? share : 0;
            if (wrong_at({0, 0})) {
                found.anywhere += share;
                const bool deep =
                    wrong_at({2, 0}) && wrong_at({-2, 0}) && wrong_at({0, 2}) && wrong_at({0, -2});
                found.away_from_edges += deep ? share : 0;
            }
        }
    }
    return found;
}

TEST(Shadow, AgreesWithRayTracingForEverySunCameraAndQuality) {
    std::vector<Box3> boxes = grid_town(6);
    boxes.push_back({{-30, -6, 14}, {60, 2, 18}});
    Stage stage(boxes);
    for (const char* camera :
         {"", "camera.framing=top", "camera.position=0,-140,1.7 camera.target=10,0,20"}) {
        // The last two suns graze the walls.
        for (const glm::dvec2 sun : {glm::dvec2(135, 40), {250, 6}, {91.5, 30}, {200, 86}}) {
            for (const char* quality : {"fast", "balanced"}) {
                const std::string settings =
                    fmt::format("pass=shadow quality={} sun.azimuth={} sun.altitude={} {}", quality, sun.x,
                                sun.y, camera);
                const Disagreement found = compare_with_rays(boxes, stage.take(settings));
                EXPECT_GT(found.shaded, 0.003) << settings;
                EXPECT_LT(found.anywhere, 0.015) << settings;
                EXPECT_LT(found.away_from_edges, 0.002) << settings;
            }
        }
    }
}

TEST(Shadow, LeavesNoAcneOnAShedOrASkyscraper) {
    for (const double size : {2.0, 30.0, 500.0}) {
        Stage stage({Box3{{0, 0, 0}, {size, size, size}}});
        for (const double altitude : {3, 30, 80}) {
            // The camera sees the roof and the two sunlit walls.
            const std::string settings = fmt::format(
                "sun.azimuth=200 sun.altitude={} camera.bearing=35 quality=fast shadows.softness=2",
                altitude);
            const Take shaded = stage.take(settings);
            const Take plain = stage.take(settings + " shadows.enabled=false");
            const Take id = stage.take(settings + " pass=id");
            int dimmed = 0;
            for (std::size_t i = 0; i < id.image.floats.size(); ++i) {
                dimmed +=
                    id.image.floats[i] == 0 && shaded.image.floats[3 * i] < 0.98 * plain.image.floats[3 * i]
                        ? 1
                        : 0;
            }
            EXPECT_EQ(dimmed, 0) << size << " m, " << settings;
        }
    }
}

TEST(Shadow, FallsFromATowerFarBehindTheCamera) {
    Stage stage({Box3{{-5, 20, 0}, {5, 30, 5}}, Box3{{-20, -1540, 0}, {20, -1500, 400}}});
    const Take take = stage.take(
        "pass=shadow sun.azimuth=180 sun.altitude=10 camera.position=0,-60,60 camera.target=0,0,0");
    EXPECT_EQ(take.at(take.pixel_of({18, 0, 0})), 0);
    EXPECT_EQ(take.at(take.pixel_of({22, 0, 0})), 1);
}

TEST(Shadow, MapsKeepTheirScaleAndMoveInWholeTexelsAsTheCameraMoves) {
    const Scene scene = build_scene(site_of(grid_town(30)));
    const auto fit = [&](glm::dvec3 eye, double bearing) {
        return fit_cascades(View{{eye, bearing, 88, 50}, {1280, 720}}.whole(), scene,
                            {direction_at(230, 30), 2048, 4});
    };
    // A walk of 40 m, turning full circle.
    int rescaled = 0;
    Cascades before = fit({0, 0, 2}, 0);
    for (int step = 1; step <= 100; ++step) {
        const Cascades after = fit({0.37 * step, 0.13 * step, 2}, 3.6 * step);
        ASSERT_GT(after.maps.size(), 1);
        EXPECT_NE(before.maps[0].corner, after.maps[0].corner);
        const bool same_scale =
            std::ranges::equal(before.maps, after.maps, {}, &Cascade::texel_m, &Cascade::texel_m);
        rescaled += same_scale ? 0 : 1;
        for (std::size_t i = 0; same_scale && i < after.maps.size(); ++i) {
            const glm::dvec2 moved = (after.maps[i].corner - before.maps[i].corner) / before.maps[i].texel_m;
            EXPECT_LT(glm::distance(moved, glm::round(moved)), 1e-6);
        }
        before = after;
    }
    EXPECT_LE(rescaled, 1);
}

// Behind a straight edge, 10% to 90% of a disc is uncovered over 0.687 of its diameter.
TEST(Shadow, PenumbraAtBestQualityIsAsWideAsTheSunsDiscMakesIt) {
    Stage stage({Box3{{-200, -10, 0}, {200, 0, 200}}});
    const Take take = stage.take(
        "quality=best sun.azimuth=180 sun.altitude=45 sky.intensity=0 occlusion.method=off "
        "ground.variation=0 "
        "camera.framing=top camera.target=0,200,0 camera.width=2 picture.size=16x80");
    const float full = take.at({8, 0});
    double width_m = 0;
    for (int y = 0; y < 80; ++y) {
        width_m += take.at({8, y}) > 0.1 * full && take.at({8, y}) < 0.9 * full ? 2.0 / 16 : 0;
    }
    const double expected_m = 0.687 * glm::radians(0.533) * 200 / std::pow(std::sin(glm::radians(45.0)), 2);
    EXPECT_NEAR(width_m, expected_m, 0.15 * expected_m);
}

TEST(Shadow, CoversEverythingOnceTheSunHasSet) {
    const Take take = Stage(grid_town(2)).take("pass=shadow sun.altitude=-1");
    EXPECT_EQ(std::ranges::max(take.image.floats), 0);
}

}  // namespace
}  // namespace sunfield::test
