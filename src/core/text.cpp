#include "core/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace sunfield {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

/// Returns the text after the last dot or slash: "azimuth" for "sun.azimuth", and "zurich" for
/// "europe/zurich".
std::string_view last_word(std::string_view name) {
    return name.substr(name.find_last_of("./") + 1);
}

}  // namespace

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) {
            return pieces;
        }
        text.remove_prefix(end + 1);
    }
}

std::string blanked(std::string_view text, std::initializer_list<std::string_view> marks) {
    std::string plain;
    while (!text.empty()) {
        const auto* const mark =
            std::ranges::find_if(marks, [&](std::string_view one) { return text.starts_with(one); });
        plain += mark == marks.end() ? text.front() : ' ';
        text.remove_prefix(mark == marks.end() ? 1 : mark->size());
    }
    return plain;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
    std::string result;
    for (std::size_t i = 0; i < items.size(); ++i) {
        result.append(i == 0 ? "" : separator).append(items[i]);
    }
    return result;
}

std::string credit_line(std::vector<std::string> credits, const std::string& own) {
    credits.push_back(own);
    std::erase(credits, "");
    return join(credits, "; ");
}

std::optional<double> parse_number(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc{} || stop != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::optional<double> parse_decimal(std::string_view text) {
    std::string digits(trim(text));
    std::ranges::replace(digits, ',', '.');
    return parse_number(digits);
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
    const std::string wanted = lower(word.substr(0, 100));
    // People type a part of a name, such as "azimuth", or put the right word under the wrong heading.
    const auto distance = [&](const std::string& candidate) {
        const std::string name = lower(candidate);
        const std::size_t whole = edit_distance(wanted, name);
        const bool holds = wanted.size() > 2 && name.find(wanted) != std::string::npos;
        const std::size_t part = holds ? 0 : edit_distance(last_word(wanted), last_word(name));
        return std::pair(std::min(whole, part + 1), last_word(wanted) == wanted ? 0 : whole);
    };
    const auto nearest = std::ranges::min_element(candidates, {}, distance);
    return nearest == candidates.end() ? std::string() : *nearest;
}

std::string grouped(std::size_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, ",");
    }
    return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
    return grouped(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        ++length;  // Never cut a UTF-8 sequence.
    }
    std::string result = "\"";
    for (const char c : text.substr(0, length)) {
        result += static_cast<unsigned char>(c) < ' ' ? '?' : c;
    }
    return result.append(length < text.size() ? "...\"" : "\"");
}

std::string list_some(std::vector<std::string> names, std::size_t most) {
    const std::size_t left_out = names.size() - std::min(names.size(), most);
    names.resize(names.size() - left_out);
    std::ranges::transform(names, names.begin(), in_quotes);
    return names.empty() ? "none" : join(names) + (left_out > 0 ? " and " + grouped(left_out) + " more" : "");
}

}  // namespace sunfield
