#include "study/solar/solar_study.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/cells.h"
#include "core/fail.h"
#include "study/sensors/coverage.h"
#include "study/sensors/groups.h"
#include "study/setup.h"
#include "study/solar/irradiation.h"
#include "study/solar/roof_planes.h"

namespace sunfield {
namespace {

constexpr std::array month_names{"January", "February", "March",     "April",   "May",      "June",
                                 "July",    "August",   "September", "October", "November", "December"};

constexpr Unit kilowatt_hours{"kWh", "kWh"};
constexpr Unit kwh_a_year{"kWh", "kWh a year"};
constexpr Unit kwh_m2{"kWh/m2", "kWh/m²"};
constexpr Unit kwh_m2_a_year{"kWh/m2", "kWh/m² a year"};
constexpr Unit kwh_kwp{"kWh/kWp", "kWh/kWp"};
constexpr Unit kilowatts_peak{"kWp", "kWp"};

/// A roof counts as flat up to 10 degrees, and takes no panels above 60.
constexpr float flat_normal_z = 0.9848F;
constexpr float steepest_normal_z = 0.499F;

float sum_of(const Months& months) {
    return std::reduce(months.begin(), months.end());
}

/// The panels that the roofs under some sensors can carry, and their yield.
struct Plant {
    double roof_m2 = 0;
    double usable_m2 = 0;
    double kwp = 0;
    std::array<double, 12> kwh{};

    void add(const Sensor& sensor, const Irradiation& year, const SolarSettings& settings,
             const Racks& racks) {
        if (sensor.surface != Surface::roof) {
            return;
        }
        roof_m2 += sensor.area_m2;
        if (year.total() < settings.threshold_kwh_m2 || sensor.normal.z < steepest_normal_z) {
            return;
        }
        const double usable = sensor.area_m2 * settings.usable_share;
        const double peak = usable * (is_on_rack(sensor, racks) ? racks.cover() : 1) * settings.efficiency;
        usable_m2 += usable;
        kwp += peak;
        std::ranges::transform(kwh, year.yield, kwh.begin(),
                               [&](double sum, double yield) { return sum + peak * yield; });
    }

    [[nodiscard]] double annual_kwh() const { return std::reduce(kwh.begin(), kwh.end()); }
};

/// Returns the column, filled with the `value` of each row.
template <class Row>
ResultColumn column_from(ResultColumn column, const std::vector<Row>& rows, auto value) {
    column.numbers.resize(rows.size());
    std::ranges::transform(rows, column.numbers.begin(),
                           [&](const Row& row) { return static_cast<float>(std::invoke(value, row)); });
    return column;
}

AxisPosition position_of(std::size_t month) {
    return {fmt::format("--{:02}", month + 1)};
}

/// Turns a column into the one for a month of its quantity: "kwh" becomes "jan_kwh".
ResultColumn for_month(std::size_t month, ResultColumn column) {
    column.quantity = column.name;
    column.name = lower(month_names.at(month)).substr(0, 3) + "_" + column.name;
    column.position = position_of(month);
    column.qualifier = month_names.at(month);
    return as_detail(std::move(column));
}

ResultColumn clear_sky_label() {
    return as_detail(
        {.name = "sky_model", .label = "Sky model", .text = [](std::size_t) { return "clear sky"; }});
}

std::vector<ResultColumn> sensor_columns(const std::vector<Irradiation>& years, bool is_clear_sky) {
    std::vector<ResultColumn> columns{
        column_from({"beam_kwh_m2", "Beam", kwh_m2, 1}, years, &Irradiation::beam),
        column_from({"diffuse_kwh_m2", "Sky", kwh_m2, 1}, years, &Irradiation::diffuse),
        column_from({"reflected_kwh_m2", "Reflected", kwh_m2, 1}, years, &Irradiation::reflected),
        column_from({"total_kwh_m2", "Sunlight", kwh_m2_a_year, 1}, years, &Irradiation::total),
        column_from({"yield_kwh_kwp", "Yield", kwh_kwp, 1}, years,
                    [](const Irradiation& year) { return sum_of(year.yield); })};
    std::ranges::find(columns, "total_kwh_m2", &ResultColumn::name)->quantity = "kwh_m2";
    for (std::size_t month = 0; month < 12; ++month) {
        columns.push_back(column_from(for_month(month, {"kwh_m2", "Sunlight", kwh_m2, 1}), years,
                                      [&](const Irradiation& year) { return year.by_month.at(month); }));
    }
    if (is_clear_sky) {
        // The headings say so too, because they head a picture's legend and a page's panel, which are passed
        // on without the report.
        for (ResultColumn& column : columns) {
            column.qualifier += column.qualifier.empty() ? "clear sky" : ", clear sky";
        }
        columns.push_back(clear_sky_label());
    }
    return columns;
}

/// Returns a column that numbers the rows from the largest yield down. A row with none has no rank.
ResultColumn ranks_of(const std::vector<float>& yields) {
    std::vector<std::size_t> order(yields.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t row) { return !(yields[row] > 0); });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t row) { return yields[row]; });
    ResultColumn ranks{"rank", "Rank", {}, 0, std::vector(yields.size(), no_value), ColumnRole::identity};
    for (std::size_t i = 0; i < order.size(); ++i) {
        ranks.numbers[order[i]] = static_cast<float>(i + 1);
    }
    return ranks;
}

