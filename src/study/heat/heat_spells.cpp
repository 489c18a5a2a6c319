#include "study/heat/heat_spells.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::size_t most_days = 123;

/// Returns the greatest heat island of the night after a day, for a form whose factor is 1, after Theeuwes
/// and others (2017). Their day runs from 08:00 into the next morning.
float island_peak_k(const HeatDay& evening, const HeatDay& morning) {
    HeatDay day = evening;
    std::copy_n(morning.steps.begin(), 8 * steps_in_hour, day.steps.begin());
    const auto [coolest, warmest] = std::ranges::minmax(day.steps, {}, &WeatherStep::air_c);
    const float range_k = warmest.air_c - coolest.air_c;
    return std::pow(day.mean(&WeatherStep::global) / air_heat_capacity * range_k * range_k * range_k /
                        std::max(day.mean(&WeatherStep::wind_m_s), 0.5F),
                    0.25F);
}

/// The morning has the last night's heat island and the evening the next one's, and the sun stirs most of
/// either away.
void add_island(const HeatDay& before, const HeatDay& after, HeatDay& day) {
    const float last_k = island_peak_k(before, day);
    const float next_k = island_peak_k(day, after);
    const float noon_sine =
        std::ranges::max(day.steps, {}, [](const WeatherStep& step) { return step.to_sun.z; }).to_sun.z;
    for (int index = 0; index < steps_in_day; ++index) {
        WeatherStep& step = day.steps.at(index);
        const float stirred = step.to_sun.z > 0 ? 0.85F * std::sqrt(step.to_sun.z / noon_sine) : 0;
        step.island_k =
            glm::mix(last_k, next_k, glm::smoothstep(9.F, 15.F, static_cast<float>(index) / steps_in_hour)) *
            (1 - stirred);
    }
}

class SpellPlanner {
public:
    SpellPlanner(const StudyContext& context, ReportText& report)
        : context_(context), report_(report), frame_(frame_of(context)), log_(context, frame_.place) {}

    std::vector<HeatSpell> plan() {
        std::vector<HeatSpell> spells;
        std::vector<Date> dates;
        for (const DayNumber number :
             context_.settings.study.dates.empty() ? std::vector{hottest_day()} : chosen_days()) {
            const bool goes_on = !spells.empty() && spells.back().days.back().number + 1 == number;
            const HeatDay day = usable(
                {number, goes_on ? spells.back().days.back().utc_offset_s : log_.utc_offset_s(number)});
            if (!goes_on) {
                spells.push_back({warm_up_for(day), {}, deep_ground_c(day)});
            }
            spells.back().days.push_back(day);
            dates.push_back(date_numbered(number));
        }
        if (is_rural(spells)) {
            std::ranges::for_each(spells, [&](HeatSpell& spell) { add_islands(spell); });
        }
        describe(dates, spells.front().days.front());
        report_.parameters.push_back(
            {"Deep ground",
             fmt::format(
                 "at {:.1f} °C, the mean of the weather's air in the last 30 days, or those that it has",
                 spells.front().deep_ground_c)});
        return spells;
    }

private:
    [[nodiscard]] DayWeather weather_of(DayNumber source, const HeatDay& lit_as) const {
        return weather_on(source, lit_as, log_, frame_, context_.settings);
    }

    [[nodiscard]] std::vector<WeatherRecord> records_on(DayNumber number) const {
        const double start_s = HeatDay{number, log_.utc_offset_s(number)}.start_s();
        return log_.records_in(start_s + 1, start_s + seconds_per_day - 1);
    }

    /// Returns the whole day with the highest temperature, and of several such the warmest on average.
    [[nodiscard]] DayNumber hottest_day() const {
        std::vector<std::tuple<float, float, DayNumber>> days;
        for (auto [number, last] = log_.span(); number <= last; ++number) {
            glm::vec3 peak_sum_count(-1e9F, 0, 0);
            for (const WeatherRecord& record : records_on(number)) {
                const float air_c = record.reading.air_c;
                peak_sum_count = is_gap(air_c) ? peak_sum_count
                                               : glm::vec3(std::max(peak_sum_count.x, air_c),
                                                           peak_sum_count.y + air_c, peak_sum_count.z + 1);
            }
            if (peak_sum_count.z > 0) {
                days.emplace_back(peak_sum_count.x, peak_sum_count.y / peak_sum_count.z, number);
            }
        }
        if (days.empty()) {
            return log_.span().first;
        }
        std::ranges::sort(days, std::greater());
        const auto gap_on = [&](const auto& day) {
            return weather_of(std::get<2>(day), {std::get<2>(day), log_.utc_offset_s(std::get<2>(day))}).gap;
        };
        const auto whole = std::ranges::find_if(days, [&](const auto& day) { return gap_on(day).empty(); });
        if (whole != days.begin() && whole != days.end()) {
            context_.observer.warning(
                fmt::format("{}: {}, its hottest day, so the hottest whole day was studied.", log_.file(),
                            gap_on(days.front())));
        }
        return std::get<2>(whole == days.end() ? days.front() : *whole);
    }

