#include "import/models/text_meshes.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "import/models/design.h"

namespace sunfield {
namespace {

/// Returns the vertex that a line gives, if it gives one.
std::optional<glm::dvec3> vertex_in(std::string_view line) {
    std::vector<std::string_view> words = split(line, " \t");
    std::erase(words, "");
    if (words.size() < 4 || (words[0] != "v" && words[0] != "vertex")) {
        return std::nullopt;
    }
    const auto number = [&](std::size_t i) { return parse_number(words[i]).value_or(std::nan("")); };
    return glm::dvec3(number(1), number(2), number(3));
}

void for_each_text_line(std::string_view text, const auto& take) {
    while (!text.empty()) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1);
        take(trim(text.substr(0, end + 1)));
        text.remove_prefix(end + 1);
    }
}

}  // namespace

glm::dvec3 prepare_text_mesh(std::string& text, const std::string& file, std::vector<std::string>& warnings) {
    if (text.find('\0') != std::string::npos) {
        return glm::dvec3(0);
    }
    std::optional<glm::dvec3> first;
    std::size_t surfaces = 0;
    std::ptrdiff_t open_solids = 0;
    for_each_text_line(without_utf8_mark(text), [&](std::string_view line) {
        first = first ? first : vertex_in(line);
        surfaces += line.starts_with("surf") ? 1 : 0;
        open_solids += line.starts_with("solid") ? 1 : line.starts_with("endsolid") ? -1 : 0;
    });
    if (open_solids > 0) {
        refuse("{}: the model is incomplete, since it has no line endsolid. Export it again.", file);
    }
    if (surfaces > 0) {
        warnings.push_back(
            fmt::format("{}: {} left out, since only polygons are read. Export the model as a mesh.", file,
                        counted(surfaces, "free-form surface")));
    }
    const glm::dvec3 offset = first.value_or(glm::dvec3(0));
    if (!(glm::length(offset) > farthest_from_own_origin_m)) {
        return glm::dvec3(0);
    }
    std::string moved;
    for_each_text_line(without_utf8_mark(text), [&](std::string_view line) {
        if (const std::optional<glm::dvec3> vertex = line.starts_with('v') ? vertex_in(line) : std::nullopt) {
            const glm::dvec3 near = *vertex - offset;
            moved +=
                fmt::format("{} {:.5f} {:.5f} {:.5f}\n", split(line, " \t").front(), near.x, near.y, near.z);
        } else {
            moved.append(line) += '\n';
        }
    });
    text = std::move(moved);
    return offset;
}

}  // namespace sunfield
