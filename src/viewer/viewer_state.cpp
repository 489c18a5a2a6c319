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
    if (!settings.history.years.empty()) {
        static_cast<void>(parse_years(settings.history.years));
    }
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
    : bundle_(std::make_shared<SceneBundle>(std::move(bundle))),
      choice_(first_choice(*bundle_)),
      chosen_(find_chosen(*bundle_, choice_, bundle_->instant)),
      presentation_(present_chosen(chosen_, true)),
      settings_(resolve(bundle_->settings)),
      time_(bundle_->calendar.local(bundle_->instant)),
      navigator_(framed(settings_.camera, window)),
      last_seen_(navigator_.camera()) {
    adopt({});
    shows_sun_path = settings_.sun.path;
    if (const std::optional<int> index = settings_.style.selected;
        index && *index < std::ssize(scene().buildings)) {
        select(*index);
    }
}

void ViewerState::choose(StudyChoice choice) {
    const ChosenResult chosen = find_chosen(*bundle_, choice, instant());
    choice.option = chosen.site->option;
    choice.compared_option = chosen.run != nullptr ? chosen.run->option : choice.compared_option;
    const bool is_hourly = chosen.column != nullptr && !chosen.column->series.empty();
    if ((choice.option != choice_.option && !is_hourly) || !choice.has_colours) {
        bring_shadows_on();
    }
    const BundledSite& earlier = site();
    presentation_ = present_chosen(chosen, choice.has_colours);
    chosen_ = chosen;
    choice_ = std::move(choice);
    note(Change::step);
    if (&earlier == &site()) {
        return;
    }
    navigator_.set_scene(scene());
    const std::shared_ptr<const Probe> probe = probe_;
    const std::optional<std::size_t> before = selection_.building;
    const BuildingKey key = before ? earlier.key_of(*before) : proposed_key;
    const std::optional<std::size_t> now = key < proposed_key ? site().index_of(key) : std::nullopt;
    select(now && !std::binary_search(site().absent.begin(), site().absent.end(), *now) ? now : std::nullopt);
    if (probe && (!before || selection_.building)) {
        probe_at(probe->point, probe->normal);
    }
}

void ViewerState::bring_shadows_on() {
    if (chosen_.run != nullptr && !assigns(changes_, "shadows.enabled") && !settings_.shadows.enabled) {
        set({"shadows.enabled", "true"});
    }
}

Navigator ViewerState::framed(const CameraSettings& chosen, glm::ivec2 window) const {
    Settings settings = settings_;
    settings.camera = chosen;
    settings.picture.size = window;
    Camera camera = frame_scene(scene(), settings, sun().to_sun());
    // A camera that was aimed for a wide picture would show an upright phone only its middle.
    if (window.x < window.y && (chosen.position || chosen.distance_m)) {
        const glm::dvec2 size = settings_.picture.size;
        camera = widened(camera, size.x / size.y, static_cast<double>(window.x) / window.y);
    }
    const bool walks = chosen.is_on_foot();
    return {scene(), window, camera,
            walks ? std::optional(camera.eye.z - scene().land.terrain.z(camera.eye)) : std::nullopt};
}

void ViewerState::carry_on_from(const ViewerState& earlier) {
    const auto is_as_before = [&](std::string_view prefix) {
        return under(bundle_->settings, prefix) == under(earlier.bundle_->settings, prefix);
    };
    Assignments kept = earlier.changes_;
    std::erase_if(kept, [&](const Assignment& one) { return !is_as_before(one.key); });
    adopt(kept);
    if (is_as_before("sun.time") && earlier.has_own_time_) {
        time_ = earlier.time_;
        has_own_time_ = true;
        follow_clock();
    }
    const StudyChoice& choice = earlier.choice_;
    const bool is_same_study =
        bundle_->study == earlier.bundle_->study && bundle_->options == earlier.bundle_->options;
    if (is_same_study && choice != first_choice(*earlier.bundle_)) {
        choose(choice);
    } else if (bundle_->options == earlier.bundle_->options && bundle_->runs.empty()) {
        choose({choice.option, choice.option, "", ""});
    }
    if (bundle_->study != earlier.bundle_->study) {
        reset("shadows.enabled");
    }
    if ((is_as_before("camera.") || bundle_->study != earlier.bundle_->study) && earlier.has_own_camera_) {
        carry_camera_from(earlier);
    }
    if (const std::optional<std::size_t> index = earlier.selected();
        index && *index < site().names.size() && site().names[*index] == earlier.site().names.at(*index)) {
        select(index);
    }
    play = earlier.play;
    animates = earlier.animates;
    shows_sun_path = is_as_before("sun.path") ? earlier.shows_sun_path : shows_sun_path;
}