/// Returns the class of each plane's irradiation. The classes are 200 kWh/m2 wide, and the second starts at
/// the threshold of what is usable.
ResultColumn classes_of(const std::vector<float>& means, double threshold) {
    constexpr double step = 200;
    constexpr auto colors =
        std::to_array<Srgb>({{0x6a74ad}, {0xfbeea8}, {0xfcc95c}, {0xf5913b}, {0xdb4b2a}, {0x98122b}});
    ResultColumn column{.name = "irradiation_class",
                        .label = "Sunlight",
                        .unit = kwh_m2_a_year,
                        .decimals = 0,
                        .is_detail = true};
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const double from = threshold + step * (static_cast<double>(i) - 1);
        column.classes.push_back({i == 0                   ? fmt::format("under {:g}", threshold)
                                  : i + 1 == colors.size() ? fmt::format("{:g} or more", from)
                                                           : fmt::format("{:g} to {:g}", from, from + step),
                                  colors.at(i)});
    }
    for (const float mean : means) {
        column.numbers.push_back(static_cast<float>(
            std::clamp(std::floor((mean - threshold) / step) + 1, 0.0, colors.size() - 1.0)));
    }
    return column;
}

/// Lists the roof planes, building by building from the one with the largest yield.
ResultTable list_planes(const StudyContext& context, std::vector<RoofPlane> planes,
                        const std::vector<Irradiation>& years, const Racks& racks,
                        const StudyResult& result) {
    const ResultTable& buildings = result.table(SubjectKind::building);
    std::map<std::size_t, std::size_t> row_of;
    for (std::size_t row = 0; row < buildings.rows.size(); ++row) {
        row_of[buildings.rows[row].subject] = row;
    }
    const std::vector<float>& yields = buildings.column("annual_kwh").numbers;
    std::ranges::stable_sort(planes, std::greater(),
                             [&](const RoofPlane& plane) { return yields[row_of.at(plane.building)]; });
    LocalFrames frames(context.loaded.scene);
    ResultTable table{.kind = SubjectKind::roof,
                      .remark =
                          "Planes that can carry less than 1 kWp are left out here, but count in their "
                          "building's figures."};
    std::vector<Plant> plants;
    ResultColumn tilts{"tilt_deg", "Tilt", units::degrees, 1};
    ResultColumn aspects{"aspect_deg", "Aspect", units::degrees, 0};
    ResultColumn means{"mean_kwh_m2", "Mean", kwh_m2, 0};
    ResultColumn ranks{"building_rank", "Rank", {}, 0, {}, ColumnRole::identity};
    std::map<std::size_t, int> counts;
    for (RoofPlane& plane : planes) {
        Plant& plant = plants.emplace_back();
        for (const std::uint32_t sensor : plane.sensors) {
            plant.add(result.sensors[sensor], years[sensor], context.settings.solar, racks);
        }
        const glm::dvec3 normal =
            frames.at(result.sensors[plane.sensors.front()].place).to_local(plane.normal);
        tilts.numbers.push_back(static_cast<float>(90 - altitude_of(normal)));
        aspects.numbers.push_back(tilts.numbers.back() < 1
                                      ? no_value
                                      : static_cast<float>(glm::mod(std::round(azimuth_of(normal)), 360.0)));
        means.numbers.push_back(static_cast<float>(
            mean_over(result.sensors, plane.sensors, [&](std::size_t i) { return years[i].total(); })));
        table.rows.push_back({table.rows.size(),
                              fmt::format("{}, plane {}", buildings.rows[row_of.at(plane.building)].name,
                                          ++counts[plane.building]),
                              plane.building,
                              {},
                              plant.kwp < 1});
        ranks.numbers.push_back(buildings.column("rank").numbers[row_of.at(plane.building)]);
        table.outlines.push_back(std::move(plane.outline));
        table.sensors.push_back(std::move(plane.sensors));
    }
    table.columns = {
        ranks,
        column_from({"roof_area_m2", "Area", units::square_metres, 1}, plants, &Plant::roof_m2),
        tilts,
        aspects,
        means,
        column_from({"usable_area_m2", "Usable", units::square_metres, 1}, plants, &Plant::usable_m2),
        column_from({"power_kwp", "Power", kilowatts_peak, 1}, plants, &Plant::kwp),
        column_from({"annual_kwh", "Yield", kwh_a_year, 0}, plants, &Plant::annual_kwh),
        classes_of(means.numbers, context.settings.solar.threshold_kwh_m2)};
    if (!context.loaded.site.study_inputs.weather) {
        table.columns.push_back(clear_sky_label());
    }
    return table;
}

