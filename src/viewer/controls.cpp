#include "viewer/controls.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "core/fail.h"
#include "sun/typed_time.h"
#include "viewer/facts.h"
#include "viewer/places.h"
#include "viewer/setting_controls.h"
#include "viewer/study_controls.h"
#include "viewer/vantage.h"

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
            .steps = steps,
            .typed_id = lower(label)};
}

ControlGroup time_controls(const ViewerState& viewer_state) {
    const Calendar& calendar = viewer_state.bundle().calendar;
    const LocalTime time = viewer_state.time();
    const std::string clock = time_text(time.minute) + " " + calendar.clock_name(viewer_state.instant());
    return {"Time",
            {toggle("play_day", "Play day", "Runs through the day (Space)", viewer_state.play == Play::day),
             slider("minute", "Time",
                    is_by_hand(viewer_state.settings().sun) ? "Sun by hand"
                    : is_false_night(viewer_state)          ? "Night look"
                                                            : clock,
                    static_cast<int>(time.minute) / minutes_per_step, 1440 / minutes_per_step - 1),
             toggle("play_year", "Play year", "Runs through the year at this hour (Y)",
                    viewer_state.play == Play::year),
             slider("day", "Date", calendar.date_text(time.day), time.day, calendar.days() - 1)}};
}

/// Returns the first and the last year on the slider of the years, or no dates if there is no slider.
Years years_offered(const ViewerState& viewer_state) {
    const std::string& chosen = viewer_state.settings().history.years;
    return viewer_state.chosen().run != nullptr ? Years()
           : chosen.empty()                     ? viewer_state.scene().years
                                                : parse_years(chosen);
}

ControlGroup year_controls(const ViewerState& viewer_state) {
    const Years years = years_offered(viewer_state);
    if (!years.is_dated()) {
        return {"Years", {}};
    }
    const auto year =
        static_cast<int>(std::ceil(viewer_state.settings().history.moment.value_or(years.until)));
    return {"Years",
            {slider("years_on", "Year", std::to_string(year),
                    std::clamp<int>(year, years.from, years.until) - years.from, years.until - years.from)}};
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

std::string numbers_text(std::initializer_list<double> values) {
    std::vector<std::string> numbers;
    for (const double number : values) {
        numbers.push_back(to_toml(std::round(number * 100) / 100));
    }
    return join(numbers, ",");
}

double aspect_of(const Navigator& navigator) {
    return static_cast<double>(navigator.view().size.x) / navigator.view().size.y;
}

/// Returns the camera as a list of numbers: the eye, bearing, pitch, field of view, width and shift; the eye
/// height when walking, or else 0; and the window's width and height.
std::string camera_text(const Navigator& navigator) {
    const Camera& camera = navigator.destination();
    const glm::dvec2 size = navigator.view().size;
    return numbers_text({camera.eye.x, camera.eye.y, camera.eye.z, camera.bearing_deg, camera.pitch_deg,
                         camera.fov_deg, camera.width_m, camera.shift, navigator.eye_height_m().value_or(0),
                         size.x, size.y});
}

void probe_spot(ViewerState& viewer_state, std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ",");
    std::array<glm::dvec3, 2> vectors{};
    for (int i = 0; i < 6; ++i) {
        vectors.at(i / 3)[i % 3] = parsed<double>("spot", i < std::ssize(parts) ? parts[i] : "", {-5e5, 5e5});
    }
    if (viewer_state.chosen().run == nullptr || glm::length(vectors[1]) == 0) {
        refuse("there is no result at that spot.");
    }
    viewer_state.probe_at(vectors[0], glm::normalize(vectors[1]));
}

/// Returns the value that a key gives a control: the other state of a toggle, or the next or last choice.
std::string stepped_value(const ViewerState& viewer_state, const std::string& id, int step) {
    for (const ControlGroup& group : main_controls(viewer_state)) {
        const auto found = std::ranges::find(group.controls, id, &Control::id);
        if (found == group.controls.end()) {
            continue;
        }
        const std::vector<std::string>& choices = found->choices;
        const std::ptrdiff_t index = std::ranges::find(choices, found->value) - choices.begin();
        return choices.empty() ? to_toml(found->value != "true")
                               : choices[(index + step + std::ssize(choices)) % std::ssize(choices)];
    }
    return "";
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
    const Camera camera{{number(0, anywhere), number(1, anywhere), number(2, anywhere)},
                        number(3, {-360, 360}),
                        number(4, {0, width_m > 0 ? 80.0 : 180.0}),
                        number(5, {1, 140}),
                        width_m,
                        number(7, {-1, 1})};
    // The links of version 0.1 do not have the sender's window.
    const double aspect = aspect_of(viewer_state.navigator());
    const double own_aspect = parts.size() > 9 ? number(9, {1, 1e5}) / number(10, {1, 1e5}) : aspect;
    viewer_state.place_camera(widened(camera, own_aspect, aspect),
                              eye_m > 0 && width_m == 0 ? std::optional(eye_m) : std::nullopt);
}

}  // namespace

