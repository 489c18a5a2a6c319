#include "api/film_plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/fail.h"
#include "core/text.h"

namespace sunfield {
namespace {

constexpr double usual_duration_s = 10;

Moment parse_until(const std::string& until, const Moment& start, bool has_start, LatLon place) {
    if (until.find(':') > 2) {
        if (!has_start) {
            refuse("--until has a date, so the film needs a first time too. Add --time.");
        }
        return parse_moment(until, start.zone, place);
    }
    const auto on_day_of = [&](Instant day) {
        return parse_moment(start.format(day).substr(0, 11) + until, start.zone, place);
    };
    const Moment same_day = on_day_of(start.instant);
    return same_day.instant.unix_s > start.instant.unix_s + 1
               ? same_day
               : on_day_of({start.instant.unix_s + seconds_per_day});
}

/// Returns the rate nearest to `rate` that fits a whole number of cycles into a film. `cycles` is the number
/// that a rate of 1 gives.
double whole_cycles(double rate, double cycles) {
    return rate == 0 ? 0 : std::max(std::round(rate * cycles), 1.0) / cycles;
}

}  // namespace

Timeline::Timeline(const Settings& settings, LatLon place)
    : settings_(settings), place_(place), start_(parse_moment(settings.sun.time, settings.sun.zone, place)) {
    const std::string until(trim(settings.film.until));
    if (until.empty()) {
        return;
    }
    if (settings.sun.azimuth_deg || settings.sun.altitude_deg) {
        refuse("--until moves the sun by the clock, but it is placed by hand. Use --time in place of --sun.");
    }
    const Moment end = parse_until(until, start_, !trim(settings.sun.time).empty(), place);
    span_s_ = end.instant.unix_s - start_.instant.unix_s;
    if (span_s_ <= 0) {
        refuse("--until is {}, which is not after the film's first time, {}.", in_quotes(until),
               start_.format(start_.instant));
    }
    by_day_ = settings.film.step == FilmStep::day ||
              (settings.film.step == FilmStep::automatic && span_s_ > 7.5 * seconds_per_day);
    if (by_day_ && span_s_ < 0.5 * seconds_per_day) {
        refuse("film.step is day, so --until must be on a later date than --time.");
    }
}

// Clock time keeps the first day's offset, or the sun would jump when daylight saving starts.
Moment Timeline::days_later(double days) const {
    Moment moment = start_;
    const double later_s = days * seconds_per_day;
    moment.instant =
        start_.zone.empty()
            ? from_true_solar_time(true_solar_time(start_.instant, place_.lon) + later_s, place_.lon)
            : Instant{start_.instant.unix_s + later_s};
    return moment;
}

PlacedSun Timeline::sun(double fraction) const {
    if (!by_day_) {
        Moment moment = start_;
        moment.instant.unix_s += fraction * span_s_;
        return sun_at(moment, settings_, place_);
    }
    const double day = fraction * std::round(span_s_ / seconds_per_day);
    PlacedSun sun = sun_at(days_later(std::floor(day)), settings_, place_);
    sun.to_sun = glm::normalize(
        glm::mix(sun.to_sun, sun_at(days_later(std::ceil(day)), settings_, place_).to_sun, glm::fract(day)));
    return sun;
}

std::string Timeline::description() const {
    Moment end = by_day_ ? days_later(std::round(span_s_ / seconds_per_day)) : start_;
    end.instant.unix_s += by_day_ ? 0 : span_s_;
    return fmt::format("Sun: {}from {} to {}", by_day_ ? "at one hour of each day, " : "",
                       start_.format(start_.instant), describe(end));
}

FilmPlan::FilmPlan(const Scene& scene, const Settings& settings, std::vector<Keyframe> keyframes)
    : scene_(scene),
      settings_(settings),
      keyframes_(std::move(keyframes)),
      timeline_(settings, scene.origin) {
    const FilmSettings& film = settings.film;
    years_ = settings.history.years.empty() ? Years() : parse_years(settings.history.years);
    if (years_.is_dated() && std::ranges::none_of(scene.buildings, &Years::is_dated, &SceneBuilding::years)) {
        refuse(
            "no building has a date, so --years has nothing to show. Name the field that holds them with "
            "--year-field.");
    }
    if (film.orbit) {
        keyframes_.clear();
    }
    const double duration = film.duration_s.value_or(
        keyframes_.size() > 1 ? keyframes_.back().time_s + 1.0 / film.fps : usual_duration_s);
    frames_ = std::max(static_cast<int>(std::lround(duration * film.fps)), 1);
    const glm::dvec3 to_sun = timeline_.sun(0.5).to_sun;
    if (film.orbit) {
        orbit_.emplace(scene, settings, to_sun);
    } else if (keyframes_.empty()) {
        fixed_ = frame_scene(scene, settings, to_sun);
    }
    if (film.orbit && !timeline_.moves() && !years_.is_dated()) {
        settings_.wind.frequency =
            whole_cycles(settings.wind.frequency, duration_s() / (2 * std::numbers::pi));
        settings_.band.speed = whole_cycles(settings.band.speed, 0.35 * duration_s());
        fades_ = settings.pass == Pass::color && (scene.land.has_water || settings.clouds.coverage > 0);
    }
}

FilmPlan::Still FilmPlan::frame(int index) const {
    const double time_s = static_cast<double>(index) / settings_.film.fps;
    Still still{settings_, fixed_, timeline_.sun(static_cast<double>(index) / std::max(frames_ - 1, 1))};
    still.settings.elapsed_s += time_s;
    if (orbit_) {
        still.camera = orbit_->at(static_cast<double>(index) / frames_);
    } else if (!keyframes_.empty()) {
        still.camera = along_keyframes(keyframes_, time_s, scene_.land.terrain);
    }
    if (years_.is_dated()) {
        // The film rests for a little on its last year, and a building takes about a second to rise.
        constexpr double moving_share = 0.92;
        const double span = years_.until - years_.from;
        const double share = frames_ == 1 ? 1 : std::min(index / (moving_share * (frames_ - 1)), 1.0);
        still.year = {years_.from + share * span, std::clamp(span / duration_s(), 1.0, 4.0),
                      static_cast<double>(years_.from)};
    }
    if (fades_) {
        still.fade = glm::smoothstep(duration_s() - std::min(1.5, duration_s() / 3), duration_s(), time_s);
    }
    return still;
}

}  // namespace sunfield