void ViewerState::carry_camera_from(const ViewerState& earlier) {
    const LatLon before = earlier.scene().origin;
    const LatLon now = scene().origin;
    const double metres_per_degree = glm::radians(earth_radius_m);
    const glm::dvec3 shift_m =
        metres_per_degree *
        glm::dvec3((before.lon - now.lon) * std::cos(glm::radians(now.lat)), before.lat - now.lat, 0);
    if (glm::length(shift_m) < 5000) {
        Camera camera = earlier.navigator_.destination();
        const double above_m = camera.eye.z - earlier.scene().land.terrain.z(camera.eye);
        camera.eye += shift_m;
        camera.eye.z =
            &scene() == &earlier.scene() ? camera.eye.z : scene().land.terrain.z(camera.eye) + above_m;
        place_camera(camera, earlier.navigator_.eye_height_m());
    }
}

void ViewerState::adopt(Assignments changes) {
    const Assignments chosen = bundle_->settings + changes;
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
    return assigns(bundle_->settings, key) || assigns(changes_, key);
}

void ViewerState::reset(std::string_view key) {
    Assignments changes = changes_;
    std::erase_if(changes, [&](const Assignment& one) { return one.key == key; });
    adopt(changes);
}

void ViewerState::set_time(LocalTime time) {
    for (const char* key : {"sun.azimuth", "sun.altitude"}) {
        if (is_by_hand(settings_.sun)) {
            assigns(bundle_->settings, key) ? set({key, "auto"}) : reset(key);
        }
    }
    time_ = {std::clamp(time.day, 0, bundle_->calendar.days() - 1),
             std::clamp(time.minute, 0.0, minutes_per_day - 1)};
    has_own_time_ = true;
    follow_clock();
    // The hours of a series have the shadows in their colours already.
    if (chosen_.column == nullptr || chosen_.column->series.empty()) {
        bring_shadows_on();
    }
    note(Change::motion);
}

void ViewerState::follow_clock() {
    const BundledColumn* earlier = chosen_.column;
    chosen_ = find_chosen(*bundle_, choice_, instant());
    if (chosen_.column != earlier) {
        presentation_ = present_chosen(chosen_, choice_.has_colours);
    }
}

SunPathDay ViewerState::sun_day() const {
    return {bundle_->calendar, time_.day, scene().origin, settings_.sun.refraction, sun().to_sun()};
}

Instant ViewerState::instant() const {
    return has_own_time_ ? bundle_->calendar.instant(time_) : bundle_->instant;
}

