#include "districts/survey.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "core/edges.h"
#include "core/fail.h"
#include "core/text.h"
#include "districts/record_bytes.h"
#include "geo/projection.h"
#include "import/buildings/load_buildings.h"
#include "import/vector/lon_lat.h"
#include "platform/platform.h"
#include "site/building_edits.h"

namespace sunfield {
namespace {

using Findings = CitySurvey::Findings;

/// With its margin, a square of the densest cities then has a million buildings, which take about 1 GiB.
constexpr double square_m = 6000;

/// The key and the height of each building whose height is a guess.
using Guesses = std::vector<std::pair<std::size_t, double>>;

/// Returns the least height of a building that counts at that distance from a district.
double least_height_m(double distance_m) {
    return distance_m * std::tan(glm::radians(least_shading_deg));
}

/// Towers are stored by class, so that a district far away need not read the low ones. Each class starts at
/// twice the height of the one before, and a building whose class is negative is no tower.
int class_of(double height_m) {
    return std::ilogb(std::max(height_m, 1.0) / least_height_m(district_margin_m));
}

std::string file_of(std::size_t square) {
    return fmt::format("square-{}", square + 1);
}

std::string record_of(int tower_class) {
    return fmt::format("towers {}", tower_class);
}

Box2 degrees_around(const Box2& box, const Projection& projection) {
    Box2 degrees;
    // A parallel is curved on the map, so the middle of a side can reach further than its ends.
    for (const double y : {box.min.y, box.centre().y, box.max.y}) {
        for (const double x : {box.min.x, box.centre().x, box.max.x}) {
            degrees.add(projection.to_degrees({x, y}));
        }
    }
    return degrees;
}

void to_metres(Box2& box, const Projection& projection) {
    if (!box.empty()) {
        Footprint corners{{ring_around(box)}};
        projection.to_metres(corners);
        box = bounds(corners);
    }
}

/// Returns what the folder holds under that name, and makes it first if it is not there.
template <class Value>
Value kept_or_made(const RecordFolder& folder, const std::string& file, const std::function<Value()>& make) {
    if (!folder.fault_of(file).empty()) {
        folder.write(file, {{"", to_bytes(make())}});
    }
    return from_bytes<Value>(folder.read(file, ""));
}

/// Returns those squares of one grid of longitude and latitude that may hold buildings.
std::vector<Box2> squares_of(const IndexedFile& file) {
    const std::vector<Box2> occupied = file.occupied_boxes(square_m);
    Box2 all;
    std::ranges::for_each(occupied, [&](const Box2& box) { all.add(box); });
    const glm::dvec2 side = square_m / metres_per_degree(all.centre().y);
    std::set<std::pair<int, int>> cells;
    for (const Box2& box : occupied) {
        const glm::ivec2 low = glm::floor((box.min - all.min) / side);
        const glm::ivec2 high = glm::floor((box.max - all.min) / side);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                cells.emplace(y, x);
            }
        }
    }
    std::vector<Box2> squares;
    squares.reserve(cells.size());
    for (const auto& [y, x] : cells) {
        squares.push_back({all.min + glm::dvec2(x, y) * side, all.min + glm::dvec2(x + 1, y + 1) * side});
    }
    return squares;
}

/// Returns the box of longitude and latitude around the buildings. Only those near the edge are projected
/// back.
Box2 exact_bounds(const Site& site, const Projection& projection) {
    constexpr double edge_m = 200;  // Across one square, a meridian strays from the y axis by far less.
    const Box2 inner = bounds(site.buildings).grown(-edge_m);
    Box2 degrees;
    for (const Building& building : site.buildings) {
        for_each_point(building.footprint, [&](glm::dvec2 point) {
            if (inner.empty() || inner.distance(point) > 0) {
                degrees.add(projection.to_degrees(point));
            }
        });
    }
    return degrees;
}

/// Returns what a square's site says of the whole city, in which its margin can count twice without harm.
Findings outline_of(const LoadedSite& loaded, const Projection& projection) {
    const Site& site = loaded.site;
    Findings found;
    found.squares.emplace_back();
    found.bounds = exact_bounds(site, projection);
    std::vector<bool> is_seen(site.attributes.names().size());
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        for (std::size_t place = 0;
             const AttributeTable::Entry& entry : site.attributes.row(site.buildings[i].row)) {
            if (!is_seen[entry.name]) {
                is_seen[entry.name] = true;
                found.fields[site.attributes.names()[entry.name]] = {site.city_indices[i], place};
            }
            ++place;
        }
    }
    for (const HeightFieldUse& use : loaded.summary.buildings.height_fields) {
        found.height_fields.insert(fmt::format("{} ({})", in_quotes(use.field), use.unit));
    }
    return found;
}

