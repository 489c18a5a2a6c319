#include "import/buildings/proposal_survey.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"
#include "geo/polygon_areas.h"
#include "geo/repair.h"
#include "site/building_names.h"

namespace sunfield {
namespace {

using Parts = std::vector<const Building*>;

/// Returns the plan of the parts that a level plane at that height cuts.
Footprint section_at(const Parts& parts, double height_m) {
    Footprint all;
    for (const Building* part : parts) {
        if (part->base_m <= height_m && height_m < part->top_m) {
            all.insert(all.end(), part->footprint.begin(), part->footprint.end());
        }
    }
    repair(all);
    return all;
}

/// Sums the plan of one whole building at the middle of each of its storeys.
double floor_area_m2(const Parts& parts, double usual_storey_m) {
    const Building* tallest = std::ranges::max(parts, {}, &Building::top_m);
    const int stated = tallest->appearance.storeys;
    const double storey_m = stated > 0 ? tallest->top_m / stated : usual_storey_m;
    std::set<double> changes;
    for (const Building* part : parts) {
        changes.insert({part->base_m, part->top_m});
    }
    // The plan stays the same between two of those heights.
    const auto middles_below = [&](double height_m) { return std::ceil(height_m / storey_m - 0.5); };
    double sum = 0;
    for (auto low = changes.begin(), high = std::next(low); high != changes.end(); low = high++) {
        if (const double storeys = middles_below(*high) - middles_below(*low); storeys > 0) {
            sum += storeys * area(section_at(parts, (*low + *high) / 2));
        }
    }
    return sum;
}

void add_courtyards(const Parts& parts, Site& site) {
    constexpr double least_courtyard_m2 = 20;
    constexpr double wall_height_m = 2;
    StudyInputs& study_inputs = site.study_inputs;
    int count = 0;
    for (const Polygon& polygon : section_at(parts, wall_height_m)) {
        for (const Ring& hole : std::span(polygon).subspan(1)) {
            const Footprint yard{{Ring(hole.rbegin(), hole.rend())}};
            if (area(yard) >= least_courtyard_m2) {
                const std::string name = fmt::format("Proposed courtyard {}", ++count);
                study_inputs.space_attributes.add("name", name);
                study_inputs.spaces.push_back({name, yard, study_inputs.space_attributes.commit_row(), true});
            }
        }
    }
}

void warn_of_rivals(const Parts& parts, std::span<const Input> inputs, Summary& summary) {
    std::map<std::size_t, Parts> by_input;
    for (const Building* part : parts) {
        by_input[part->proposal_input].push_back(part);
    }
    for (auto one = by_input.begin(); one != by_input.end(); ++one) {
        for (auto other = std::next(one); other != by_input.end() && other->first < inputs.size(); ++other) {
            // A tower that stands on a podium of another file starts above it, and is no rival.
            const double height_m =
                0.1 + std::max(std::ranges::min(one->second, {}, &Building::base_m)->base_m,
                               std::ranges::min(other->second, {}, &Building::base_m)->base_m);
            if (const double shared_m2 = area(
                    intersection(section_at(one->second, height_m), section_at(other->second, height_m)));
                shared_m2 > 1) {
                summary.warnings.push_back(
                    fmt::format("the proposals {} and {} overlap by {} m², and are taken as parts of one "
                                "scheme. If they are alternatives, give each as --option NAME=FILE.",
                                inputs[one->first].path.string(), inputs[other->first].path.string(),
                                grouped(std::lround(shared_m2))));
            }
        }
    }
}

}  // namespace

void survey_proposal(std::span<const Input> inputs, const Settings& settings, Site& site, Summary& summary) {
    summary.buildings.replaced = std::ranges::count(site.buildings, Phase::replaced, &Building::phase);
    Parts all;
    std::map<std::size_t, Parts> groups;
    for (const Building& building : site.buildings) {
        if (building.phase == Phase::proposed && !building.footprint.empty()) {
            all.push_back(&building);
            groups[building.group_id].push_back(&building);
            summary.buildings.proposal_height_m =
                std::max(summary.buildings.proposal_height_m, building.top_m);
        }
    }
    for (const auto& [group, parts] : groups) {
        summary.buildings.proposal_floor_area_m2 += floor_area_m2(parts, settings.import.storey_height_m);
    }
    // A proposal with no height at all has been warned of with its file.
    if (const auto guessed = std::ranges::count_if(all, &Building::height_is_guess);
        guessed > 0 && guessed < std::ssize(all)) {
        summary.warnings.push_back(fmt::format(
            "no height is given for {} of the proposal's {} buildings, so it was guessed. State it, since "
            "the results rest on it.",
            guessed, all.size()));
    }
    add_courtyards(all, site);
    warn_of_rivals(all, inputs, summary);
}

}  // namespace sunfield
