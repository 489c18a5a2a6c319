#pragma once

#include "settings/settings.h"
#include "site/cover_index.h"
#include "site/growth_inputs.h"

namespace sunfield {

/// Says how much may be built at each place.
class ZoningMap {
public:
    ZoningMap(const std::vector<Zone>& zones, const Settings& settings);
    ZoningMap(const ZoningMap&) = delete;
    ZoningMap& operator=(const ZoningMap&) = delete;
    ~ZoningMap() = default;

    /// Returns the strictest of the limits at some places.
    [[nodiscard]] Zoning at(std::span<const glm::dvec2> places) const;

    /// Returns the storeys that the limits allow a footprint on a plot, or nothing if there are no limits.
    [[nodiscard]] std::optional<int> storeys(const Zoning& zoning, double footprint_m2, double plot_m2) const;

    [[nodiscard]] double storey_m() const { return storey_m_; }

private:
    std::vector<CoverShape> list(const std::vector<Zone>& zones);

    double storey_m_;
    Zoning elsewhere_;
    std::vector<Zoning> zonings_;
    std::vector<CoverShape> shapes_;
    CoverIndex index_;
};

}  // namespace sunfield
