#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <thread>

#include "import/samples.h"
#include "import/vector/layers.h"

namespace sunfield::test {
namespace {

using testing::HasSubstr;

/// Listens on the loopback address, counts callers and hangs up on them.
class Offline : public testing::Test {
protected:
    void SetUp() override {
        address_.sin_family = AF_INET;
        address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address_;
        ASSERT_EQ(bind(listener_, address(), size), 0);
        ASSERT_EQ(listen(listener_, 16), 0);
        ASSERT_EQ(getsockname(listener_, address(), &size), 0);
        port = ntohs(address_.sin_port);
        url = fmt::format("http://127.0.0.1:{}/a", port);
        server_ = std::jthread([this] {
            for (int caller = 0; (caller = accept(listener_, nullptr, nullptr)) >= 0; close(caller)) {
                ++callers;
            }
        });
    }

    void TearDown() override {
        shutdown(listener_, SHUT_RDWR);
        server_ = {};
        close(listener_);
    }

    /// Returns once the server has counted the call.
    void call() {
        const int line = socket(AF_INET, SOCK_STREAM, 0);
        EXPECT_EQ(connect(line, address(), sizeof address_), 0);
        char byte = 0;
        EXPECT_EQ(read(line, &byte, 1), 0);
        close(line);
    }

    [[nodiscard]] std::filesystem::path vrt(const std::string& source) const {
        return scratch.write("a.vrt", "<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>" + source +
                                          "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
    }

    [[nodiscard]] std::filesystem::path geojson_with_linked_crs() const {
        return scratch.write(
            "a.geojson", R"({"type": "FeatureCollection", "crs": {"type": "link", "properties": {"href": ")" +
                             url + R"("}}, "features": [)" + feature("") + "]}");
    }

    Scratch scratch;
    int port = 0;
    std::string url;
    std::atomic<int> callers = 0;

private:
    sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

    int listener_ = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address_{};
    std::jthread server_;
};

TEST_F(Offline, NoSourceThatAFileNamesIsFetched) {
    for (const std::string& source : {url + ".geojson", "/vsicurl/" + url + ".gpkg", "WFS:" + url,
                                      fmt::format("PG:host=127.0.0.1 port={} dbname=a", port)}) {
        EXPECT_THAT(refusal_of(vrt(source)), HasSubstr("a.vrt")) << source;
    }
    EXPECT_THAT(
        refusal_of(scratch.write("a.xml", "<OGRWFSDataSource><URL>" + url + "</URL></OGRWFSDataSource>")),
        HasSubstr("a.xml"));
    EXPECT_EQ(callers, 0);
}

TEST_F(Offline, NoCrsIsFetched) {
    const Summary summary = summary_of(geojson_with_linked_crs());
    EXPECT_THAT(summary.warnings, mentions("not a local file"));
    EXPECT_THAT(refusal_of(scratch / "a.geojson", {{"import.crs", url}}),
                HasSubstr("no map coordinate system"));
    EXPECT_EQ(callers, 0);
}

TEST_F(Offline, AnAddressIsNoInput) {
    EXPECT_THAT(refusal_of(url + ".geojson"), HasSubstr("no such file"));
    EXPECT_THAT(refusal_of("/vsicurl/" + url + ".geojson"), HasSubstr("no such file"));
    EXPECT_EQ(callers, 0);
}

TEST_F(Offline, WithoutSeccompOnlySelfContainedFormatsAreOpened) {
    GdalScope gdal;
    Observer silence;
    const auto layers_in = [&](const std::filesystem::path& file) {
        return open_layers({.path = file}, "", gdal, false, silence).size();
    };
    EXPECT_THAT(refusal([&] { layers_in(vrt("/vsicurl/" + url + ".gpkg")); }), HasSubstr("seccomp"));
    EXPECT_EQ(layers_in(geojson_with_linked_crs()), 1);
    EXPECT_EQ(callers, 0);
}

TEST_F(Offline, LocalSourcesAreFollowedAndTheCallerKeepsItsNetwork) {
    const Scratch other;
    EXPECT_EQ(summary_of(vrt(other.write("a.geojson", collection({feature("")})))).buildings.count, 1);
    call();
    EXPECT_EQ(callers, 1);
}

}  // namespace
}  // namespace sunfield::test
