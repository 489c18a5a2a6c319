#include "sun/typed_time.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <tuple>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {

namespace {

/// The runs of digits and the runs of letters in a text.
struct Tokens {
    std::vector<int> numbers;
    std::vector<std::string> words;
};

Tokens tokens_of(std::string_view typed) {
    constexpr std::string_view digits = "0123456789";
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    const std::string text = lower(typed);
    Tokens tokens;
    for (std::size_t i = 0; i < text.size();) {
        const bool is_number = digits.find(text[i]) != std::string_view::npos;
        const std::size_t end =
            std::min(text.find_first_not_of(is_number ? digits : letters, i), text.size());
        if (is_number) {
            tokens.numbers.push_back(end - i > 6 ? -1 : std::stoi(text.substr(i, end - i)));
        } else if (end > i) {
            tokens.words.push_back(text.substr(i, end - i));
        }
        i = std::max(end, i + 1);
    }
    return tokens;
}

/// Returns the number of the month that one of the words names, or 0.
int month_among(const std::vector<std::string>& words) {
    constexpr std::array<std::string_view, 12> names{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
    for (const std::string& word : words) {
        for (int month = 1; month <= 12 && word.size() >= 3; ++month) {
            if (names.at(month - 1).starts_with(word)) {
                return month;
            }
        }
    }
    return 0;
}

/// Puts two numbers into the order month, day. Points mean that the day is first, and a year in front or a
/// hyphen with no year that the month is. Otherwise only one order may be possible.
std::pair<int, int> month_and_day(std::string_view text, const std::vector<int>& numbers,
                                  bool starts_with_year, bool has_year) {
    const int first = numbers.at(0);
    const int second = numbers.at(1);
    const auto has = [&](char mark) { return text.find(mark) != std::string_view::npos; };
    if (!starts_with_year && (has('.') || first > 12)) {
        return {second, first};
    }
    if (!starts_with_year && (has_year || !has('-')) && second <= 12 && first != second) {
        refuse("in {}, either number could be the month. Type its name, as in 21 March.", in_quotes(text));
    }
    return {first, second};
}

}  // namespace

int typed_day(std::string_view text, const Calendar& calendar) {
    namespace chrono = std::chrono;
    Tokens tokens = tokens_of(text);
    std::vector<int>& numbers = tokens.numbers;
    const auto year = std::ranges::find_if(numbers, [](int number) { return number > 999; });
    const bool has_year = year != numbers.end();
    const bool starts_with_year = has_year && year == numbers.begin();
    if (has_year && *year != calendar.year) {
        refuse("the dates here are those of {}. The sun's path is the same in {}, so leave the year out.",
               calendar.year, *year);
    }
    if (has_year) {
        numbers.erase(year);
    }
    int month = month_among(tokens.words);
    int day = month > 0 && numbers.size() == 1 ? numbers.front() : 0;
    if (tokens.words.empty() && numbers.size() == 2) {
        std::tie(month, day) = month_and_day(text, numbers, starts_with_year, has_year);
    }
    const chrono::year_month_day date =
        chrono::year(calendar.year) / std::clamp(month, 0, 13) / std::clamp(day, 0, 32);
    if (!date.ok()) {
        refuse("{} is no date of {}. Type one such as 21 March or 03-21.", in_quotes(text), calendar.year);
    }
    return static_cast<int>(
        (chrono::sys_days(date) - chrono::sys_days(chrono::year(calendar.year) / 1 / 1)).count());
}

double typed_minute(std::string_view text) {
    const std::string lowered = lower(text);
    const Tokens tokens = tokens_of(lowered.substr(0, std::min(lowered.find("utc"), lowered.find("solar"))));
    const std::vector<int>& numbers = tokens.numbers;
    const std::string word = join(tokens.words, "");
    const bool is_joined = numbers.size() == 1 && numbers[0] >= 100;
    int hour = numbers.empty() ? -1 : is_joined ? numbers[0] / 100 : numbers[0];
    const int minute = is_joined ? numbers[0] % 100 : numbers.size() > 1 ? numbers[1] : 0;
    const bool has_half = word == "am" || word == "pm";
    if (hour < 0 || hour > (has_half ? 12 : 23) || minute < 0 || minute > 59 || numbers.size() > 3 ||
        (!has_half && !word.empty() && word != "h") || lowered.starts_with('-')) {
        refuse("{} is no time of day. Type one such as 14:30.", in_quotes(text));
    }
    hour = has_half ? hour % 12 + (word == "pm" ? 12 : 0) : hour;
    return 60.0 * hour + minute;
}

}  // namespace sunfield
