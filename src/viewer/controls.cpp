#include "viewer/controls.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "core/fail.h"
#include "viewer/setting_controls.h"

namespace sunfield {
namespace {

using Kind = Control::Kind;

constexpr int minutes_per_step = 5;

Control toggle(const char* id, const char* label, const char* help, bool is_on) {
    return {Kind::toggle, id, label, help, to_toml(is_on)};
}

Control slider(const char* id, const char* label, std::string value, int position, int steps) {
    return {.kind = Kind::slider,
            .id = id,
            .label = label,
            .value = std::move(value),
            .position = position,
            .steps = steps};
}

ControlGroup time_controls(const ViewerState& viewer_state) {
    const Calendar& calendar = viewer_state.bundle().calendar;
    const LocalTime time = viewer_state.time();
    const std::string clock = time_text(time.minute) + " " + calendar.clock_name(viewer_state.instant());
    return {"Time",
            {toggle("play_day", "Play day", "Runs through the day (Space)", viewer_state.play == Play::day),
             slider("minute", "Time", is_by_hand(viewer_state.settings().sun) ? "Sun by hand" : clock,
                    static_cast<int>(time.minute) / minutes_per_step, 1440 / minutes_per_step - 1),
             toggle("play_year", "Play year", "Runs through the year at this hour (Y)",
                    viewer_state.play == Play::year),
             slider("day", "Date", calendar.date_text(time.day), time.day, calendar.days() - 1)}};
}

ControlGroup settings_group(const char* title, const std::vector<const char*>& names,
                            const ViewerState& viewer_state) {
    ControlGroup group{title, {}};
    for (const char* name : names) {
        group.controls.push_back(control_of(find_setting(name), viewer_state));
    }
    return group;
}

template <class Value>
Value parsed(const std::string& id, std::string_view text, Range range = {}) {
    Value value{};
    try {
        parse_value(text, range, value);
    } catch (const InputError& expected) {
        refuse("{} is {}, but must be {}.", id, in_quotes(text), expected.what());
    }
    return value;
}

void hold_sun(ViewerState& viewer_state, bool by_hand) {
    if (!by_hand) {
        viewer_state.set_time(viewer_state.time());
        return;
    }
    const SunInSky sun = viewer_state.sun();
    viewer_state.play = Play::paused;
    viewer_state.set({"sun.azimuth", to_toml(std::round(sun.azimuth_deg))});
    viewer_state.set({"sun.altitude", to_toml(std::round(sun.altitude_deg))});
}

/// Returns the camera as a list of numbers: the eye, bearing, pitch, field of view, width and shift, then the
/// eye height when walking, or else 0.
std::string camera_text(const Navigator& navigator) {
    const Camera& camera = navigator.destination();
    std::vector<std::string> numbers;
    for (const double number :
         {camera.eye.x, camera.eye.y, camera.eye.z, camera.bearing_deg, camera.pitch_deg, camera.fov_deg,
          camera.width_m, camera.shift, navigator.eye_height_m().value_or(0)}) {
        numbers.push_back(to_toml(std::round(number * 100) / 100));
    }
    return join(numbers, ",");
}

void place_camera(ViewerState& viewer_state, std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ",");
    const auto number = [&](std::size_t i, Range range) {
        return parsed<double>(fmt::format("number {} of camera", i + 1), i < parts.size() ? parts[i] : "",
                              range);
    };
    constexpr Range anywhere{-5e5, 5e5};
    const double width_m = number(6, {0, 1e6});
    const double eye_m = number(8, {0, 1000});
    viewer_state.place_camera({{number(0, anywhere), number(1, anywhere), number(2, anywhere)},
                               number(3, {-360, 360}),
                               number(4, {0, width_m > 0 ? 80.0 : 180.0}),
                               number(5, {1, 140}),
                               width_m,
                               number(7, {-1, 1})},
                              eye_m > 0 && width_m == 0 ? std::optional(eye_m) : std::nullopt);
}

}  // namespace

std::vector<ControlGroup> main_controls(const ViewerState& viewer_state) {
    const Navigator& navigator = viewer_state.navigator();
    const ControlGroup view{
        "View",
        {{Kind::button, "frame", "Frame all", "Shows the whole site (F)"},
         toggle("plan", "Plan", "Looks straight down, with north up and no perspective (M)",
                navigator.destination().orthographic()),
         toggle("walk", "Walk", "Stands on the ground in the middle of the picture (G)",
                navigator.is_walking()),
         toggle("sun_path", "Sun path", "Draws the sun's arc on this day and at the solstices (U)",
                viewer_state.shows_sun_path),
         toggle("animate", "Wind", "Moves the grass, trees, waves, clouds and light band (I)",
                viewer_state.animates)}};
    ControlGroup look = settings_group("Look", {"look", "quality"}, viewer_state);
    if (viewer_state.scene().land.exists()) {
        look.controls.push_back(control_of(find_setting("blend.view"), viewer_state));
        look.controls.back().label = "Ground";
    }
    const bool by_hand = is_by_hand(viewer_state.settings().sun);
    ControlGroup sun =
        settings_group("Sun", {"sun.altitude", "sun.azimuth", "sun.intensity", "sun.color"}, viewer_state);
    sun.controls.erase(sun.controls.begin(), sun.controls.begin() + (by_hand ? 0 : 2));
    sun.controls.insert(sun.controls.begin(),
                        toggle("by_hand", "Place by hand", "Frees the sun from the date and time", by_hand));
    return {time_controls(viewer_state), view, look, sun};
}

