#include "study/sensors/coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"
#include "geo/polygon_areas.h"
#include "site/attribute_query.h"
#include "study/sensors/groups.h"
#include "study/sensors/scopes.h"

namespace sunfield {
namespace {

/// A smaller fraction would be printed as 0%, and comes from lines that were drawn not quite on top of each
/// other.
constexpr double least_fraction = 0.005;

/// With fewer sensors, the share of a space that passes a rule moves in steps of over 5%.
constexpr std::size_t few_sensors = 20;

bool is_cut(const Coverage& row) {
    return row.measured_fraction > 0 && row.measured_fraction < 1;
}

double tidied(double share) {
    return share > 1 - least_fraction ? 1 : share;
}

std::string note_of(const Coverage& row) {
    std::vector<std::string> sentences{row.is_replaced ? "The proposal replaces it." : row.remark};
    if (row.built_fraction >= least_fraction) {
        sentences.push_back(fmt::format("The proposal covers {:.0f}% of it.", 100 * row.built_fraction));
    }
    if (row.freed_fraction >= least_fraction) {
        sentences.push_back(fmt::format(
            "A building that the proposal replaces stands on {:.0f}% of it, which has no sun before.",
            100 * row.freed_fraction));
    }
    if (is_cut(row)) {
        sentences.push_back(fmt::format("The study's area cuts it, so only {:.0f}% is measured.",
                                        std::max(100 * row.measured_fraction, 1.0)));
    }
    std::erase(sentences, "");
    return join(sentences, " ");
}

}  // namespace

CoverageGauge::CoverageGauge(const StudyContext& context, const StudyResult& result)
    : loaded_(context.loaded), result_(result) {
    for (std::size_t i = 0; i < loaded_.site.buildings.size(); ++i) {
        if (result.region.scope.has_building(i)) {
            parts_.emplace_hint(parts_.end(), loaded_.site.buildings[i].group_id, i);
        }
    }
}

bool CoverageGauge::may_be_cut(const Box2& box) const {
    const Footprint& outline = result_.region.scope.outline;
    const double radius_m = glm::length(box.size()) / 2 + 2 * standoff_m;
    for (const Polygon& polygon : outline) {
        for (const Ring& ring : polygon) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                if (distance_to_segment(box.centre(), ring[i], ring[(i + 1) % ring.size()]) < radius_m) {
                    return true;
                }
            }
        }
    }
    return !outline.empty() && !contains(outline, box.centre());
}

double CoverageGauge::open_roof_m2(std::span<const std::size_t> features) {
    if (!roofs_) {
        roofs_.emplace(loaded_.scene, result_.sensor_options.scenario());
        for (std::size_t i = 0; i < roofs_->solids().size(); ++i) {
            solids_.emplace(roofs_->solids()[i].building, i);
        }
    }
    double sum = 0;
    for (const std::size_t feature : features) {
        for (auto [solid, end] = solids_.equal_range(feature); solid != end; ++solid) {
            for (const RoofPiece& piece : roofs_->pieces_of(solid->second)) {
                const glm::dvec2 middle = centroid({{piece.plan}});
                sum += piece.z_at(middle) > loaded_.site.terrain.z(middle)
                           ? signed_area(piece.plan) / piece.normal.z
                           : 0;
            }
        }
    }
    return sum;
}

double CoverageGauge::fraction_of_walls_inside(std::span<const std::size_t> features) const {
    double all_m = 0;
    double inside_m = 0;
    const auto add_wall = [&](glm::dvec2 from, glm::dvec2 to) {
        const double length_m = glm::distance(from, to);
        const glm::dvec2 out = glm::dvec2(to.y - from.y, from.x - to.x) * (standoff_m / length_m);
        const int steps = 1 + static_cast<int>(2 * length_m);
        for (int step = 0; step < steps; ++step) {
            inside_m +=
                result_.region.holds(glm::mix(from, to, (step + 0.5) / steps) + out) ? length_m / steps : 0;
        }
        all_m += length_m;
    };
    for (const std::size_t feature : features) {
        for (const Polygon& polygon : loaded_.site.buildings[feature].footprint) {
            for (const Ring& ring : polygon) {
                for (std::size_t i = 0; i < ring.size(); ++i) {
                    add_wall(ring[i], ring[(i + 1) % ring.size()]);
                }
            }
        }
    }
    return std::max(inside_m / all_m, least_fraction);
}

