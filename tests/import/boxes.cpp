#include "import/boxes.h"

#include <fmt/format.h>

#include "core/text.h"
#include "platform/platform.h"

namespace sunfield::test {

std::vector<Loop> loops_of(const Box3& box) {
    std::vector<Loop> loops;
    for (const std::array<int, 4>& face : box_faces) {
        std::ranges::transform(face, loops.emplace_back(4).begin(),
                               [&](int i) { return corners(box).at(i); });
    }
    return loops;
}

std::string points_text(Loop loop, const char* pattern, const char* separator, bool is_closed) {
    if (is_closed) {
        loop.push_back(loop.front());
    }
    std::vector<std::string> points;
    for (const glm::dvec3 point : loop) {
        points.push_back(fmt::format(fmt::runtime(pattern), point.x, point.y, point.z));
    }
    return join(points, separator);
}

std::string obj_text(const std::vector<Loop>& loops) {
    std::string text;
    for (const Loop& loop : loops) {
        text += points_text(loop, "v {} {} {}\n", "", false) + "f -4 -3 -2 -1\n";
    }
    return text;
}

Summary summary_alone(const Input& input) {
    Project project;
    project.add(input);
    return project.summary();
}

void expect_building(const Summary& summary, double area_m2, double height_m, double volume_m3) {
    EXPECT_EQ(summary.buildings.count, 1);
    EXPECT_THAT(summary.buildings.footprint_area_m2, about(area_m2));
    EXPECT_NEAR(summary.buildings.max_height_m, height_m, 0.01);
    EXPECT_THAT(summary.buildings.volume_m3, about(volume_m3));
}

void expect_refused_when_cut(Input input) {
    const Scratch scratch;
    const std::string whole = read_file(input.path);
    const std::string name = input.path.filename().string();
    input.path = scratch.write(name, whole.substr(0, whole.size() * 3 / 5));
    EXPECT_THAT(refusal([&] { static_cast<void>(summary_alone(input)); }), testing::HasSubstr(name));
}

bool has_readers() {
    return platform::reader_program("pdal") != "pdal";
}

}  // namespace sunfield::test