/// Returns a map of the planes by their classes, on which each building has its rank.
ResultMap map_of_planes(const StudyResult& result) {
    const ResultTable& planes = result.table(SubjectKind::roof);
    const ResultColumn& classes = planes.column("irradiation_class");
    const ResultTable& buildings = result.table(SubjectKind::building);
    std::map<std::size_t, MapLabel> labels;
    ResultMap map{.title = "Sunlight on each roof plane (kWh/m² a year), and each building's rank",
                  .box = {},
                  .is_on_roofs = true};
    for (const ResultClass& one : classes.classes) {
        map.layers.push_back({.name = one.name, .color = one.color, .is_outline = true});
    }
    for (std::size_t row = 0; row < planes.rows.size(); ++row) {
        const Footprint& outline = planes.outlines[row];
        Footprint& areas = map.layers.at(static_cast<std::size_t>(classes.numbers[row])).areas;
        areas.insert(areas.end(), outline.begin(), outline.end());
        map.box.add(bounds(outline).overlap(result.focus));
        if (!outline.empty()) {
            MapLabel& label = labels[planes.rows[row].building.value()];
            const std::string& name = planes.rows[row].name;
            label.extent.add(bounds(outline));
            // A building's first plane is its largest, and takes its rank.
            label.place = label.parts.empty() ? interior_point(outline) : label.place;
            if (label.parts.empty() || !planes.rows[row].is_detail) {
                label.parts.emplace_back(interior_point(outline), name.substr(name.rfind(' ') + 1));
            }
        }
    }
    const std::vector<float>& ranks = buildings.column("rank").numbers;
    map.labels.resize(std::ranges::count_if(ranks, [](float rank) { return rank > 0; }));
    for (std::size_t row = 0; row < ranks.size(); ++row) {
        if (ranks[row] > 0) {
            MapLabel& label = map.labels.at(static_cast<std::size_t>(ranks[row]) - 1) =
                labels[buildings.rows[row].subject];
            label.text = fmt::format("{:.0f}", ranks[row]);
            label.name = buildings.rows[row].name;
        }
    }
    std::erase_if(map.labels, [](const MapLabel& label) { return label.parts.empty(); });
    std::erase_if(map.layers, [](const MapLayer& layer) { return layer.areas.empty(); });
    map.box = map.box.empty() ? result.focus : map.box.grown(10);
    return map;
}

