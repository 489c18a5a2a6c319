#include "viewer/dynamic_resolution.h"

#include <algorithm>
#include <array>

namespace sunfield {
namespace {

/// The resolution at each level, as a fraction of the window's. All levels but the first use the fast
/// quality.
constexpr std::array scales{1.0, 1.0, 0.7, 0.5, 0.35, 0.25};

/// The fewest pixels on the shorter side of a draft. Any fewer are a blur, however slow the machine.
constexpr double fewest_lines = 220;

constexpr double slow_s = 0.07;
constexpr double quick_s = 0.036;

}  // namespace

DynamicResolution::DynamicResolution(bool is_software)
    : is_software_(is_software), level_(is_software ? 3 : 0) {}

// This uses the median time, because compiling a shader makes one frame slow at any level.
void DynamicResolution::record(double frame_s) {
    recent_s_.insert(std::ranges::upper_bound(recent_s_, frame_s), frame_s);
    const std::size_t count = recent_s_.size();
    const double median_s = recent_s_[(count - 1) / 2];
    if (count >= 3 && median_s > slow_s) {
        level_ = std::min<int>(level_ + 1, scales.size() - 1);
        best_allowed_ = level_;
    } else if (count >= 12) {
        best_allowed_ = median_s < quick_s / 2 ? 0 : best_allowed_;
        level_ = std::max(median_s < quick_s ? level_ - 1 : level_, best_allowed_);
    } else {
        return;
    }
    recent_s_.clear();
}

Settings DynamicResolution::at_rest(const ViewerState& viewer_state, glm::ivec2 size) const {
    Settings settings = viewer_state.settings();
    settings.picture.size = size;
    if (settings.quality == Quality::balanced && !viewer_state.has_chosen("render.samples")) {
        settings.render.samples = is_software_ ? 4 : 16;
    }
    return settings;
}

Settings DynamicResolution::draft(const ViewerState& viewer_state, glm::ivec2 size) const {
    const double scale = std::min(std::max(scales.at(level_), fewest_lines / std::min(size.x, size.y)), 1.0);
    Settings settings = is_at_best() ? viewer_state.settings() : viewer_state.fast_settings();
    settings.picture.size = glm::max(glm::ivec2(glm::round(glm::dvec2(size) * scale)), 1);
    settings.render.samples = 1;
    if (const double share = scales.at(level_); share <= 0.5) {
        settings.shadows.map_size = std::min(settings.shadows.map_size, share < 0.5 ? 768 : 1024);
        settings.shadows.cascades = std::min(settings.shadows.cascades, 2);
        settings.grass.budget = static_cast<int>(settings.grass.budget * share / 2);
        settings.trees.detail = share < 0.5 ? 0.05 : 0.15;
        settings.water.reflections = share < 0.5 ? 0 : settings.water.reflections;
    }
    return settings;
}

}  // namespace sunfield
