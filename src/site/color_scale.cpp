#include "site/color_scale.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/fail.h"
#include "settings/values.h"

namespace sunfield {
namespace {

using Numbers = std::vector<std::optional<double>>;

std::vector<Srgb> ramp_named(const std::string& name) {
    const std::map<std::string, std::string> known{
        {"viridis", "#440154,#46327e,#365c8d,#277f8e,#1fa187,#4ac16d,#a0da39,#fde725"},
        {"heat", "#fff2b8,#fdc95c,#f98a3a,#e2452b,#9c1028"},
        {"sun", "#1d2a63,#4b3f96,#96459a,#d8587a,#f68a4c,#fdc545,#fff3a6"},
        {"blues", "#e8f1fa,#a6cbe6,#569fd0,#2066ac,#0b3370"}};
    const std::string list = known.contains(lower(name)) ? known.at(lower(name)) : name;
    std::vector<Srgb> stops;
    try {
        for (const std::string_view piece : split(list, ",")) {
            parse_value(piece, {}, stops.emplace_back());
        }
    } catch (const InputError&) {
        stops.clear();
    }
    if (stops.size() < 2) {
        refuse(
            "style.ramp is {}, but must be viridis, heat, sun, blues, or two or more colours such as "
            "#ffffff,#4477aa.",
            in_quotes(name));
    }
    return stops;
}

Srgb color_at(const std::vector<Srgb>& stops, double fraction) {
    const double place = fraction * static_cast<double>(stops.size() - 1);
    const std::size_t low = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return Srgb::of_linear(
        glm::mix(stops[low].linear(), stops[low + 1].linear(), place - static_cast<double>(low)));
}

/// Returns a range of four round steps that holds all but the lowest and highest 1% of the values.
Interval round_range(const std::vector<double>& sorted, double slack) {
    const double low = sorted[sorted.size() / 100];
    const double top = sorted[sorted.size() - 1 - sorted.size() / 100];
    const double high = top - slack * (top - low);
    const double span = std::max({high - low, 1e-5 * std::abs(high), high == low ? 1.0 : 1e-200});
    for (double power = std::pow(10, std::floor(std::log10(span / 4)));; power *= 10) {
        for (const double factor : {1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0}) {
            const double step = factor * power;
            const double from = std::floor(low / step) * step;
            if (from + 4 * step >= high) {
                return {from, from + 4 * step};
            }
        }
    }
}

std::vector<Legend::Entry> ramp_entries(const std::vector<double>& sorted, const std::vector<Srgb>& stops,
                                        Interval range) {
    std::vector<Legend::Entry> entries;
    constexpr int steps = 64;
    for (int step = 0; step <= steps; ++step) {
        const double value = glm::mix(range.from, range.to, static_cast<double>(step) / steps);
        std::string text =
            step % (steps / 4) == 0
                ? fmt::format("{:.10g}", std::abs(value) < 1e-9 * std::abs(range.to - range.from) ? 0 : value)
                : "";
        if (step % steps == 0 && value == std::min(range.from, range.to) && sorted.front() < value) {
            text.insert(0, "\u2264");
        } else if (step % steps == 0 && value == std::max(range.from, range.to) && sorted.back() > value) {
            text.insert(0, "\u2265");
        }
        entries.push_back({color_at(stops, static_cast<double>(step) / steps), text});
    }
    return entries;
}

void add_ramp(const Numbers& numbers, const std::vector<double>& sorted, const StyleSettings& style,
              ColorScale& scale) {
    const std::vector<Srgb> stops = ramp_named(style.ramp);
    const auto [range, entries] = ramp_for(sorted, style);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (const std::optional<double> number = numbers[i]) {
            scale.fractions[i] =
                static_cast<float>(std::clamp((*number - range.from) / (range.to - range.from), 0.0, 1.0));
            scale.colors[i] = color_at(stops, scale.fractions[i]);
        }
    }
    scale.legend.ramp = entries;
}

/// Gives the commonest values a colour each, and all the others a shared one. Letter case does not matter.
void add_palette(const Column& column, ColorScale& scale) {
    constexpr auto palette = std::to_array<Srgb>({{0x3f7fc1},
                                                  {0xf0922b},
                                                  {0x4fa660},
                                                  {0xd6493f},
                                                  {0x9168bd},
                                                  {0xe8cc3d},
                                                  {0x43b8c4},
                                                  {0xe589b8},
                                                  {0x93643f},
                                                  {0xa9cf6b},
                                                  {0x27407f}});
    constexpr Srgb others{0x70747a};
    struct Category {
        std::string text;
        std::ptrdiff_t count = 0;
        Srgb color;
    };
    std::map<std::string, Category> categories;
    for (const std::string& text : column) {
        ++categories.try_emplace(lower(text), Category{text, 0, others}).first->second.count;
    }
    categories.erase("");
    std::vector<Category*> ranked;
    ranked.reserve(categories.size());
    for (auto& [key, category] : categories) {
        ranked.push_back(&category);
    }
    std::ranges::stable_sort(ranked, std::greater(), &Category::count);
    for (std::size_t i = 0; i < std::min(ranked.size(), palette.size()); ++i) {
        ranked[i]->color = palette.at(i);
        scale.legend.swatches.push_back({palette.at(i), ranked[i]->text});
    }
    if (ranked.size() > palette.size()) {
        scale.legend.swatches.push_back({others, counted(ranked.size() - palette.size(), "other value")});
    }
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (!column[i].empty()) {
            scale.colors[i] = categories.at(lower(column[i])).color;
            scale.fractions[i] = 1;
        }
    }
}

}  // namespace

Ramp ramp_for(const std::vector<double>& sorted, const StyleSettings& style, double slack) {
    const Interval range = style.range.value_or(round_range(sorted, slack));
    if (range.from == range.to) {
        refuse("the two ends of style.range must differ.");
    }
    return {range, ramp_entries(sorted, ramp_named(style.ramp), range)};
}

ColorScale color_scale(const Column& column, const std::string& field, const StyleSettings& style,
                       std::vector<std::string>& warnings) {
    ColorScale scale{std::vector<std::optional<Srgb>>(column.size()),
                     std::vector<float>(column.size()),
                     {lower(field) == "height" ? "Height (m)" : field, {}, {}}};
    const Numbers numbers =
        style.scale == StyleScale::categories ? Numbers(column.size()) : numbers_in(column, field);
    std::vector<double> sorted;
    std::vector<std::string_view> words;
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (const std::optional<double> number = numbers[i]; number && std::abs(*number) < 1e100) {
            sorted.push_back(*number);
        } else if (!column[i].empty()) {
            words.emplace_back(column[i]);
        }
    }
    std::ranges::sort(sorted);
    if (style.scale == StyleScale::numbers && sorted.empty()) {
        refuse("style.scale is numbers, but the field {} holds none.", in_quotes(field));
    }
    if (style.scale == StyleScale::numbers || sorted.size() > words.size()) {
        add_ramp(numbers, sorted, style, scale);
        if (!words.empty()) {
            warnings.push_back(fmt::format("{} with no number in {}, such as {}, shown as having no value.",
                                           counted(words.size(), "building"), in_quotes(field),
                                           in_quotes(words.front())));
        }
    } else {
        add_palette(column, scale);
    }
    return scale;
}

}  // namespace sunfield
