#include "site/attributes.h"

#include "core/text.h"

namespace sunfield {

void AttributeTable::add(std::string_view name, std::string_view value) {
    if (name.empty() || trim(value).empty()) {
        return;
    }
    auto known = name_indices_.find(name);
    if (known == name_indices_.end()) {
        known = name_indices_.emplace(name, names_.size()).first;
        names_.emplace_back(name);
    }
    entries_.push_back({known->second, static_cast<std::uint32_t>(value.size()), text_.size()});
    text_ += value;
}

std::size_t AttributeTable::commit_row() {
    row_starts_.push_back(entries_.size());
    return row_starts_.size() - 2;
}

void AttributeTable::discard_row() {
    if (!open_row().empty()) {
        text_.resize(open_row().front().offset);
        entries_.resize(row_starts_.back());
    }
}

std::span<const AttributeTable::Entry> AttributeTable::open_row() const {
    return std::span(entries_).subspan(row_starts_.back());
}

std::span<const AttributeTable::Entry> AttributeTable::row(std::size_t index) const {
    return std::span(entries_).subspan(row_starts_[index], row_starts_[index + 1] - row_starts_[index]);
}

std::string_view AttributeTable::find(std::size_t index, std::string_view name) const {
    for (const Entry& entry : row(index)) {
        if (names_[entry.name].size() == name.size() && lower(names_[entry.name]) == lower(name)) {
            return value(entry);
        }
    }
    return {};
}

}  // namespace sunfield
