#include "viewer/easel.h"

#include <algorithm>

namespace sunfield {
namespace {

/// A full sample cannot be interrupted, so it waits to see whether a motion goes on.
constexpr double settling_s = 0.25;

/// If a full sample is quicker than this, a single change is not worth the flash of a draft.
constexpr double tolerable_s = 0.6;

}  // namespace

void Easel::load(std::shared_ptr<const Scene> scene) {
    if (scene != scene_) {
        renderer_.load(*scene);
        scene_ = std::move(scene);
        stage_ = Stage::needs_draft;
    }
}

void Easel::land_flights(double now_s) {
    for (; !flights_.empty() && flights_.front().fence.is_passed(); flights_.pop_front()) {
        const double taken_s = now_s - std::max(flights_.front().start_s, landed_s_);
        landed_s_ = now_s;
        if (flights_.front().is_draft) {
            pace_.record(taken_s);
        } else {
            sample_s_ = taken_s;
        }
    }
}

bool Easel::work(const Visit& visit, Change change, glm::ivec2 size, double now_s) {
    land_flights(now_s);
    if (change == Change::motion) {
        moved_s_ = now_s;
    }
    if (change != Change::none) {
        const bool wants_draft =
            change == Change::motion || stage_ == Stage::needs_draft || sample_s_ > tolerable_s;
        stage_ = wants_draft ? Stage::needs_draft : Stage::needs_start;
    }
    const bool is_draft = stage_ == Stage::needs_draft;
    // A browser reports a frame as finished only some frames later, which must not hold up a fast machine.
    const std::size_t most_flights = is_draft && pace_.is_at_best() ? 3 : 1;
    if (stage_ == Stage::done || flights_.size() >= most_flights ||
        (!is_draft && now_s < moved_s_ + settling_s)) {
        return false;
    }
    if (is_draft) {
        renderer_.start(pace_.draft(visit, size), visit.shot());
        renderer_.refine();
        stage_ = Stage::needs_start;
    } else {
        draw_sample(visit, size);
    }
    flights_.emplace_back(now_s, is_draft);
    has_picture_ = true;
    return true;
}

void Easel::draw_sample(const Visit& visit, glm::ivec2 size) {
    if (stage_ != Stage::refining) {
        Settings settings = visit.settings();
        settings.picture.size = size;
        renderer_.start(settings, visit.shot());
    }
    stage_ = renderer_.refine() ? Stage::refining : Stage::done;
}

void Easel::finish(const Visit& visit, glm::ivec2 size) {
    stage_ = Stage::needs_start;
    while (stage_ != Stage::done) {
        draw_sample(visit, size);
    }
    has_picture_ = true;
}

}  // namespace sunfield
