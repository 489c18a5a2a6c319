#include "study/report_text.h"

#include "core/fail.h"
#include "site/building_names.h"

namespace sunfield {

void describe_site(const StudyContext& context, ReportText& report) {
    const Summary& summary = context.loaded.summary;
    const BuildingSummary& buildings = summary.buildings;
    const std::optional<TerrainSummary>& terrain = summary.terrain;
    report.parameters =
        report.parameters +
        Assignments{
            {"Site",
             fmt::format("latitude {:.5f}, longitude {:.5f}", summary.origin_lat, summary.origin_lon)},
            {"Buildings",
             fmt::format("{}. Heights: {}", grouped(buildings.count), describe_heights(buildings))},
            {"Guessed heights", grouped(buildings.guessed_heights)},
            {"Proposal", context.loaded.has_proposal() ? describe_proposal(context.loaded.site) : "none"},
            {"Terrain", terrain
                            ? fmt::format("{:.1f} by {:.1f} km in cells of {:.1f} m", terrain->width_m / 1000,
                                          terrain->depth_m / 1000, terrain->cell_m)
                            : "none: the ground is level"}};
    if (summary.cover.bridges > 0) {
        report.parameters.push_back(
            {"Bridges", fmt::format("{}, whose decks cast shade from estimated heights",
                                    grouped(summary.cover.bridges))});
    }
    if (const std::optional<Circle>& read = context.settings.site.around) {
        report.parameters.push_back(
            {"Buildings read", fmt::format("only within {:g} m of latitude {:.5f}, longitude {:.5f}",
                                           read->radius_m, read->centre.lat, read->centre.lon)});
    }
}

void describe_geometry(const StudyContext& context, const TraceScene& casters, ReportText& report) {
    const Summary& summary = context.loaded.summary;
    const std::string trees =
        casters.crowns().empty()
            ? (summary.trees.count > 0 ? "left out" : "none")
            : fmt::format("{}; {}", grouped(casters.crowns().size()),
                          Foliage(context.settings.study, context.loaded.site.origin).description());
    if (summary.trees.count > 0) {
        context.observer.note("Shade of trees: " + trees);
    }
    describe_site(context, report);
    report.parameters.push_back({"Trees", trees});
    const auto has_glass = [](const TriangleSet* triangles) { return !triangles->panes().empty(); };
    if (std::ranges::any_of(std::array{&casters.lasting(), &casters.only_in(Scenario::before),
                                       &casters.only_in(Scenario::after)},
                            has_glass)) {
        const std::string glass =
            fmt::format("each pane lets {:.0f}% of the light through (import.glass_transmittance)",
                        100 * context.settings.import.glass_transmittance);
        context.observer.note("Glass of models: " + glass);
        report.parameters.push_back({"Glass of models", glass});
    }
    report.method.emplace_back(
        "Rays are traced against the triangles of the buildings, roofs and models that the pictures show, "
        "and against the terrain as far as its data goes. "
        "Each 4 km square of the site has the sun of its own latitude and longitude. Nothing outside the "
        "inputs casts shade. Buildings are opaque but for the glass of models, and a tree's crown is an "
        "ellipsoid.");
}

void describe_timing(const Timing& timing, ReportText& report) {
    std::string counts =
        fmt::format("{} to {} {}, above {:g} degrees", time_text(timing.window.x), time_text(timing.window.y),
                    timing.clock_name(), timing.min_altitude_deg);
    counts += timing.margin_min > 0
                  ? fmt::format(", not within {:g} minutes of sunrise or sunset", timing.margin_min)
                  : "";
    counts += timing.min_spell_min > 0
                  ? fmt::format(", in spells of at least {:g} minutes", timing.min_spell_min)
                  : "";
    report.parameters.push_back({"Sun that counts", counts});
    report.parameters.push_back({"Time step", fmt::format("{:.3g} min", timing.step_min)});
    report.method.push_back(fmt::format(
        "The sun is a point at the centre of its disc, {} refraction, and the sky is clear. A "
        "step counts if the sun is in front of the sensor and in sight at its middle. "
        "Light through trees or glass counts by its share; a spell is while at least half gets through.",
        timing.refraction ? "with" : "without"));
}

}  // namespace sunfield