constexpr const char* clear_sky_headline =
    "There is no weather file, so these figures are for a clear sky all year, and are no estimate of "
    "a yield. With real weather, sunny surfaces get less, and shaded ones may get more.";

void count_assumptions(const Site& site, const ResultTable& table, Totals& totals) {
    const auto count = [&](const auto& holds) {
        return static_cast<double>(std::ranges::count_if(
            table.rows, [&](const ResultRow& row) { return holds(site.buildings[row.subject]); }));
    };
    totals["listed buildings"] = static_cast<double>(table.rows.size());
    totals["flat roofs"] =
        count([](const Building& one) { return !one.shell && one.roof.shape == RoofShape::flat; });
    totals["guessed heights"] = count([](const Building& one) { return one.height_is_guess; });
}

/// Says how many of the listed buildings have a height or a roof that the data does not give.
void tell_of_assumptions(const Totals& totals, ReportText& report) {
    const std::string all = counted(std::lround(totals.at("listed buildings")), "building");
    if (const std::size_t flat = std::lround(totals.at("flat roofs")); flat > 0) {
        report.add_caveat(
            fmt::format("The roof is taken to be flat on {} of {}, since the data gives it no other shape.",
                        grouped(flat), all));
    }
    if (const std::size_t guessed = std::lround(totals.at("guessed heights")); guessed > 0) {
        report.add_caveat(
            fmt::format("The height is a guess for {} of {}, and so is the shade that they cast and get.",
                        grouped(guessed), all));
    }
}

void tell_of_yield(const Totals& totals, ReportText& report) {
    const auto rounded = [&](const char* name) { return grouped(std::lround(totals.at(name))); };
    report.headlines.push_back(
        fmt::format("The mean sensor gets {} kWh/m² a year.",
                    grouped(std::lround(totals.at("sunlight kWh") / totals.at("measured m2")))));
    if (totals.at("roof m2") > 0) {
        report.headlines.push_back(
            fmt::format("Of {} m² of roof, {} m² are usable: {} kWp, and {} kWh a year.", rounded("roof m2"),
                        rounded("usable m2"), rounded("kWp"), rounded("yield kWh")));
    }
}

/// Lists every building in the region. One whose roof has no sensor has no figures.
ResultTable list_buildings(const StudyContext& context, const std::vector<Irradiation>& years,
                           const Racks& racks, StudyResult& result) {
    const Site& site = context.loaded.site;
    const Subjects subjects(context);
    CoverageGauge gauge(context, result);
    ResultTable table{SubjectKind::building};
    std::vector<Plant> plants;
    std::vector<Coverage> coverages;
    ResultColumn means{"mean_kwh_m2", "Mean", kwh_m2, 0};
    for (const auto& [building, all] :
         result.sensor_options.roofs ? sensors_by_building(site, result, false) : SensorGroups()) {
        const std::vector<std::uint32_t> roof = those_on(Surface::roof, result.sensors, all);
        table.rows.push_back(subjects.building(building));
        coverages.push_back(gauge.of_building(building, false, Surface::roof, roof));
        means.numbers.push_back(static_cast<float>(
            mean_over(result.sensors, roof, [&](std::size_t sensor) { return years[sensor].total(); })));
        Plant& plant = plants.emplace_back();
        for (const std::uint32_t sensor : roof) {
            plant.add(result.sensors[sensor], years[sensor], context.settings.solar, racks);
        }
    }
    table.columns = {
        column_from({"annual_kwh", "Yield", kwh_a_year, 0, {}, ColumnRole::rank}, plants, &Plant::annual_kwh),
        column_from({"power_kwp", "Power", kilowatts_peak, 1}, plants, &Plant::kwp),
        column_from({"usable_area_m2", "Usable", units::square_metres, 0}, plants, &Plant::usable_m2),
        column_from({"roof_area_m2", "Roof", units::square_metres, 0}, plants, &Plant::roof_m2),
        means,
        column_from({"yield_kwh_kwp", "Specific yield", kwh_kwp, 0}, plants, [](const Plant& plant) {
            return plant.kwp > 0 ? plant.annual_kwh() / plant.kwp : no_value;
        })};
    table.columns.front().quantity = "kwh";
    for (std::size_t month = 0; month < 12; ++month) {
        table.columns.push_back(column_from(for_month(month, {"kwh", "Yield", kilowatt_hours, 0}), plants,
                                            [&](const Plant& plant) { return plant.kwh.at(month); }));
    }
    for (ResultColumn& column : table.columns) {
        for (std::size_t row = 0; row < column.numbers.size(); ++row) {
            column.numbers[row] = coverages[row].measured_fraction > 0 ? column.numbers[row] : no_value;
        }
    }
    table.columns.push_back(ranks_of(table.columns.front().numbers));
    table.columns.push_back(subjects.whereabouts(table.rows));
    if (!site.study_inputs.weather) {
        table.columns.push_back(clear_sky_label());
    }
    report_coverage(coverages, table, result.report);
    count_assumptions(site, table, result.totals);
    tell_of_assumptions(result.totals, result.report);
    return table;
}