Records survey_square(const Box2& square, const IndexedFile& file, Settings settings) {
    const LatLon middle{square.centre().y, square.centre().x};
    // The buildings around a square may be parts or duplicates of its own, or the neighbours that give them a
    // height.
    const glm::dvec2 margin = district_margin_m / metres_per_degree(middle.lat);
    settings.site.origin = middle;
    const SitePart part{file.window_around({square.min - margin, square.max + margin})};
    Observer silence;  // Each district tells of its own buildings.
    const LoadedSite loaded = load_site({&file.input(), 1}, settings, {}, silence, {}, nullptr, &part);
    const Site& site = loaded.site;
    const Projection projection(middle);
    Findings found = outline_of(loaded, projection);
    Guesses guesses;
    auto& [extent, tallest_m] = found.squares.front();
    std::map<std::pair<int, int>, CityBlock> blocks;
    std::map<int, std::vector<Tower>> towers;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        const Building& building = site.buildings[i];
        if (building.footprint.empty() || building.years.has_end()) {
            continue;
        }
        const glm::dvec2 centre = centroid(building.footprint);
        const glm::dvec2 place = projection.to_degrees(centre);
        if (glm::any(glm::lessThan(place, square.min)) ||
            glm::any(glm::greaterThanEqual(place, square.max))) {
            continue;
        }
        const glm::ivec2 cell = glm::floor(centre / CityBlock::side_m);
        CityBlock& block = blocks[{cell.y, cell.x}];
        block.extent.add(bounds(building.footprint));
        block.buildings += 1;
        block.roof_m2 += area(building.footprint);
        for (const Polygon& polygon : building.footprint) {
            block.wall_m2 += perimeter(polygon) * (building.top_m - building.base_m);
        }
        if (building.height_is_guess) {
            guesses.emplace_back(site.city_indices[i], building.top_m);
        }
        tallest_m = std::max(tallest_m, building.top_m);
        if (const int tower_class = class_of(building.top_m); tower_class >= 0) {
            towers[tower_class].push_back({site.city_indices[i], building.footprint, building.top_m});
            for_each_point(towers[tower_class].back().footprint,
                           [&](glm::dvec2& point) { point = projection.to_degrees(point); });
        }
    }
    for (auto& [cell, block] : blocks) {
        block.extent = degrees_around(block.extent, projection);
        extent.add(block.extent);
        found.blocks.push_back(block);
    }
    std::vector<std::size_t> guessed;
    for (std::size_t i = 0; i < site.buildings.size(); ++i) {
        if (site.buildings[i].height_is_guess) {
            guessed.push_back(site.city_indices[i]);
        }
    }
    Records records{{"findings", to_bytes(found)},
                    {"guesses", to_bytes(guesses)},
                    {"guessed keys", to_bytes(guessed)},
                    {"keys", to_bytes(site.city_indices)}};
    for (const auto& [tower_class, some] : towers) {
        records[record_of(tower_class)] = to_bytes(some);
    }
    return records;
}

/// Returns the keys in that record of every square, in order and each once.
std::vector<std::size_t> all_keys(std::size_t squares, const RecordFolder& folder, const char* record) {
    std::vector<std::size_t> keys;
    for (std::size_t i = 0; i < squares; ++i) {
        std::ranges::copy(from_bytes<std::vector<std::size_t>>(folder.read(file_of(i), record)),
                          std::back_inserter(keys));
    }
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
    return keys;
}

Findings combine(std::size_t squares, const RecordFolder& folder) {
    Findings all;
    for (std::size_t i = 0; i < squares; ++i) {
        auto one = from_bytes<Findings>(folder.read(file_of(i), "findings"));
        all.squares.push_back(one.squares.front());
        all.blocks.insert(all.blocks.end(), one.blocks.begin(), one.blocks.end());
        all.bounds.add(one.bounds);
        for (const auto& [name, first] : one.fields) {
            auto& known = all.fields.try_emplace(name, first).first->second;
            known = std::min(known, first);
        }
        all.height_fields.merge(one.height_fields);
    }
    all.guessed_heights = all_keys(squares, folder, "guessed keys").size();
    const std::vector<std::size_t> keys = all_keys(squares, folder, "keys");
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i == 0 || keys[i] != keys[i - 1] + 1) {
            all.runs.emplace_back(keys[i], i);
        }
    }
    all.runs.emplace_back(std::numeric_limits<std::size_t>::max(), keys.size());
    return all;
}

}  // namespace

Box2 degrees_around(const Box2& box, LatLon origin) {
    return degrees_around(box, Projection(origin));
}

