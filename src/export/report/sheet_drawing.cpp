#include "export/report/sheet_drawing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "document/logo_file.h"
#include "export/report/plan_painter.h"
#include "export/report/report_document.h"
#include "study/sensors/scopes.h"

namespace sunfield {
namespace {

using glm::dvec2;

constexpr Srgb shadow{0x39424f};
constexpr double shadow_opacity = 0.4;
constexpr Srgb new_shadow{0xf07c14};
constexpr double new_shadow_opacity = 0.75;

/// What one page of one run is drawn from.
struct SheetSource {
    const ShadowSheets& shadows;
    const ReportText& report;
    const LoadedScene& loaded;
    const Settings& settings;
    std::string option;
    std::shared_ptr<const Image> logo;
    std::size_t first_plan = 0;  ///< In pairs, each moment counts as two plans.
    int tile = 0;
    std::size_t page = 0;
    std::size_t pages = 1;

    [[nodiscard]] std::size_t plans() const { return shadows.plans.size() * (shadows.in_pairs ? 2 : 1); }

    /// Tells whether the page is a tile that shows neither the proposal nor any of its shadow.
    [[nodiscard]] bool is_idle() const {
        const Box2 ground = shadows.layout.tile(tile);
        if (shadows.layout.tiles == glm::ivec2(1) || !loaded.has_proposal() ||
            !plan(proposal_bounds(loaded.scene)).overlap(ground).empty()) {
            return false;
        }
        for (std::size_t i = first_plan; i < std::min(first_plan + shadows.layout.per_page, plans()); ++i) {
            if (std::ranges::any_of(
                    shadows.plans[shadows.in_pairs ? i / 2 : i].added,
                    [&](const Polygon& one) { return !bounds({{one.front()}}).overlap(ground).empty(); })) {
                return false;
            }
        }
        return true;
    }
};

Box2 in_units(const Box2& box) {
    return {box.min * mm, box.max * mm};
}

/// Paints one shadow plan in its frame, for the site with its proposal or for the existing one.
void paint_plan(const SheetSource& source, const ShadowPlan& plan, bool is_existing, const Box2& frame,
                Canvas& canvas) {
    const Site& site = source.loaded.site;
    PlanPainter painter(site, source.shadows.layout.tile(source.tile), frame, canvas);
    if (source.shadows.has_trees) {
        painter.paint_trees();
    }
    painter.paint_buildings(Phase::lasting, paper_white);
    if (is_existing) {
        painter.paint_buildings(Phase::replaced, paper_white);
        painter.fill(plan.before, shadow, shadow_opacity);
    } else {
        painter.fill(plan.existing, shadow, shadow_opacity);
        painter.fill(plan.added, new_shadow, new_shadow_opacity);
        painter.paint_buildings(Phase::proposed, source.settings.proposal.color);
        painter.outline_replaced();
    }
    if (plan.altitude_deg <= 0) {
        canvas.fill(frame, 0, shadow, shadow_opacity);
    }
    painter.outline_spaces();
    painter.label_heights(is_existing ? Phase::replaced : Phase::proposed);
    painter.label_places();
    painter.label_heights(Phase::lasting);
    painter.finish();
}

void write_caption(const ShadowPlan& plan, const std::string& prefix, bool compares, const Box2& frame,
                   Canvas& canvas) {
    const double width = frame.size().x;
    const dvec2 corner(frame.min.x, frame.max.y + 0.7 * mm);
    const double size = std::clamp(width / 130, mm, 1.2 * mm);
    canvas.write({prefix + plan.day_name + ", " + plan.time +
                      (compares && plan.is_cropped ? " (the new shadow runs off this plan)" : ""),
                  2.9 * size, true, width, 1},
                 corner, ink);
    std::string facts = plan.altitude_deg <= 0
                            ? "The sun is down."
                            : fmt::format("Sun {:.0f}° up, at {:.0f}°.", plan.altitude_deg, plan.azimuth_deg);
    if (compares && plan.altitude_deg > 0) {
        facts = fmt::format("New shadow {}{} m², {} on the ground. {}", plan.runs_off ? "≥ " : "",
                            grouped(std::lround(plan.added_m2)),
                            grouped(std::lround(plan.added_on_ground_m2)), facts);
    }
    canvas.write({facts, 2.4 * size, false, width, 1}, corner + dvec2(0, 3.6 * size), soft_ink);
}

void draw_key(const SheetSource& source, dvec2 corner, Canvas& canvas) {
    int row = 0;
    const auto entry = [&](const char* text) {
        const dvec2 place = corner + dvec2(row / 3 * 36, row % 3 * 5.5) * mm;
        ++row;
        canvas.write({text, 2.6 * mm}, place + dvec2(8, 0.1) * mm, ink);
        return Box2{place, place + dvec2(6, 3.4) * mm};
    };
    const LoadedScene& loaded = source.loaded;
    canvas.fill(entry("Existing shadow"), 0, shadow, shadow_opacity);
    if (loaded.has_proposal()) {
        canvas.fill(entry("New shadow"), 0, new_shadow, new_shadow_opacity);
        canvas.fill(entry("Proposal"), 0, source.settings.proposal.color);
    }
    if (loaded.summary.buildings.replaced > 0) {
        canvas.stroke(ring_around(entry("Replaced")), true, 0.25 * mm, ink, 0.7 * mm);
    }
    if (!loaded.site.study_inputs.boundary.empty()) {
        canvas.stroke(ring_around(entry("Site boundary")), true, 0.45 * mm, boundary_red, 2 * mm);
    }
    if (!loaded.site.study_inputs.spaces.empty()) {
        const Box2 box = entry("Open space");
        canvas.fill(box, 0, space_fill);
        canvas.stroke(ring_around(box), true, 0.25 * mm, space_green);
    }
}

/// Draws the scale bar and the north arrow, with their top right at `corner`.
void draw_scale_and_north(const SheetSource& source, dvec2 corner, Canvas& canvas) {
    constexpr std::array papers{"A4", "A3", "A2", "A1", "A0", "Letter", "Tabloid"};
    const int scale = source.shadows.layout.scale;
    draw_north_arrow(source.shadows.north, 11, corner + dvec2(-5, 4.5) * mm, canvas);
    const double turn_deg = azimuth_of(source.shadows.north);
    const std::string bearing = std::abs(turn_deg) < 0.1 ? "up"
                                                         : fmt::format("{:.1f}° {} of up", std::abs(turn_deg),
                                                                       turn_deg > 0 ? "right" : "left");
    const dvec2 start = corner + dvec2(-68, 5) * mm;
    draw_scale_bar(scale, 50, start, canvas);
    canvas.write({fmt::format("1:{} at {}. True north is {}.", grouped(scale),
                              papers.at(static_cast<std::size_t>(source.settings.sheet.paper)), bearing),
                  2.6 * mm},
                 start + dvec2(0, 3.5 * mm), ink);
}

void draw_foot(const SheetSource& source, Canvas& canvas) {
    const SheetLayout& layout = source.shadows.layout;
    const Summary& summary = source.loaded.summary;
    const Box2 foot =
        in_units({{SheetLayout::margin, layout.paper.y - SheetLayout::margin - SheetLayout::foot + 2},
                  layout.paper - SheetLayout::margin});
    canvas.stroke({foot.min, {foot.max.x, foot.min.y}}, false, 0.3 * mm, ink);
    dvec2 corner = foot.min + dvec2(0, 2.5 * mm);
    if (source.logo) {
        const dvec2 size = 0.65 * mm * logo_size_mm(*source.logo);
        canvas.draw(*source.logo, {corner, corner + size});
        corner.x += size.x + 4 * mm;
    }
    const double width = foot.max.x - corner.x - 152 * mm;
    const CaptionSettings& caption = source.settings.caption;
    const ReportSettings& issue = source.settings.report;
    std::vector<std::string> titles{
        issue.project, caption.title.empty() ? source.report.title : caption.title, source.option};
    std::erase(titles, "");
    // A long title is set smaller, so that it keeps the name of its option.
    const std::string title = join(titles, " · ");
    canvas.write(
        {title, 5 * mm * std::clamp(0.95 * width / canvas.measure({title, 5 * mm, true}).x, 0.5, 1.0), true,
         width, 1},
        corner, ink);
    std::vector<std::string> notes{
        fmt::format("Times are {}. Latitude {:.4f}, longitude {:.4f}.", source.shadows.clock_name,
                    source.shadows.place.lat, source.shadows.place.lon),
        fmt::format("Heights guessed (~): {} of {}.", grouped(summary.buildings.guessed_heights),
                    grouped(summary.buildings.count)),
        source.settings.site.around ? fmt::format("Only buildings within {:g} m of one point were read.",
                                                  source.settings.site.around->radius_m)
                                    : "",
        summary.terrain ? "Shadows fall on the terrain and on roofs." : "The ground is taken as level.",
        source.shadows.has_trees ? "Trees cast shadow where they pass under half the light."
                                 : "No trees are included.",
        source.pages > 1 ? fmt::format("Sheet {} of {}.", source.page + 1, source.pages) : "",
        layout.tiles == glm::ivec2(1) ? ""
                                      : fmt::format("This is column {} of {} from the west, and row {} of {} "
                                                    "from the north. Parts with no new shadow are left out.",
                                                    source.tile % layout.tiles.x + 1, layout.tiles.x,
                                                    source.tile / layout.tiles.x + 1, layout.tiles.y),
        issue.number.empty() ? "" : fmt::format("No. {}.", issue.number),
        issue.revision.empty() ? "" : fmt::format("Revision {}.", issue.revision),
        issue.author.empty() ? "" : issue.author + ".",
        issue.date.empty() ? "" : issue.date + ".",
        credit_line(summary.credits, caption.credit)};
    std::erase(notes, "");
    const bool is_narrow = width < 130 * mm;
    canvas.write({join(notes, " "), (is_narrow ? 1.9 : 2.5) * mm, false, width, is_narrow ? 7 : 5},
                 corner + dvec2(0, 6.8 * mm), soft_ink);
    draw_key(source, {foot.max.x - 144 * mm, corner.y + mm}, canvas);
    draw_scale_and_north(source, {foot.max.x, corner.y}, canvas);
}

void draw_sheet(const SheetSource& source, Canvas& canvas) {
    const ShadowSheets& shadows = source.shadows;
    const SheetLayout& layout = shadows.layout;
    canvas.fill(in_units({{0, 0}, layout.paper + glm::dvec2(1, 0)}), 0, paper_white);
    for (std::size_t i = source.first_plan; i < std::min(source.first_plan + layout.per_page, source.plans());
         ++i) {
        const Box2 frame = in_units(layout.frame(i - source.first_plan));
        const ShadowPlan& plan = shadows.plans[shadows.in_pairs ? i / 2 : i];
        const bool is_existing = shadows.in_pairs && i % 2 == 0;
        paint_plan(source, plan, is_existing, frame, canvas);
        write_caption(plan,
                      !shadows.in_pairs ? ""
                      : is_existing     ? "Existing, "
                                        : "Proposed, ",
                      source.loaded.has_proposal() && !is_existing, frame, canvas);
    }
    draw_foot(source, canvas);
}

}  // namespace

std::vector<Painter> sheet_pages(const StudyRuns& runs, const Settings& settings) {
    const std::string& logo_file = settings.report.logo.path;
    const auto logo = logo_file.empty() ? nullptr : std::make_shared<const Image>(read_logo(logo_file));
    std::vector<SheetSource> sources;
    for (const StudyRun& run : runs) {
        SheetSource source{
            run.result->sheets.value(), run.result->report, *run.loaded, settings, run.option, logo};
        const SheetLayout& layout = source.shadows.layout;
        for (; source.first_plan < source.plans(); source.first_plan += layout.per_page) {
            for (source.tile = 0; source.tile < layout.tiles.x * layout.tiles.y; ++source.tile) {
                if (!source.is_idle()) {
                    sources.push_back(source);
                }
            }
        }
    }
    std::vector<Painter> pages;
    for (SheetSource& source : sources) {
        source.page = pages.size();
        source.pages = sources.size();
        pages.emplace_back([source](Canvas& canvas) { draw_sheet(source, canvas); });
    }
    return pages;
}

}  // namespace sunfield
