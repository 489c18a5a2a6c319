// The library runs inside another program, and leaves that program's threads and settings as they were.
#define GLFW_INCLUDE_NONE
#include <GLES3/gl3.h>
#include <GLFW/glfw3.h>
#include <cpl_conv.h>
#include <ogr_srs_api.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "import/samples.h"
#include "support/raster.h"
#include "viewer/screen.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;

const Assignments small{{"picture.size", "48x32"}, {"quality", "fast"}, {"study.grid", "5"}};

/// Returns what went wrong when a site was drawn while a context of that kind was current, or nothing.
std::string trouble_beside_context(int creation_api) {
    const Scratch scratch;
    const Desktop desktop(scratch / "", {64, 64}, 96);
    const fs::path house = scratch.write("a.geojson", collection({feature(R"("height": 9)")}));
    project_of({house}, small).render(scratch / "alone.png");

    setenv("DISPLAY", desktop.name().c_str(), 1);  // NOLINT(concurrency-mt-unsafe): no other thread reads it.
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, creation_api);
    glfwMakeContextCurrent(glfwCreateWindow(16, 16, "Host", nullptr, nullptr));
    glClearColor(0.25F, 0.5F, 0.75F, 1);
    {
        Project project = project_of({house}, small);
        project.render(scratch / "hosted.png");
        project.export_to(scratch / "a.glb");
        project.study({.kind = "sun-hours", .outputs = {scratch / "hours.png"}});
    }
    std::array<float, 4> color{};
    glGetFloatv(GL_COLOR_CLEAR_VALUE, color.data());
    const bool is_untouched = color == std::array{0.25F, 0.5F, 0.75F, 1.F} && glGetError() == GL_NO_ERROR;
    glfwTerminate();
    if (!is_untouched) {
        return "the host lost its context";
    }
    return Raster(scratch / "hosted.png").values == Raster(scratch / "alone.png").values
               ? ""
               : "the picture differs";
}

[[noreturn]] void exit_with(const std::string& trouble) {
    std::fputs(trouble.c_str(), stderr);
    std::_Exit(trouble.empty() ? 0 : 1);
}

TEST(Host, KeepsItsOpenGlContextAndGetsItsPicture) {
    // Each host is a process of its own, so that its display does not outlast the test.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(exit_with(trouble_beside_context(GLFW_NATIVE_CONTEXT_API)), testing::ExitedWithCode(0), "");
    EXPECT_EXIT(exit_with(trouble_beside_context(GLFW_EGL_CONTEXT_API)), testing::ExitedWithCode(0), "");
}

/// Makes a socket, which it never connects, whenever it hears of anything.
class SocketMaker : public Observer {
public:
    void note(std::string_view /*text*/) override { try_socket(); }
    void warning(std::string_view /*text*/) override { try_socket(); }
    void progress(std::string_view task, double fraction) override {
        try_socket();
        if (task == "Reading" && fraction >= 0 && ++reading_reports == cancel_at) {
            throw std::domain_error("cancelled");
        }
    }

    int denied = 0;
    int calls_on_other_threads = 0;
    int reading_reports = 0;
    int cancel_at = -1;

private:
    void try_socket() {
        const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
        denied += descriptor < 0 ? 1 : 0;
        close(descriptor);
        calls_on_other_threads += std::this_thread::get_id() == home_ ? 0 : 1;
    }

    std::thread::id home_ = std::this_thread::get_id();
};

TEST(Host, HasItsObserverCalledFreeOfTheReadersRestrictions) {
    const Scratch scratch;
    std::vector<std::string> houses(5000);
    for (int i = 0; i < std::ssize(houses); ++i) {
        houses[i] = feature("", {rectangle(i % 100 * 20, std::floor(i / 100.0) * 20)});
    }
    // A Shapefile tells how many features it has, and without its table it draws a warning while it is read.
    const fs::path town = convert(scratch.write("a.geojson", collection(houses)), scratch / "a.shp");
    fs::remove(scratch / "a.dbf");
    SocketMaker observer;
    Project project(&observer);
    project.add(town.string());
    project.set("picture.size", "48x32");
    project.render(scratch / "a.png");
    EXPECT_GT(observer.reading_reports, 0);
    EXPECT_EQ(observer.denied, 0);
    EXPECT_EQ(observer.calls_on_other_threads, 0);

    observer.cancel_at = observer.reading_reports + 1;
    project.add(town.string());
    EXPECT_THROW(static_cast<void>(project.summary()), std::domain_error);
}

TEST(Host, KeepsItsOwnChoicesForGdalAndProj) {
    const Scratch scratch;
    const fs::path london =
        scratch.write("a.geojson", collection({feature_at("", R"({"type": "Polygon", "coordinates":
            [[[530000, 180000], [530020, 180000], [530020, 180020], [530000, 180020], [530000, 180000]]]})")}));
    const Assignments settings = small + Assignments{{"import.crs", "EPSG:27700"}};
    const double latitude = summary_of(london, settings).origin_lat;

    OSRSetPROJEnableNetwork(TRUE);
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", "ON");
    Project project = project_of({london}, settings);
    EXPECT_EQ(project.summary().origin_lat, latitude);
    project.render(scratch / "a.png");
    EXPECT_EQ(OSRGetPROJEnableNetwork(), TRUE);
    EXPECT_STREQ(CPLGetThreadLocalConfigOption("GDAL_PAM_ENABLED", ""), "ON");
    OSRSetPROJEnableNetwork(FALSE);
    CPLSetThreadLocalConfigOption("GDAL_PAM_ENABLED", nullptr);
}

}  // namespace
}  // namespace sunfield::test
