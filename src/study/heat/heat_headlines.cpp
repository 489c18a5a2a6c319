#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "core/text.h"
#include "study/heat/heat_outputs.h"
#include "study/sensors/groups.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

constexpr std::array element_subjects{"the ground", "the walls", "the roofs"};

/// Returns a change in words, such as "2.1 K cooler".
std::string change_text(float change_k, int decimals = 1) {
    if (!(std::abs(change_k) >= 0.5F * std::pow(10.F, static_cast<float>(-decimals)))) {
        return "unchanged";
    }
    return fmt::format("{:.{}f} K {}", std::abs(change_k), decimals, change_k < 0 ? "cooler" : "warmer");
}

std::string list_text(std::vector<std::string> parts) {
    if (parts.size() > 1) {
        parts[parts.size() - 2] += " and " + parts.back();
        parts.pop_back();
    }
    return join(parts);
}

class HeadlineWriter {
public:
    HeadlineWriter(const StudyContext& context, const HeatFindings& findings, const StudyResult& result)
        : context_(context),
          findings_(findings),
          result_(result),
          day_(findings.main_hour),
          night_(findings.night_hour()),
          where_(result.is_of_points
                     ? "at " + (findings.people.size() == 1 ? "the point"
                                                            : counted(findings.people.size(), "point"))
                     : "over the open ground") {}

    [[nodiscard]] std::string felt() const {
        const std::vector<float>& felt_c = findings_.of(Temperature::felt)[day_];
        const float mean_c = findings_.mean(felt_c, findings_.people);
        std::string text =
            fmt::format("Felt: at {}, the hour that feels hottest, the UTCI {} {} {:.1f} °C, which is {}.",
                        findings_.when(day_), where_, findings_.people.size() == 1 ? "is" : "averages",
                        mean_c, stress_classes().at(static_cast<std::size_t>(stress_at(mean_c))).name);
        if (findings_.people.size() > 1) {
            SensorList sorted = findings_.people;
            std::ranges::sort(sorted, {}, [&](std::uint32_t i) { return felt_c[i]; });
            const auto end_at = [&](std::uint32_t i) {
                return fmt::format("{:.1f}{}", felt_c[i],
                                   result_.is_of_points
                                       ? " at " + in_quotes(point_name(context_.loaded.site.study_inputs,
                                                                       findings_.sensors[i].index))
                                       : "");
            };
            const std::size_t spared = result_.is_of_points ? 0 : sorted.size() / 20;
            text +=
                fmt::format(" {} from {} to {}.", result_.is_of_points ? "It runs" : "Nine tenths of it lie",
                            end_at(sorted[spared]), end_at(sorted[sorted.size() - 1 - spared]));
        }
        return text +
               fmt::format(
                   " The share that is bearable, under {:g} °C, is {:.0f}% then, and {:.0f}% through {}.",
                   findings_.bearable_c, bearable(findings_, std::array{day_}),
                   bearable(findings_, findings_.daytime), findings_.daytime_text);
    }

    [[nodiscard]] std::string surfaces() const {
        const auto at = [&](std::size_t hour) {
            return by_element(
                [&](const SensorList& some) {
                    return fmt::format("{:.1f} °C", findings_.mean(Temperature::surface, hour, some));
                },
                "");
        };
        return fmt::format(
            "Surfaces: at {}, the mean temperature is {}. At {} it is {}.{}", findings_.when(day_), at(day_),
            findings_.when(night_), at(night_),
            std::ranges::any_of(findings_.makeups, &Makeup::is_water) ? " Water is left out." : "");
    }

    [[nodiscard]] std::string air() const {
        const auto at = [&](std::size_t hour) {
            const float street_c = findings_.mean(Temperature::air, hour, findings_.people);
            const float station_c = findings_.hours[hour].weather.air_c;
            return fmt::format("{:.1f} °C at {}{}", street_c, findings_.when(hour),
                               findings_.has_island ? fmt::format(", {:.1f} K over the station's {:.1f}",
                                                                  street_c - station_c, station_c)
                                                    : "");
        };
        return fmt::format(
            "Air: in the street it is {}, and {}. {}", at(day_), at(night_),
            findings_.has_island
                ? "That excess is the heat island, estimated from the form of the town for a rural station."
                : "The station was taken as urban, so no heat island was added.");
    }

