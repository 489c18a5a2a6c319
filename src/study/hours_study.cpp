#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "import/building_names.h"
#include "study/account.h"
#include "study/coverage.h"
#include "study/groups.h"
#include "study/setup.h"
#include "study/sky_view.h"
#include "study/sun_hours.h"

namespace sunfield {
namespace {

// In sensors times days. The first takes about a minute, and the second some hours.
constexpr double usual_work = 4e7;
constexpr double most_work = 4e9;
constexpr double most_kept_spells = 2e6;

std::string spells_over(const std::vector<std::pair<Date, Spells>>& days, std::size_t sensor) {
    std::vector<std::string> parts;
    parts.reserve(days.size());
    for (const auto& [date, spells] : days) {
        parts.push_back((days.size() > 1 ? date.text() + " " : "") + spells_text(spells.of(sensor)));
    }
    return join(parts, "; ");
}

void add_hours(const Commission& job, const Tracing& tracing, const std::vector<Date>& dates, Timing timing,
               Findings& findings) {
    const std::size_t count = findings.sensors.size();
    const auto work = findings.allotment.expected() * static_cast<double>(dates.size());
    const std::size_t every =
        job.settings.study.every.value_or(std::min(static_cast<int>(work / usual_work) + 1, 7));
    timing.step_min = job.settings.study.step_min.value_or(work <= 2e4 ? 1.0 / 6 : 1);
    const bool keeps_spells = dates.size() == 1 || (every == 1 && work <= most_kept_spells);
    const Foliage foliage(job.settings.study, timing.frame.place);
    Values total(count);
    const auto days = std::make_shared<std::vector<std::pair<Date, Spells>>>();
    for (std::size_t first = 0, stood_for = 0; first < dates.size(); first += stood_for) {
        stood_for = days_in_a_row(std::span(dates).subspan(first, std::min(every, dates.size() - first)));
        const Date date = dates[first + stood_for / 2];
        const glm::dvec2 done = glm::dvec2(first, first + stood_for) / static_cast<double>(dates.size());
        DayOfSun day = std::move(
            trace_day(tracing, date, timing, foliage, after_only, keeps_spells, done).of(World::after));
        std::ranges::transform(total, day.hours, total.begin(), [&](float sum, float hours) {
            return sum + static_cast<float>(stood_for) * hours;
        });
        days->emplace_back(date, std::move(day.spells));
    }
    findings.fields.push_back({"sun_hours", "Sun (hours)", 3, total});
    if (dates.size() > 1) {
        std::ranges::for_each(total, [&](float& hours) { hours /= static_cast<float>(dates.size()); });
        findings.fields.push_back({"sun_hours_per_day", "Sun (hours a day)", 3, total});
    }
    if (keeps_spells) {
        findings.fields.push_back(
            {"sunlit", "Sunlit", 0, {}, [days](std::size_t sensor) { return spells_over(*days, sensor); }});
    }
    const std::string traced =
        dates_text(dates) +
        (days->size() < dates.size() ? fmt::format(", of which one in {} was traced", every) : "");
    job.observer.note(fmt::format("Days: {}, in {}", traced, timing.clock_name()));
    findings.account.parameters.push_back({"Days", traced});
    describe_timing(timing, findings.account);
}

void add_sky_and_weather(const Commission& job, const Tracing& tracing, Findings& findings) {
    const Site& site = job.model.site;
    const Foliage foliage(job.settings.study, site.origin);
    if (job.settings.study.sky) {
        SkyView sky = std::move(trace_sky(tracing, foliage, after_only).of(World::after));
        findings.fields.push_back({"sky_view_factor", "Sky view factor", 3, std::move(sky.factor)});
        findings.fields.push_back(
            {"vertical_sky_component_pct", "Sky component (%)", 1, std::move(sky.component_pct)});
        findings.account.method.emplace_back(sky_method);
    }
    if (site.survey.weather) {
        const Climate climate(site.survey.weather, frame_of(job).place, job.settings, job.observer);
        ProbableSun sun =
            std::move(trace_probable_sun(tracing, climate, foliage, after_only).of(World::after));
        findings.fields.push_back({"apsh_pct", "Probable sunlight, year (%)", 1, std::move(sun.year_pct)});
        findings.fields.push_back(
            {"apsh_winter_pct", "Probable sunlight, winter (%)", 1, std::move(sun.winter_pct)});
        findings.account.parameters.push_back({"Weather", climate.source()});
        findings.account.method.emplace_back(probable_sun_method);
    }
}

/// Lists the mean of every column for each subject.
Listing means_of(const SensorGroups& groups, const std::function<std::string(std::size_t)>& name,
                 const std::vector<Coverage>& coverages, const Findings& findings) {
    Listing listing;
    std::vector<std::string> names;
    for (const auto& [subject, some] : groups) {
        listing.subjects.push_back(subject);
        names.push_back(name(subject));
    }
    Field areas{"measured_area_m2", "Area (m²)", 0};
    for (const Coverage& coverage : coverages) {
        areas.numbers.push_back(coverage.measured_share > 0 ? static_cast<float>(coverage.area_m2)
                                                            : no_value);
    }
    listing.fields = {text_field("label", "Name", names), areas};
    for (const Field& field : findings.fields) {
        if (field.text) {
            continue;
        }
        Field means{"mean_" + field.name, field.title, std::min(field.decimals, 2)};
        for (const auto& [subject, some] : groups) {
            means.numbers.push_back(static_cast<float>(
                mean_over(findings.sensors, some, [&](std::size_t i) { return field.numbers[i]; })));
        }
        listing.fields.push_back(means);
    }
    return listing;
}

void add_listings(const Commission& job, Findings& findings) {
    const Site& site = job.model.site;
    CoverageGauge gauge(job, findings);
    std::vector<Coverage> coverages;

    const SensorGroups buildings = sensors_by_building(site, findings, false);
    for (const auto& [building, some] : buildings) {
        // A row is of the roof and the walls together, and the roof tells best how much of them is measured.
        const std::vector<std::uint32_t> roof = those_on(Surface::roof, findings.sensors, some);
        const bool has_roof = !roof.empty() || (some.empty() && findings.placing.roofs);
        coverages.push_back(gauge.of_building(building, false, has_roof ? Surface::roof : Surface::facade,
                                              has_roof ? roof : some));
        coverages.back().area_m2 = area_of(findings.sensors, some);
    }
    const std::vector<std::string> names = building_names(site, job.settings.style.id_field);
    findings.buildings = means_of(
        buildings, [&](std::size_t i) { return names[i]; }, coverages, findings);
    report_coverage(coverages, "building", findings.buildings, findings.account);

    coverages.clear();
    const SensorGroups spaces = sensors_by_space(site, findings);
    for (const auto& [space, some] : spaces) {
        coverages.push_back(gauge.of_space(space, some));
    }
    findings.spaces = means_of(
        spaces, [&](std::size_t i) { return site.survey.spaces[i].name; }, coverages, findings);
    report_coverage(coverages, "open space", findings.spaces, findings.account);
}

void add_headlines(const Field& hours, bool is_per_day, Findings& findings) {
    for (const Surface surface : {Surface::ground, Surface::roof, Surface::facade, Surface::point}) {
        std::vector<std::uint32_t> some;
        for (std::uint32_t i = 0; i < findings.sensors.size(); ++i) {
            if (findings.sensors[i].surface == surface) {
                some.push_back(i);
            }
        }
        if (!some.empty()) {
            findings.account.headlines.push_back(fmt::format(
                "The mean {} sensor gets {:.2f} hours of sun{}, and {:.0f}% get 2 or more.", name_of(surface),
                mean_over(findings.sensors, some, [&](std::size_t i) { return hours.numbers[i]; }),
                is_per_day ? " a day" : "", 100 * mean_over(findings.sensors, some, [&](std::size_t i) {
                                                return hours.numbers[i] >= 2;
                                            })));
        }
    }
}

}  // namespace

Findings study_sun_hours(const Commission& job) {
    const StudySettings& study = job.settings.study;
    const Site& site = job.model.site;
    const std::vector<Date> dates = dates_of(job);
    const Timing timing = timing_of(job);
    Footprint area = area_or_boundary(job);
    if (const std::optional<Circle>& read = job.settings.site.around; read && area.empty()) {
        area = area_of(*read, site.origin);
    }
    const double traced_days = std::ceil(static_cast<double>(dates.size()) / study.every.value_or(7));
    const Budget budget{.usual = std::min(1e6, 2 * usual_work / traced_days),
                        .most = std::min(16e6, most_work * std::min(timing.step_min, 1.0) / traced_days)};

    Findings findings;
    findings.account = {"Hours of sun", dates_text(dates) + ", " + timing.clock_name(), {}, {}, {}};
    findings.is_whole_site = area.empty() && site.survey.points.empty();
    const std::unique_ptr<Casters> casters = set_up(
        job, area.empty() ? scope_of_site(job, whole_site(job.model.scene)) : Scope{bounds(area), area},
        {.height_m = study.height_m}, budget, study.trees, findings);
    const Tracing tracing(*casters, findings.sensors, job.observer, findings.allotment);
    add_hours(job, tracing, dates, timing, findings);
    add_sky_and_weather(job, tracing, findings);
    if (job.ledger.is_shard()) {
        return findings;
    }

    const Field& main = findings.fields.at(dates.size() > 1 ? 1 : 0);
    findings.shown = main.name;
    findings.day = dates.front().text();
    add_headlines(main, dates.size() > 1, findings);
    add_listings(job, findings);
    return findings;
}

}  // namespace sunfield
