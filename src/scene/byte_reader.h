#pragma once

#include <cereal/archives/binary.hpp>

#include <string_view>

namespace sunfield {

/// Reads what cereal's binary archive wrote. Unlike cereal's own reader, it rejects any length that exceeds
/// the remaining bytes, so damaged data cannot exhaust the memory.
class ByteReader : public cereal::InputArchive<ByteReader, cereal::AllowEmptyClassElision> {
public:
    explicit ByteReader(std::string_view bytes) : InputArchive(this), left_(bytes) {}

    void require(std::uint64_t count) const {
        if (count > left_.size()) {
            throw cereal::Exception("it ends early");
        }
    }

    void take(void* into, std::uint64_t count) {
        require(count);
        left_.remove_prefix(left_.copy(static_cast<char*>(into), static_cast<std::size_t>(count)));
    }

    /// Reads a string without copying it.
    std::string_view take_text() {
        cereal::size_type size = 0;
        take(&size, sizeof(size));
        require(size);
        const std::string_view text = left_.substr(0, static_cast<std::size_t>(size));
        left_.remove_prefix(text.size());
        return text;
    }

private:
    std::string_view left_;
};

template <class Number>
requires std::is_arithmetic_v<Number>
void load(ByteReader& reader, Number& number) {
    std::conditional_t<std::is_same_v<Number, bool>, std::uint8_t, Number> stored{};
    reader.take(&stored, sizeof(stored));
    number = static_cast<Number>(stored);
}

template <class Value>
void load(ByteReader& reader, cereal::BinaryData<Value>& bytes) {
    reader.take(bytes.data, bytes.size);
}

template <class Value>
void load(ByteReader& reader, cereal::NameValuePair<Value>& pair) {
    reader(pair.value);
}

template <class Value>
void load(ByteReader& reader, cereal::SizeTag<Value>& tag) {
    reader(tag.size);
    reader.require(tag.size);
}

}  // namespace sunfield

/// Pairs the reader with its output archive, which cereal looks up when it checks how a type is serialized.
template <>
struct cereal::traits::detail::get_output_from_input<sunfield::ByteReader> {
    using type = cereal::BinaryOutputArchive;
};
