#include "study/impact/verdict_table.h"

#include <algorithm>

#include "core/cells.h"
#include "core/text.h"
#include "geo/repair.h"
#include "study/impact/guessed_heights.h"
#include "study/sensors/groups.h"
#include "study/subjects.h"

namespace sunfield {
namespace {

/// The verdict on one place on one day.
struct Place {
    ResultRow about;
    const char* kind = "";
    Footprint outline{};
    bool is_new = false;
    Verdict verdict = Verdict::none;
    ByScenario<double> figure{};  ///< The figure that decides the verdict.
    std::string measure{};        ///< What that figure is.
    std::string finding{};
    std::string doubt{};
    std::vector<std::uint32_t>
        sensors{};           ///< The sensors that pictures colour, for a place that is no building.
    std::size_t harmed = 0;  ///< The number of its rooms or dwellings that are harmed.
};

Footprint square_at(glm::dvec2 place) {
    return {{ring_around(Box2{place, place}.grown(1))}};
}

class PlaceJudge {
public:
    PlaceJudge(const ImpactFindings& findings, const StudyResult& result)
        : findings_(findings),
          result_(result),
          site_(findings.context.loaded.site),
          naming_(naming_of(findings.rule.measure)) {
        for (std::size_t i = 0; i < site_.buildings.size(); ++i) {
            if (result.region.scope.has_building(i)) {
                parts_.emplace(site_.buildings[i].group_id, i);
            }
        }
    }

    [[nodiscard]] std::vector<Place> places(std::size_t day) const {
        std::vector<Place> found;
        if (!findings_.verdicts.empty()) {
            for (std::size_t i = 0; i < findings_.windows.properties.size(); ++i) {
                found.push_back(property(i, day));
            }
        } else if (result_.is_of_points) {
            for (std::size_t i = 0; i < result_.sensors.size(); ++i) {
                found.push_back(point(i, day));
            }
        } else {
            add_areas(day, found);
        }
        std::erase_if(found, [](const Place& place) { return place.verdict == Verdict::none; });
        for (Place& place : found) {
            place.about.position.time = findings_.comparisons->at(day).date;
        }
        return found;
    }

private:
    [[nodiscard]] Footprint outline_of(std::size_t building) const {
        Footprint all;
        for (auto [part, end] = parts_.equal_range(site_.buildings[building].group_id); part != end; ++part) {
            const Footprint& own = site_.buildings[part->second].footprint;
            all.insert(all.end(), own.begin(), own.end());
        }
        repair(all);
        return all;
    }

    /// Returns words such as "goes from 27.4% to 12.1%, which is 0.44 of it", or "has 12.1%" with no past.
    [[nodiscard]] std::string change_of(const ByScenario<double>& figure, bool is_new,
                                        const std::function<std::string(double)>& text) const {
        const auto [before, after] = static_cast<std::array<double, 2>>(figure);
        if (is_new || !findings_.compares) {
            return "has " + text(after);
        }
        if (text(before) == text(after)) {
            return "stays at " + text(after);
        }
        return fmt::format(
            "goes from {} to {}{}", text(before), text(after),
            findings_.rule.ratio && before > 0
                ? fmt::format(" (ratio {:.{}f})", after / before,
                              std::abs(after / before - findings_.rule.ratio.value_or(0)) < 0.005 ? 3 : 2)
                : "");
    }

    [[nodiscard]] std::string change_of(const Reading& reading) const {
        const auto words = [&](const ByScenario<float>& values) {
            return change_of({{values[0], values[1]}}, reading.is_new, [&](double value) {
                // A figure that would round to the pass mark gets another digit.
                MeasureNaming naming = naming_;
                naming.decimals +=
                    naming_.text(value) == naming_.text(findings_.rule.needs.value_or(0)) ? 1 : 0;
                return naming.text(value);
            });
        };
        return words(reading.value) + (reading.winter ? ", and in winter " + words(*reading.winter) : "");
    }

    [[nodiscard]] std::string share_finding(const Place& place, const char* whole) const {
        const auto percent = [](double value) { return fmt::format("{:.1f}%", value); };
        if (place.is_new || !findings_.compares) {
            return fmt::format("{} of its {} meet{} the mark.", percent(place.figure[1]), whole,
                               std::string_view(whole).ends_with('s') ? "" : "s");
        }
        return fmt::format("The share of its {} that meets the mark {}.", whole,
                           change_of(place.figure, false, percent));
    }

