#include "viewer/study_choice.h"

#include <algorithm>
#include <cmath>

namespace sunfield {

namespace {

const BundledRun* run_for(const SceneBundle& bundle, const StudyChoice& choice) {
    const auto score = [&](const BundledRun& run) {
        return std::tuple(run.rule == choice.rule, run.option == choice.option,
                          run.option == choice.compared_option);
    };
    return bundle.runs.empty() ? nullptr : &*std::ranges::max_element(bundle.runs, {}, score);
}

/// Returns the column of that name, else its twin in the other scenario, else the run's first choice.
const BundledColumn* column_for(const ChosenResult& chosen, const std::string& name) {
    const std::vector<BundledColumn>& all = chosen.run->columns;
    const auto named = std::ranges::find(all, name, &BundledColumn::name);
    const auto first = std::ranges::find(all, chosen.run->first_column, &BundledColumn::name);
    const auto stands_for = [&](const BundledColumn* column, auto other) {
        return other != all.end() &&
               (column->name == other->name || (!other->series.empty() && column->series == other->series));
    };
    const auto score = [&](const BundledColumn* column) {
        return std::tuple(
            stands_for(column, named),
            named != all.end() && !named->scenario.empty() && column->quantity == named->quantity,
            stands_for(column, first));
    };
    return chosen.columns.empty() ? nullptr : *std::ranges::max_element(chosen.columns, {}, score);
}

/// Returns how badly an hour of a series suits a time. The time of day matters more than the day.
std::pair<double, double> misfit(const BundledColumn& column, Instant now) {
    const double hours = std::floor((now.unix_s + 1 - column.hour_start_s) / 3600);
    return {std::abs(std::remainder(hours, 24)), std::abs(hours)};
}

ResultOverlay overlay_of(const BundledRun& run, const BundledColumn& column) {
    ResultOverlay overlay = column.colours;
    const auto value_of = [&](float sensor) {
        return std::isnan(sensor) ? sensor : column.values.at(static_cast<std::size_t>(sensor));
    };
    overlay.heights = run.layout.heights;
    overlay.values = run.layout.values;
    std::ranges::transform(overlay.values.values, overlay.values.values.begin(), value_of);
    for (WallCell wall : run.layout.walls) {
        wall.value = value_of(wall.value);
        if (!std::isnan(wall.value)) {
            overlay.walls.push_back(wall);
        }
    }
    return overlay;
}

void paint(const BundledColumn& column, const BundledSite& site, std::vector<Appearance>& appearances) {
    if (appearances.empty() && !column.painted.empty()) {
        std::ranges::transform(site.scene->buildings, std::back_inserter(appearances),
                               &SceneBuilding::appearance);
    }
    for (const auto& [key, color] : column.painted) {
        if (const std::optional<std::size_t> index = site.index_of(key)) {
            appearances[*index] = {.wall = color, .roof = color, .is_styled = true};
        }
    }
}

}  // namespace

StudyChoice first_choice(const SceneBundle& bundle) {
    return {bundle.option, bundle.option, bundle.runs.empty() ? "" : bundle.runs.at(bundle.first_run).rule,
            ""};
}

ChosenResult find_chosen(const SceneBundle& bundle, const StudyChoice& choice, Instant now) {
    const auto other = std::ranges::find(bundle.other_options, choice.option, &BundledSite::option);
    ChosenResult chosen{other == bundle.other_options.end() ? &bundle : &*other, run_for(bundle, choice), {}};
    if (chosen.run == nullptr) {
        return chosen;
    }
    for (const BundledColumn& column : chosen.run->columns) {
        const auto same = std::ranges::find(chosen.columns, column.series, &BundledColumn::series);
        if (!column.series.empty() && same != chosen.columns.end()) {
            *same = misfit(column, now) < misfit(**same, now) ? &column : *same;
        } else if (!chosen.is_borrowed() || column.scenario == "before") {
            chosen.columns.push_back(&column);
        }
    }
    chosen.column = column_for(chosen, choice.column);
    return chosen;
}

std::shared_ptr<const Presentation> present_chosen(const ChosenResult& chosen, bool has_colours) {
    if (chosen.run == nullptr) {
        return chosen.site->presentation;
    }
    const auto presentation = std::make_shared<Presentation>(*chosen.site->presentation);
    presentation->bare_days.clear();  // A result is shown on the trees' whole crowns.
    has_colours = has_colours && chosen.column != nullptr;
    if (has_colours) {
        presentation->legend = chosen.column->legend;
        presentation->streaks = chosen.column->streaks;
        presentation->overlay = overlay_of(*chosen.run, *chosen.column);
        paint(*chosen.column, *chosen.site, presentation->appearances);
    }
    presentation->outlines = chosen.run->outlines;
    for (const PlacedLabel& label : chosen.run->labels) {
        // The names of open spaces are optional labels. The others mark harm, which the existing site has not
        // had.
        if (label.is_optional || (has_colours && !chosen.is_borrowed())) {
            presentation->labels.push_back(label);
        }
    }
    return presentation;
}

}  // namespace sunfield
