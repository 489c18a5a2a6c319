#include "study/wind/site_winds.h"

#include <algorithm>
#include <set>

#include "core/fail.h"
#include "study/shared_jobs.h"
#include "study/shared_work.h"

namespace sunfield {

namespace {

/// Returns the cells around each of the user's points.
std::set<std::ptrdiff_t> cells_at_points(const FlowDomain& domain, const Site& site, double usual_height_m) {
    std::set<std::ptrdiff_t> cells;
    for (const SensorPoint& point : site.study_inputs.points) {
        const double z = point.level_m
                             ? *point.level_m - site.terrain.drop(point.place)
                             : site.terrain.z(point.place) + point.height_m.value_or(usual_height_m);
        const glm::dvec3 place = domain.in_grid({point.place, z});
        const std::array<GridAxis, 3>& axes = domain.grid.axes;
        const glm::ivec3 holder(axes[0].cell_at(place.x), axes[1].cell_at(place.y), axes[2].cell_at(place.z));
        for (int n = 0; n < 27; ++n) {
            cells.insert(domain.layout.index(holder + glm::ivec3(n % 3, n / 3 % 3, n / 9) - 1));
        }
    }
    return cells;
}

/// Solves the winds around one state of the site.
class StateSolver {
public:
    StateSolver(const StudyContext& context, const WindJob& job, bool is_before)
        : context_(context), job_(job), is_before_(is_before) {
        const AirflowSettings& airflow = context.settings.airflow;
        const double trees = context.settings.study.trees ? 1 : 0;
        Obstacles obstacles{context.loaded.scene, is_before, 0, trees * airflow.leaf_drag};
        std::ranges::transform(sites_of(context), std::back_inserter(obstacles.others),
                               [](const LoadedScene* one) { return &one->scene; });
        context.observer.progress("Cutting the site into the grid", -1);
        for (const bool is_bare : job.bare_trees) {
            obstacles.broadleaf_drag = trees * (is_bare ? airflow.bare_drag : airflow.leaf_drag);
            flows_.emplace_back(job.plan, obstacles);
        }
        const FlowDomain& domain = flows_.front().domain();
        const std::set<std::ptrdiff_t> at_points =
            cells_at_points(domain, context.loaded.site, job.rules.front().height_m);
        const Box2 studied = job.plan.focus.grown(2 * job.plan.cell_m);
        at_heads_ = std::make_shared<KeptCells>(domain, [&](glm::ivec3 cell) {
            return studied.distance(domain.grid.centre(cell)) == 0 &&
                   (is_near_floor(domain, cell, highest_head_m) ||
                    at_points.contains(domain.layout.index(cell)));
        });
        throughout_ = std::make_shared<KeptCells>(domain, [&](glm::ivec3 cell) {
            return job.plan.pictured().distance(domain.grid.centre(cell)) == 0;
        });
    }

    /// Returns an approach's winds with room for their values, which are all zero.
    [[nodiscard]] std::vector<SolvedWind> still_air(const Approach& approach) const {
        std::vector<SolvedWind> winds(
            flows_.size(),
            {{at_heads_, std::vector<FlowSample>(at_heads_->open.size())}, {}, {{0}, 0, true}});
        if (approach.is_pictured) {
            winds.front().throughout = {throughout_, std::vector<FlowSample>(throughout_->open.size())};
        }
        return winds;
    }

    /// The bare trees start from the solution with leaves, which is close to theirs.
    void solve(std::size_t direction, std::vector<SolvedWind>& winds) const {
        const Approach& approach = job_.approaches[direction];
        const AirflowSettings& airflow = context_.settings.airflow;
        const std::string task = is_before_ ? "Solving the wind on the existing site" : "Solving the wind";
        FlowGuess guess;
        for (std::size_t trees = 0; trees < flows_.size(); ++trees) {
            const auto progress = [&](double done) {
                context_.observer.progress(task,
                                           (static_cast<double>(direction * flows_.size() + trees) + done) /
                                               static_cast<double>(job_.approaches.size() * flows_.size()));
            };
            flows_[trees].solve(approach.inflow, approach.from_deg, {airflow.tolerance, airflow.iterations},
                                progress, guess, winds[trees]);
        }
    }

private:
    const StudyContext& context_;
    const WindJob& job_;
    bool is_before_;
    std::vector<SteadyFlow> flows_;
    std::shared_ptr<const KeptCells> at_heads_;
    std::shared_ptr<const KeptCells> throughout_;
};

void carry_wind(const JobCarrier& carrier, SolvedWind& wind) {
    Convergence& convergence = wind.convergence;
    carrier.carry(wind.at_heads.samples);
    carrier.carry(wind.throughout.samples);
    carrier.carry(convergence.changes);
    std::vector<float> rest{convergence.mass_error, convergence.has_settled ? 1.0F : 0.0F};
    carrier.carry(rest);
    convergence.mass_error = rest.at(0);
    convergence.has_settled = rest.at(1) > 0;
}

std::shared_ptr<const SiteWinds> solve_state(const StudyContext& context, const WindJob& job,
                                             bool is_before) {
    const StateSolver solver(context, job, is_before);
    const auto winds = std::make_shared<SiteWinds>();
    std::ranges::transform(job.approaches, std::back_inserter(*winds),
                           [&](const Approach& approach) { return solver.still_air(approach); });
    if (context.purpose == RunPurpose::result) {
        share_jobs(
            context, job.approaches.size(),
            [&](std::size_t direction) { solver.solve(direction, winds->at(direction)); },
            [&](std::size_t direction, const JobCarrier& carrier) {
                std::ranges::for_each(winds->at(direction),
                                      [&](SolvedWind& wind) { carry_wind(carrier, wind); });
            });
    }
    return winds;
}

}  // namespace

RunWinds solve_winds(const StudyContext& context, const WindJob& job) {
    RunWinds winds;
    if (context.loaded.has_proposal()) {
        std::any own;
        std::any& kept = context.shared != nullptr ? context.shared->of_existing_site : own;
        if (!kept.has_value()) {
            kept = solve_state(context, job, true);
        }
        winds.before = std::any_cast<std::shared_ptr<const SiteWinds>>(kept);
    }
    winds.after = solve_state(context, job, false);
    end_if_shard(context);
    return winds;
}

}  // namespace sunfield
