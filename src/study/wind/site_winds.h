#pragma once

#include "flow/steady_flow.h"
#include "study/wind/wind_job.h"

namespace sunfield {

/// The solved winds around one state of a site: for each of the job's approaches, one for each state of the
/// trees.
using SiteWinds = std::vector<std::vector<SolvedWind>>;

/// The winds of one run.
struct RunWinds {
    std::shared_ptr<const SiteWinds> before;  ///< It is null if there is no proposal.
    std::shared_ptr<const SiteWinds> after;
};

/// Solves every wind of the job. The existing site is solved only once for all the design options. A
/// rehearsal solves nothing, and has still air.
[[nodiscard]] RunWinds solve_winds(const StudyContext& context, const WindJob& job);

}  // namespace sunfield
