#include "districts/record_folder.h"

#include <tbb/parallel_for_each.h>
#include <zlib.h>

#include <fstream>

#include "core/fail.h"
#include "core/output_file.h"
#include "districts/record_bytes.h"

// A file is a checksum of all that follows it, the job, a list of the records, and their compressed bytes.

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// For each record, this has its offset from the end of the list, its compressed size and its full size.
using Contents = std::map<std::string, std::array<std::uint64_t, 3>>;

uLong add_to_checksum(uLong sum, std::string_view bytes) {
    return crc32_z(sum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::string compressed(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, ' ');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    return packed.substr(0, size);
}

}  // namespace

std::string RecordFolder::fault_of(const std::string& file) const {
    std::ifstream stream(path_ / file, std::ios::binary);
    if (!stream) {
        return "missing";
    }
    uLong stated = 0;
    stream.read(reinterpret_cast<char*>(&stated), sizeof(stated));
    uLong sum = 1;  // A file that is all zeros must not pass.
    for (std::string piece(1U << 20U, ' '); stream;) {
        stream.read(piece.data(), std::ssize(piece));
        sum = add_to_checksum(sum, std::string_view(piece).substr(0, stream.gcount()));
    }
    if (sum != stated) {
        return "damaged";
    }
    stream.clear();
    stream.seekg(sizeof(stated));
    const std::string expected = to_bytes(job_);
    std::string job(expected.size(), ' ');
    stream.read(job.data(), std::ssize(job));
    return job == expected ? "" : "from a run with other settings, or with inputs that have changed since";
}

void RecordFolder::write(const std::string& file, Records records) const {
    Contents contents;
    for (const auto& [name, bytes] : records) {
        contents[name][2] = bytes.size();
    }
    tbb::parallel_for_each(records, [](auto& record) { record.second = compressed(record.second); });
    for (std::uint64_t offset = 0; const auto& [name, bytes] : records) {
        contents[name][0] = offset;
        offset += contents[name][1] = bytes.size();
    }
    std::string all = to_bytes(job_) + to_bytes(contents);
    std::ranges::for_each(records, [&](const auto& record) { all += record.second; });
    std::error_code reported_below;
    fs::create_directories(path_, reported_below);
    check_output(path_ / file, {});
    write_bytes(path_ / file, to_bytes(add_to_checksum(1, all)) + all);
}

std::string RecordFolder::read(const std::string& file, const std::string& record) const {
    std::ifstream stream(path_ / file, std::ios::binary);
    const auto require = [&](bool is_sound) {
        if (!is_sound) {
            fail("{}: it was removed or changed while it was being read.", (path_ / file).string());
        }
    };
    uLong sum = 0;
    std::string job;
    Contents contents;
    try {
        cereal::BinaryInputArchive{stream}(sum, job, contents);
    } catch (const cereal::Exception&) {
        job.clear();
    }
    require(job == job_);
    const auto found = contents.find(record);
    if (found == contents.end()) {
        return "";
    }
    auto [offset, packed_size, size] = found->second;
    std::string packed(packed_size, ' ');
    stream.seekg(static_cast<std::streamoff>(offset), std::ios::cur);
    stream.read(packed.data(), std::ssize(packed));
    std::string bytes(size, ' ');
    require(uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                       reinterpret_cast<const Bytef*>(packed.data()), packed.size()) == Z_OK);
    return bytes;
}

}  // namespace sunfield
