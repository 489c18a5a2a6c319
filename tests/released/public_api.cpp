// This program was written against the first release, and uses every public member that it had. It must go on
// building and passing unchanged. It takes the folder that it lies in, and writes into the working directory.
#include <sunfield/sunfield.h>

#include <cmath>
#include <iostream>
#include <type_traits>

namespace {

namespace fs = std::filesystem;

void expect(bool holds, int line = __builtin_LINE()) {
    if (!holds) {
        throw std::logic_error("line " + std::to_string(line) + " does not hold.");
    }
}

bool is_near(double value, double wanted, double tolerance) {
    return std::abs(value - wanted) <= tolerance;
}

class Listener : public sunfield::Observer {
public:
    void note(std::string_view /*text*/) override { ++notes; }
    void warning(std::string_view /*text*/) override { ++warnings; }
    void progress(std::string_view /*task*/, double /*fraction*/) override { ++steps; }

    int notes = 0;
    int warnings = 0;
    int steps = 0;
};

/// The members are given in order and with no names, so that none can be moved or put in between.
std::vector<sunfield::Input> inputs_in(const fs::path& folder) {
    const sunfield::Input houses{folder / "houses.geojson",
                                 "buildings",
                                 "EPSG:4326",
                                 "houses",
                                 "roof",
                                 "ft",
                                 "under",
                                 "m",
                                 false,
                                 "",
                                 "",
                                 "",
                                 "",
                                 "",
                                 "",
                                 "",
                                 ""};
    expect(houses.role == "buildings" && houses.crs == "EPSG:4326" && houses.layer == "houses" &&
           houses.height_field == "roof" && houses.height_unit == "ft" && houses.base_field == "under" &&
           houses.base_unit == "m" && !houses.swap_axes);
    return {houses,
            {.path = folder / "yard.geojson", .role = "cover", .kind = "lawn", .width = "3.5"},
            {.path = folder / "uses.csv", .role = "table", .id_field = "plot"},
            {.path = folder / "kiosk.obj",
             .role = "model",
             .position = "47,8.0008",
             .elevation = "0",
             .rotation = "25",
             .unit = "cm",
             .up = "z"}};
}

void check_buildings(const sunfield::BuildingSummary& buildings) {
    expect(buildings.count == 4 && is_near(buildings.footprint_area_m2, 512, 0.1));
    expect(is_near(buildings.volume_m3, 0.3048 * 11'000 + 30, 1) &&
           is_near(buildings.max_height_m, 9.144, 1e-3));
    const sunfield::HeightFieldUse& use = buildings.height_fields.at(0);
    expect(use.field == "roof" && use.unit == "ft" && use.count == 3);
    expect(buildings.guessed_heights + buildings.raised_heights + buildings.buried + buildings.repaired +
               buildings.skipped + buildings.duplicates + buildings.replaced_outlines +
               buildings.shaped_roofs + buildings.flattened_roofs + buildings.hidden + buildings.proposed +
               buildings.replaced ==
           0);
    expect(buildings.attributes.back() == "use" &&
           sunfield::describe_heights(buildings).starts_with("\"roof\" (ft) for 3"));
}

void check_summary(const sunfield::Summary& summary) {
    expect(summary.origin_lat == 47 && summary.origin_lon == 8 && summary.width_m > 90 &&
           summary.depth_m > 30);
    expect(summary.credits.empty() && summary.warnings.empty() && !summary.terrain);
    check_buildings(summary.buildings);
    const sunfield::CoverSummary& cover = summary.cover;
    const sunfield::CoverKindSummary& lawn = cover.kinds.at(0);
    expect(lawn.kind == "lawn" && lawn.areas == 1 && lawn.lines == 0 && is_near(lawn.area_m2, 192, 0.1));
    expect(!cover.has_sea && cover.skipped == 0 && sunfield::describe_cover(cover) == "1 lawn");
    const sunfield::TreeSummary& trees = summary.trees;
    expect(trees.count + trees.listed + trees.scattered + trees.from_canopy + trees.conifers +
               trees.guessed_heights + trees.skipped ==
           0);
    expect(trees.max_height_m == 0 && sunfield::describe_trees(trees).empty());
}

void check_terrain() {
    sunfield::Project project;
    project.set("terrain.generate", "mound");
    const sunfield::TerrainSummary terrain = project.summary().terrain.value();
    expect(terrain.min_m < terrain.max_m && terrain.width_m > terrain.cell_m && terrain.depth_m > 0 &&
           terrain.voids_filled == 0);
}

void check_outputs(sunfield::Project& project) {
    project.set("picture.size", "64x36");
    project.set("quality", "fast");
    project.render("picture.png");
    project.export_to("site.glb");
    project.write_site_file("site.toml");
    project.set("film.orbit", "true");
    project.set("film.duration", "1");
    project.set("film.fps", "2");
    project.render("frame-%d.png", sunfield::Shard{1, 1});
    project.render("frame-%d.png", {.number = 0, .count = 1});
    project.set("study.grid", "5");
    const sunfield::StudyOptions options{"sun-hours", {"hours.csv"}, "", false, {}};
    expect(options.kind == "sun-hours" && options.outputs.size() == 1 && options.page.empty() &&
           !options.view && options.shard.count == 0);
    const std::vector<std::string> findings = project.study(options);
    expect(!findings.empty());

    const sunfield::BenchResult timed =
        project.bench(sunfield::BenchOptions{.frames = 2, .view = "overview", .picture = "timed.png"});
    expect(!timed.renderer.empty() && timed.load_ms > 0 && timed.frame_ms > 0 && timed.frame_cpu_ms > 0 &&
           timed.peak_rss_mib > 0);
    expect(timed.triangles > 0 && timed.draw_calls > 0 && !timed.passes_ms.at(0).first.empty() &&
           timed.gpu_passes_ms.size() <= timed.passes_ms.size());
    sunfield::discard_unfinished_output();
    for (const char* name :
         {"picture.png", "site.glb", "site.toml", "frame-1.png", "hours.csv", "timed.png"}) {
        expect(fs::file_size(name) > 0);
    }
}

void check_sun() {
    const sunfield::SunReport sun = sunfield::locate_sun("47,8", "2026-06-21T12:00");
    expect(sun.is_solar_time && sun.time == "2026-06-21T12:00:00" && sun.solar_noon == sun.time &&
           sun.utc.starts_with("2026-06-21T11:29"));
    expect(is_near(sun.altitude_deg, 90 - 47 + 23.44, 0.01) && sun.apparent_altitude_deg > sun.altitude_deg &&
           is_near(sun.azimuth_deg, 180, 0.01));
    expect(sun.sunrise.value() < sun.time && sun.sunset.value() > sun.time);
    expect(!sunfield::locate_sun("47,8", "2026-06-21T12:00", "Europe/Zurich").is_solar_time);
}

void check_errors() {
    static_assert(std::is_base_of_v<sunfield::Error, sunfield::InputError> &&
                  std::is_base_of_v<std::runtime_error, sunfield::Error>);
    std::string message;
    try {
        sunfield::Project().set("no.such.setting", "1");
    } catch (const sunfield::InputError& error) {
        message = error.what();
    }
    expect(message.find("no.such.setting") != std::string::npos);
}

}  // namespace

int main(int argc, char** argv) try {
    expect(argc == 2);
    Listener listener;
    sunfield::Project first(&listener);
    for (const sunfield::Input& input : inputs_in(argv[1])) {
        first.add(input);
    }
    first.set("site.origin", "47,8");
    sunfield::Project project(std::move(first));
    check_summary(project.summary());
    const sunfield::Attribute name = project.attributes(0).at(1);
    expect(name.name == "name" && name.value == "Mill");
    check_outputs(project);
    expect(listener.notes > 0 && listener.steps > 0);

    project = sunfield::Project();
    project.add("site.toml");
    check_summary(project.summary());
    check_terrain();
    check_sun();
    check_errors();
    expect(!sunfield::version().empty() &&
           sunfield::settings_reference().find("sun.time") != std::string::npos);
    expect(sunfield::sunlight_rules().find("bre-vsc") != std::string::npos &&
           sunfield::sunlight_rules("bre-vsc").find("needs = 27") != std::string::npos);

    // The window needs a display, and has tests of its own. Here it only has to link.
    void (sunfield::Project::*const volatile view)() = &sunfield::Project::view;
    expect(view != nullptr);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
