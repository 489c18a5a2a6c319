#include "import/buildings/height_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "core/text.h"
#include "import/buildings/height_fields.h"

namespace sunfield {
namespace {

constexpr double foot_m = 0.3048;
constexpr double inch_m = 0.0254;
constexpr double storeys = 0;  ///< Marks the unit of storeys, whose length comes from a setting.

struct UnitWord {
    std::string_view word;
    double metres;
};

constexpr auto unit_words = std::to_array<UnitWord>({
    {"m", 1},
    {"meter", 1},
    {"meters", 1},
    {"metre", 1},
    {"metres", 1},
    {"米", 1},
    {"cm", 0.01},
    {"mm", 0.001},
    {"ft", foot_m},
    {"feet", foot_m},
    {"foot", foot_m},
    {"'", foot_m},
    {"’", foot_m},
    {"′", foot_m},
    {"in", inch_m},
    {"inches", inch_m},
    {"\"", inch_m},
    {"''", inch_m},
    {"”", inch_m},
    {"″", inch_m},
    {"level", storeys},
    {"levels", storeys},
    {"floor", storeys},
    {"floors", storeys},
    {"storey", storeys},
    {"storeys", storeys},
    {"story", storeys},
    {"stories", storeys},
    {"层", storeys},
});

double metres_in(HeightUnit unit) {
    const auto* const named = std::ranges::find(unit_words, name_of(unit), &UnitWord::word);
    return named == unit_words.end() ? 1 : named->metres;
}

/// Parses digits with points and commas, and multiplies them by `scale`. Returns nothing if they are
/// malformed or ambiguous.
std::optional<double> parse_amount(std::string digits, double scale) {
    const std::size_t comma = digits.rfind(',');
    const std::size_t point = digits.rfind('.');
    if (comma != std::string::npos && point != std::string::npos) {
        // With both marks present, the one that comes first separates thousands.
        if (std::max(comma, point) - std::min(comma, point) != 4) {
            return std::nullopt;
        }
        std::erase(digits, comma < point ? ',' : '.');
    }
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = parse_number(digits);
    if (!number) {
        return std::nullopt;
    }
    const bool could_be_thousands = point == std::string::npos && comma != std::string::npos &&
                                    comma + 4 == digits.size() && *number >= 1 &&
                                    *number * 1000 * scale <= max_height_m;
    return could_be_thousands ? std::nullopt : std::optional(*number * scale);
}

/// Parses one amount with its unit, or feet followed by inches. Returns nothing for other text.
std::optional<Height> parse_one(std::string_view text, double bare_unit, double storey_m) {
    Height sum;
    for (bool first = true; !text.empty(); first = false) {
        const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789.,"));
        const std::size_t next = std::min(text.find_first_of("0123456789", digits.size()), text.size());
        std::string word = lower(trim(text.substr(digits.size(), next - digits.size())));
        text.remove_prefix(next);
        while (word.ends_with('.') || word.ends_with('-') || word.ends_with(' ')) {
            word.pop_back();
        }
        const auto* const named = std::ranges::find(unit_words, word, &UnitWord::word);
        if (!word.empty() && named == unit_words.end()) {
            return std::nullopt;
        }
        const double unit = !word.empty() ? named->metres : first ? bare_unit : inch_m;
        const std::optional<double> metres =
            parse_amount(std::string(digits), unit == storeys ? storey_m : unit);
        const bool inches_may_follow = first && !word.empty() && unit == foot_m;
        if (!metres || (!first && unit != inch_m) || (!text.empty() && !inches_may_follow)) {
            return std::nullopt;
        }
        sum = {sum.metres + *metres, unit == storeys};
    }
    return sum;
}

/// Reads whole numbers of storeys with commas between them. Returns nothing for any other text.
std::optional<Height> parse_storeys_with_commas(std::string_view text, double storey_m) {
    const std::vector<std::string_view> items = split(text, ",");
    std::vector<double> counts;
    for (const std::string_view item : items) {
        if (item.empty() || item.size() > 2 || item.find_first_not_of("0123456789") != std::string::npos) {
            return std::nullopt;
        }
        counts.push_back(parse_number(item).value_or(0));
    }
    const Height largest{std::ranges::max(counts) * storey_m, true};
    const std::optional<double> fraction = parse_decimal(text);
    if (!fraction) {
        return largest;
    }
    const bool is_half = is_among(items.back(), "0 00 5 50");
    const bool is_list = !is_half && (items.back().size() == 1 || std::abs(counts[1] - counts[0]) <= 2);
    return Height{is_list ? largest.metres : *fraction * storey_m, true, !is_half || *fraction == 4.5};
}

}  // namespace

std::optional<Height> parse_height(std::string_view text, HeightUnit unit, double storey_m) {
    const double bare_unit = metres_in(unit);
    std::optional<Height> largest;
    if (const std::optional<double> plain = parse_number(text)) {
        largest = {*plain * (bare_unit == storeys ? storey_m : bare_unit), bare_unit == storeys};
    } else if (const auto listed =
                   bare_unit == storeys ? parse_storeys_with_commas(text, storey_m) : std::nullopt) {
        largest = listed;
    } else {
        const std::string spaced = blanked(text, {"\u00A0", "\u202F"});
        for (const std::string_view item : split(spaced, ";")) {
            const std::optional<Height> height = parse_one(item, bare_unit, storey_m);
            if (!height) {
                return std::nullopt;
            }
            largest = largest && largest->metres > height->metres ? largest : height;
        }
    }
    return largest && largest->metres >= 0 && largest->metres <= max_height_m ? largest : std::nullopt;
}

}  // namespace sunfield
