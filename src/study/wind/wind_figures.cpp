#include "study/wind/wind_figures.h"

#include <algorithm>

#include "core/cells.h"
#include "core/fail.h"
#include "geo/polygonize.h"

namespace sunfield {

namespace {

using glm::dvec2;

constexpr double width_mm = 180;
constexpr Srgb dark{0x2b323c};
constexpr Srgb faint{0xc3c8d0};
constexpr Srgb solid_grey{0x8d939c};
constexpr Srgb unsettled_red{0xc9302c};

Ring arc(dvec2 centre, double radius_mm, double from_deg, double to_deg) {
    Ring ring;
    const int steps = static_cast<int>(std::ceil((to_deg - from_deg) / 4));
    for (int step = 0; step <= steps; ++step) {
        ring.push_back(centre + radius_mm *
                                    dvec2(direction_at(std::lerp(from_deg, to_deg, 1.0 * step / steps), 0)) *
                                    dvec2(1, -1));
    }
    return ring;
}

/// Draws one period's rose, in which a sector's length is its share of the hours.
void add_rose(std::span<const SectorClimate> sectors, dvec2 centre, double mm_per_share,
              std::span<const double> speeds, ResultFigure& figure) {
    const double width_deg = 360.0 / static_cast<double>(sectors.size());
    for (std::size_t n = 0; n < sectors.size(); ++n) {
        for (std::size_t band = speeds.size(); band-- > 0;) {
            const double share =
                sectors[n].share - (band + 1 < speeds.size() ? sectors[n].share_over(speeds[band + 1]) : 0);
            Ring wedge = arc(centre, share * mm_per_share, (static_cast<double>(n) - 0.44) * width_deg,
                             (static_cast<double>(n) + 0.44) * width_deg);
            wedge.push_back(centre);
            figure.areas.push_back({{{wedge}}, figure.key[band].color});
        }
    }
}

ResultFigure rose_figure(const WindRose& rose) {
    constexpr std::array speeds{0.0, 2.0, 4.0, 6.0, 8.0, 10.0};
    constexpr auto colors =
        std::to_array<Srgb>({{0x9db8e8}, {0x4f9fd0}, {0x6fcf97}, {0xf0df5a}, {0xf08a3a}, {0xc9302c}});
    ResultFigure figure{"The wind at the weather station",
                        fmt::format("Each sector points to where the wind comes from, and its length is its "
                                    "share of the hours. {:.0f}% of hours are calm.",
                                    100 * rose.calm_share),
                        {width_mm, 90}};
    for (std::size_t band = 0; band < speeds.size(); ++band) {
        figure.key.push_back({fmt::format("from {:g} m/s", speeds.at(band)), colors.at(band)});
    }
    double most = 0;
    for (const std::vector<SectorClimate>& sectors : rose.periods) {
        most =
            std::max(most, std::ceil(25 * std::ranges::max(sectors, {}, &SectorClimate::share).share) / 25);
    }
    for (std::size_t period = 0; period < period_names.size(); ++period) {
        const std::vector<SectorClimate>& sectors = rose.periods.at(period);
        const double radius_mm = period == 0 ? 37 : 16;
        const dvec2 centre =
            period == 0 ? dvec2(45, 45) : dvec2(112, 23) + dvec2((period - 1) % 2, (period - 1) / 2) * 44.0;

        add_rose(sectors, centre, radius_mm / most, speeds, figure);
        for (const double part : {0.5, 1.0}) {
            figure.lines.push_back({arc(centre, part * radius_mm, 0, 360), solid_grey, 0.1});
            figure.texts.push_back(
                {centre + part * radius_mm * dvec2(0.707), fmt::format("{:.0f}%", 100 * part * most), 2});
        }
        figure.texts.push_back({centre - dvec2(0, radius_mm + 2), "N"});
        figure.texts.push_back(
            {centre + dvec2(-0.9, -1) * (radius_mm + 1), period_names.at(period), 2.8, true});
    }
    return figure;
}

/// Draws every few lines of the grid over the buildings, in the grid's own axes.
void add_grid_plan(const WindFindings& findings, const Box2& shown, dvec2 corner_mm, int every,
                   ResultFigure& figure) {
    constexpr double side_mm = 86;
    const FlowGrid& grid = findings.job.plan.grid;
    const auto on_paper = [&](dvec2 place) {
        return corner_mm + (glm::clamp(place, shown.min, shown.max) - dvec2(shown.min.x, shown.max.y)) *
                               dvec2(1, -1) * side_mm / longer_side(shown);
    };
    for (const Building& building : findings.context.loaded.site.buildings) {
        if (building.phase != Phase::replaced && !building.footprint.empty() &&
            shown.distance(grid.in_grid(bounds(building.footprint).centre())) == 0) {
            Footprint shape = building.footprint;
            for_each_point(shape, [&](dvec2& place) { place = on_paper(grid.in_grid(place)); });
            figure.areas.push_back({std::move(shape), building.phase == Phase::proposed
                                                          ? findings.context.settings.proposal.color
                                                          : faint});
        }
    }
    for (int axis = 0; axis < 2; ++axis) {
        const GridAxis& cells = grid.axes.at(axis);
        for (int face = GridAxis::first; face <= cells.end(); face += every) {
            Box2 line = shown;
            line.min[axis] = line.max[axis] = cells.face(face);
            if (!line.overlap(shown).empty()) {
                figure.lines.push_back({{on_paper(line.min), on_paper(line.max)}, solid_grey, 0.06});
            }
        }
    }
}

ResultFigure grid_figure(const WindFindings& findings) {
    constexpr int every = 4;
    const GridPlan& plan = findings.job.plan;
    const Box2 middle = Box2{plan.focus.centre(), plan.focus.centre()}.grown(20 * plan.cell_m);
    ResultFigure figure{
        "The grid",
        fmt::format("On the left is the whole domain, {:.0f} m across, with every fourth line. On the right "
                    "is its middle, {:.0f} m across, with every "
                    "line. The grid is turned by {:.0f}° to lie along the walls, and its lowest layer is "
                    "{:.1f} m thick.",
                    longer_side(plan.grid.box()), longer_side(middle),
                    std::abs(azimuth_of(plan.grid.x_axis) - 90), plan.grid.axes[2].width(GridAxis::first)),
        {width_mm, 87}};
    add_grid_plan(findings, plan.grid.box(), {0, 0}, every, figure);
    add_grid_plan(findings, middle, {93, 0}, 1, figure);
    return figure;
}

ResultFigure convergence_figure(const WindFindings& findings) {
    const Box2 plot{{14, 2}, {width_mm - 6, 52}};
    std::vector<const Convergence*> all;
    for (const WindState& state : findings.states) {
        for (const std::vector<SolvedWind>& winds : state.winds) {
            std::ranges::transform(winds, std::back_inserter(all),
                                   [](const SolvedWind& wind) { return &wind.convergence; });
        }
    }
    const int most = (std::ranges::max(all, {}, &Convergence::iterations)->iterations() + 99) / 100 * 100;
    const auto on_paper = [&](double iterations, double change) {
        return plot.min + plot.size() * dvec2(iterations / most,
                                              std::clamp(-std::log10(std::max(change, 1e-9)) / 4, 0.0, 1.0));
    };
    ResultFigure figure{
        "How each flow settled",
        "Each line is one flow on the finest grid: the change of the speeds at head height in 20 iterations, "
        "over the "
        "approaching wind's speed at 10 m. A flow has settled once it is under the heavy line.",
        {width_mm, 59}};
    figure.key = {{"settled", {0x1f5fa8}}, {"not settled", unsettled_red}};
    for (const double change : {1.0, 0.1, 0.01, 0.001, 0.0001}) {
        figure.lines.push_back({{on_paper(0, change), on_paper(most, change)}, faint, 0.1});
        figure.texts.push_back({on_paper(0, change) - dvec2(7, 0), fmt::format("{:g}%", 100 * change)});
    }
    for (int tick = 0; tick <= 5; ++tick) {
        figure.texts.push_back({on_paper(most * tick / 5.0, 0) + dvec2(0, 3),
                                tick == 0 ? "iterations" : std::to_string(most * tick / 5)});
    }
    const double tolerance = findings.context.settings.airflow.tolerance;
    figure.lines.push_back({{on_paper(0, tolerance), on_paper(most, tolerance)}, dark, 0.4});
    for (const Convergence* one : all) {
        Ring line;
        for (const float change : one->changes) {
            line.push_back(
                on_paper(SettlingRule::iterations_in_round * static_cast<double>(line.size() + 1), change));
        }
        figure.lines.push_back({line, figure.key[one->has_settled ? 0 : 1].color, 0.2});
    }
    return figure;
}

/// Returns the middle of the proposal's tallest building, or else of the studied ground's tallest.
dvec2 section_place(const WindFindings& findings) {
    const GridPlan& plan = findings.job.plan;
    dvec2 place = plan.grid.in_site(plan.focus.centre());
    std::pair<bool, double> best(false, 0);
    for (const Building& building : findings.context.loaded.site.buildings) {
        const std::pair own(building.phase == Phase::proposed, building.top_m);
        if (own > best && building.phase != Phase::replaced && !building.footprint.empty() &&
            plan.focus.distance(plan.grid.in_grid(bounds(building.footprint).centre())) == 0) {
            best = own;
            place = interior_point(building.footprint);
        }
    }
    return place;
}

ResultFigure section_figure(const WindFindings& findings, const Approach& approach, const WindState& state,
                            const FlowField& field) {
    constexpr auto colors = std::to_array<Srgb>(
        {{0x9db8e8}, {0x8fd0e6}, {0xa9dfb8}, {0xe3ee9a}, {0xfbd97c}, {0xf6a465}, {0xe5685a}});
    const GridPlan& plan = findings.job.plan;
    const dvec2 middle = section_place(findings);
    const dvec2 along = direction_at(approach.from_deg + 180, 0);
    const Terrain& terrain = findings.context.loaded.site.terrain;
    const Box3 kept = plan.pictured();
    const auto reach = [&](double sense) {
        double metres = 0;
        while (sunfield::plan(kept).distance(
                   plan.grid.in_grid(middle + sense * (metres + 4 * plan.cell_m) * along)) == 0 &&
               metres < 5 * plan.tallest_m + 30) {
            metres += plan.cell_m;
        }
        return std::max(metres, plan.cell_m);
    };
    // Places in the section are metres downwind, and metres above the ground in its middle.
    const Box2 box{{-reach(-1), -0.1 * plan.tallest_m}, {reach(1), 0.9 * kept.max.z}};
    const auto in_site = [&](dvec2 place) {
        return glm::dvec3(middle + place.x * along, terrain.z(middle) + place.y);
    };
    const double gain = std::min(width_mm / box.size().x, 80 / box.size().y);
    const auto on_paper = [&](dvec2 place) { return dvec2(place.x - box.min.x, box.max.y - place.y) * gain; };
    ResultFigure figure{
        fmt::format("Vertical section in the wind from {:g}°, {:.1f} m/s at 10 m{}", approach.from_deg,
                    approach.inflow.speed(10), state.scenario.empty() ? "" : ", " + state.scenario),
        fmt::format("The wind blows from left to right. The section is {:.0f} m long and "
                    "{:.0f} m high, and passes through the tallest {}building. "
                    "Colours are scalar speeds, and arrows the mean flow within the section.",
                    box.size().x, box.size().y, state.scenario.empty() ? "" : "proposed "),
        {width_mm, gain * box.size().y}};
    Grid<float> speeds(box, 0.25 / gain, 0);
    for_each_cell(speeds, [&](glm::ivec2 cell) {
        const glm::dvec3 place = in_site(speeds.centre_of(cell));
        const bool is_above = field.cells->frame.in_grid(place).z > 0.9 * kept.max.z;
        speeds[cell] = field.is_open(place) ? field.at(place).scalar_speed() : is_above ? no_value : -1;
    });
    const double step_m_s =
        std::max(std::ceil(4 * approach.inflow.speed(kept.max.z) / (colors.size() - 1)), 1.0) / 4;
    for (int band = -1; band < std::ssize(colors); ++band) {
        Footprint shapes = outlines_of(mapped(speeds, [&](float speed) {
            return static_cast<std::uint8_t>(speed >= (band < 0 ? -1 : band * step_m_s));
        }));
        for_each_point(shapes, [&](dvec2& place) { place = on_paper(glm::min(place, box.max)); });
        figure.key.push_back(
            {band < 0 ? "buildings and ground" : fmt::format("from {:g} m/s", band * step_m_s),
             band < 0 ? solid_grey : colors.at(band)});
        figure.areas.push_back({std::move(shapes), figure.key.back().color});
    }
    const Grid<std::uint8_t> lattice(box, 3.5 / gain, 0);
    for_each_cell(lattice, [&](glm::ivec2 cell) {
        const dvec2 place = lattice.centre_of(cell);
        if (box.distance(place) == 0 && field.is_open(in_site(place))) {
            const glm::dvec3 velocity = field.at(in_site(place)).velocity;
            const dvec2 flat(glm::dot(dvec2(velocity), along), -velocity.z + 1e-9);
            const dvec2 half = glm::normalize(flat) * std::min(0.6 + 0.2 * glm::length(flat) / step_m_s, 1.5);
            const dvec2 tip = on_paper(place) + half;
            const dvec2 barb = 0.35 * glm::normalize(dvec2(-half.y, half.x));
            figure.lines.push_back({{tip - 2.0 * half, tip, tip - 0.7 * glm::normalize(half) + barb, tip,
                                     tip - 0.7 * glm::normalize(half) - barb},
                                    dark,
                                    0.12});
        }
    });
    return figure;
}

}  // namespace

void add_wind_figures(const WindFindings& findings, StudyResult& result) {
    const WindJob& job = findings.job;
    for (std::size_t n = 0; n < job.approaches.size(); ++n) {
        for (const WindState& state :
             job.approaches[n].is_pictured ? std::span(findings.states) : std::span<const WindState>()) {
            result.figures.push_back(
                section_figure(findings, job.approaches[n], state, state.winds[n].front().throughout));
        }
    }
    if (job.rose) {
        result.figures.push_back(rose_figure(*job.rose));
    }
    result.figures.push_back(grid_figure(findings));
    result.figures.push_back(convergence_figure(findings));
}

}  // namespace sunfield