void add_totals(const StudyContext& context, const std::vector<Irradiation>& years, const Racks& racks,
                StudyResult& result) {
    Plant all;
    for (std::size_t i = 0; i < years.size(); ++i) {
        all.add(result.sensors[i], years[i], context.settings.solar, racks);
    }
    std::vector<std::uint32_t> every(years.size());
    std::iota(every.begin(), every.end(), 0);
    ResultTable months{.kind = SubjectKind::site, .heading = "By month"};
    ResultColumn light{"mean_kwh_m2", "Mean sunlight", kwh_m2, 0};
    for (std::size_t month = 0; month < 12; ++month) {
        months.rows.push_back({.position = position_of(month)});
        light.numbers.push_back(static_cast<float>(
            mean_over(result.sensors, every, [&](std::size_t i) { return years[i].by_month.at(month); })));
    }
    months.columns = {text_column("month", "Month", {month_names.begin(), month_names.end()}), light};
    if (all.roof_m2 > 0) {
        months.columns.push_back({"kwh", "Yield", kilowatt_hours, 0, {all.kwh.begin(), all.kwh.end()}});
    }
    const double measured_m2 = area_of(result.sensors, every);
    result.totals = {{"measured m2", measured_m2},
                     {"sunlight kWh", measured_m2 * std::reduce(light.numbers.begin(), light.numbers.end())},
                     {"roof m2", all.roof_m2},
                     {"usable m2", all.usable_m2},
                     {"kWp", all.kwp},
                     {"yield kWh", all.annual_kwh()}};
    tell_of_yield(result.totals, result.report);
    result.tables.push_back(std::move(months));
}

std::string occasion_of(const Weather& weather) {
    // PVGIS and other generators have no station, and fill its name with a placeholder.
    const bool is_named =
        !weather.station.empty() && weather.station != "-" && lower(weather.station) != "unknown";
    return "A typical year at " + (is_named ? weather.station
                                            : fmt::format("the weather file's place, {:.2f}, {:.2f}",
                                                          weather.place.lat, weather.place.lon));
}

void describe(const Settings& settings, const Climate& climate, const Racks& racks, ReportText& report) {
    const SolarSettings& solar = settings.solar;
    report.parameters =
        report.parameters +
        Assignments{
            {"Weather", climate.source()},
            {"Albedo", to_toml(settings.study.albedo)},
            {"Panels",
             fmt::format("{:g}% efficient, {:g}% losses, {}", 100 * solar.efficiency, 100 * solar.losses,
                         racks.exist()
                             ? fmt::format("on flat roofs in racks at {:g} degrees that cover {:.0f}%",
                                           solar.tilt_deg, 100 * racks.cover())
                             : "flush with the roof")},
            {"Mounting",
             std::array{"close to roofs and facades; open in racks, on the ground and at given points",
                        "open rack", "close mount"}
                 .at(static_cast<std::size_t>(solar.mount))},
            {"Usable",
             fmt::format("{:g}% of the roof that gets {:g} kWh/m² and is no steeper than 60 degrees",
                         100 * solar.usable_share, solar.threshold_kwh_m2)}};
    report.method.emplace_back(
        "Direct light is traced for the middle of every step of the weather. Diffuse light is spread over "
        "2,304 directions by the all-weather sky of Perez (1993). "
        "Reflected light has had one or two diffuse bounces, passes through trees, and is shared among the "
        "months as global light is.");
    report.method.emplace_back(
        "Yield follows the formulas of PVWatts, hour by hour: reflection off the cover, the cells' "
        "temperature by Sandia's model for their mounting, -0.37% a kelvin, and an inverter of 96% at a DC "
        "to AC ratio of 1.2. "
        "A shaded panel loses only its own light, as with optimisers.");
}

}  // namespace

