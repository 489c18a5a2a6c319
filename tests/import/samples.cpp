#include "import/samples.h"

#include <cpl_string.h>
#include <fmt/format.h>
#include <gdal_utils.h>

#include "core/text.h"
#include "geo/gdal.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;

/// The closed ring in degrees, each point as `form` spells it.
std::string ring_text(Ring ring, const char* form) {
    // From the radii of curvature of WGS 84 at that latitude.
    constexpr glm::dvec2 degrees_per_metre(1.75672e-5, 0.89766e-5);
    ring.push_back(ring.front());
    std::vector<std::string> points;
    for (const glm::dvec2 point : ring) {
        const glm::dvec2 place = glm::dvec2(stockholm.lon, stockholm.lat) + point * degrees_per_metre;
        points.push_back(fmt::format(fmt::runtime(form), place.x, place.y));
    }
    return join(points);
}

}  // namespace

Ring rectangle(double west, double south, double width, double depth) {
    return {{west, south}, {west + width, south}, {west + width, south + depth}, {west, south + depth}};
}

std::string polygon_wkt(const Ring& ring) {
    return "POLYGON ((" + ring_text(ring, "{:.11f} {:.11f}") + "))";
}

std::string feature(const std::string& properties, const Polygon& rings) {
    std::vector<std::string> lists;
    for (const Ring& ring : rings) {
        lists.push_back("[" + ring_text(ring, "[{:.11f}, {:.11f}]") + "]");
    }
    return feature_at(properties, R"({"type": "Polygon", "coordinates": [)" + join(lists) + "]}");
}

std::string feature_at(const std::string& properties, const std::string& geometry) {
    return R"({"type": "Feature", "properties": {)" + properties + R"(}, "geometry": )" + geometry + "}";
}

std::string collection(const std::vector<std::string>& features, const std::string& crs) {
    const std::string member = R"("crs": {"type": "name", "properties": {"name": ")" + crs + "\"}}, ";
    return R"({"type": "FeatureCollection", )" + (crs.empty() ? "" : member) + "\"features\": [\n" +
           join(features, ",\n") + "\n]}\n";
}

fs::path convert(const fs::path& from, const fs::path& to, const std::vector<std::string>& arguments) {
    GdalScope gdal;
    CPLStringList list;
    for (const std::string& argument : arguments) {
        list.AddString(argument.c_str());
    }
    if (to.extension() == ".dxf") {
        list.AddString(
            "-skipfailures");  // A drawing holds no fields, which newer versions of GDAL take for a failure.
    }
    using Dataset = Owned<GDALDatasetH, GDALClose>;
    const Owned<GDALVectorTranslateOptions*, GDALVectorTranslateOptionsFree> options(
        GDALVectorTranslateOptionsNew(list.List(), nullptr));
    const Dataset source(GDALOpenEx(from.c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr));
    GDALDatasetH handle = source.get();
    if (!source || !Dataset(GDALVectorTranslate(to.c_str(), nullptr, 1, &handle, options.get(), nullptr))) {
        throw std::runtime_error("cannot write " + to.string() + ": " + gdal.take_failure());
    }
    return to;
}

Project project_of(const std::vector<fs::path>& files, const Assignments& settings) {
    Project project;
    for (const fs::path& file : files) {
        project.add(file.string());
    }
    for (const Assignment& setting : settings) {
        project.set(setting.key, setting.value);
    }
    return project;
}

Summary summary_of(const fs::path& file, const Assignments& settings) {
    return project_of({file}, settings).summary();
}

Summary summary_of_features(const std::vector<std::string>& features, const Assignments& settings) {
    const Scratch scratch;
    return summary_of(scratch.write("sample.geojson", collection(features)), settings);
}

std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

std::string refusal_of(const fs::path& file, const Assignments& settings) {
    return refusal([&] { static_cast<void>(summary_of(file, settings)); });
}

testing::Matcher<double> about(double value) {
    return testing::DoubleNear(value, 0.002 * std::abs(value));
}

testing::Matcher<std::vector<std::string>> mentions(const std::string& words) {
    return testing::Contains(testing::HasSubstr(words));
}

}  // namespace sunfield::test
