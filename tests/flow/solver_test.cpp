#include <gmock/gmock.h>

#include "flow/steady_flow.h"
#include "study/trial.h"

namespace sunfield::test {
namespace {

using glm::dvec3;

Inflow suburban() {
    return Inflow::logarithmic(0.3, 5, 10);
}

/// A flow around a scene, on a grid of 4 m over the 80 m around its origin.
struct Tunnel {
    Tunnel(const LoadedScene& loaded, double from_deg, double tree_drag = 0, double turn_deg = 0) {
        const std::array<const Site*, 1> sites{&loaded.site};
        GridPlan plan = plan_grid(sites, ring_around({{-40, -40}, {40, 40}}), 4);
        plan.grid.x_axis = plan.grid.vector_in_site(direction_at(90 + turn_deg, 0));
        flow.emplace(plan, Obstacles{loaded.scene, false, tree_drag, tree_drag});
        const FlowDomain& domain = flow->domain();
        wind.at_heads.cells = std::make_shared<KeptCells>(
            domain, [&](glm::ivec3 cell) { return is_near_floor(domain, cell, 2); });
        wind.throughout.cells = std::make_shared<KeptCells>(domain, [](glm::ivec3) { return true; });
        flow->solve(
            suburban(), from_deg, {}, [](double) {}, solution, wind);
        EXPECT_TRUE(wind.convergence.has_settled);
    }

    [[nodiscard]] FlowSample at(dvec3 place) const { return wind.throughout.at(place); }

