#include "study/impact_tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "import/fields.h"
#include "study/groups.h"
#include "study/setup.h"

namespace sunfield {
namespace {

/// How a measure's columns are named.
struct Naming {
    const char* stem;
    const char* suffix;
    const char* unit;
    int decimals;
};

Naming naming_of(Measure measure) {
    constexpr std::array<Naming, 3> all{{{"sun_hours", "", "h", 2},
                                         {"vertical_sky_component", "_pct", "% of sky", 1},
                                         {"apsh", "_pct", "% of sunlight", 1}}};
    return all.at(static_cast<std::size_t>(measure));
}

struct Row {
    std::size_t subject;
    std::string label;
    Surface surface;
    std::string date;
    Outcome outcome;
};

class Tabulator {
public:
    Tabulator(const Commission& job, const Rule& rule, bool compares, Findings& findings)
        : job_(job),
          rule_(rule),
          judge_(rule, job.model.site.origin),
          naming_(naming_of(rule.measure)),
          compares_(compares),
          findings_(findings) {}

    void add_sensor_fields(const std::shared_ptr<const Comparison>& comparison, bool names_date) {
        std::string date = names_date ? "_" + comparison->date : "";
        std::ranges::replace(date, '-', '_');
        const std::string day = names_date ? ", " + comparison->date : "";
        const auto add = [&](const char* part, const char* title, Values values) {
            findings_.fields.push_back({fmt::format("{}{}{}{}", naming_.stem, part, naming_.suffix, date),
                                        fmt::format("{} ({}){}", title, naming_.unit, day),
                                        naming_.decimals + 1, std::move(values)});
        };
        const Sensors& sensors = findings_.sensors;
        Values losses(sensors.size());
        std::vector<Verdict> verdicts(sensors.size());
        for (std::size_t i = 0; i < sensors.size(); ++i) {
            losses[i] = comparison->loss(i);
            verdicts[i] = judge_.of_sensor(sensors[i], i, *comparison);
        }
        if (compares_) {
            add("_before", "Before", comparison->values.of(World::before));
            add("_winter_before", "In winter, before", comparison->winter.of(World::before));
        }
        add(compares_ ? "_after" : "", compares_ ? "After" : "Sun", comparison->values.of(World::after));
        add(compares_ ? "_winter_after" : "_winter", "In winter", comparison->winter.of(World::after));
        std::erase_if(findings_.fields,
                      [](const Field& field) { return field.numbers.empty() && !field.text; });
        if (compares_) {
            add("_loss", "Lost", losses);
        }
        findings_.shown = findings_.shown.empty()
                              ? findings_.fields.at(compares_ ? findings_.fields.size() - 1 : 0).name
                              : findings_.shown;
        if (!comparison->date.empty()) {
            findings_.fields.push_back({"sunlit" + date, "", 0, {}, [=](std::size_t i) {
                                            return spells_text(comparison->spells.of(World::after).of(i));
                                        }});
        }
        if (!comparison->date.empty() && compares_) {
            findings_.fields.push_back({"new_shadow" + date, "New shadow" + day, 0, {}, [=](std::size_t i) {
                                            return spells_text(comparison->new_shadow(i));
                                        }});
        }
        if (rule_.needs) {
            findings_.fields.push_back({"verdict" + date, "Verdict" + day, 0, {}, [=](std::size_t i) {
                                            return name_of(verdicts[i]);
                                        }});
        }
        if (compares_) {
            tell_of_losses(losses, names_date ? " on " + comparison->date : "");
        }
        if (findings_.is_of_points && rule_.needs) {
            count_verdicts("point", verdicts, comparison->date);
        }
    }

    void tell_of_losses(const Values& losses, const std::string& day) {
        const std::size_t losing = std::ranges::count_if(losses, [](float loss) { return loss > 1e-4F; });
        findings_.account.headlines.push_back(fmt::format(
            "Of {}{}, {} light{}.", counted(losses.size(), findings_.is_of_points ? "point" : "sensor"), day,
            losing == 1 ? "1 loses" : grouped(losing) + " lose",
            losing == 0 ? ""
                        : fmt::format(", by up to {:.{}f} {}", std::ranges::max(losses), naming_.decimals,
                                      naming_.unit)));
    }