const BoxTree& CoverageGauge::footprints() {
    if (!footprints_) {
        const std::vector<Building>& buildings = loaded_.site.buildings;
        std::vector<BoxTree::Item> boxes;
        for (std::size_t i = 0; i < buildings.size(); ++i) {
            if (!buildings[i].footprint.empty()) {
                boxes.push_back({bounds(buildings[i].footprint), i});
            }
        }
        footprints_.emplace(std::move(boxes));
    }
    return *footprints_;
}

double CoverageGauge::fraction_under_proposal(const Building& building) {
    if (loaded_.summary.buildings.proposed == 0 || building.phase != Phase::lasting) {
        return 0;
    }
    std::vector<const Footprint*> above;
    footprints().for_each_in(bounds(building.footprint), [&](std::size_t i) {
        if (const Building& other = loaded_.site.buildings[i];
            other.phase == Phase::proposed && other.top_m > building.top_m) {
            above.push_back(&other.footprint);
        }
    });
    return 1 - area(difference(building.footprint, above)) / area(building.footprint);
}

Coverage CoverageGauge::of_building(std::size_t building, bool is_whole, Surface surface,
                                    std::span<const std::uint32_t> sensors) {
    const std::vector<Building>& buildings = loaded_.site.buildings;
    if (sensors.empty()) {
        return {.area_m2 = 0,
                .measured_fraction = 0,
                .is_replaced = buildings[building].phase == Phase::replaced,
                .remark = surface == Surface::roof
                              ? "No part of its roof in the study's area is open to the sky."
                              : "It has no open wall in the study's area at the height that is measured."};
    }
    std::vector<std::size_t> features;
    Box2 box;
    for (auto [part, end] = parts_.equal_range(buildings[building].group_id); part != end; ++part) {
        if (is_whole || part->second == building) {
            features.push_back(part->second);
            box.add(extent_of(buildings[part->second]));
        }
    }
    Coverage coverage{.area_m2 = area_of(result_.sensors, sensors)};
    coverage.built_fraction =
        mean_over(result_.sensors, sensors, [&](std::size_t i) { return result_.sensors[i].is_built_over; });
    if (surface == Surface::roof && result_.sensor_options.scenario() == Scenario::after) {
        coverage.built_fraction = fraction_under_proposal(buildings[building]);
    }
    if (may_be_cut(box)) {
        coverage.measured_fraction =
            tidied(surface == Surface::roof ? coverage.area_m2 / open_roof_m2(features)
                                            : fraction_of_walls_inside(features));
    }
    return coverage;
}