    /// Returns what a property's finding counts.
    [[nodiscard]] const char* judged_noun() const {
        const Windows& windows = findings_.windows;
        return is_by_best_room(findings_.rule)                 ? "dwelling"
               : windows.rooms.size() < windows.windows.size() ? "room"
                                                               : "window";
    }

    /// Names the dwelling, the room or the window whose figures a finding gives.
    [[nodiscard]] std::string name_of_worst(const BuildingWindow& window) const {
        const Windows& windows = findings_.windows;
        const WindowGroup& room = windows.rooms[window.room];
        const std::string& dwelling = windows.dwelling_of(window).name;
        const std::string own = (windows.are_assumed ? fmt::format("W{}", window.number) : window.name) +
                                (window.floor.empty() ? "" : " on floor " + window.floor);
        if (is_by_best_room(findings_.rule)) {
            return fmt::format("{} with {}", dwelling.empty() ? "the one" : dwelling, own);
        }
        return room.members.size() == 1
                   ? own
                   : fmt::format("{}{}{} ({} windows)", dwelling, dwelling.empty() ? "" : ", ", room.name,
                                 room.members.size());
    }

    [[nodiscard]] Place property(std::size_t index, std::size_t day) const {
        const Windows& windows = findings_.windows;
        const WindowVerdicts& verdicts = findings_.verdicts[day];
        const Judgement& judgement = verdicts.properties[index];
        const WindowGroup& group = windows.properties[index];
        const BuildingWindow& worst = windows.windows[judgement.window];
        const bool is_new = judgement.reading.is_new;
        Place place{
            {index, group.name, group.building},
            is_new ? "proposed building" : "building",
            group.building ? outline_of(*group.building) : square_at(result_.sensors[worst.sensor].place),
            is_new,
            judgement.verdict,
            {{judgement.reading.value[0], judgement.reading.value[1]}},
            fmt::format("{} at {}", naming_.unit.text, name_of_worst(worst))};
        place.doubt = findings_.doubt_about(place.verdict, is_new, [&](const HeightTrial& trial) {
            return trial.windows[day].properties[index].verdict;
        });
        if (!group.building) {
            place.sensors = {static_cast<std::uint32_t>(worst.sensor)};
        }
        const bool by_dwelling = is_by_best_room(findings_.rule);
        std::size_t judged = 0;
        const auto tally = [&](const Judgement& one) {
            judged += one.verdict == Verdict::none ? 0 : 1;
            place.harmed += findings_.is_harm(one.verdict, is_new) ? 1 : 0;
        };
        for (const std::size_t dwelling : group.members) {
            if (by_dwelling) {
                tally(verdicts.dwellings[dwelling]);
            } else {
                std::ranges::for_each(windows.dwellings[dwelling].members,
                                      [&](std::size_t room) { tally(verdicts.rooms[room]); });
            }
        }
        if (findings_.rule.share) {
            place.figure = {{100 * judgement.meeting[0], 100 * judgement.meeting[1]}};
            place.measure = "% of dwellings";
            place.finding = share_finding(place, "dwellings");
            return place;
        }
        place.finding =
            fmt::format("{} of {} {}fail{}.", place.harmed == 0 ? "None" : grouped(place.harmed),
                        counted(judged, (windows.are_assumed ? "assumed " : "") + std::string(judged_noun())),
                        findings_.compares && !is_new ? "newly " : "", place.harmed <= 1 ? "s" : "");
        // Where nothing is harmed, a window that was always dark is beside the point.
        if (place.harmed > 0 || !findings_.compares || is_new ||
            naming_.text(place.figure[0]) != naming_.text(place.figure[1])) {
            place.finding +=
                fmt::format(" The worst, {}, {}{}.", name_of_worst(worst), change_of(judgement.reading),
                            by_dwelling ? " in its best room" : "");
        }
        return place;
    }

