#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace sunfield {

/// The years in which something stands: from the one in which it is built, up to the one in which it is
/// removed.
struct Years {
    static constexpr std::int16_t never = std::numeric_limits<std::int16_t>::max();

    std::int16_t from = 0;  ///< The year in which it is built, or 0 if it has always stood there.
    std::int16_t until = never;

    [[nodiscard]] static constexpr Years since(int year) { return {static_cast<std::int16_t>(year)}; }

    [[nodiscard]] bool has_end() const { return until != never; }
    [[nodiscard]] bool is_dated() const { return from != 0 || has_end(); }
    [[nodiscard]] bool include(double year) const { return year >= from && year < until; }

    bool operator==(const Years&) const = default;
};

/// Returns the year in a date as registers and maps write it, such as 1965, 1.3.1965, 19650301, 1960s or C19.
/// Of a range it returns the first. Returns nothing for text that holds no year from 1000 to 2400.
[[nodiscard]] std::optional<int> parse_year(std::string_view text);

/// Parses FIRST..LAST, in which a dash, a comma or a colon may stand for the dots. Throws InputError for
/// anything else.
[[nodiscard]] Years parse_years(std::string_view text);

}  // namespace sunfield
