#include <algorithm>
#include <numeric>

#include "core/cells.h"
#include "core/fail.h"
#include "import/building_names.h"
#include "study/coverage.h"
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

Field clear_sky_label() {
    return {"sky_model", "", 0, {}, [](std::size_t) { return "clear sky"; }};
}

std::vector<Field> sensor_fields(const std::vector<Irradiation>& years, bool is_clear_sky) {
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
    if (is_clear_sky) {
        // A title heads the legend of a picture and the card of a page, which are passed on without the
        // report.
        for (Field& field : fields) {
            field.title += field.title.empty() ? "" : ", clear sky";
        }
        fields.push_back(clear_sky_label());
    }
    return fields;
}

/// Lists every building in the region. One whose roof has no sensor has no figures.
Listing list_buildings(const Commission& job, const std::vector<Irradiation>& years, const Racks& racks,
                       Findings& findings) {
    const Site& site = job.model.site;
    const std::vector<std::string> all_names = building_names(site, job.settings.style.id_field);
    CoverageGauge gauge(job, findings);
    Listing listing;
    std::vector<std::string> names;
    std::vector<Plant> plants;
    std::vector<Coverage> coverages;
    Field means{"mean_kwh_m2", "Mean (kWh/m²)", 0};
    for (const auto& [building, all] :
         findings.placing.roofs ? sensors_by_building(site, findings, false) : SensorGroups()) {
        const std::vector<std::uint32_t> roof = those_on(Surface::roof, findings.sensors, all);
        listing.subjects.push_back(building);
        names.push_back(all_names[building]);
        coverages.push_back(gauge.of_building(building, false, Surface::roof, roof));
        means.numbers.push_back(static_cast<float>(
            mean_over(findings.sensors, roof, [&](std::size_t sensor) { return years[sensor].total(); })));
        Plant& plant = plants.emplace_back();
        for (const std::uint32_t sensor : roof) {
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
    for (Field& field : listing.fields) {
        for (std::size_t row = 0; row < field.numbers.size(); ++row) {
            field.numbers[row] = coverages[row].measured_share > 0 ? field.numbers[row] : no_value;
        }
    }
    if (!site.survey.weather) {
        listing.fields.push_back(clear_sky_label());
    }
    report_coverage(coverages, "building", listing, findings.account);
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

std::string occasion_of(const Weather& weather) {
    // PVGIS and other generators have no station, and fill its name with a placeholder.
    const bool is_named =
        !weather.station.empty() && weather.station != "-" && lower(weather.station) != "unknown";
    return "A typical year at " +
           (is_named ? weather.station : fmt::format("{:.2f}, {:.2f}", weather.place.lat, weather.place.lon));
}

void describe(const Settings& settings, const Climate& climate, const Racks& racks, Account& account) {
    const SolarSettings& solar = settings.solar;
    account.parameters =
        account.parameters +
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
    account.method.emplace_back(
        "Direct light is traced for the middle of every step of the weather. Diffuse light is spread over "
        "2,304 directions by the all-weather sky of Perez (1993). "
        "Reflected light has had one or two diffuse bounces, passes through trees, and is shared among the "
        "months as global light is.");
    account.method.emplace_back(
        "Yield follows the formulas of PVWatts, hour by hour: reflection off the cover, the cells' "
        "temperature by Sandia's model for their mounting, -0.37% a kelvin, and an inverter of 96% at a DC "
        "to AC ratio of 1.2. "
        "A shaded panel loses only its own light, as with optimisers.");
}

}  // namespace

Findings study_solar(const Commission& job) {
    const Settings& settings = job.settings;
    const Site& site = job.model.site;
    const Scene& scene = job.model.scene;
    const LocalFrame frame = frame_of(job);
    const Climate climate(site.survey.weather, frame.place, settings, job.observer);
    const Footprint area = area_or_boundary(job);
    const Racks racks(settings.solar, frame);

    Findings findings;
    findings.account = {
        "Solar potential",
        site.survey.weather ? occasion_of(*site.survey.weather) : "Under a clear sky all year",
        {},
        {},
        {}};
    if (!site.survey.weather) {
        findings.account.title = "Clear-sky solar potential";
        findings.account.headlines.emplace_back(
            "There is no weather file, so these figures are for a clear sky all year, and are no estimate of "
            "a yield. With real weather, sunny surfaces get less, and shaded ones may get more.");
    }
    findings.is_whole_site = area.empty() && site.survey.points.empty();
    Placing placing{.ground = scene.tiles.empty(), .height_m = settings.study.height_m};
    choose_surfaces(settings.study.surfaces, placing);
    const Box2 box = !area.empty()                           ? bounds(area)
                     : placing.ground || scene.tiles.empty() ? whole_site(scene)
                                                             : plan(scene.bounds);
    const std::unique_ptr<Casters> casters =
        set_up(job, area.empty() ? scope_of_site(job, box) : Scope{box, area}, placing,
               {.usual = 4e5, .most = 8e6}, settings.study.trees, findings);
    for (Sensor& sensor : findings.sensors) {
        sensor.normal = racks.exist() && sensor.surface == Surface::roof && sensor.normal.z > flat_normal_z
                            ? racks.normal()
                            : sensor.normal;
    }
    const std::vector<Irradiation> years = irradiate(
        Tracing(*casters, findings.sensors, job.observer, findings.allotment), climate, settings, racks);
    if (job.ledger.is_shard()) {
        return findings;
    }
    findings.fields = sensor_fields(years, !site.survey.weather);
    findings.shown = "total_kwh_m2";
    sum_up(job, years, racks, findings);
    findings.buildings = list_buildings(job, years, racks, findings);
    findings.main_table = findings.buildings.subjects.empty() ? ResultTable::sensors : ResultTable::buildings;
    describe(settings, climate, racks, findings.account);
    return findings;
}

}  // namespace sunfield