    [[nodiscard]] Place point(std::size_t index, std::size_t day) const {
        const Sensor& sensor = result_.sensors[index];
        const Comparison& comparison = findings_.comparisons->at(day);
        const Reading reading = comparison.reading(index, sensor.is_on_proposal);
        const Verdict verdict = findings_.evaluator.of_sensor(sensor, index, comparison);
        return {{sensor.index, point_names_[sensor.index]},
                "point",
                square_at(sensor.place),
                reading.is_new,
                verdict,
                {{reading.value[0], reading.value[1]}},
                std::string(naming_.unit.text),
                fmt::format("It {}.", change_of(reading)),
                findings_.doubt_about(verdict, reading.is_new,
                                      [&](const HeightTrial& trial) {
                                          return findings_.evaluator.of_sensor(sensor, index,
                                                                               trial.comparisons[day]);
                                      }),
                {static_cast<std::uint32_t>(index)}};
    }

    /// Judges a place by the share of its sensors that meet the rule.
    [[nodiscard]] Place area(Place place, const char* whole, std::span<const std::uint32_t> sensors,
                             std::size_t day) const {
        const auto outcome_in = [&](const Comparison& comparison) {
            Outcome outcome = findings_.evaluator.of_group(result_.sensors, sensors, comparison);
            outcome.verdict = place.is_new ? verdict_on_new(outcome.verdict) : outcome.verdict;
            return outcome;
        };
        const Outcome outcome = outcome_in(findings_.comparisons->at(day));
        place.verdict = outcome.verdict;
        place.sensors.assign(sensors.begin(), place.about.building ? sensors.begin() : sensors.end());
        place.figure = {{100 * outcome.meeting[0], 100 * outcome.meeting[1]}};
        place.measure = fmt::format("% of {}", whole);
        place.finding = share_finding(place, whole);
        place.doubt = findings_.doubt_about(place.verdict, place.is_new, [&](const HeightTrial& trial) {
            return outcome_in(trial.comparisons[day]).verdict;
        });
        return place;
    }

    void add_areas(std::size_t day, std::vector<Place>& found) const {
        const std::string& date = findings_.comparisons->at(day).date;
        const bool is_of_spaces = findings_.rule.applies_to == Receptor::spaces;
        const ResultTable& table = result_.table(is_of_spaces ? SubjectKind::space : SubjectKind::building);
        const ResultColumn* verdicts = table.with_role(ColumnRole::verdict);
        const ResultColumn* notes = table.with_role(ColumnRole::note);
        const std::vector<OpenSpace>& spaces = site_.study_inputs.spaces;
        for (std::size_t i = 0; verdicts != nullptr && i < table.rows.size(); ++i) {
            const ResultRow& row = table.rows[i];
            if (row.position.time != date || verdicts->at(i).empty()) {
                continue;
            }
            if (!is_of_spaces) {
                found.push_back(
                    area({row, "building", outline_of(row.subject)}, "walls", table.sensors[i], day));
            } else if (row.subject < spaces.size()) {
                const OpenSpace& space = spaces[row.subject];
                found.push_back(area({row, space.is_proposed ? "proposed open space" : "open space",
                                      space.area, space.is_proposed},
                                     "area", table.sensors[i], day));
            } else {
                found.push_back(area({row, "open space", table.outlines[i]}, "area", table.sensors[i], day));
            }
            if (const std::string note = notes->at(i); !note.empty() && !found.back().is_new) {
                found.back().finding += " " + note;
            }
        }
    }