    /// Returns a sentence on the open spaces that come off best and worst, or nothing if there are none.
    [[nodiscard]] std::string spaces(const char* column_name, const char* best, const char* worst,
                                     const std::function<std::string(std::size_t)>& figure) const {
        const ResultTable& table = result_.table(SubjectKind::space);
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            // A sliver that the area cuts off says little about its space.
            if (!is_gap(table.column(column_name).numbers[row]) &&
                table.column("measured_pct").numbers[row] >= 25) {
                rows.push_back(row);
            }
        }
        if (rows.empty()) {
            return "";
        }
        std::ranges::stable_sort(rows, {},
                                 [&](std::size_t row) { return table.column(column_name).numbers[row]; });
        const auto about = [&](std::size_t row) {
            return fmt::format("{} ({})", in_quotes(table.rows[row].name), figure(row));
        };
        return rows.size() == 1 ? fmt::format("Open space: {}.", about(rows.front()))
                                : fmt::format("Open spaces: of {}, {} {}, and {} {}.", rows.size(), best,
                                              about(rows.front()), worst, about(rows.back()));
    }

    [[nodiscard]] std::string spaces() const {
        const ResultTable& table = result_.table(SubjectKind::space);
        return spaces("utci_c", "the coolest is", "the hottest", [&](std::size_t row) {
            return fmt::format("UTCI {} °C, bearable for {}% of {}", table.column("utci_c").at(row),
                               table.column("bearable_daytime_pct").at(row), findings_.daytime_text);
        });
    }

    [[nodiscard]] std::string spaces_changed() const {
        const ResultTable& table = result_.table(SubjectKind::space);
        return spaces("utci_change_k", "the best off is", "the worst off", [&](std::size_t row) {
            return fmt::format("feels {}, bearable for {}% of {}",
                               change_text(table.column("utci_change_k").numbers[row]),
                               table.column("bearable_daytime_pct").at(row), findings_.daytime_text);
        });
    }

    [[nodiscard]] std::string felt(const HeatComparison& comparison) const {
        const std::vector<float> change_k = comparison.change(Temperature::felt, day_);
        const bool is_one = findings_.people.size() == 1;
        std::string text = fmt::format("Felt: at {}, the UTCI {} is {}{}.", findings_.when(day_), where_,
                                       change_text(findings_.mean(change_k, findings_.people), 2),
                                       is_one ? "" : " on average");
        if (const float of_air_k = felt_through_air(comparison); std::abs(of_air_k) >= 0.05F) {
            text += fmt::format(" Without the change of the air, which is uncertain, it is {}.",
                                change_text(findings_.mean(change_k, findings_.people) - of_air_k, 2));
        }
        for (const float way : {-1.F, 1.F}) {
            SensorList some = findings_.people;
            std::erase_if(some, [&](std::uint32_t i) { return !(way * change_k[i] >= 1); });
            if (!some.empty() && !is_one) {
                text +=
                    fmt::format(" Where it {} by 1 K or more, on {}, it is {}.", way < 0 ? "falls" : "rises",
                                extent_text(some), change_text(findings_.mean(change_k, some)));
            }
        }
        const std::string before = fmt::format("{:.1f}%", bearable(comparison.existing, findings_.daytime));
        const std::string after = fmt::format("{:.1f}%", bearable(findings_, findings_.daytime));
        text += fmt::format(
            " The share that is bearable through {} {}.", findings_.daytime_text,
            before == after ? "stays at " + after : fmt::format("goes from {} to {}", before, after));
        return text + fmt::format(" At {}, the UTCI is {}.", findings_.when(night_),
                                  change_text(findings_.mean(comparison.change(Temperature::felt, night_),
                                                             findings_.people),
                                              2));
    }

    [[nodiscard]] std::string surfaces(const HeatComparison& comparison) const {
        const std::vector<float> by_day = comparison.change(Temperature::surface, day_);
        const std::vector<float> at_night = comparison.change(Temperature::surface, night_);
        std::string text = fmt::format(
            "Surfaces: at {}, {}, on average.", findings_.when(day_),
            by_element([&](const SensorList& some) { return change_text(findings_.mean(by_day, some)); },
                       "is"));
        SensorList some = comparison.recovered();
        const bool has_new_materials = !some.empty();
        std::ranges::copy_if(has_new_materials ? SensorList() : findings_.on(Element::ground),
                             std::back_inserter(some), [&](std::uint32_t i) { return by_day[i] <= -2; });
        if (!some.empty()) {
            text += fmt::format(" {}, {}, is {} then, and {} at {}.",
                                has_new_materials ? "What has a new material" : "The ground in new shade",
                                extent_text(some), change_text(findings_.mean(by_day, some)),
                                change_text(findings_.mean(at_night, some)), findings_.when(night_));
        }
        const std::vector<Building>& buildings = context_.loaded.site.buildings;
        if (std::ranges::count(buildings, Phase::proposed, &Building::phase) > 0) {
            text +=
                " New walls and roofs have nothing to be compared with, so only the means by hour hold them.";
        }
        if (std::ranges::any_of(buildings, &Building::is_invented)) {
            text += " Invented plots are taken as watered lawn, which may be most of any cooling.";
        }
        return text;
    }

    [[nodiscard]] std::string air(const HeatComparison& comparison) const {
        const auto at = [&](std::size_t hour) {
            return change_text(findings_.mean(comparison.change(Temperature::air, hour), findings_.people),
                               2);
        };
        return fmt::format(
            "Air: in the street it is {} at {}, and {} at {}. This is {}, which no measurement supports.",
            at(day_), findings_.when(day_), at(night_), findings_.when(night_),
            findings_.to_ten_metres ? "from the solved wind" : "a rough estimate");
    }

