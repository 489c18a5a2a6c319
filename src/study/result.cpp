#include "study/result.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sunfield {

std::string ResultColumn::at(std::size_t row) const {
    if (text) {
        return text(row);
    }
    return std::isnan(numbers[row])
               ? ""
               : fmt::format("{:.{}f}",
                             std::abs(numbers[row]) < 0.5 * std::pow(10, -decimals) ? 0 : numbers[row],
                             decimals);
}

ResultColumn text_column(std::string name, std::string title, std::vector<std::string> texts,
                         ColumnRole role) {
    return {std::move(name),
            std::move(title),
            0,
            {},
            [all = std::move(texts)](std::size_t row) { return all[row]; },
            role};
}

const ResultColumn* ResultRows::with_role(ColumnRole role) const {
    const auto found = std::ranges::find(columns, role, &ResultColumn::role);
    return found == columns.end() ? nullptr : &*found;
}

}  // namespace sunfield