SensorPlan plan_solar(const StudyContext& context) {
    const StudySettings& study = context.settings.study;
    const Scene& scene = context.loaded.scene;
    const Footprint area = area_or_boundary(context);
    SensorOptions sensor_options{.ground = scene.tiles.empty() && context.district == nullptr,
                                 .height_m = study.height_m};
    choose_surfaces(study.surfaces, sensor_options);
    const Box2 box = !area.empty()                                  ? bounds(area)
                     : sensor_options.ground || scene.tiles.empty() ? whole_site(scene)
                                                                    : plan(scene.bounds);
    return {.scope = area.empty() ? scope_of_site(context, box) : Scope{box, area},
            .options = sensor_options,
            .budget = {.usual = 4e5, .most = 8e6},
            .with_trees = study.trees,
            .is_whole_site = area.empty()};
}

std::vector<std::string> sum_up_solar(const StudyContext& context, const Totals& totals) {
    ReportText report;
    if (!context.loaded.site.study_inputs.weather) {
        report.headlines.emplace_back(clear_sky_headline);
    }
    tell_of_yield(totals, report);
    tell_of_assumptions(totals, report);
    return report.headlines;
}

StudyResult study_solar(const StudyContext& context) {
    const Settings& settings = context.settings;
    const Site& site = context.loaded.site;
    const Scene& scene = context.loaded.scene;
    const LocalFrame frame = frame_of(context);
    if (const std::optional<WeatherTable>& table = site.study_inputs.weather_table) {
        refuse(
            "{}: a table of weather serves only a study of heat. Solar potential needs a whole year, as an "
            ".epw file.",
            table->file);
    }
    const Climate climate(site.study_inputs.weather, frame.place, settings, context.observer);
    const Racks racks(settings.solar, frame);

    StudyResult result;
    result.report = {"Solar potential", site.study_inputs.weather ? occasion_of(*site.study_inputs.weather)
                                                                  : "Under a clear sky all year"};
    result.report.sky = site.study_inputs.weather ? "Perez sky, from the weather file" : "";
    if (!site.study_inputs.weather) {
        result.report.title = "Clear-sky solar potential";
        result.report.headlines.emplace_back(clear_sky_headline);
    }

    std::vector<Irradiation> years;
    std::vector<RoofPlane> planes;
    measure_sensors(context, plan_solar(context), result, [&](const SensorTracer& tracer) {
        planes = find_roof_planes(scene, result.sensors);
        for (Sensor& sensor : result.sensors) {
            if (racks.exist() && sensor.surface == Surface::roof && sensor.normal.z > flat_normal_z) {
                sensor.normal = racks.normal();
            }
        }
        years = irradiate(tracer, climate, settings, racks);
    });
    result.columns = sensor_columns(years, !site.study_inputs.weather);
    result.shown = "total_kwh_m2";
    add_totals(context, years, racks, result);
    result.tables.push_back(list_buildings(context, years, racks, result));
    result.main_table = result.tables.back().rows.empty() ? SubjectKind::sensor : SubjectKind::building;
    if (!planes.empty()) {
        result.tables.push_back(list_planes(context, planes, years, racks, result));
        result.maps = {map_of_planes(result)};
    }
    describe(settings, climate, racks, result.report);
    return result;
}

}  // namespace sunfield