void operate(ViewerState& viewer_state, const std::string& id, const std::string& value, Change change) {
    const auto is_on = [&] { return parsed<bool>(id, value); };
    const int buildings = static_cast<int>(viewer_state.scene().buildings.size());
    const std::map<std::string_view, std::function<void()>> actions{
        {"play_day", [&] { viewer_state.play = is_on() ? Play::day : Play::paused; }},
        {"play_year", [&] { viewer_state.play = is_on() ? Play::year : Play::paused; }},
        {"minute",
         [&] {
             viewer_state.set_time({viewer_state.time().day, parsed<double>(id, value, {0, 1440})});
         }},
        {"day",
         [&] {
             viewer_state.set_time({parsed<int>(id, value, {1, 366}) - 1, viewer_state.time().minute});
         }},
        {"frame",
         [&] {
             viewer_state.frame(viewer_state.navigator().destination().orthographic() ? Framing::top
                                                                                      : Framing::aerial);
         }},
        {"plan", [&] { viewer_state.frame(is_on() ? Framing::top : Framing::aerial); }},
        {"north", [&] { viewer_state.face_north(); }},
        {"walk", [&] { viewer_state.set_walking(is_on()); }},
        {"sun_path", [&] { viewer_state.shows_sun_path = is_on(); }},
        {"animate", [&] { viewer_state.animates = is_on(); }},
        {"by_hand", [&] { hold_sun(viewer_state, is_on()); }},
        {"camera", [&] { place_camera(viewer_state, value); }},
        {"building",
         [&] {
             viewer_state.select(
                 value.empty() ? std::nullopt
                               : std::optional<std::size_t>(parsed<int>(id, value, {0, buildings - 1.0})));
         }},
        {"reset", [&] { viewer_state.reset(value); }}};
    if (const auto action = actions.find(id); action != actions.end()) {
        action->second();
    } else {
        viewer_state.set({id, value}, change);
    }
}

std::string slider_value(const std::string& id, int position) {
    if (id == "minute" || id == "day") {
        return std::to_string(id == "day" ? position + 1 : position * minutes_per_step);
    }
    return value_at(find_setting(id), position);
}

bool press_shortcut(ViewerState& viewer_state, const std::string& key) {
    static const std::map<std::string, std::string> ids{
        {" ", "play_day"}, {"y", "play_year"}, {"f", "frame"},   {"home", "frame"}, {"m", "plan"},
        {"g", "walk"},     {"u", "sun_path"},  {"i", "animate"}, {"n", "north"},    {"escape", "building"}};
    const LocalTime time = viewer_state.time();
    const std::vector<std::string>& looks = find_setting("look").choices;
    if (const auto id = ids.find(key); id != ids.end()) {
        std::string value;
        for (const ControlGroup& group : main_controls(viewer_state)) {
            const auto found = std::ranges::find(group.controls, id->second, &Control::id);
            value = found == group.controls.end() ? value : to_toml(found->value != "true");
        }
        operate(viewer_state, id->second, value);
    } else if (key == "," || key == ".") {
        viewer_state.set_time({time.day, time.minute + (key == "," ? -15 : 15)});
    } else if (key == "[" || key == "]") {
        viewer_state.set_time({time.day + (key == "[" ? -7 : 7), time.minute});
    } else if (key == "enter") {
        viewer_state.click(viewer_state.navigator().middle());
    } else if (key.size() == 1 && key[0] >= '1' && key[0] < '1' + std::ssize(looks)) {
        viewer_state.set({"look", looks[key[0] - '1']});
    } else {
        return false;
    }
    return true;
}

const Assignments& instructions() {
    static const Assignments all{{"Drag, or arrows", "Move; on foot, look around"},
                                 {"Right drag, or Shift and arrows", "Turn and tilt"},
                                 {"Wheel, double click, + -", "Zoom; on foot, go there"},
                                 {"Two fingers", "Zoom, turn and tilt"},
                                 {"W A S D, Q E", "Walk and turn; Shift runs"},
                                 {"Click, or Enter", "Select a building, ripple water"},
                                 {"F, N, G, M", "Frame all, face north, walk, plan"},
                                 {", .  and  [ ]", "Step the time and the date"},
                                 {"Space, Y", "Play the day, the year"},
                                 {"1 2 3 4", "Day, night, neon, clay"}};
    return all;
}

Assignments bookmark(const ViewerState& viewer_state) {
    Assignments all;
    if (viewer_state.has_own_camera()) {
        all.push_back({"camera", camera_text(viewer_state.navigator())});
    }
    if (viewer_state.has_own_time()) {
        all.push_back({"day", std::to_string(viewer_state.time().day + 1)});
        all.push_back({"minute", to_toml(std::round(viewer_state.time().minute * 100) / 100)});
    }
    if (const std::optional<std::size_t> index = viewer_state.selected()) {
        all.push_back({"building", std::to_string(*index)});
    }
    if (viewer_state.shows_sun_path) {
        all.push_back({"sun_path", "true"});
    }
    return all + viewer_state.changes();
}

}  // namespace sunfield
