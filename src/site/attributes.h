#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunfield {

/// Stores the attributes of features as text, with a row for each feature. Rows are sparse, because map data
/// has thousands of tag names and each building uses a few.
class AttributeTable {
public:
    struct Entry {
        std::uint32_t name;  ///< Index into `names()`.
        std::uint32_t length;
        std::size_t offset;
    };

    /// Adds a value to the row being written. Blank values, and values with no name, are left out.
    void add(std::string_view name, std::string_view value);

    /// Ends the row being written, and returns its index.
    std::size_t commit_row();
    void discard_row();
    [[nodiscard]] std::span<const Entry> open_row() const;

    [[nodiscard]] std::span<const Entry> row(std::size_t index) const;

    /// Returns a row's value for a name in any letter case, or an empty text if it has none.
    [[nodiscard]] std::string_view find(std::size_t index, std::string_view name) const;

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] std::string_view value(const Entry& entry) const {
        return std::string_view(text_).substr(entry.offset, entry.length);
    }

private:
    std::vector<std::string> names_;
    std::map<std::string, std::uint32_t, std::less<>> name_indices_;
    std::vector<Entry> entries_;
    std::vector<std::size_t> row_starts_{0};
    std::string text_;
};

}  // namespace sunfield
