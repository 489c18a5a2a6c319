#include "study/heat/utci.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "study/heat/thermal_materials.h"

namespace sunfield {
namespace {

/// The powers of the air's temperature, the wind, the radiant excess and the vapour pressure, and then the
/// coefficient.
using Term = std::array<double, 5>;

const std::vector<Term>& published_terms() {
    static const std::vector<Term> all = [] {
        std::vector<Term> terms;
        const std::vector<std::string_view> lines = split(trim(heat_source("utci_coefficients.csv")), "\n");
        for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
            std::ranges::transform(split(*line, ","), terms.emplace_back().begin(),
                                   [](std::string_view cell) { return parse_number(cell).value(); });
        }
        return terms;
    }();
    return all;
}

}  // namespace

Utci::Utci(double vapour_kpa) {
    for (const auto& [air, wind, excess, vapour, coefficient] : published_terms()) {
        terms_.at(std::lround(air)).at(std::lround(wind)).at(std::lround(excess)) +=
            coefficient * std::pow(std::min<double>(vapour_kpa, most_vapour_kpa), vapour);
    }
}

double Utci::operator()(double air_c, double tmrt_c, double wind_m_s) const {
    const double air = std::clamp<double>(air_c, -most_air_c, most_air_c);
    const double wind = std::clamp<double>(wind_m_s, least_wind_m_s, most_wind_m_s);
    const double excess = std::clamp<double>(tmrt_c - air_c, -30, most_radiant_excess_k);
    double sum = 0;
    for (int a = powers - 1; a >= 0; --a) {
        double in_wind = 0;
        for (int w = powers - 1 - a; w >= 0; --w) {
            double in_excess = 0;
            for (int e = powers - 1 - a - w; e >= 0; --e) {
                in_excess = in_excess * excess + terms_[a][w][e];
            }
            in_wind = in_wind * wind + in_excess;
        }
        sum = sum * air + in_wind;
    }
    return air_c + sum;
}

Stress stress_at(float utci_c) {
    constexpr std::array limits_c{9.F, 26.F, 32.F, 38.F, 46.F};
    return static_cast<Stress>(std::ranges::upper_bound(limits_c, utci_c) - limits_c.begin());
}

const std::vector<ResultClass>& stress_classes() {
    static const std::vector<ResultClass> classes{{"cold stress", {0x6f9fd8}},
                                                  {"no stress", {0x8fcfa8}},
                                                  {"moderate heat stress", {0xfbe38a}},
                                                  {"strong heat stress", {0xf69d4c}},
                                                  {"very strong heat stress", {0xd93a2b}},
                                                  {"extreme heat stress", {0x7a0c3c}}};
    return classes;
}

}  // namespace sunfield