private:
    /// Returns the part of an option's mean change of the UTCI that comes from its change of the air.
    [[nodiscard]] float felt_through_air(const HeatComparison& comparison) const {
        const Utci utci(findings_.hours[day_].weather.vapour_hpa / 10);
        std::vector<float> change_k = comparison.change(Temperature::air, day_);
        for (const std::uint32_t i : findings_.people) {
            if (!is_gap(change_k[i])) {
                change_k[i] = findings_.of(Temperature::felt)[day_][i] -
                              static_cast<float>(utci(findings_.of(Temperature::air)[day_][i] - change_k[i],
                                                      findings_.of(Temperature::radiant)[day_][i],
                                                      findings_.wind_for_utci(day_, i)));
            }
        }
        return findings_.mean(change_k, findings_.people);
    }

    [[nodiscard]] static float bearable(const HeatFindings& findings, std::span<const std::size_t> hours) {
        return findings.mean(findings.bearable_pct(hours), findings.people);
    }

    [[nodiscard]] std::string extent_text(const SensorList& some) const {
        return result_.is_of_points ? counted(some.size(), "point")
                                    : grouped(std::lround(area_of(findings_.sensors, some))) + " m²";
    }

    /// Lists a figure for the ground, the walls and the roofs, where they have sensors. With no verb, the
    /// figure comes first.
    [[nodiscard]] std::string by_element(const std::function<std::string(const SensorList&)>& figure,
                                         std::string_view verb) const {
        std::vector<std::string> parts;
        for (std::size_t element = 0; element < element_subjects.size(); ++element) {
            if (const SensorList& some = findings_.elements.at(element); !some.empty()) {
                parts.push_back(verb.empty()
                                    ? fmt::format("{} on {}", figure(some), element_subjects.at(element))
                                    : fmt::format("{} {} {}", element_subjects.at(element),
                                                  element == 0 ? verb : "are", figure(some)));
            }
        }
        return parts.empty() ? fmt::format("{} on the water", figure(findings_.people)) : list_text(parts);
    }

    const StudyContext& context_;
    const HeatFindings& findings_;
    const StudyResult& result_;
    std::size_t day_;
    std::size_t night_;
    std::string where_;
};

/// Returns a sentence on the materials that the data did not give, or nothing.
std::string assumed_materials(const StudyContext& context, const HeatFindings& findings) {
    std::vector<std::string> parts;
    for (std::size_t element = 0; element < element_subjects.size(); ++element) {
        const SensorList& some = findings.elements.at(element);
        const double percent = mean_over(
            findings.sensors, some, [&](std::size_t i) { return findings.makeups[i].is_assumed ? 100 : 0; });
        if (percent >= 0.5) {
            parts.push_back(
                fmt::format("{:.0f}% of {}{}", percent, element_subjects.at(element),
                            element == 0 ? fmt::format(" (taken as {})", context.settings.heat.ground) : ""));
        }
    }
    return parts.empty() ? "" : fmt::format("The data names no material for {}.", list_text(parts));
}

}  // namespace

void add_heat_headlines(const StudyContext& context, const HeatFindings& findings,
                        const HeatComparison* comparison, StudyResult& result) {
    const HeadlineWriter writer(context, findings, result);
    std::vector<std::string> headlines =
        comparison == nullptr ? std::vector{writer.felt(), writer.surfaces(), writer.air(), writer.spaces()}
                              : std::vector{writer.felt(*comparison), writer.surfaces(*comparison),
                                            writer.air(*comparison), writer.spaces_changed()};
    std::erase(headlines, "");
    result.report.headlines.insert(result.report.headlines.begin(), headlines.begin(), headlines.end());
    if (const std::string assumed = assumed_materials(context, findings);
        !assumed.empty() && comparison == nullptr) {
        result.report.add_caveat(assumed);
    }
}

}  // namespace sunfield
