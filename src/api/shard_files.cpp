#include "api/shard_files.h"

#include <zlib.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <variant>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "document/input_files.h"
#include "document/site_file_writer.h"
#include "pipeline/dependencies.h"
#include "site/attribute_query.h"
#include "sunfield/sunfield.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;
using Packed = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

/// The number of shards is limited because the run that merges them has all their files open at once.
constexpr int most_shards = 500;

std::uint32_t checksum(const fs::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::vector<char> piece(1U << 16U);
    uLong sum = 0;
    while (stream) {
        stream.read(piece.data(), std::ssize(piece));
        sum = crc32_z(sum, reinterpret_cast<const Bytef*>(piece.data()), stream.gcount());
    }
    return sum;
}

/// Describes each file by its name, size and time. Times count in whole seconds, since copying may lose the
/// rest, so the smallest files also get a checksum: a script can change one twice within a second.
std::string fingerprint(const std::vector<fs::path>& files) {
    constexpr std::uintmax_t most_summed_bytes = std::uintmax_t{256} << 20U;
    std::multimap<std::uintmax_t, fs::path> by_size;
    std::error_code no_file;
    for (const fs::path& file : files) {
        if (const std::uintmax_t size = fs::file_size(file, no_file); !no_file) {
            by_size.emplace(size, file);
        }
    }
    std::string text;
    std::uintmax_t total = 0;
    for (const auto& [size, file] : by_size) {
        total += size;
        const auto time = std::chrono::floor<std::chrono::seconds>(fs::last_write_time(file, no_file));
        text += fmt::format("{} {} {} {:x}\n", file.filename().string(), size,
                            time.time_since_epoch().count(), total <= most_summed_bytes ? checksum(file) : 0);
    }
    return text;
}

/// Returns whether a gzip file is complete, by reading to its end, where zlib verifies the checksum.
bool is_complete(gzFile file) {
    std::vector<char> piece(1U << 20U);
    int fault = Z_OK;
    // From zlib 1.3.2 on, each read clears the fault of the one before.
    for (bool has_more = true; has_more && fault == Z_OK; gzerror(file, &fault)) {
        has_more = gzfread(piece.data(), 1, piece.size(), file) > 0;
    }
    return fault == Z_OK && gzdirect(file) == 0 && gzrewind(file) == 0;
}

/// Opens a shard file, checks that it is complete and starts with the text `job`, and returns it positioned
/// after that text. Otherwise returns what is wrong with it.
std::variant<Packed, std::string> open_finished(const fs::path& path, const std::string& job) {
    Packed file(gzopen(path.c_str(), "rb"), gzclose);
    if (!file || !is_complete(file.get())) {
        return file ? "damaged" : "missing";
    }
    std::string start(job.size(), ' ');
    if (gzfread(start.data(), 1, start.size(), file.get()) != start.size() || start != job) {
        return "from a run with other settings, or with inputs that have changed since";
    }
    return file;
}

fs::path file_of(const fs::path& output, int number, int count) {
    return shard_folder(output) / fmt::format("{}-of-{}", number, count);
}

void merge(int count, const fs::path& output, const std::string& job,
           const std::function<void(const ShardStream&)>& work) {
    const fs::path folder = shard_folder(output);
    if (!fs::is_directory(folder)) {
        refuse("{}: there is no such folder. The first -o must be the one that the shards were run with.",
               folder.string());
    }
    std::vector<Packed> files;
    ShardFaults faults;
    for (int number = 1; number <= count; ++number) {
        auto opened = open_finished(file_of(output, number, count), job);
        if (Packed* file = std::get_if<Packed>(&opened)) {
            files.push_back(std::move(*file));
        } else {
            faults[std::get<std::string>(opened)].push_back(fmt::format("{}/{}", number, count));
        }
    }
    require_no_faults(output, faults);
    work({files.size(), 0, files.size(), true, [&](std::size_t part, std::span<std::byte> bytes) {
              if (gzfread(bytes.data(), 1, bytes.size(), files[part].get()) != bytes.size()) {
                  refuse("{}: it is damaged. Remove it, and run that shard again.",
                         file_of(output, static_cast<int>(part) + 1, count).string());
              }
          }});
}

void record(Shard shard, const fs::path& path, std::string job,
            const std::function<void(const ShardStream&)>& work) {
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

std::string job_text(const ProjectSpec& spec, std::string_view task, const fs::path& output) {
    const SiteFile all = dependencies_of(task == "film" ? Stage::frame : Stage::study, spec);
    return fmt::format("Sunfield {} {}\n{}{}", version(), task,
                       site_text(all, fs::absolute(output).parent_path()), fingerprint(input_files(spec))) +
           '\0';
}

fs::path shard_folder(const fs::path& output) {
    return output.string() + ".shards";
}

void check_shard(Shard shard, const fs::path& output) {
    if (shard.count < 1 || shard.count > most_shards || shard.number < 0 || shard.number > shard.count) {
        refuse(
            "there is no shard {}/{}. In K/N, K is from 1 to N, and N at most {}: 1/8 is the first of eight.",
            shard.number, shard.count, most_shards);
    }
    if (output.empty()) {
        refuse("shards are kept beside the first output, so name one with -o.");
    }
}

void require_no_faults(const fs::path& output, const ShardFaults& faults) {
    if (!faults.empty()) {
        const auto& [fault, shards] = *faults.begin();
        refuse(
            "{}: these shards are {}: {}. Check that --merge and the rest are as for the shards, or else run "
            "those again.",
            shard_folder(output).string(), fault, list_some(shards));
    }
}

void tell_of_finished(Shard shard, bool was_already, Observer& observer) {
    observer.note(
        was_already ? fmt::format("Shard {}/{} was already finished.", shard.number, shard.count)
                    : fmt::format("Finished shard {}/{}. When all are, run the same command with --merge {}.",
                                  shard.number, shard.count, shard.count));
}

void with_shard_stream(Shard shard, const fs::path& output, const ProjectSpec& spec, std::string_view task,
                       Observer& observer, const std::function<void(const ShardStream&)>& work) {
    if (shard.count == 0 && shard.number == 0) {
        work({});
        return;
    }
    check_shard(shard, output);
    const std::string job = job_text(spec, task, output);
    const fs::path path = file_of(output, shard.number, shard.count);
    if (shard.number == 0) {
        merge(shard.count, output, job, work);
        return;
    }
    const bool was_finished = std::holds_alternative<Packed>(open_finished(path, job));
    if (!was_finished) {
        record(shard, path, job, work);
    }
    tell_of_finished(shard, was_finished, observer);
}

}  // namespace sunfield
