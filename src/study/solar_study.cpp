#include <algorithm>
#include <numeric>

#include "core/cells.h"
#include "core/fail.h"
#include "study/groups.h"
#include "study/irradiation.h"
#include "study/setup.h"

namespace sunfield {
namespace {

constexpr std::array month_names{"jan", "feb", "mar", "apr", "may", "jun",
                                 "jul", "aug", "sep", "oct", "nov", "dec"};

/// A roof counts as flat up to 10 degrees, and takes no panels above 60.
constexpr float flat_normal_z = 0.9848F;
constexpr float steepest_normal_z = 0.499F;

float sum_of(const Months& months) {
    return std::reduce(months.begin(), months.end());
}

/// What some sensors' surfaces can carry.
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

template <class Row>
Field field_of(std::string name, std::string title, int decimals, const std::vector<Row>& rows, auto value) {
    Field field{std::move(name), std::move(title), decimals, std::vector<float>(rows.size())};
    std::ranges::transform(rows, field.numbers.begin(),
                           [&](const Row& row) { return static_cast<float>(std::invoke(value, row)); });
    return field;
}

std::vector<Field> sensor_fields(const std::vector<Irradiation>& years) {
    std::vector<Field> fields{
        field_of("beam_kwh_m2", "Beam (kWh/m²)", 1, years, &Irradiation::beam),
        field_of("diffuse_kwh_m2", "Sky (kWh/m²)", 1, years, &Irradiation::diffuse),
        field_of("reflected_kwh_m2", "Reflected (kWh/m²)", 1, years, &Irradiation::reflected),
        field_of("total_kwh_m2", "Sunlight (kWh/m² a year)", 1, years, &Irradiation::total),
        field_of("yield_kwh_kwp", "Yield (kWh/kWp)", 1, years,
                 [](const Irradiation& year) { return sum_of(year.yield); })};
    for (std::size_t month = 0; month < 12; ++month) {
        const std::string name = month_names.at(month);
        fields.push_back(field_of(name + "_kwh_m2", "", 1, years,
                                  [&](const Irradiation& year) { return year.by_month.at(month); }));
    }
    return fields;
}

/// Every building in the region, with those too small to have a sensor.
Listing list_buildings(const Commission& job, const Findings& findings, const std::vector<Irradiation>& years,
                       const Racks& racks) {
    const Site& site = job.model.site;
    const std::map<std::size_t, std::vector<std::uint32_t>> members =
        sensors_by_building(site, findings.sensors, false);
    const std::vector<std::string> all_names = building_names(job);
    Listing listing;
    std::vector<std::string> names;
    std::vector<Plant> plants;
    Field means{"mean_kwh_m2", "Mean (kWh/m²)", 0};
    for (std::size_t i = 0; i < site.buildings.size() && !findings.is_of_points; ++i) {
        const Building& building = site.buildings[i];
        std::vector<std::uint32_t> some = members.contains(i) ? members.at(i) : std::vector<std::uint32_t>();
        if (some.empty() && (building.footprint.empty() || building.phase == Phase::replaced ||
                             !findings.region.holds(centroid(building.footprint)))) {
            continue;
        }
        std::erase_if(
            some, [&](std::uint32_t sensor) { return findings.sensors[sensor].surface != Surface::roof; });
        listing.subjects.push_back(i);
        names.push_back(all_names[i]);
        means.numbers.push_back(
            some.empty() ? no_value
                         : static_cast<float>(mean_over(findings.sensors, some, [&](std::size_t sensor) {
                               return years[sensor].total();
                           })));
        Plant& plant = plants.emplace_back();
        for (const std::uint32_t sensor : some) {
            plant.add(findings.sensors[sensor], years[sensor], job.settings.solar, racks);
        }
    }
    listing.fields = {text_field("label", "Name", names),
                      field_of("annual_kwh", "Yield (kWh a year)", 0, plants, &Plant::annual_kwh),
                      field_of("power_kwp", "Power (kWp)", 1, plants, &Plant::kwp),
                      field_of("usable_area_m2", "Usable (m²)", 0, plants, &Plant::usable_m2),
                      field_of("roof_area_m2", "Roof (m²)", 0, plants, &Plant::roof_m2),
                      means,
                      field_of("yield_kwh_kwp", "kWh/kWp", 0, plants, [](const Plant& plant) {
                          return plant.kwp > 0 ? plant.annual_kwh() / plant.kwp : no_value;
                      })};
    for (std::size_t month = 0; month < 12; ++month) {
        listing.fields.push_back(field_of(std::string(month_names.at(month)) + "_kwh", "", 0, plants,
                                          [&](const Plant& plant) { return plant.kwh.at(month); }));
    }
    return listing;
}

void sum_up(const Commission& job, const std::vector<Irradiation>& years, const Racks& racks,
            Findings& findings) {
    Plant all;
    for (std::size_t i = 0; i < years.size(); ++i) {
        all.add(findings.sensors[i], years[i], job.settings.solar, racks);
    }
    std::vector<std::uint32_t> every(years.size());
    std::iota(every.begin(), every.end(), 0);
    Field light{"mean_kwh_m2", "Mean sunlight (kWh/m²)", 0};
    for (std::size_t month = 0; month < 12; ++month) {
        light.numbers.push_back(static_cast<float>(
            mean_over(findings.sensors, every, [&](std::size_t i) { return years[i].by_month.at(month); })));
    }
    findings.months = {text_field("month", "Month",
                                  {"January", "February", "March", "April", "May", "June", "July", "August",
                                   "September", "October", "November", "December"}),
                       light};
    std::vector<std::string>& headlines = findings.account.headlines;
    headlines.push_back(
        fmt::format("The mean sensor gets {} kWh/m² a year.",
                    grouped(std::lround(std::reduce(light.numbers.begin(), light.numbers.end())))));
    if (all.roof_m2 > 0) {
        findings.months.push_back({"kwh", "Yield (kWh)", 0, {all.kwh.begin(), all.kwh.end()}});
        headlines.push_back(fmt::format("Of {} m² of roof, {} m² are usable: {} kWp, and {} kWh a year.",
                                        grouped(std::lround(all.roof_m2)),
                                        grouped(std::lround(all.usable_m2)), grouped(std::lround(all.kwp)),
                                        grouped(std::lround(all.annual_kwh()))));
    }
}

void describe(const Settings& settings, const WeatherYear& year, const Racks& racks, Account& account) {
    const SolarSettings& solar = settings.solar;
    account.parameters =
        account.parameters +
        Assignments{
            {"Weather", year.source},
            {"Albedo", to_toml(settings.study.albedo)},
            {"Panels",
             fmt::format("{:g}% efficient, {:g}% losses, {}", 100 * solar.efficiency, 100 * solar.losses,
                         racks.exist()
                             ? fmt::format("on flat roofs in racks at {:g} degrees that cover {:.0f}%",
                                           solar.tilt_deg, 100 * racks.cover())
                             : "flush with the roof")},
            {"Usable",
             fmt::format("{:g}% of the roof that gets {:g} kWh/m² and is no steeper than 60 degrees",
                         100 * solar.usable_share, solar.threshold_kwh_m2)}};
    account.method.emplace_back(
        "Direct light is traced for the middle of every step of the weather. Diffuse light is spread over "
        "2,304 directions by the all-weather sky of Perez (1993). "
        "Reflected light has had one or two diffuse bounces, passes through trees, and is shared among the "
        "months as global light is.");
    account.method.emplace_back(
        "Yield follows the formulas of PVWatts, hour by hour: reflection off the cover, the cells' "
        "temperature on an open rack, -0.37% a kelvin, and an inverter of 96% at a DC to AC ratio of 1.2. "
        "A shaded panel loses only its own light, as with optimisers.");
}

}  // namespace

Findings study_solar(const Commission& job) {
    const Settings& settings = job.settings;
    const Site& site = job.model.site;
    const Scene& scene = job.model.scene;
    const WeatherYear year = weather_year(site.survey.weather, site.origin, settings, job.observer);
    const Footprint area = area_or_boundary(job);
    const Racks racks(settings.solar, site.origin);

    Findings findings;
    findings.account = {"Solar potential",
                        site.survey.weather ? "A typical year at " + site.survey.weather->station
                                            : "Under a clear sky all year",
                        {},
                        {},
                        {}};
    if (!site.survey.weather) {
        findings.account.title = "Clear-sky solar potential";
        findings.account.headlines.emplace_back(
            "There is no weather file, so these figures are for a clear sky all year: an upper bound, not a "
            "yield.");
    }
    findings.is_whole_site = area.empty() && site.survey.points.empty();
    Placing placing{.ground = scene.tiles.empty(), .height_m = settings.study.height_m};
    choose_surfaces(settings.study.surfaces, placing);
    const Box2 box = !area.empty()                           ? bounds(area)
                     : placing.ground || scene.tiles.empty() ? whole_site(scene)
                                                             : plan(scene.bounds);
    const std::unique_ptr<Casters> casters =
        set_up(job, box, area, placing, {.usual = placing.ground || placing.facades ? 4e5 : 1e6, .most = 8e6},
               settings.study.trees, findings);
    for (Sensor& sensor : findings.sensors) {
        sensor.normal = racks.exist() && sensor.surface == Surface::roof && sensor.normal.z > flat_normal_z
                            ? racks.normal()
                            : sensor.normal;
    }
    const std::vector<Irradiation> years = irradiate(
        Tracing(*casters, findings.sensors, job.observer, findings.allotment), year, settings, racks);
    if (job.ledger.is_shard()) {
        return findings;
    }
    findings.fields = sensor_fields(years);
    findings.shown = "total_kwh_m2";
    if (!site.survey.weather) {
        findings.fields.push_back({"sky_model", "", 0, {}, [](std::size_t) { return "clear sky"; }});
    }
    findings.buildings = list_buildings(job, findings, years, racks);
    if (!site.survey.weather) {
        findings.buildings.fields.push_back(findings.fields.back());
    }
    findings.main_table = findings.buildings.subjects.empty() ? ResultTable::sensors : ResultTable::buildings;
    sum_up(job, years, racks, findings);
    describe(settings, year, racks, findings.account);
    return findings;
}

}  // namespace sunfield