void ViewerState::resize(glm::ivec2 window) {
    if (window != navigator_.view().size && !has_own_camera_) {
        navigator_ = framed(resolve(bundle_->settings).camera, window);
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
    Settings settings = settings_;
    settings.camera = {};
    settings.camera.framing = framing;
    settings.camera.zoom = 0.8;  // Keep the site clear of the controls.
    settings.picture.size = navigator_.view().size;
    // A plan is framed as if the sun stood overhead, since a low sun's shadows would leave the site a speck.
    navigator_.fly_to(
        frame_scene(scene(), settings, framing == Framing::top ? glm::dvec3(0, 0, 1) : sun().to_sun()),
        std::nullopt);
}

void ViewerState::show_view(const BundledView& view) {
    const Navigator there = framed(resolve(view.settings).camera, navigator_.view().size);
    const double above_m = there.camera().eye.z - scene().land.terrain.z(there.camera().eye);
    const bool stands = !there.camera().orthographic() && above_m < 2 * usual_eye_m;
    navigator_.fly_to(there.camera(), stands ? std::optional(above_m) : std::nullopt);
}

void ViewerState::fly_to(const Box3& box, glm::dvec2 facing) {
    navigator_.fly_to(overlook(scene(), box, facing, {navigator_.destination(), navigator_.view().size}),
                      std::nullopt);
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
    if (tool_ != Tool::select) {
        if (tool_ == Tool::measure && marks.size() == 2) {
            marks.clear();
        }
        if (hit) {
            marks.push_back(hit->point);
        }
        return;
    }
    const bool is_unbuilt = hit && hit->building && settings_.history.moment &&
                            !scene().buildings[*hit->building].years.include(*settings_.history.moment);
    select(hit && !is_unbuilt ? hit->building : std::nullopt);
    if (hit && chosen_.run != nullptr) {
        probe_at(hit->point, hit->normal);
        return;
    }
    if (hit && !hit->building && is_water(scene().land, hit->point)) {
        const View view = navigator_.view();
        if (selection_.ripples.size() == Ripple::most) {
            selection_.ripples.erase(selection_.ripples.begin());
        }
        selection_.ripples.push_back(
            {hit->point, 0.4 * view.size.y * view.metres_per_pixel(view.depth_of(hit->point))});
    }
}

void ViewerState::probe_at(glm::dvec3 point, glm::dvec3 normal) {
    const Terrain& terrain = scene().land.terrain;
    const auto fall = [&](glm::dvec2 step) {
        return terrain.z(glm::dvec2(point) - step) - terrain.z(glm::dvec2(point) + step);
    };
    const glm::dvec3 facing =
        selection_.building ? normal : glm::normalize(glm::dvec3(fall({1, 0}), fall({0, 1}), 2));
    probe_ = std::make_shared<Probe>(Probe{point, normal, obstructions_from(scene(), point, facing)});
}

void ViewerState::use(Tool tool) {
    tool_ = tool;
    marks.clear();
    if (tool != Tool::select) {
        select(std::nullopt);
    }
}

void ViewerState::select(std::optional<std::size_t> building) {
    probe_.reset();
    selected_bounds_ = building && chosen_.run != nullptr ? building_bounds(scene(), *building) : Box3();
    if (std::exchange(selection_.building, building) != building) {
        note(Change::step);
    }
}

void ViewerState::run_clock(double seconds) {
    const Calendar& calendar = bundle_->calendar;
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
        // Particles are drawn over the finished picture, so their motion must not start it anew.
        const Change other = change_;
        set({"elapsed", rounded(std::fmod(settings_.elapsed_s + seconds, 1e5))}, Change::motion);
        change_ = moves_streaks() ? other : change_;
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
    const bool has_date =
        !settings_.sun.time.empty() || time_.day != bundle_->calendar.local(bundle_->instant).day;
    return {navigator_.camera(), placed.to_sun(), placed.solar_hour,
            selection_,          false,           has_date ? std::optional(instant()) : std::nullopt};
}

Assignments ViewerState::as_settings() const {
    Assignments all =
        changes_ + camera_settings(navigator_.destination()) +
        Assignments{{"sun.time", bundle_->calendar.iso(instant())}, {"site.origin", to_toml(scene().origin)}};
    if (shows_sun_path != settings_.sun.path) {
        all.push_back({"sun.path", to_toml(shows_sun_path)});
    }
    if (selection_.building || settings_.style.selected) {
        all.push_back(
            {"style.selected", selection_.building ? std::to_string(*selection_.building) : "auto"});
    }
    if (!bundle_->options.empty()) {
        all.push_back({"proposal.option", site().option});
    }
    if (chosen_.run != nullptr) {
        all.push_back({"study.keeps_view", "true"});
    }
    if (chosen_.column != nullptr && !chosen_.is_borrowed()) {
        all.push_back({"study.show", chosen_.column->name});
    }
    return all;
}

}  // namespace sunfield