CitySurvey::CitySurvey(const IndexedFile& file, const Settings& settings, const RecordFolder& folder,
                       Shard shard, Observer& observer)
    : folder_(folder) {
    observer.progress("Surveying the city", -1);
    const auto squares = kept_or_made<std::vector<Box2>>(folder, "squares", [&] { return squares_of(file); });
    // Each shard takes the squares in an order of its own, and skips those that another has finished. Any
    // number of shards that run at once then seldom do the same one.
    std::vector<std::size_t> order(squares.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(shard.number));
    for (std::size_t done = 0; done < squares.size(); ++done) {
        observer.progress("Surveying the city",
                          static_cast<double>(done) / static_cast<double>(squares.size()));
        if (const std::size_t i = order[done]; !folder.fault_of(file_of(i)).empty()) {
            folder.write(file_of(i), survey_square(squares[i], file, settings));
        }
    }
    all_ = kept_or_made<Findings>(folder, "survey", [&] { return combine(squares.size(), folder); });
    platform::return_free_memory();

    const Input& input = file.input();
    if (all_.blocks.empty()) {
        refuse("{}: it has no footprints of buildings that stand.", input.path.string());
    }
    for (const std::string& field :
         {input.height_field, input.base_field, settings.import.height_field, settings.import.year_field}) {
        require_field(input.path.string(), fields(), field);
    }
    origin_ = settings.site.origin.value_or(rounded_origin(all_.bounds.centre()));
    if (!is_near(all_.bounds.centre(), origin_)) {
        refuse("{}: its buildings are over {} km from site.origin. Latitude comes first.",
               input.path.string(), max_site_radius_m / 1000);
    }
    const Projection projection(origin_);
    std::ranges::for_each(all_.blocks, [&](CityBlock& block) { to_metres(block.extent, projection); });
    std::ranges::for_each(all_.squares, [&](auto& square) { to_metres(square.first, projection); });
}

double CitySurvey::tallest_m() const {
    return std::ranges::max(all_.squares, {}, &std::pair<Box2, double>::second).second;
}

std::size_t CitySurvey::buildings() const {
    return all_.runs.back().second;
}

std::size_t CitySurvey::index_of(std::size_t key) const {
    const auto after =
        std::ranges::upper_bound(all_.runs, key, {}, &std::pair<std::size_t, std::size_t>::first);
    const auto [first_key, first_index] = *(after == all_.runs.begin() ? after : after - 1);
    return first_index + (key - first_key);
}

std::vector<std::string> CitySurvey::fields() const {
    std::vector<std::string> names(all_.fields.size());
    std::ranges::transform(all_.fields, names.begin(), [](const auto& field) { return field.first; });
    std::ranges::stable_sort(names, {}, [&](const std::string& name) { return all_.fields.at(name); });
    return names;
}

void CitySurvey::complete(const Box2& box, const Box2& shaded, Site& site, Summary& summary) const {
    std::vector<std::size_t>& keys = site.city_indices;
    const auto find = [&keys, read = keys.size()](std::size_t key) {
        const auto found = std::ranges::equal_range(std::span(keys).first(read), key);
        return found.empty() ? std::nullopt : std::optional<std::size_t>(found.data() - keys.data());
    };
    for (std::size_t i = 0; i < all_.squares.size(); ++i) {
        if (all_.squares[i].first.overlap(box).empty()) {
            continue;
        }
        for (const auto& [key, height_m] : from_bytes<Guesses>(folder_.read(file_of(i), "guesses"))) {
            if (const std::optional<std::size_t> building = find(key)) {
                site.buildings[*building].top_m = height_m;
            }
        }
    }
    for (Tower& tower : shaded.empty() ? std::vector<Tower>() : towers_around(shaded)) {
        if (!find(tower.key)) {
            add_building(std::move(tower.footprint), tower.height_m, {}, site, summary);
            keys.push_back(tower.key);
        }
    }
    std::ranges::for_each(keys, [&](std::size_t& key) { key = index_of(key); });
}

std::vector<Tower> CitySurvey::towers_around(const Box2& box) const {
    const auto least_height_at = [&](const Box2& other) {
        return least_height_m(Box2{other.min - box.max, other.max - box.min}.distance({0, 0}));
    };
    const Projection projection(origin_);
    std::vector<Tower> towers;
    for (std::size_t i = 0; i < all_.squares.size(); ++i) {
        const auto& [extent, tallest_m] = all_.squares[i];
        if (extent.empty() || tallest_m < least_height_at(extent)) {
            continue;
        }
        for (int one = std::max(class_of(least_height_at(extent)), 0); one <= class_of(tallest_m); ++one) {
            for (Tower& tower : from_bytes<std::vector<Tower>>(folder_.read(file_of(i), record_of(one)))) {
                projection.to_metres(tower.footprint);
                if (tower.height_m >= least_height_at(bounds(tower.footprint))) {
                    towers.push_back(std::move(tower));
                }
            }
        }
    }
    std::ranges::sort(towers, {}, &Tower::key);
    return towers;
}

void CitySurvey::describe(const IndexedFile& file, Observer& observer) const {
    std::vector<std::string> sources(all_.height_fields.begin(), all_.height_fields.end());
    sources.push_back(grouped(all_.guessed_heights) + " guessed");
    observer.note(
        fmt::format("The city has {}. Heights: {}", counted(buildings(), "building"), join(sources)));
    if (file.features() > buildings()) {
        observer.warning(
            fmt::format("{}: {} of its {} left out. Unless another warning gives the cause, they lie far "
                        "from all the others, or the spatial index is out of date.",
                        file.input().path.string(), grouped(file.features() - buildings()),
                        counted(file.features(), "feature")));
    }
}

}  // namespace sunfield
