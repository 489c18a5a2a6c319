#include "api/shard_files.h"

#include <zlib.h>

#include <algorithm>
#include <map>
#include <variant>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "export/site_text.h"
#include "import/fields.h"
#include "sunfield/sunfield.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;
using Packed = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

/// The merging run has them all open.
constexpr int most_shards = 500;

/// Whether a setting changes only how a study's results are shown.
bool only_shows(const Assignment& setting) {
    constexpr std::array starts{"caption.", "camera.",   "picture.",    "quality",   "render.",
                                "shadows.", "sheet.dpi", "study.table", "study.show"};
    return std::ranges::any_of(
        starts, [&](const char* start) { return find_setting(setting.key).name.starts_with(start); });
}

/// All that the results depend on. An input, and the table of a Shapefile, count by their size and time.
std::string job_text(const Brief& brief, std::string_view task, const fs::path& output) {
    SiteFile all = brief.whole();
    if (task != "film") {
        std::erase_if(all.settings, only_shows);
    }
    std::string text = fmt::format("Sunfield {} {}\n{}", version(), task,
                                   site_text(all, fs::absolute(output).parent_path()));
    for (const fs::path& input : brief.files()) {
        const bool has_fellows = lower(input.extension().string()) == ".shp";
        for (const fs::path& file :
             {input, has_fellows ? fs::path(input).replace_extension(".dbf") : input}) {
            std::error_code missing;
            text += fmt::format("{} {}\n", fs::file_size(file, missing),
                                std::chrono::floor<std::chrono::seconds>(
                                    fs::last_write_time(file, missing).time_since_epoch())
                                    .count());
        }
    }
    return text + '\0';
}

/// Reads to the end, where zlib checks the sum.
bool is_whole(gzFile file) {
    std::vector<char> piece(1U << 20U);
    while (gzfread(piece.data(), 1, piece.size(), file) > 0) {
    }
    int fault = Z_OK;
    gzerror(file, &fault);
    return fault == Z_OK && gzdirect(file) == 0 && gzrewind(file) == 0;
}

/// If it is whole and starts with that text, which is then passed. Else what is wrong with it.
std::variant<Packed, std::string> open_finished(const fs::path& path, const std::string& job) {
    Packed file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file || !is_whole(file.get())) {
        return file ? "damaged" : "missing";
    }
    std::string start(job.size(), ' ');
    if (gzfread(start.data(), 1, start.size(), file.get()) != start.size() || start != job) {
        return "made with other settings, or from inputs that have changed since";
    }
    return file;
}

fs::path file_of(const fs::path& output, int number, int count) {
    return fs::path(output.string() + ".shards") / fmt::format("{}-of-{}", number, count);
}

void merge(int count, const fs::path& output, const std::string& job,
           const std::function<void(const Ledger&)>& work) {
    const fs::path folder = file_of(output, 1, count).parent_path();
    if (!fs::is_directory(folder)) {
        refuse("{}: there is no such folder. The first -o must be the one that the shards were run with.",
               folder.string());
    }
    std::vector<Packed> files;
    std::map<std::string, std::vector<std::string>> faults;
    for (int number = 1; number <= count; ++number) {
        auto opened = open_finished(file_of(output, number, count), job);
        if (Packed* file = std::get_if<Packed>(&opened)) {
            files.push_back(std::move(*file));
        } else {
            faults[std::get<std::string>(opened)].push_back(fmt::format("{}/{}", number, count));
        }
    }
    if (!faults.empty()) {
        const auto& [fault, shards] = *faults.begin();
        refuse(
            "{}: these shards are {}: {}. Check that --merge and the rest are as for the shards, or else run "
            "those again.",
            folder.string(), fault, list_some(shards));
    }
    work({files.size(), 0, files.size(), true, [&](std::size_t part, std::span<std::byte> bytes) {
              if (gzfread(bytes.data(), 1, bytes.size(), files[part].get()) != bytes.size()) {
                  refuse("{}: it is damaged. Remove it, and run that shard again.",
                         file_of(output, static_cast<int>(part) + 1, count).string());
              }
          }});
}

void record(Shard shard, const fs::path& path, std::string job,
            const std::function<void(const Ledger&)>& work) {
    std::error_code reported_below;
    fs::create_directories(path.parent_path(), reported_below);
    check_output(path, {});
    write_whole(path, [&](const fs::path& temporary) {
        Packed file(gzopen(temporary.c_str(), "wb1"), gzclose);
        const auto write = [&](std::size_t, std::span<std::byte> bytes) {
            if (!file || gzfwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) {
                fail("the disk may be full.");
            }
        };
        write(0, std::as_writable_bytes(std::span(job)));
        const auto end = static_cast<std::size_t>(shard.number);
        work({static_cast<std::size_t>(shard.count), end - 1, end, false, write});
        if (gzclose(file.release()) != Z_OK) {
            fail("the disk may be full.");
        }
    });
}

}  // namespace

void with_ledger(Shard shard, const fs::path& output, const Brief& brief, std::string_view task,
                 Observer& observer, const std::function<void(const Ledger&)>& work) {
    if (shard.count == 0 && shard.number == 0) {
        work({});
        return;
    }
    if (shard.count < 1 || shard.count > most_shards || shard.number < 0 || shard.number > shard.count) {
        refuse(
            "there is no shard {}/{}. In K/N, K is from 1 to N, and N at most {}: 1/8 is the first of eight.",
            shard.number, shard.count, most_shards);
    }
    if (output.empty()) {
        refuse("shards are kept beside the first output, so name one with -o.");
    }
    const std::string job = job_text(brief, task, output);
    const fs::path path = file_of(output, shard.number, shard.count);
    if (shard.number == 0) {
        merge(shard.count, output, job, work);
    } else if (std::holds_alternative<Packed>(open_finished(path, job))) {
        observer.note(fmt::format("Shard {}/{} was already finished.", shard.number, shard.count));
    } else {
        record(shard, path, job, work);
        observer.note(fmt::format("Finished shard {}/{}. When all are, run the same command with --merge {}.",
                                  shard.number, shard.count, shard.count));
    }
}

}  // namespace sunfield