    std::optional<SteadyFlow> flow;
    FlowGuess solution;
    SolvedWind wind;
};

LoadedScene site_of(const std::vector<std::string>& buildings) {
    Trial trial;
    return trial.draw("buildings", buildings).context().loaded;
}

/// Gives the ground a hill of that height at the origin, which has half of it at `half_m` from there.
void raise_hill(double height_m, double half_m, LoadedScene& loaded) {
    Grid<float> elevations({{-1500, -1500}, {1500, 1500}}, 5, 0);
    for (int n = 0; n < std::ssize(elevations.values); ++n) {
        const double away =
            glm::length(elevations.centre_of({n % elevations.size.x, n / elevations.size.x})) / half_m;
        elevations.values[n] = static_cast<float>(height_m * std::exp2(-away * away));
    }
    loaded.site.terrain = {
        .levels = {{elevations, elevations}}, .has_relief = true, .known = elevations.box()};
    loaded.scene.land.terrain = loaded.site.terrain;
}

TEST(Flow, AnEmptySiteKeepsItsInflow) {
    for (const double from_deg : {270, 200, 45}) {
        const Tunnel tunnel({}, from_deg);
        for (const double height_m : {1.75, 10.0, 40.0}) {
            const FlowSample sample = tunnel.at({30, -20, height_m});
            const double wanted = 5 * std::log1p(height_m / 0.3) / std::log1p(10 / 0.3);
            EXPECT_LT(glm::distance(dvec3(sample.velocity), -wanted * direction_at(from_deg, 0)),
                      0.01 * wanted)
                << from_deg;
            EXPECT_NEAR(sample.energy, std::pow(0.41 * 5 / std::log1p(10 / 0.3), 2) / 0.3, 0.02) << from_deg;
        }
    }
}

TEST(Flow, AsMuchAirCrossesEverySectionAsComesIn) {
    const Tunnel tunnel(
        site_of({block(rectangle(-10, -10, 20, 20), 30), block({{15, 5}, {35, 15}, {20, 30}}, 12)}), 270);
    const FlowDomain& domain = *tunnel.solution.domain;
    std::vector<double> sections;
    for (int i = GridAxis::first; i <= domain.layout.end.x; ++i) {
        double& sum = sections.emplace_back();
        for (int j = GridAxis::first; j < domain.layout.end.y; ++j) {
            for (int k = GridAxis::first; k < domain.layout.end.z; ++k) {
                sum += domain.areas[0][domain.layout.index(i, j, k)] *
                       tunnel.solution.state.velocity[0][domain.layout.index(i, j, k)];
            }
        }
    }
    ASSERT_GT(domain.grid.x_axis.x, 0.999);
    EXPECT_THAT(sections, testing::Each(testing::DoubleNear(sections.front(), 1e-4 * sections.front())));
    EXPECT_LT(tunnel.wind.convergence.mass_error, 1e-3);
}

TEST(Flow, ATowerHasAWakeBehindItAndSendsWindDownToItsCorners) {
    const Tunnel tunnel(site_of({block(rectangle(-10, -10, 20, 20), 40)}), 270);
    EXPECT_LT(tunnel.at({20, 0, 5}).velocity.x, 0);
    EXPECT_LT(tunnel.at({-13, 0, 12}).velocity.z, -0.5);
    EXPECT_GT(tunnel.at({-4, 18, 2}).scalar_speed(), 1.25 * tunnel.at({-120, 18, 2}).scalar_speed());
    EXPECT_NEAR(tunnel.at({0, 18, 2}).scalar_speed(), tunnel.at({0, -18, 2}).scalar_speed(), 0.2);
}

/// Returns the root mean square difference of the speeds at head height around two blocks, over the inflow's
/// at 10 m.
double difference_around(const Tunnel& one, const Tunnel& other,
                         const std::function<glm::dvec2(glm::dvec2)>& in_other) {
    double squares = 0;
    int count = 0;
    for (int degrees = 0; degrees < 360; degrees += 15, ++count) {
        const glm::dvec2 place = 28.0 * direction_at(degrees, 0);
        squares += std::pow(
            one.at({place, 1.5}).scalar_speed() - other.at({in_other(place), 1.5}).scalar_speed(), 2);
    }
    return std::sqrt(squares / count) / 5;
}

TEST(Flow, TurningTheSiteAndTheWindTogetherChangesLittle) {
    const auto turned = [](glm::dvec2 place) {
        return glm::dvec2(glm::length(place) * direction_at(azimuth_of(place) + 33, 0));
    };
    Ring ring = rectangle(-16, -10, 32, 20);
    const LoadedScene square = site_of({block(ring, 24)});
    std::ranges::transform(ring, ring.begin(), turned);
    const Tunnel plain(square, 250);
    EXPECT_LT(difference_around(plain, Tunnel(site_of({block(ring, 24)}), 283), turned), 0.02);
    // In a town, some walls always lie askew to the grid.
    EXPECT_LT(difference_around(plain, Tunnel(square, 250, 0, 30), std::identity()), 0.1);
}

TEST(Flow, PassagesStayOpenAndSealedRoomsAreFilled) {
    const std::string bridge = feature(R"("height": 20, "min_height": 6)", {rectangle(-8, -6, 16, 12)});
    const std::string lid = feature(R"("height": 20, "min_height": 10)", {rectangle(-8, 6, 16, 32)});
    const std::string yard = feature(R"("height": 10)", {rectangle(-8, 6, 16, 32), rectangle(-4, 14, 8, 12)});
    const Tunnel tunnel(site_of({bridge, lid, yard, block(rectangle(-8, -38, 16, 32), 20)}), 270);
    EXPECT_GT(tunnel.at({0, 0, 1.75}).velocity.x, suburban().speed(1.75));
    EXPECT_FALSE(tunnel.wind.throughout.is_open({0, 0, 12}));
    EXPECT_FALSE(tunnel.wind.throughout.is_open({0, 20, 4}));
}

TEST(Flow, TreesShelterAndMoreSoInLeaf) {
    LoadedScene loaded;
    Grove& belt = loaded.scene.groves.emplace_back();
    for (int y = -36; y <= 36; y += 6) {
        belt.trees.push_back({{{-15, y}, 12, 10}, 0});
    }
    const auto lee = [&](double drag) {
        return Tunnel(loaded, 270, drag).at({5, 0, 7}).velocity.x / suburban().speed(7);
    };
    const double bare = lee(0.06);
    EXPECT_THAT(bare, testing::AllOf(testing::Gt(0.55), testing::Lt(0.9)));
    EXPECT_LT(lee(0.3), 0.75 * bare);
}

// Taylor and Lee (1984) give the greatest speed-up over a round hill as 1.6 times its height over its half
// width.
TEST(Flow, AirSpeedsUpOverAHillAsTheGuidelinesSay) {
    LoadedScene loaded;
    raise_hill(12, 60, loaded);
    const Tunnel tunnel(loaded, 240);
    const double speed_up = glm::length(tunnel.at({0, 0, 12 + 3}).velocity) / suburban().speed(3) - 1;
    EXPECT_NEAR(speed_up, 1.6 * 12 / 60, 0.1);
    // On the windward slope, the air near the ground follows it.
    const glm::dvec2 place = 50.0 * direction_at(240, 0);
    const Terrain& terrain = loaded.site.terrain;
    const dvec3 velocity = tunnel.at({place, terrain.z(place) + 1.5}).velocity;
    EXPECT_NEAR(velocity.z / glm::length(glm::dvec2(velocity)),
                terrain.z(0.99 * place) - terrain.z(1.01 * place), 0.02);
}

}  // namespace
}  // namespace sunfield::test