    void add_listings(const std::vector<Comparison>& comparisons) {
        const Site& site = job_.model.site;
        const std::vector<std::string> names = building_names(job_);
        std::vector<Row> rows;
        for (const auto& [whole, all] : sensors_by_building(site, findings_.sensors, true)) {
            for (const Surface surface : {Surface::facade, Surface::roof}) {
                std::vector<std::uint32_t> some = all;
                std::erase_if(some, [&](std::uint32_t i) { return findings_.sensors[i].surface != surface; });
                add_rows({whole, names[whole], surface, "", {}}, some, comparisons, rows);
            }
        }
        findings_.buildings = listing_of(rows, "building");
        findings_.buildings.is_by_whole = true;
        rows.clear();
        // An automatic area cuts only spaces that the proposal's shadow does not reach.
        const bool is_automatic = compares_ && findings_.region.outline.empty();
        for (const auto& [space, some] : sensors_by_space(site, findings_)) {
            if (is_automatic && findings_.region.cuts(site.survey.spaces[space].area)) {
                continue;
            }
            add_rows({space, site.survey.spaces[space].name, Surface::ground, "", {}}, some, comparisons,
                     rows);
        }
        if (rows.empty() && rule_.needs && rule_.applies_to == Receptor::spaces && !findings_.is_of_points) {
            job_.observer.warning(
                "no open space is in reach, so all the open ground there was judged as one. Name the spaces "
                "as spaces=FILE.");
            std::vector<std::uint32_t> some(findings_.sensors.size());
            std::iota(some.begin(), some.end(), 0);
            std::erase_if(some,
                          [&](std::uint32_t i) { return findings_.sensors[i].surface != Surface::ground; });
            add_rows({site.survey.spaces.size(), "All open ground in reach", Surface::ground, "", {}}, some,
                     comparisons, rows);
        }
        findings_.spaces = listing_of(rows, "open space");
    }

private:
    void add_rows(Row row, std::span<const std::uint32_t> some, const std::vector<Comparison>& comparisons,
                  std::vector<Row>& rows) const {
        for (const Comparison& comparison :
             std::span(comparisons).first(some.empty() ? 0 : comparisons.size())) {
            row.date = comparison.date;
            row.outcome = judge_.of_group(findings_.sensors, some, comparison);
            rows.push_back(row);
        }
    }

    void count_verdicts(std::string_view noun, const std::vector<Verdict>& verdicts, const std::string& date,
                        const std::vector<std::string>& harmed = {}) {
        const auto count = [&](Verdict verdict) {
            return static_cast<std::size_t>(std::ranges::count(verdicts, verdict));
        };
        if (count(Verdict::none) == verdicts.size()) {
            return;
        }
        std::vector<std::string> parts;
        for (const Verdict verdict :
             {Verdict::passes, Verdict::within_ratio, Verdict::fails, Verdict::newly_fails}) {
            if (count(verdict) > 0 || (verdict == Verdict::newly_fails && compares_)) {
                parts.push_back(fmt::format("{}: {}", name_of(verdict), grouped(count(verdict))));
            }
        }
        findings_.account.headlines.push_back(
            fmt::format("Of {} judged{}, {}{}.", counted(verdicts.size() - count(Verdict::none), noun),
                        date.empty() ? "" : " for " + date, join(parts, "; "),
                        harmed.empty() ? "" : " (" + list_some(harmed, 8) + ")"));
    }

    void add_headlines(const std::vector<Row>& rows, std::string_view noun) {
        std::map<std::string, std::vector<const Row*>> by_date;
        std::map<std::size_t, double> losing;
        for (const Row& row : rows) {
            by_date[row.date].push_back(&row);
            losing[row.subject] += row.outcome.losing_m2;
        }
        if (compares_ && !rows.empty()) {
            const Row worst = std::ranges::max(rows, {}, [](const Row& row) {
                return row.outcome.mean.of(World::before) - row.outcome.mean.of(World::after);
            });
            const std::size_t count =
                std::ranges::count_if(losing, [](const auto& one) { return one.second > 0; });
            findings_.account.headlines.push_back(fmt::format(
                "Of {} in reach, {} light.{}", counted(losing.size(), noun),
                count == 1 ? "1 loses" : grouped(count) + " lose",
                worst.outcome.mean.of(World::before) - worst.outcome.mean.of(World::after) <
                        std::pow(10, -naming_.decimals)
                    ? ""
                    : fmt::format(" The {0} of {1} loses most, from a mean of {2:.{5}f} to {3:.{5}f} {4}{6}.",
                                  name_of(worst.surface),
                                  (noun == "building" ? "building " : "") + in_quotes(worst.label),
                                  worst.outcome.mean.of(World::before), worst.outcome.mean.of(World::after),
                                  naming_.unit, naming_.decimals,
                                  by_date.size() > 1 ? " on " + worst.date : "")));
        }
        for (const auto& [date, some] : by_date) {
            std::vector<Verdict> verdicts;
            std::vector<std::string> harmed;
            for (const Row* row : some) {
                if (verdicts.emplace_back(row->outcome.verdict) == Verdict::newly_fails) {
                    harmed.push_back(row->label);
                }
            }
            count_verdicts(noun, verdicts, date, harmed);
        }
    }

