#include <tbb/parallel_for.h>

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "study/heat/heat_outputs.h"
#include "study/sensors/contours.h"

namespace sunfield {
namespace {

constexpr Srgb proposal_violet{0x8a6fa8};

/// Returns the least of the round steps from `finest` up that covers a span in so many.
float round_step(float span, int count, float finest) {
    for (const float step : {0.05F, 0.1F, 0.2F, 0.5F, 1.F, 2.F, 3.F, 4.F, 5.F, 10.F, 20.F}) {
        if (step >= finest && step * static_cast<float>(count) >= span) {
            return step;
        }
    }
    return 50;
}

ResultMap blank_map(std::string title, const StudyResult& result) {
    return {.title = std::move(title), .box = result.focus, .proposal_color = proposal_violet};
}

/// Returns a map in bands of equal width, which cover all but the lowest and the highest hundredth of the
/// ground.
ResultMap band_map(std::string title, std::span<const float> values, std::span<const Srgb> colors,
                   std::string_view unit, float finest, const HeatFindings& findings,
                   const StudyResult& result) {
    std::vector<float> sorted;
    std::ranges::transform(findings.people, std::back_inserter(sorted),
                           [&](std::uint32_t i) { return values[i]; });
    std::ranges::sort(sorted);
    const float low = sorted[sorted.size() / 100];
    const float high = sorted[sorted.size() - 1 - sorted.size() / 100];
    const float step = round_step(high - low, static_cast<int>(colors.size()) - 1, finest);
    const float first = std::floor(low / step) * step;
    const auto count = std::min(static_cast<std::size_t>((high - first) / step) + 1, colors.size());
    ResultMap map = blank_map(std::move(title), result);
    std::vector<float> limits;
    for (std::size_t band = 0; band < count; ++band) {
        const float from = first + step * static_cast<float>(band);
        limits.push_back(band == 0 ? -1e9F : from);
        map.layers.push_back({band == 0 ? fmt::format("under {:.3g} {}", from + step, unit)
                                        : fmt::format("from {:.3g} {}", from, unit),
                              colors[count < 4 ? band + 1 : band * (colors.size() - 1) / (count - 1)]});
    }
    fill_bands(result, values, limits, map);
    return map;
}

/// Returns a map of the classes that occur on the ground in a column.
ResultMap class_map(const ResultColumn& column, std::string title, const StudyResult& result) {
    ResultMap map = blank_map(std::move(title), result);
    map.layers.resize(column.classes.size());
    std::vector<bool> occurs(column.classes.size());
    for (std::size_t i = 0; i < result.sensors.size(); ++i) {
        if (result.sensors[i].surface == Surface::ground && !is_gap(column.numbers[i])) {
            occurs[static_cast<std::size_t>(column.numbers[i])] = true;
        }
    }
    // Each class lies over those before it, so that no paper shows between them.
    tbb::parallel_for(std::size_t{0}, map.layers.size(), [&](std::size_t index) {
        if (occurs[index]) {
            map.layers[index] = {column.classes[index].name, column.classes[index].color,
                                 ground_where(result, map.box, [&](std::size_t i) {
                                     return column.numbers[i] >= static_cast<float>(index);
                                 })};
        }
    });
    std::erase_if(map.layers, [](const MapLayer& layer) { return layer.name.empty(); });
    return map;
}

/// Returns a map of the ground that is cooler or warmer by at least one, two and four steps.
ResultMap change_map(std::string title, std::span<const float> change_k, float step_k,
                     const StudyResult& result) {
    constexpr std::array<Srgb, 6> colors{
        {{0xb9d7ec}, {0x6aa5d4}, {0x1f4f9e}, {0xf8cdae}, {0xee8f5c}, {0xb5182b}}};
    ResultMap map = blank_map(std::move(title), result);
    map.layers.resize(colors.size() + 1);
    tbb::parallel_for(std::size_t{0}, map.layers.size(), [&](std::size_t layer) {
        const std::size_t band = layer - 1;
        const float way = band < 3 ? -1 : 1;
        const float least_k = step_k * static_cast<float>(1U << (band % 3));
        map.layers[layer] =
            layer == 0
                ? MapLayer{fmt::format("within {:g} K", step_k),
                           {0xeeece8},
                           ground_where(result, map.box, [&](std::size_t i) { return !is_gap(change_k[i]); })}
                : MapLayer{fmt::format("{:g} K {} or more", least_k, way < 0 ? "cooler" : "warmer"),
                           colors.at(band), ground_where(result, map.box, [&](std::size_t i) {
                               return way * change_k[i] >= least_k;
                           })};
    });
    std::erase_if(map.layers, [](const MapLayer& layer) { return layer.areas.empty(); });
    return map;
}

void add_maps(const HeatFindings& findings, const HeatComparison* comparison, StudyResult& result) {
    constexpr std::array<Srgb, 7> warm{
        {{0xfdf6d8}, {0xfde79c}, {0xfbc96b}, {0xf69d4c}, {0xea6a3a}, {0xcb332b}, {0x8a1238}}};
    constexpr std::array<Srgb, 7> thermal{
        {{0x5b4aa8}, {0x9550b0}, {0xd25a94}, {0xf07f5a}, {0xfbab3c}, {0xfdd95a}, {0xfff7c4}}};
    const auto column = [&](std::string_view name) -> const ResultColumn& {
        return *std::ranges::find(result.columns, name, &ResultColumn::name);
    };
    const std::size_t day = findings.main_hour;
    const std::string when = findings.when(day);
    std::vector<ResultMap>& maps = result.maps;
    maps.push_back(class_map(column("stress"), fmt::format("Heat stress on a person ({})", when), result));
    if (comparison != nullptr) {
        maps.push_back(change_map(fmt::format("Change in felt temperature ({})", when),
                                  column("utci_change_k").numbers, 0.5F, result));
        maps.push_back(change_map(fmt::format("Change in the ground's surface temperature ({})", when),
                                  column("surface_change_k").numbers, 2, result));
        maps.push_back(change_map(fmt::format("Change in air temperature ({})", when),
                                  column("air_change_k").numbers, findings.to_ten_metres ? 0.25F : 0.1F,
                                  result));
        return;
    }
    maps.push_back(band_map(fmt::format("Hours a day with a UTCI of {:g} °C or more", findings.bearable_c),
                            column("unbearable_h").numbers, warm, "h", 1, findings, result));
    maps.push_back(band_map(fmt::format("Surface temperature of the ground ({})", when),
                            findings.of(Temperature::surface)[day], thermal, "°C", 1, findings, result));
    if (findings.to_ten_metres) {
        maps.push_back(band_map(fmt::format("Air temperature by day ({})", when),
                                findings.of(Temperature::air)[day], warm, "°C", 0.1F, findings, result));
    }
    maps.push_back(
        band_map(fmt::format("Air temperature at night ({})", findings.when(findings.night_hour())),
                 findings.of(Temperature::air)[findings.night_hour()], warm, "°C", 0.2F, findings, result));
    maps.push_back(class_map(column("thermal_material"), "Materials of the ground", result));
}

/// One line of the chart of the day.
struct Curve {
    ResultClass key;
    double width_mm;
    std::array<float, 24> values{};
};

std::vector<Curve> curves_of(const HeatFindings& findings, const HeatComparison* comparison) {
    const std::size_t first = findings.main_hour / 24 * 24;
    std::vector<Curve> curves;
    const auto add = [&](const char* name, Srgb color, double width_mm, Temperature kind,
                         const SensorList& some) {
        Curve curve{{name, color}, width_mm};
        for (std::size_t hour = 0; hour < curve.values.size(); ++hour) {
            curve.values.at(hour) = comparison == nullptr
                                        ? findings.mean(kind, first + hour, some)
                                        : findings.mean(comparison->change(kind, first + hour), some);
        }
        if (!is_gap(curve.values.front())) {
            curves.push_back(curve);
        }
    };
    add("roofs", {0x8a6fa8}, 0.3, Temperature::surface, findings.on(Element::roofs));
    add("walls", {0xb08a5a}, 0.3, Temperature::surface, findings.on(Element::walls));
    add("ground", {0xf0a030}, 0.3, Temperature::surface, findings.on(Element::ground));
    if (comparison == nullptr) {
        Curve& station = curves.emplace_back(Curve{{"air at the station", {0x8fc3e6}}, 0.5});
        std::ranges::transform(std::span(findings.hours).subspan(first, 24), station.values.begin(),
                               [](const HeatHour& hour) { return hour.weather.air_c; });
    }
    add("air in the street", {0x1f5fae}, 0.5, Temperature::air, findings.people);
    add("felt (UTCI)", {0xc9252c}, 0.7, Temperature::felt, findings.people);
    return curves;
}

ResultFigure chart_of(const std::vector<Curve>& curves, bool is_of_changes) {
    const Box2 frame{{12, 3}, {178, 61}};
    ResultFigure figure{
        is_of_changes ? "Change through the day (K)" : "Temperatures through the day (°C)",
        fmt::format("Each line is the mean over all that was measured{}, without water. The thin "
                    "lines are surface temperatures.",
                    is_of_changes ? " both before and after" : ""),
        {180, 67}};
    Box<glm::dvec1> range =
        is_of_changes ? Box<glm::dvec1>{glm::dvec1(0), glm::dvec1(0.01)} : Box<glm::dvec1>();
    for (const Curve& curve : curves) {
        std::ranges::for_each(curve.values, [&](double value) { range.add(glm::dvec1(value)); });
    }
    const double step = round_step(static_cast<float>(range.size().x), 7, 0);
    const auto lowest = static_cast<int>(std::floor(range.min.x / step));
    const int highest = std::max(static_cast<int>(std::ceil(range.max.x / step)), lowest + 1);
    const auto on_paper = [&](double hour, double value) {
        return glm::dvec2(frame.min.x + frame.size().x * hour / 24,
                          frame.max.y - frame.size().y * (value / step - lowest) / (highest - lowest));
    };
    for (int line = lowest; line <= highest; ++line) {
        figure.lines.push_back({{on_paper(0, line * step), on_paper(24, line * step)},
                                is_of_changes && line == 0 ? Srgb{0x2b323c} : Srgb{0xd5d9df},
                                0.12});
        figure.texts.push_back(
            {on_paper(0, line * step) - glm::dvec2(5, 0), fmt::format("{:.3g}", line * step)});
    }
    for (int hour = 0; hour <= 24; hour += 3) {
        figure.lines.push_back(
            {{on_paper(hour, lowest * step), on_paper(hour, highest * step)}, {0xd5d9df}, 0.12});
        figure.texts.push_back(
            {on_paper(std::min(hour, 23) + (hour == 24 ? 0.7 : 0), lowest * step) + glm::dvec2(0, 3.5),
             fmt::format("{:02}:00", hour)});
    }
    for (const Curve& curve : curves) {
        ResultFigure::Line& line =
            figure.lines.emplace_back(ResultFigure::Line{{}, curve.key.color, curve.width_mm});
        for (const float value : curve.values) {
            line.points.push_back(on_paper(static_cast<double>(line.points.size()) + 0.5, value));
        }
        figure.key.push_back(curve.key);
    }
    return figure;
}

}  // namespace

void add_heat_drawings(const HeatFindings& findings, const HeatComparison* comparison, StudyResult& result) {
    if (!result.is_of_points) {
        add_maps(findings, comparison, result);
    }
    result.figures.push_back(chart_of(curves_of(findings, comparison), comparison != nullptr));
}

}  // namespace sunfield
