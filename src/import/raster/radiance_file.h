#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec3.hpp>

#include <fstream>
#include <string>
#include <vector>

namespace sunfield {

/// Reads a Radiance picture (.hdr) row by row. No library that reads them is in both Debian and conda-forge
/// without bringing a hundred other formats along. Members throw std::runtime_error with the damage in words.
class RadianceFile {
public:
    explicit RadianceFile(const std::string& path);

    [[nodiscard]] glm::i64vec2 size() const { return size_; }

    /// Reads the next row, from the top. The caller has to refuse a size that would not fit in memory.
    void read_row();

    /// Returns the linear colour of a pixel of the row that was read last.
    [[nodiscard]] glm::vec3 color(int x) const;

private:
    std::uint8_t next_byte();
    void read_runs(int channel);

    std::ifstream file_;
    glm::i64vec2 size_{0};
    std::vector<glm::u8vec4> row_;  ///< Red, green and blue, and the power of two that they share.
};

}  // namespace sunfield