    /// The worst first.
    Listing listing_of(std::vector<Row>& rows, std::string_view noun) {
        std::ranges::stable_sort(rows, std::greater(), [](const Row& row) {
            return std::pair(row.outcome.verdict == Verdict::newly_fails,
                             row.outcome.mean.of(World::before) - row.outcome.mean.of(World::after));
        });
        add_headlines(rows, noun);
        Listing listing;
        std::ranges::transform(rows, std::back_inserter(listing.subjects), &Row::subject);
        const auto texts = [&](bool is_wanted, const char* name, const char* title,
                               const std::function<std::string(const Row&)>& text) {
            std::vector<std::string> all(rows.size());
            std::ranges::transform(rows, all.begin(), text);
            listing.fields.insert(listing.fields.end(), is_wanted ? 1 : 0, text_field(name, title, all));
        };
        const auto numbers = [&](bool is_wanted, const std::string& name, const std::string& title,
                                 int decimals, const std::function<double(const Outcome&)>& value) {
            Field field{name, title, decimals};
            std::ranges::transform(rows, std::back_inserter(field.numbers),
                                   [&](const Row& row) { return static_cast<float>(value(row.outcome)); });
            listing.fields.insert(listing.fields.end(), is_wanted ? 1 : 0, field);
        };
        const auto measured = [&](bool is_wanted, const char* part, const char* title,
                                  const std::function<double(const Outcome&)>& value) {
            numbers(is_wanted, fmt::format("{}{}{}", naming_.stem, part, naming_.suffix),
                    fmt::format("{} ({})", title, naming_.unit), naming_.decimals, value);
        };
        const bool has_times = rule_.measure == Measure::sun_hours && compares_;
        const bool is_judged =
            std::ranges::any_of(rows, [](const Row& row) { return row.outcome.verdict != Verdict::none; });
        texts(true, "label", "Name", &Row::label);
        texts(noun == "building", "surface", "Surface", [](const Row& row) { return name_of(row.surface); });
        texts(rule_.measure == Measure::sun_hours, "date", "Day", &Row::date);
        numbers(true, "measured_area_m2", "Area (m²)", 0, &Outcome::area_m2);
        measured(compares_, "_before", "Before",
                 [](const Outcome& one) { return one.mean.of(World::before); });
        measured(true, compares_ ? "_after" : "", compares_ ? "After" : "Mean",
                 [](const Outcome& one) { return one.mean.of(World::after); });
        measured(compares_, "_loss", "Loss",
                 [](const Outcome& one) { return one.mean.of(World::before) - one.mean.of(World::after); });
        measured(compares_, "_most_loss", "Worst loss", &Outcome::most_loss);
        numbers(compares_, "losing_area_m2", "", 0, &Outcome::losing_m2);
        texts(has_times, "shadow_arrives", "",
              [](const Row& row) { return spells_text(row.outcome.new_shadow).substr(0, 5); });
        texts(has_times, "shadow_leaves", "", [](const Row& row) {
            return row.outcome.new_shadow.empty() ? ""
                                                  : time_text(std::round(row.outcome.new_shadow.back().y));
        });
        texts(has_times, "new_shadow", "New shadow",
              [](const Row& row) { return spells_text(row.outcome.new_shadow); });
        numbers(has_times, "new_shadow_hours", "For (h)", 2, [](const Outcome& one) {
            return std::accumulate(one.new_shadow.begin(), one.new_shadow.end(), 0.0,
                                   [](double sum, Spell spell) { return sum + (spell.y - spell.x) / 60; });
        });
        numbers(is_judged && compares_, "meeting_before_pct", "Met before (%)", 1,
                [](const Outcome& one) { return 100 * one.meeting.of(World::before); });
        numbers(is_judged, compares_ ? "meeting_after_pct" : "meeting_pct",
                compares_ ? "Met after (%)" : "Met (%)", 1,
                [](const Outcome& one) { return 100 * one.meeting.of(World::after); });
        texts(is_judged, "verdict", "Verdict", [](const Row& row) { return name_of(row.outcome.verdict); });
        return listing;
    }

    const Commission& job_;
    const Rule& rule_;
    Judge judge_;
    Naming naming_;
    bool compares_;
    Findings& findings_;
};

}  // namespace

void tabulate_impact(const Commission& job, const Rule& rule,
                     const std::shared_ptr<const std::vector<Comparison>>& comparisons, bool compares,
                     Findings& findings) {
    Tabulator tabulator(job, rule, compares, findings);
    for (const Comparison& comparison : *comparisons) {
        tabulator.add_sensor_fields({comparisons, &comparison}, comparisons->size() > 1);
    }
    tabulator.add_listings(*comparisons);
    const bool is_of_spaces =
        rule.applies_to == Receptor::spaces && !rule.title.empty() && !findings.spaces.subjects.empty();
    findings.main_table = is_of_spaces                          ? ResultTable::spaces
                          : findings.buildings.subjects.empty() ? ResultTable::sensors
                                                                : ResultTable::buildings;
}

}  // namespace sunfield
