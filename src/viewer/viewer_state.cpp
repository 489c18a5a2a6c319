#include "viewer/viewer_state.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "material/ground_layers.h"
#include "view/framing.h"
#include "viewer/vantage.h"

namespace sunfield {
namespace {

constexpr double minutes_per_day = 1440;
constexpr double ripple_s = 2.5;
constexpr double usual_eye_m = 1.7;

/// Returns the assignments whose keys start with `prefix`.
Assignments under(Assignments assignments, std::string_view prefix) {
    std::erase_if(assignments, [&](const Assignment& one) { return !one.key.starts_with(prefix); });
    return assignments;
}

Settings for_a_window(const Assignments& chosen) {
    Settings settings = resolve(chosen);
    settings.picture.transparent = Transparency::none;
    return settings;
}

std::string rounded(double value) {
    return to_toml(std::round(value * 1000) / 1000);
}

/// Returns the settings that reproduce a camera. They also clear every camera setting that could overrule
/// them.
Assignments camera_settings(const Camera& camera) {
    const bool is_map = camera.orthographic();
    const std::string eye =
        fmt::format("{},{},{}", rounded(camera.eye.x), rounded(camera.eye.y), rounded(camera.eye.z));
    return {{"camera.framing", is_map ? "top" : "aerial"},
            {"camera.position", eye},
            {"camera.target", "auto"},
            {"camera.bearing", rounded(camera.bearing_deg)},
            {"camera.pitch", rounded(camera.pitch_deg)},
            {"camera.distance", "auto"},
            {"camera.fov", rounded(camera.fov_deg)},
            {"camera.width", is_map ? rounded(camera.width_m) : "auto"},
            {"camera.shift", rounded(camera.shift)}};
}

}  // namespace

bool applies_at_once(const Setting& setting) {
    return setting.stage == Stage::frame && setting.name != "sun.time" && setting.name != "sun.zone";
}

ViewerState::ViewerState(SceneBundle bundle, glm::ivec2 window)
    : bundle_(std::move(bundle)),
      settings_(resolve(bundle_.settings)),
      time_(bundle_.calendar.local(bundle_.instant)),
      navigator_(framed(settings_.camera, window)),
      last_seen_(navigator_.camera()) {
    adopt({});
}

Navigator ViewerState::framed(const CameraSettings& chosen, glm::ivec2 window) const {
    Settings settings = settings_;
    settings.camera = chosen;
    settings.picture.size = window;
    const Camera camera = frame_scene(scene(), settings, sun().to_sun());
    const bool walks = chosen.framing == Framing::street;
    return {scene(), window, camera,
            walks ? std::optional(camera.eye.z - scene().land.terrain.z(camera.eye)) : std::nullopt};
}

void ViewerState::carry_on_from(const ViewerState& earlier) {
    const auto is_as_before = [&](std::string_view prefix) {
        return under(bundle_.settings, prefix) == under(earlier.bundle_.settings, prefix);
    };
    Assignments kept = earlier.changes_;
    std::erase_if(kept, [&](const Assignment& one) { return !is_as_before(one.key); });
    adopt(kept);
    if (is_as_before("sun.time") && earlier.has_own_time_) {
        time_ = earlier.time_;
        has_own_time_ = true;
    }
    const LatLon before = earlier.scene().origin;
    const LatLon now = scene().origin;
    const double metres_per_degree = glm::radians(earth_radius_m);
    const glm::dvec3 shift_m =
        metres_per_degree *
        glm::dvec3((before.lon - now.lon) * std::cos(glm::radians(now.lat)), before.lat - now.lat, 0);
    if (is_as_before("camera.") && earlier.has_own_camera_ && glm::length(shift_m) < 5000) {
        Camera camera = earlier.navigator_.destination();
        const double above_m = camera.eye.z - earlier.scene().land.terrain.z(camera.eye);
        camera.eye += shift_m;
        camera.eye.z = bundle_.scene == earlier.bundle_.scene ? camera.eye.z
                                                              : scene().land.terrain.z(camera.eye) + above_m;
        place_camera(camera, earlier.navigator_.eye_height_m());
    }
    if (bundle_.scene == earlier.bundle_.scene) {
        selection_ = earlier.selection_;
    }
    play = earlier.play;
    animates = earlier.animates;
    shows_sun_path = earlier.shows_sun_path;
}

void ViewerState::adopt(Assignments changes) {
    const Assignments chosen = bundle_.settings + changes;
    Settings settings = for_a_window(chosen);
    if (scene().land.exists()) {
        static_cast<void>(ground_layers(scene(), settings));  // Bad layers throw now, not at every frame.
    }
    settings_ = std::move(settings);
    fast_settings_ = for_a_window(chosen + Assignments{{"quality", "fast"}});
    changes_ = std::move(changes);
    note(Change::step);
}

void ViewerState::set(const Assignment& assignment, Change change) {
    const Setting& setting = find_setting(assignment.key);
    if (!applies_at_once(setting)) {
        refuse("{} cannot be changed without the site's files.", setting.name);
    }
    Assignments changes = changes_;
    replace(changes, assignment);
    adopt(changes);
    note(change);
}

bool ViewerState::has_chosen(std::string_view key) const {
    return assigns(bundle_.settings, key) || assigns(changes_, key);
}

void ViewerState::reset(std::string_view key) {
    Assignments changes = changes_;
    std::erase_if(changes, [&](const Assignment& one) { return one.key == key; });
    adopt(changes);
}

void ViewerState::set_time(LocalTime time) {
    for (const char* key : {"sun.azimuth", "sun.altitude"}) {
        if (is_by_hand(settings_.sun)) {
            assigns(bundle_.settings, key) ? set({key, "auto"}) : reset(key);
        }
    }
    time_ = {std::clamp(time.day, 0, bundle_.calendar.days() - 1),
             std::clamp(time.minute, 0.0, minutes_per_day - 1)};
    has_own_time_ = true;
    note(Change::motion);
}

Instant ViewerState::instant() const {
    return has_own_time_ ? bundle_.calendar.instant(time_) : bundle_.instant;
}

void ViewerState::resize(glm::ivec2 window) {
    if (window != navigator_.view().size && !has_own_camera_) {
        navigator_ = framed(resolve(bundle_.settings).camera, window);
        last_seen_ = navigator_.camera();
    }
    navigator_.resize(window);
    note(Change::motion);
}

void ViewerState::place_camera(const Camera& camera, std::optional<double> eye_height_m) {
    navigator_ = {scene(), navigator_.view().size, camera, eye_height_m};
    has_own_camera_ = true;
    note(Change::motion);
}

void ViewerState::frame(Framing framing) {
    CameraSettings chosen;
    chosen.framing = framing;
    chosen.zoom = 0.8;  // Keep the site clear of the controls.
    const Navigator there = framed(chosen, navigator_.view().size);
    navigator_.fly_to(there.camera(), there.eye_height_m());
}

void ViewerState::face_north() {
    navigator_.stop();
    navigator_.grab(navigator_.middle());
    navigator_.ease({.turn_deg = {-navigator_.destination().bearing_deg, 0}});
}

void ViewerState::set_walking(bool wanted) {
    if (wanted == navigator_.is_walking()) {
        return;
    }
    if (!wanted) {
        navigator_.fly_to(lift_off(scene(), navigator_.destination()), std::nullopt);
        return;
    }
    const double eye_m = settings_.camera.eye_height_m.value_or(usual_eye_m);
    const glm::dvec3 middle = navigator_.grab(navigator_.middle());
    navigator_.fly_to(set_down(scene(), middle, navigator_.camera().bearing_deg, eye_m, sun().to_sun()),
                      eye_m);
}

void ViewerState::click(glm::dvec2 pixel) {
    const std::optional<Hit> hit = navigator_.pick_at(pixel);
    if (hit && presentation().overlay.exists()) {
        const Terrain& terrain = scene().land.terrain;
        const auto fall = [&](glm::dvec2 step) {
            return terrain.z(glm::dvec2(hit->point) - step) - terrain.z(glm::dvec2(hit->point) + step);
        };
        const glm::dvec3 normal =
            hit->building ? hit->normal : glm::normalize(glm::dvec3(fall({1, 0}), fall({0, 1}), 2));
        probe_ = std::make_shared<Probe>(
            Probe{hit->point, presentation().overlay.value_at(hit->point, hit->normal),
                  obstructions_from(scene(), hit->point, normal), hit->building});
        return;
    }
    select(hit ? hit->building : std::nullopt);
    if (hit && !hit->building && is_water(scene().land, hit->point)) {
        const View view = navigator_.view();
        if (selection_.ripples.size() == Ripple::most) {
            selection_.ripples.erase(selection_.ripples.begin());
        }
        selection_.ripples.push_back(
            {hit->point, 0.4 * view.size.y * view.metres_per_pixel(view.depth_of(hit->point))});
    }
}

void ViewerState::select(std::optional<std::size_t> building) {
    probe_.reset();
    if (std::exchange(selection_.building, building) != building) {
        note(Change::step);
    }
}

void ViewerState::run_clock(double seconds) {
    const Calendar& calendar = bundle_.calendar;
    LocalTime time = time_;
    if (play == Play::year) {
        double days = 0;
        part_of_day_ = std::modf(part_of_day_ + 24 * seconds, &days);
        time.day = (time.day + static_cast<int>(days)) % calendar.days();
    } else {
        const double minutes_a_second = sun().altitude_deg > -8 ? 50 : 250;
        time.minute += minutes_a_second * seconds;
        time.minute = time.minute > minutes_per_day - 1 ? 0 : time.minute;
    }
    set_time(time);
}

Change ViewerState::advance(double seconds) {
    if (navigator_.advance(seconds) || last_seen_ != navigator_.camera()) {
        last_seen_ = navigator_.camera();
        has_own_camera_ = true;
        note(Change::motion);
    }
    seconds = std::min(seconds, 0.25);  // One slow frame must not skip a ripple or an hour.
    if (play != Play::paused) {
        run_clock(seconds);
    }
    if (animates) {
        set({"elapsed", rounded(std::fmod(settings_.elapsed_s + seconds, 1e5))}, Change::motion);
    }
    for (Ripple& ripple : selection_.ripples) {
        ripple.age += seconds / ripple_s;
        note(Change::motion);
    }
    std::erase_if(selection_.ripples, [](const Ripple& ripple) { return ripple.age >= 1; });
    return std::exchange(change_, Change::none);
}

bool ViewerState::shows_legend() const {
    const bool is_in_the_dark =
        settings_.sky.night && !settings_.style.color_by.empty() && !presentation().overlay.exists();
    return settings_.style.legend && !presentation().legend.title.empty() && !is_in_the_dark;
}

Shot ViewerState::shot() const {
    const SunInSky placed = sun();
    return {navigator_.camera(), placed.to_sun(), placed.solar_hour, selection_};
}

Assignments ViewerState::as_settings() const {
    const LatLon origin = scene().origin;
    return changes_ + camera_settings(navigator_.destination()) +
           Assignments{{"sun.time", bundle_.calendar.iso(instant())}, {"site.origin", to_toml(origin)}};
}

}  // namespace sunfield