    /// A date with no year is in the one year of the weather that has it.
    [[nodiscard]] std::vector<DayNumber> chosen_days() const {
        const std::string& text = context_.settings.study.dates;
        const auto [first, last] = log_.span();
        std::set<std::set<DayNumber>> readings;
        std::set<DayNumber> any;
        for (int year = date_numbered(first).year; year <= date_numbered(last).year; ++year) {
            any.clear();
            std::ranges::transform(parse_dates(text, year, "study.dates"), std::inserter(any, any.end()),
                                   number_of);
            if (!records_on(*any.begin()).empty()) {
                readings.insert(any);
            }
        }
        if (readings.size() > 1) {
            refuse("{}: it has {} in several years. Name one, as in --date {}.", log_.file(), in_quotes(text),
                   date_numbered(*readings.rbegin()->begin()).text());
        }
        const std::set<DayNumber>& days = readings.empty() ? any : *readings.begin();
        if (days.size() > most_days) {
            refuse("--date has {} days, and a heat study takes {} at most.", grouped(days.size()), most_days);
        }
        return {days.begin(), days.end()};
    }

    HeatDay usable(const HeatDay& dated) {
        DayWeather made = weather_of(dated.number, dated);
        if (!made.gap.empty()) {
            const auto [first, last] = log_.span();
            refuse(
                "{}: {}. A heat study needs the air's temperature, its humidity and the global radiation for "
                "the whole day.{}",
                log_.file(), made.gap,
                made.gap.find("no rows") == std::string::npos
                    ? ""
                    : fmt::format(" Its rows run from {} to {}.", date_numbered(first).text(),
                                  date_numbered(last).text()));
        }
        if (std::ranges::max(made.day.steps, {}, &WeatherStep::air_c).air_c > 57) {
            refuse(
                "{}: its air is hotter than any on Earth, so it is probably in Fahrenheit. Convert it to "
                "degrees Celsius.",
                log_.file());
        }
        std::ranges::for_each(made.doubts, [&](const std::string& doubt) {
            context_.observer.warning(log_.file() + ": " + doubt);
        });
        assumptions_.merge(made.assumptions);
        return made.day;
    }

    /// A day that the weather lacks repeats the one after it.
    std::vector<HeatDay> warm_up_for(const HeatDay& first) {
        std::vector<HeatDay> days;
        for (int back = 1; back <= context_.settings.heat.warm_up_days; ++back) {
            const DayWeather made = weather_of(first.number - back, first);
            repeated_days_ += made.gap.empty() ? 0 : 1;
            days.push_back(made.gap.empty() ? made.day : days.empty() ? first : days.back());
        }
        std::ranges::reverse(days);
        return days;
    }

    /// Returns the mean of the air in the 30 days up to one, as far as the weather has them.
    [[nodiscard]] float deep_ground_c(const HeatDay& day) const {
        constexpr int days = 30;
        glm::dvec2 sum(0);
        for (const WeatherRecord& record : log_.records_in(day.start_s() - (days - 1) * seconds_per_day + 1,
                                                           day.start_s() + seconds_per_day - 1)) {
            sum += is_gap(record.reading.air_c)
                       ? glm::dvec2(0)
                       : (record.end_s - record.start_s) * glm::dvec2(record.reading.air_c, 1);
        }
        return static_cast<float>(sum.x / sum.y);
    }

    /// Tells whether to add the heat island, and tells the report why.
    [[nodiscard]] bool is_rural(std::span<const HeatSpell> spells) const {
        const StationSetting station = context_.settings.heat.station;
        const bool has_wind = std::ranges::any_of(spells, [](const HeatSpell& spell) {
            return std::ranges::any_of(spell.days, &HeatDay::has_own_wind);
        });
        const bool adds =
            station == StationSetting::rural || (station == StationSetting::automatic && has_wind);
        report_.parameters.push_back({"Weather station", adds
                                                             ? "taken as rural, so the heat island is added"
                                                             : "taken as urban, so no heat island is added"});
        if (station == StationSetting::automatic && !has_wind) {
            context_.observer.warning(
                "the weather has no wind, which the heat island's formula needs, so its air was taken for "
                "the town's own. If it is from the country, add --station rural.");
        }
        return adds;
    }

