// A limit on the size of files makes writes fail at a chosen byte, as a full disk does, and needs no
// privilege.
#include <sys/resource.h>

#include <csignal>

#include "import/samples.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

namespace fs = std::filesystem;
using Writer = std::function<void(const fs::path&)>;

/// While it lives, neither this process nor its children can make a file longer than that.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &earlier_);
        const rlimit limit{bytes, earlier_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &earlier_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit earlier_{};
};

std::string outcome_with_room_for(std::uintmax_t bytes, const Writer& write, const fs::path& output) {
    const FileSizeLimit limit(bytes);
    try {
        write(output);
    } catch (const InputError& error) {
        return std::string("refused: ") + error.what();
    } catch (const Error&) {
        return "failed";
    }
    return "succeeded";
}

class FullDisk : public testing::Test {
protected:
    /// Writes `name` whole, and then with too little room. `made` is the file that results, if that differs.
    static void expect_old_file_kept(const std::string& name, const Writer& write,
                                     const std::string& made = "") {
        const Scratch folder;
        const fs::path file = folder / (made.empty() ? name : made);
        write(folder / name);
        const std::uintmax_t size = fs::file_size(file);
        // The date in a PDF may be compressed, so that its length varies a little.
        const std::uintmax_t last_byte = size - (name.ends_with(".pdf") ? 16 : 1);
        for (const std::uintmax_t room : {std::uintmax_t{10}, size / 2, last_byte}) {
            folder.write(file.lexically_relative(folder / "").string(), "old");
            EXPECT_EQ(outcome_with_room_for(room, write, folder / name), "failed")
                << name << " with room for " << room << " of " << size << " bytes";
            EXPECT_TRUE(read_file(file) == "old") << name;
            EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1) << name;
        }
    }

    Writer study(const std::string& kind) {
        return [this, kind](const fs::path& output) { project.study({.kind = kind, .outputs = {output}}); };
    }

    Scratch scratch;
    Project project = project_of({scratch.write("a.geojson", collection({block(rectangle(0, 0), 9)}))},
                                 {{"picture.size", "96x64"},
                                  {"quality", "fast"},
                                  {"film.duration", "0.2"},
                                  {"study.dates", "2026-03-21"},
                                  {"study.grid", "5"},
                                  {"sheet.hours", "12"},
                                  {"sheet.dpi", "50"}});
};

TEST_F(FullDisk, KeepsTheOldPicture) {
    const Writer render = [&](const fs::path& output) { project.render(output); };
    for (const char* name : {"a.png", "a.jpg", "a.tif", "a.exr"}) {
        expect_old_file_kept(name, render);
    }
    project.set("film.fps", "5");
    expect_old_file_kept("%d.png", render, "1.png");
}

TEST_F(FullDisk, KeepsTheOldFilm) {
    for (const char* name : {"a.mp4", "a.webm", "a.gif"}) {
        expect_old_file_kept(name, [&](const fs::path& output) { project.render(output); });
    }
}

TEST_F(FullDisk, KeepsTheOldExportAndSiteFile) {
    for (const char* name : {"a.glb", "a.html", "a.scene"}) {
        expect_old_file_kept(name, [&](const fs::path& output) { project.export_to(output); });
    }
    expect_old_file_kept("a.toml", [&](const fs::path& output) { project.write_site_file(output); });
}

TEST_F(FullDisk, KeepsTheOldFigures) {
    for (const char* name : {"a.csv", "a.geojson", "a.gpkg", "a.tif"}) {
        expect_old_file_kept(name, study("sun-hours"));
    }
}

TEST_F(FullDisk, KeepsTheOldReportAndItsPictures) {
    for (const char* name : {"a.png", "a.jpg", "a.html"}) {
        expect_old_file_kept(name, study("sun-hours"));
    }
    expect_old_file_kept("a.html",
                         [&](const fs::path& page) { project.study({.kind = "sun-hours", .page = page}); });
}

TEST_F(FullDisk, KeepsTheOldShadowDiagrams) {
    for (const char* name : {"a.pdf", "a.png", "a.html", "a.gpkg", "a.geojson", "a.dxf", "a.csv"}) {
        expect_old_file_kept(name, study("shadows"));
    }
}

TEST_F(FullDisk, KeepsTheOldShard) {
    const Writer study_shard = [&](const fs::path& output) {
        project.study({.kind = "sun-hours", .outputs = {output}, .shard = {1, 2}});
    };
    expect_old_file_kept("a.csv", study_shard, "a.csv.shards/1-of-2");
    const Writer film_shard = [&](const fs::path& output) { project.render(output, {1, 2}); };
    expect_old_file_kept("a.mp4", film_shard, "a.mp4.shards/1-of-2");
}

}  // namespace
}  // namespace sunfield::test
