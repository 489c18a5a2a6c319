#include "site/years.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "settings/history.h"

namespace sunfield {
namespace {

constexpr std::string_view digits = "0123456789";

std::vector<std::string_view> runs_of_digits(std::string_view text) {
    std::vector<std::string_view> runs;
    for (std::size_t start = text.find_first_of(digits); start != std::string_view::npos;
         start = text.find_first_of(digits, start + runs.back().size())) {
        runs.push_back(text.substr(start, text.find_first_not_of(digits, start) - start));
    }
    return runs;
}

std::optional<int> as_year(std::string_view text) {
    const double year = text.size() == 4 ? parse_number(text).value_or(0) : 0;
    return year >= earliest_year && year <= latest_year ? std::optional(static_cast<int>(year))
                                                        : std::nullopt;
}

}  // namespace

std::optional<int> parse_year(std::string_view text) {
    const std::string words = lower(trim(text));
    const std::vector<std::string_view> runs = runs_of_digits(words);
    if (runs.empty() || words.starts_with('-') || words.ends_with("bc") || words.ends_with("bce")) {
        return std::nullopt;
    }
    // A spreadsheet may group a year's digits, as it does any number's.
    if (words.size() == 5 && runs.size() == 2 && runs[0].size() == 1) {
        return as_year(std::string(runs[0]).append(runs[1]));
    }
    if (runs[0].size() == 2 && (words.find("c" + std::string(runs[0])) != std::string::npos ||
                                words.find("century") != std::string::npos)) {
        return as_year(fmt::format("{}50", parse_number(runs[0]).value_or(0) - 1));
    }
    for (const std::string_view run : runs) {
        const bool starts_with_year = run.size() == 8 && run.substr(4, 2) <= "12" && run.substr(6) <= "31";
        if (run.size() >= 4) {
            return as_year(run.size() == 8 ? run.substr(starts_with_year ? 0 : 4, 4) : run);
        }
    }
    return std::nullopt;
}

Years parse_years(std::string_view text) {
    const std::string plain = blanked(text, {"..", "-", "\u2013", ",", ":"});
    std::vector<std::string_view> ends = split(plain, " ");
    std::erase(ends, "");
    const int first = ends.size() == 2 ? as_year(ends[0]).value_or(0) : 0;
    const int last = ends.size() == 2 ? as_year(ends[1]).value_or(0) : 0;
    if (first == 0 || last <= first) {
        refuse("--years is {}, but must be a year and a later one, each from {} to {}, such as 1950..2014.",
               in_quotes(text), earliest_year, latest_year);
    }
    return {static_cast<std::int16_t>(first), static_cast<std::int16_t>(last)};
}

}  // namespace sunfield
