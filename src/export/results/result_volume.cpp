#include "export/results/result_volume.h"

#include <arpa/inet.h>

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/output_file.h"

namespace sunfield {

namespace {

/// The format's numbers are big-endian.
void append(float value, std::string& bytes) {
    const auto word = std::bit_cast<std::array<char, 4>>(htonl(std::bit_cast<std::uint32_t>(value)));
    bytes.append(word.data(), word.size());
}

void append(const std::vector<glm::vec3>& vectors, std::string& bytes) {
    for (const glm::vec3 vector : vectors) {
        for (int axis = 0; axis < 3; ++axis) {
            append(vector[axis], bytes);
        }
    }
}

/// A name is one word, in which other bytes are written as in a URL.
std::string word_for(const std::string& name) {
    std::string word;
    for (const unsigned char letter : name) {
        word += letter > ' ' && letter < 127 && letter != '%' && letter != '"'
                    ? std::string(1, static_cast<char>(letter))
                    : fmt::format("%{:02X}", letter);
    }
    return word;
}

}  // namespace

void write_result_volume(const std::filesystem::path& path, const StudyRuns& runs) {
    std::string bytes;
    for (const StudyRun& run : runs) {
        const ResultVolume volume = run.result->volume();
        if (bytes.empty()) {
            const LatLon origin = run.loaded->site.origin;
            bytes = fmt::format(
                "# vtk DataFile Version 3.0\nMetres east and north of latitude {:.7f}, longitude "
                "{:.7f}\nBINARY\n"
                "DATASET STRUCTURED_GRID\nDIMENSIONS {} {} {}\nPOINTS {} float\n",
                origin.lat, origin.lon, volume.size.x, volume.size.y, volume.size.z, volume.places.size());
            append(volume.places, bytes);
            bytes += fmt::format("\nPOINT_DATA {}", volume.places.size());
        }
        for (const ResultColumn& column : volume.columns) {
            const std::string name = word_for(column.name + (run.option.empty() ? "" : "_" + run.option));
            bytes += column.vectors.empty()
                         ? fmt::format("\nSCALARS {} float 1\nLOOKUP_TABLE default\n", name)
                         : fmt::format("\nVECTORS {} float\n", name);
            append(column.vectors, bytes);
            std::ranges::for_each(column.numbers, [&](float value) { append(value, bytes); });
        }
    }
    write_bytes(path, bytes + "\n");
}

}  // namespace sunfield