Coverage CoverageGauge::of_space(std::size_t space, std::span<const std::uint32_t> sensors) {
    const std::vector<Building>& buildings = loaded_.site.buildings;
    const Footprint& shape = loaded_.site.study_inputs.spaces[space].area;
    const bool compares = result_.sensor_options.in_both_scenarios;
    std::vector<const Footprint*> before;
    std::vector<const Footprint*> after;
    std::vector<const Footprint*> proposed;
    footprints().for_each_in(bounds(shape), [&](std::size_t i) {
        const Building& building = buildings[i];
        if (building.phase != Phase::replaced) {
            after.push_back(&building.footprint);
        }
        // A comparison traces the ground under a raised part of the proposal, so that ground stays open.
        if (building.phase != Phase::proposed) {
            before.push_back(&building.footprint);
        } else if (!compares || building.base_m <= result_.sensor_options.height_m) {
            proposed.push_back(&building.footprint);
        }
    });
    const Footprint open_before = difference(shape, before);
    const Footprint open_after = difference(shape, after);

    // A comparison measures the ground that is open in either scenario.
    const Footprint open = compares ? open_before : open_after;
    const Footprint freed = compares ? difference(open_after, {&open_before}) : Footprint();
    const double open_m2 = area(open) + area(freed);
    Coverage coverage{.area_m2 = 0, .measured_fraction = 0};
    if (!open_before.empty()) {
        coverage.built_fraction = tidied((area(open_before) - area(difference(open_before, proposed))) /
                                         (area(open_before) + area(freed)));
    }
    if (sensors.empty() || open_m2 == 0) {
        coverage.remark = open_m2 < least_fraction * area(shape)
                              ? "Buildings cover all of its ground."
                              : "No sensor of this grid lies on its open ground.";
        return coverage;
    }
    const Footprint studied = result_.region.shape();
    coverage.area_m2 = area(intersection(open, studied)) + area(intersection(freed, studied));
    coverage.measured_fraction = tidied(coverage.area_m2 / open_m2);
    coverage.freed_fraction = area(freed) / open_m2;
    if (sensors.size() < few_sensors) {
        coverage.remark = fmt::format("Its figures rest on only {}.", counted(sensors.size(), "sensor"));
    }
    return coverage;
}

void report_coverage(std::span<const Coverage> rows, ResultTable& table, ReportText& report) {
    ResultColumn measured = as_detail({"measured_pct", "Measured", units::percent, 1});
    std::vector<std::string> notes;
    for (const Coverage& row : rows) {
        measured.numbers.push_back(static_cast<float>(100 * row.measured_fraction));
        notes.push_back(note_of(row));
    }
    table.columns.push_back(measured);
    table.columns.push_back(text_column("measured_note", "Note", notes, ColumnRole::note));
    table.columns.back().is_detail = std::ranges::all_of(notes, &std::string::empty);

    // A subject may have a row for each surface and day, and is named once.
    const auto rows_where = [&](const auto& applies) {
        std::set<std::size_t> seen;
        std::vector<std::size_t> found;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (applies(rows[i]) && seen.insert(table.rows[i].subject).second) {
                found.push_back(i);
            }
        }
        return found;
    };
    const auto tell = [&](const auto& applies, const char* sentence) {
        std::vector<std::string> names;
        std::ranges::transform(rows_where(applies), std::back_inserter(names),
                               [&](std::size_t i) { return table.rows[i].name; });
        if (!names.empty()) {
            report.add_caveat(fmt::format(fmt::runtime(sentence),
                                          counted(names.size(), words_for(table.kind).noun),
                                          list_some(names, 8)));
        }
    };
    const auto is_built_on = [](const Coverage& row) { return row.built_fraction >= least_fraction; };
    if (table.kind == SubjectKind::building) {
        tell([](const Coverage& row) { return row.is_replaced; },
             "The proposal replaces {}, left without figures: {}.");
        tell(is_built_on, "The proposal covers part of the walls or the roof of {}: {}.");
    } else if (const std::vector<std::size_t> built_on = rows_where(is_built_on); !built_on.empty()) {
        std::vector<std::string> parts;
        std::ranges::transform(built_on, std::back_inserter(parts), [&](std::size_t i) {
            return fmt::format("{:.0f}% of {}", 100 * rows[i].built_fraction, in_quotes(table.rows[i].name));
        });
        report.headlines.insert(
            report.headlines.begin(),
            fmt::format("The proposal is built on open space. It covers {}.", join(parts)));
    }
    tell(is_cut, cut_subjects_caveat);
    tell(
        [](const Coverage& row) {
            return row.measured_fraction == 0 && !row.is_replaced && row.built_fraction < 1;
        },
        unmeasured_subjects_caveat);
}

}  // namespace sunfield