    void add_islands(HeatSpell& spell) const {
        spell.has_island = true;
        std::vector<HeatDay*> days;
        for (std::vector<HeatDay>* some : {&spell.warm_up, &spell.days}) {
            std::ranges::transform(*some, std::back_inserter(days), [](HeatDay& day) { return &day; });
        }
        const auto beside = [&](DayNumber number, const HeatDay& otherwise) {
            const DayWeather made = weather_of(number, {number, otherwise.utc_offset_s});
            return made.gap.empty() ? made.day : otherwise;
        };
        const HeatDay before =
            beside(spell.days.front().number - static_cast<int>(spell.warm_up.size()) - 1, *days.front());
        const HeatDay after = beside(spell.days.back().number + 1, *days.back());
        for (std::size_t i = 0; i < days.size(); ++i) {
            add_island(i > 0 ? *days[i - 1] : before, i + 1 < days.size() ? *days[i + 1] : after, *days[i]);
        }
    }

    void describe(const std::vector<Date>& dates, const HeatDay& first) {
        const Calendar calendar{dates.front().year, 0, {{0, first.utc_offset_s}}};
        report_.occasion = fmt::format(
            "{}, {}", dates.size() == 1 ? calendar.date_text(dates.front().day) : dates_text(dates),
            calendar.clock_name({first.start_s()}));
        const std::string days =
            report_.occasion + (context_.settings.study.dates.empty() ? ": the weather's hottest day" : "");
        context_.observer.note("Day: " + days);
        report_.parameters.push_back({"Weather", log_.description()});
        report_.parameters.push_back({"Days", days});
        report_.parameters.push_back(
            {"Warm-up",
             counted(context_.settings.heat.warm_up_days, "day") +
                 (repeated_days_ == 0 ? " of the weather before"
                                      : fmt::format("; the weather lacks {}, for which the next was repeated",
                                                    repeated_days_))});
        if (!assumptions_.empty()) {
            report_.add_caveat(join({assumptions_.begin(), assumptions_.end()}, " "));
        }
    }

    const StudyContext& context_;
    ReportText& report_;
    LocalFrame frame_;
    WeatherLog log_;
    std::set<std::string> assumptions_;
    int repeated_days_ = 0;
};

HeatHour hour_in(const HeatDay& day, int of_day) {
    const Date date = date_numbered(day.number);
    const Calendar calendar{date.year, 0, {{0, day.utc_offset_s}}};
    const double start_s = day.start_s() + 3600 * of_day;
    const auto text = [&](double unix_s) { return calendar.iso({unix_s}).erase(16, 3); };
    HeatHour hour{text(start_s),
                  text(start_s + 3600),
                  start_s,
                  date,
                  of_day,
                  calendar.clock_name({start_s}),
                  {.to_sun = {}, .air_c = 0}};
    for (const WeatherStep& step :
         std::span(day.steps).subspan(static_cast<std::size_t>(steps_in_hour) * of_day, steps_in_hour)) {
        for (const auto member :
             {&WeatherStep::air_c, &WeatherStep::vapour_hpa, &WeatherStep::wind_m_s, &WeatherStep::beam,
              &WeatherStep::diffuse, &WeatherStep::sky_long, &WeatherStep::island_k}) {
            hour.weather.*member += step.*member / steps_in_hour;
        }
        hour.weather.to_sun += step.to_sun / float{steps_in_hour};
        hour.weather.wind_from += step.wind_from / float{steps_in_hour};
        hour.global_w_m2 += step.global() / steps_in_hour;
    }
    return hour;
}

}  // namespace

std::string HeatHour::span() const {
    return fmt::format("{:02}:00–{:02}:00", of_day, of_day + 1);
}

std::vector<HeatSpell> plan_spells(const StudyContext& context, ReportText& report) {
    return SpellPlanner(context, report).plan();
}

std::vector<HeatHour> hours_of(std::span<const HeatSpell> spells) {
    std::vector<HeatHour> hours;
    for (const HeatSpell& spell : spells) {
        for (const HeatDay& day : spell.days) {
            for (int of_day = 0; of_day < 24; ++of_day) {
                hours.push_back(hour_in(day, of_day));
            }
        }
    }
    return hours;
}

}  // namespace sunfield
