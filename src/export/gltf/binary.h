#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace sunfield::gltf {

/// Throws InputError if `bytes` is too long for a .glb, which states its length in 32 bits.
void check_size(const std::filesystem::path& output, std::size_t bytes);

/// The binary chunk of a .glb. Small arrays of one kind share a buffer view, so that a city needs few views.
class Binary {
public:
    enum class Use { image, indices, vertices };

    struct View {
        Use use;
        std::size_t stride = 0;  ///< The size of one vertex in bytes, or 0 in other kinds of view.
        std::size_t offset = 0;
        std::size_t length = 0;
    };

    struct Place {
        int view;
        std::size_t offset;  ///< The byte offset within the view, a multiple of 4.
    };

    explicit Binary(std::filesystem::path output) : output_(std::move(output)) {}

    template <class Value>
    Place add(Use use, const std::vector<Value>& values) {
        return add(use, use == Use::vertices ? sizeof(Value) : 0, std::as_bytes(std::span(values)));
    }

    Place add_image(std::string_view file) { return add(Use::image, 0, std::as_bytes(std::span(file))); }

    /// Returns the chunk's bytes. The views' offsets are known only after this call.
    [[nodiscard]] std::vector<unsigned char> finish();
    [[nodiscard]] const std::vector<View>& views() const { return views_; }

private:
    Place add(Use use, std::size_t stride, std::span<const std::byte> bytes);

    std::filesystem::path output_;
    std::vector<View> views_;
    std::vector<std::vector<unsigned char>> contents_;  ///< The bytes of each view.
    std::map<std::pair<Use, std::size_t>, int> latest_;
    std::size_t size_ = 0;
};

}  // namespace sunfield::gltf