    const ImpactFindings& findings_;
    const StudyResult& result_;
    const Site& site_;
    MeasureNaming naming_;
    std::vector<std::string> point_names_ = distinct_point_names(site_.study_inputs);
    std::multimap<std::size_t, std::size_t> parts_;  ///< The features of each building, by group id.
};

/// Adds to each building's finding the note that says that only a part of it was measured.
void add_coverage_notes(const ResultTable& buildings, std::vector<Place>& places) {
    const ResultColumn* notes = buildings.with_role(ColumnRole::note);
    std::map<std::size_t, std::string> by_building;
    for (std::size_t row = 0; notes != nullptr && row < buildings.rows.size(); ++row) {
        by_building.try_emplace(buildings.rows[row].subject, notes->at(row));
    }
    for (Place& place : places) {
        const auto note = place.about.building && !place.is_new ? by_building.find(*place.about.building)
                                                                : by_building.end();
        if (note != by_building.end() && !place.finding.ends_with(note->second)) {
            place.finding += " " + note->second;
        }
    }
}

ResultTable table_of(const ImpactFindings& findings, const std::vector<Place>& places) {
    ResultTable table{.kind = SubjectKind::place, .is_by_group = true};
    const auto texts = [&](const char* name, const char* label, ColumnRole role, const auto& text) {
        std::vector<std::string> all(places.size());
        std::ranges::transform(places, all.begin(), text);
        return text_column(name, label, std::move(all), role);
    };
    const auto numbers = [&](ResultColumn column, const std::function<double(const Place&)>& value) {
        std::ranges::transform(places, std::back_inserter(column.numbers),
                               [&](const Place& place) { return static_cast<float>(value(place)); });
        return as_detail(std::move(column));
    };
    const auto past = [&](const Place& place) {
        return place.is_new || !findings.compares ? no_value : place.figure[0];
    };
    std::vector<Verdict> verdicts;
    for (const Place& place : places) {
        const bool is_harm = findings.is_harm(place.verdict, place.is_new);
        // Open spaces are few, so a report has them all. Of other places it has those that fail or might.
        table.rows.emplace_back(place.about).is_detail =
            !is_harm && place.doubt.empty() && !place.is_new && place.about.building;
        table.rows.back().is_urgent = is_harm;
        table.rows.back().position.scenario = place.is_new ? key_of(Scenario::after) : "";
        table.outlines.push_back(place.outline);
        table.sensors.push_back(place.sensors);
        verdicts.push_back(place.verdict);
    }
    ResultColumn dates =
        texts("date", "Day", ColumnRole::date, [](const Place& place) { return place.about.position.time; });
    dates.is_detail = findings.comparisons->size() == 1;
    table.columns = {Subjects(findings.context).whereabouts(table.rows),
                     as_detail(texts("kind", "Kind", ColumnRole::identity, &Place::kind)),
                     dates,
                     verdict_column(verdicts),
                     numbers({.name = "before",
                              .label = "Before",
                              .quantity = "figure",
                              .position = {.scenario = key_of(Scenario::before)}},
                             past),
                     numbers({.name = "after",
                              .label = "After",
                              .quantity = "figure",
                              .position = {.scenario = key_of(Scenario::after)}},
                             [](const Place& place) { return place.figure[1]; }),
                     as_detail(texts("measure", "Measured as", ColumnRole::identity, &Place::measure)),
                     numbers({"ratio", "Ratio", {}, 3},
                             [&](const Place& place) {
                                 return past(place) > 0 ? place.figure[1] / past(place) : no_value;
                             }),
                     texts("finding", "Finding", ColumnRole::finding, &Place::finding),
                     texts("height_doubt", "Doubt", ColumnRole::doubt, &Place::doubt)};
    return table;
}

}  // namespace

void add_verdict_table(const ImpactFindings& findings, StudyResult& result) {
    const PlaceJudge judge(findings, result);
    std::vector<Place> places;
    for (std::size_t day = 0; day < findings.comparisons->size(); ++day) {
        std::ranges::move(judge.places(day), std::back_inserter(places));
    }
    add_coverage_notes(result.table(SubjectKind::building), places);
    std::ranges::stable_sort(places, std::greater(), [&](const Place& place) {
        return std::tuple(findings.is_harm(place.verdict, place.is_new), !place.is_new,
                          !place.doubt.empty() && place.harmed == 0, place.harmed,
                          place.figure[0] - place.figure[1]);
    });
    result.tables.push_back(table_of(findings, places));
    std::vector<Box2> relying;
    std::vector<std::string> doubted;
    for (const Place& place : places) {
        if (findings.is_harm(place.verdict, place.is_new) || !place.doubt.empty()) {
            relying.push_back(bounds(place.outline));
        }
        if (!place.doubt.empty() && std::ranges::count(doubted, place.about.name) == 0) {
            doubted.push_back(place.about.name);
        }
    }
    result.guesses = guesses_near(findings.context, relying);
    if (!doubted.empty()) {
        result.report.headlines.push_back(
            fmt::format("Another plausible height for the buildings whose height was guessed would turn the "
                        "verdict on {}: {}.",
                        counted(doubted.size(), "place"), list_some(doubted, 8)));
    }
}

}  // namespace sunfield
