#include "export/gltf/binary.h"

#include <cstdint>
#include <cstring>
#include <limits>

#include "core/fail.h"

namespace sunfield::gltf {
namespace {

/// Some readers hold offsets within a view as int, and a view that grows is copied, so views stay small.
constexpr std::size_t full_view_bytes = std::size_t{16} << 20U;

std::size_t aligned(std::size_t bytes) {
    return (bytes + 3) / 4 * 4;
}

}  // namespace

void check_size(const std::filesystem::path& output, std::size_t bytes) {
    if (bytes > std::numeric_limits<std::uint32_t>::max()) {
        refuse(
            "{}: this site needs more than the 4 GiB that a .glb can hold. Export a part of it with "
            "--around, "
            "or fewer fields with --attributes.",
            output.string());
    }
}

Binary::Place Binary::add(Use use, std::size_t stride, std::span<const std::byte> bytes) {
    size_ += aligned(bytes.size());
    check_size(output_, size_);
    const auto [latest, is_first] = latest_.try_emplace({use, stride});
    int& view = latest->second;
    if (is_first || use == Use::image || contents_[view].size() > full_view_bytes) {
        view = static_cast<int>(views_.size());
        views_.push_back({use, stride});
        contents_.emplace_back();
    }
    std::vector<unsigned char>& content = contents_[view];
    const std::size_t offset = aligned(content.size());
    content.resize(offset + bytes.size());
    std::memcpy(&content[offset], bytes.data(), bytes.size());
    return {view, offset};
}

std::vector<unsigned char> Binary::finish() {
    std::vector<unsigned char> all;
    all.reserve(size_);
    for (std::size_t i = 0; i < views_.size(); ++i) {
        const std::vector<unsigned char> content = std::move(contents_[i]);
        views_[i].offset = all.size();
        views_[i].length = content.size();
        all.insert(all.end(), content.begin(), content.end());
        all.resize(aligned(all.size()));
    }
    return all;
}

}  // namespace sunfield::gltf