std::vector<ControlGroup> main_controls(const ViewerState& viewer_state) {
    const Navigator& navigator = viewer_state.navigator();
    const ViewerSettings& offered = viewer_state.settings().viewer;
    ControlGroup view{
        "View",
        {{Kind::button, "frame", "Frame all", "Shows the whole site (F)"},
         toggle("plan", "Plan", "Looks straight down, with north up and no perspective (M)",
                navigator.destination().orthographic()),
         toggle("walk", "Walk", "Stands on the ground in the middle of the picture (G)",
                navigator.is_walking()),
         toggle("sun_path", "Sun path", "Draws the sun's arc on this day and at the solstices (U)",
                viewer_state.shows_sun_path),
         toggle("measure", "Measure", "Measures a distance or a height between clicks (R)",
                viewer_state.tool() == Tool::measure)}};
    ControlGroup looks{"Looks", {}};
    if (viewer_state.presentation().streaks) {
        view.controls.push_back(
            toggle("animate", "Play wind", "Sets the wind's particles moving (I)", viewer_state.animates));
    } else if (offered.looks) {
        view.controls.push_back(toggle("animate", "Wind",
                                       "Moves the grass, trees, waves, clouds and light band (I)",
                                       viewer_state.animates));
    }
    if (offered.looks) {
        looks.controls.push_back(control_of(find_setting("look"), viewer_state));
    }
    ControlGroup look = settings_group("Look", {"quality"}, viewer_state);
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
    if (!offered.menus) {
        look.controls.clear();
        sun.controls.clear();
    }
    const std::vector<ControlGroup> study = study_controls(viewer_state);
    return {time_controls(viewer_state), view, looks, look, sun, study.at(0), study.at(1),
            year_controls(viewer_state)};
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
        {"time",
         [&] {
             viewer_state.set_time({viewer_state.time().day, typed_minute(value)});
         }},
        {"date",
         [&] {
             viewer_state.set_time(
                 {typed_day(value, viewer_state.bundle().calendar), viewer_state.time().minute});
         }},
        {"year",
         [&] {
             viewer_state.set({"history.moment", value}, change);
         }},
        {"years_on",
         [&] {
             const int year = years_offered(viewer_state).from + parsed<int>(id, value, {0, latest_year});
             viewer_state.set({"history.moment", std::to_string(year)}, change);
         }},
        {"go", [&] { go_to(viewer_state, value); }},
        {"spot", [&] { probe_spot(viewer_state, value); }},
        {"measure", [&] { viewer_state.use(is_on() ? Tool::measure : Tool::select); }},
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
    } else if (!operate_study(viewer_state, id, value)) {
        viewer_state.set({id, value}, change);
    }
}

std::string slider_value(const std::string& id, int position) {
    if (id == "years_on") {
        return std::to_string(position);
    }
    if (id == "minute" || id == "day") {
        return std::to_string(id == "day" ? position + 1 : position * minutes_per_step);
    }
    return value_at(find_setting(id), position);
}

bool press_shortcut(ViewerState& viewer_state, const std::string& key) {
    static const std::map<std::string, std::string> ids{
        {" ", "play_day"}, {"y", "play_year"}, {"f", "frame"},   {"home", "frame"}, {"m", "plan"},
        {"g", "walk"},     {"u", "sun_path"},  {"i", "animate"}, {"r", "measure"},  {"o", "option"},
        {"c", "colours"},  {"j", "column"},    {"k", "column"}};
    const LocalTime time = viewer_state.time();
    const std::vector<std::string>& looks = find_setting("look").choices;
    if (const auto id = ids.find(key); id != ids.end()) {
        if (const std::string value = stepped_value(viewer_state, id->second, key == "j" ? -1 : 1);
            !value.empty()) {
            operate(viewer_state, id->second, value);
        }
    } else if (key == "n") {
        viewer_state.face_north();
    } else if (key == "escape") {
        viewer_state.use(Tool::select);
        viewer_state.select(std::nullopt);
    } else if (key == "," || key == ".") {
        viewer_state.set_time({time.day, time.minute + (key == "," ? -15 : 15)});
    } else if (key == "[" || key == "]") {
        viewer_state.set_time({time.day + (key == "[" ? -7 : 7), time.minute});
    } else if (key == "enter") {
        viewer_state.click(viewer_state.navigator().middle());
    } else if (key.size() == 1 && key[0] >= '1' && key[0] < '1' + std::ssize(looks) &&
               viewer_state.settings().viewer.looks) {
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
                                 {"R", "Measure"},
                                 {"O, C, J K", "Next option, colours, step the results"},
                                 {"1 2 3 4", "Day, night, neon, clay"}};
    return all;
}

Assignments bookmark(const ViewerState& viewer_state) {
    Assignments all = study_bookmark(viewer_state);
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
    if (const Probe* probe = viewer_state.probe()) {
        const glm::dvec3 point = probe->point;
        all.push_back({"spot", numbers_text({point.x, point.y, point.z, probe->normal.x, probe->normal.y,
                                             probe->normal.z})});
    }
    if (viewer_state.shows_sun_path != viewer_state.settings().sun.path) {
        all.push_back({"sun_path", to_toml(viewer_state.shows_sun_path)});
    }
    return all + viewer_state.changes();
}

}  // namespace sunfield
