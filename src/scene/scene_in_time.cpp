#include "scene/scene_in_time.h"

#include <algorithm>
#include <utility>

#include "core/blur.h"
#include "core/cells.h"

namespace sunfield {
namespace {

/// The buildings of one year are finished over this part of it, so that they do not move in step.
constexpr double stagger = 0.6;

/// A building that is removed sinks in this first part of the time in which its successor goes up.
constexpr double clearing = 0.25;

/// Returns how far the work that is complete by `year` has come, from 0 to 1. `lead` runs from 0 for the last
/// work of that year to 1 for the first.
double progress(int year, double lead, const YearShown& moment) {
    const double end = year - stagger * lead;
    const double start = std::max(end - (moment.rise - stagger), std::min(moment.first, year - 1.0));
    return std::clamp((moment.year - start) / (end - start), 0.0, 1.0);
}

double risen(Years years, double lead, const YearShown& moment) {
    return glm::smoothstep(clearing, 1.0, progress(years.from, lead, moment)) *
           (1 - glm::smoothstep(0.0, clearing, progress(years.until, 1, moment)));
}

/// Streets and plots are laid out as soon as work on their year's buildings starts.
bool is_laid_out(Years years, const YearShown& moment) {
    return progress(years.from, 1, moment) > 1e-6 && moment.year < years.until;
}

/// Keeps the items that are laid out, and tells whether their number has changed.
template <class Item>
bool keep_laid_out(const std::vector<Item>& all, const YearShown& moment, std::vector<Item>& shown) {
    const auto is_shown = [&](const Item& item) { return is_laid_out(item.years, moment); };
    if (std::ranges::count_if(all, is_shown) == std::ssize(shown)) {
        return false;
    }
    shown.clear();
    std::copy_if(all.begin(), all.end(), std::back_inserter(shown), is_shown);
    return true;
}

}  // namespace

SceneInTime::SceneInTime(const Scene& source) : source_(source), scene_(source) {
    for (Tile& former : std::exchange(scene_.former_tiles, {})) {
        scene_.tiles.push_back(std::move(former));
    }
    for (const Tile& tile : scene_.tiles) {
        runs_.push_back(runs_of(tile));
        scene_.bounds.add(tile.bounds);
        scene_.standing.add(tile.bounds);
    }
    date_streets();
    for (std::vector<Run>& runs : runs_) {
        std::erase_if(runs, [&](const Run& run) { return !source.buildings[run.building].years.is_dated(); });
    }
}

const Tile& SceneInTime::source_tile(std::size_t index) const {
    const std::size_t standing = source_.tiles.size();
    return index < standing ? source_.tiles[index] : source_.former_tiles[index - standing];
}

std::vector<SceneInTime::Run> SceneInTime::runs_of(const Tile& tile) const {
    std::vector<Run> runs;
    for (std::size_t i = 0; i < tile.vertices.size(); ++i) {
        const BuildingVertex& vertex = tile.vertices[i];
        if (const std::size_t building = vertex.index_tint & 0xFFFFFFU;
            runs.empty() || runs.back().building != building) {
            const double ground_z = source_.land.terrain.z(tile.origin + glm::dvec3(vertex.position));
            runs.push_back({i, i, building, static_cast<float>(ground_z - tile.origin.z)});
        }
        runs.back().end = i + 1;
        runs.back().foot_z = std::min(runs.back().foot_z, vertex.position.z);
    }
    return runs;
}

void SceneInTime::date_streets() {
    constexpr double reach_m = 70;
    const auto last = static_cast<float>(source_.years.is_dated() ? source_.years.until : 0);
    const auto first = static_cast<float>(source_.years.from - 2);
    settled_ = grid_like(source_.streets, last);
    const int reach = static_cast<int>(reach_m / settled_.cell_m) + 1;
    for (std::size_t tile = 0; tile < runs_.size(); ++tile) {
        for (const Run& run : runs_[tile]) {
            const Tile& own = scene_.tiles[tile];
            const glm::ivec2 middle =
                settled_.cell_at(own.origin + glm::dvec3(own.vertices[run.first].position));
            const float year = std::max<float>(source_.buildings.at(run.building).years.from, first);
            const glm::ivec2 high = glm::min(middle + reach, settled_.size - 1);
            for (int y = std::max(middle.y - reach, 0); y <= high.y; ++y) {
                for (int x = std::max(middle.x - reach, 0); x <= high.x; ++x) {
                    settled_[{x, y}] = std::min(settled_[{x, y}], year);
                }
            }
        }
    }
    box_blur(settled_, reach / 2);
}

bool SceneInTime::show_tile(std::size_t index, const YearShown& moment) {
    const Tile& whole = source_tile(index);
    Tile& tile = scene_.tiles[index];
    bool has_changed = false;
    for (Run& run : runs_[index]) {
        const SceneBuilding& building = source_.buildings[run.building];
        const auto share =
            static_cast<float>(risen(building.years, tint_of(building.group_id) / 255.0, moment));
        if (std::exchange(run.risen, share) == share) {
            continue;
        }
        has_changed = true;
        for (std::size_t i = run.first; i < run.end; ++i) {
            tile.vertices[i].position.z = glm::mix(run.foot_z, whole.vertices[i].position.z, share);
        }
    }
    if (!has_changed) {
        return false;
    }
    std::vector<bool> is_absent(whole.vertices.size());
    for (const Run& run : runs_[index]) {
        std::fill_n(is_absent.begin() + static_cast<std::ptrdiff_t>(run.first), run.end - run.first,
                    run.risen < 0.01F);
    }
    tile.indices.clear();
    tile.exposed_indices = 0;
    for (std::size_t i = 0; i < whole.indices.size(); ++i) {
        if (!is_absent[whole.indices[i - i % 3]]) {
            tile.indices.push_back(whole.indices[i]);
            tile.exposed_indices += i < whole.exposed_indices ? 1 : 0;
        }
    }
    return true;
}

bool SceneInTime::show_streets(const YearShown& moment) {
    bool has_changed = false;
    for (std::size_t i = 0; i < settled_.values.size(); ++i) {
        const double share = std::clamp(1 + (moment.year - settled_.values[i]) / 2, 0.0, 1.0);
        const auto value = static_cast<std::uint8_t>(std::lround(share * source_.streets.values[i]));
        has_changed = std::exchange(scene_.streets.values[i], value) != value || has_changed;
    }
    return has_changed;
}

std::optional<SceneInTime::Changes> SceneInTime::show(const YearShown& moment) {
    if (std::exchange(shown_, moment) == moment) {
        return std::nullopt;
    }
    Changes changes{.cover = keep_laid_out(source_.land.cover.shapes, moment, scene_.land.cover.shapes),
                    .streets = show_streets(moment),
                    .ribbons = keep_laid_out(source_.ribbons, moment, scene_.ribbons)};
    for (std::size_t tile = 0; tile < scene_.tiles.size(); ++tile) {
        if (show_tile(tile, moment)) {
            changes.tiles.push_back(tile);
        }
    }
    for (std::size_t i = 0; i < scene_.prop_groups.size(); ++i) {
        std::vector<Prop>& props = scene_.prop_groups[i].props;
        props.clear();
        const std::vector<Prop>& all = source_.prop_groups[i].props;
        std::copy_if(all.begin(), all.end(), std::back_inserter(props), [&](const Prop& prop) {
            return !prop.years.is_dated() || risen(prop.years, 0, moment) == 1;
        });
    }
    for (std::size_t i = 0; i < scene_.groves.size(); ++i) {
        std::vector<PlantedTree>& trees = scene_.groves[i].trees;
        trees.clear();
        for (PlantedTree planted : source_.groves[i].trees) {
            const Years years = planted.tree.years;
            if (const auto share = static_cast<float>(years.is_dated() ? risen(years, 0, moment) : 1);
                share > 0) {
                planted.tree.height_m *= share;
                planted.tree.crown_m *= share;
                trees.push_back(planted);
            }
        }
    }
    return changes;
}

}  // namespace sunfield
