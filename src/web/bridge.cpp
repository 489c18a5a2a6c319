// Exposes the viewer as two C functions for the page's script to call. Requests and answers are JSON.

#include <nlohmann/json.hpp>

#include "core/fail.h"
#include "render/gl/driver.h"
#include "scene/bundle_bytes.h"
#include "viewer/drawing.h"
#include "viewer/facts.h"
#include "viewer/places.h"
#include "viewer/setting_controls.h"
#include "viewer/viewer.h"

namespace sunfield {
namespace {

using Json = nlohmann::json;

Json json_of(const Assignments& pairs) {
    Json list = Json::array();
    for (const Assignment& pair : pairs) {
        list.push_back(Json::array({pair.key, pair.value}));
    }
    return list;
}

Json json_of(const std::vector<ControlGroup>& groups) {
    constexpr std::array kinds{"button", "toggle", "slider", "choice", "color", "text", "stepper"};
    Json list = Json::array();
    for (const ControlGroup& group : groups) {
        Json controls = Json::array();
        for (const Control& one : group.controls) {
            controls.push_back({{"kind", kinds.at(static_cast<std::size_t>(one.kind))},
                                {"id", one.id},
                                {"label", one.label},
                                {"help", one.help},
                                {"value", one.value},
                                {"choices", one.choices},
                                {"position", one.position},
                                {"steps", one.steps},
                                {"isSetting", one.is_setting},
                                {"typedId", one.typed_id},
                                {"isChanged", one.is_changed}});
        }
        list.push_back({{"title", group.title}, {"controls", controls}});
    }
    return list;
}

Json json_of(const std::vector<Shape>& shapes) {
    constexpr std::array kinds{"line", "area", "disc", "text", "label"};
    Json list = Json::array();
    for (const Shape& shape : shapes) {
        Json points = Json::array();
        for (const glm::dvec2 point : shape.points) {
            points.push_back({point.x, point.y});
        }
        list.push_back({{"kind", kinds.at(static_cast<std::size_t>(shape.kind))},
                        {"points", points},
                        {"color", fmt::format("#{:08x}", shape.rgba)},
                        {"size", shape.size},
                        {"text", shape.text}});
    }
    return list;
}

Json json_of(const std::vector<Legend::Entry>& entries) {
    Assignments pairs;
    for (const Legend::Entry& entry : entries) {
        pairs.push_back({fmt::format("#{:06x}", entry.color.hex), entry.text});
    }
    return json_of(pairs);
}

Json json_of(const std::vector<PlaceList>& lists) {
    Json all = Json::array();
    for (const PlaceList& list : lists) {
        Json places = Json::array();
        for (const ListedPlace& place : list.places) {
            places.push_back({{"id", place.id}, {"name", place.name}, {"detail", place.detail}});
        }
        all.push_back({{"title", list.title}, {"places", places}});
    }
    return all;
}

glm::dvec2 pair_of(const Json& list) {
    return {list.at(0).get<double>(), list.at(1).get<double>()};
}

Json describe(const ViewerState& viewer_state) {
    const Legend& legend = viewer_state.presentation().legend;
    const std::string& title = viewer_state.settings().caption.title;
    const BundledRun* run = viewer_state.chosen().run;
    return {{"name", viewer_state.bundle().name},
            {"option", viewer_state.site().option},
            {"listKey", fmt::format("{}\n{}", viewer_state.site().option, static_cast<const void*>(run))},
            {"conditions", conditions_of(viewer_state)},
            {"moment", moment_text(viewer_state)},
            {"hasShadows", viewer_state.settings().shadows.enabled},
            {"hint", hint_of(viewer_state)},
            {"hasMenus", viewer_state.settings().viewer.menus},
            {"title", title.empty() ? viewer_state.bundle().name : title},
            {"credit", credit_line(viewer_state)},
            {"groups", json_of(main_controls(viewer_state))},
            {"facts", json_of(facts_of_selection(viewer_state))},
            {"shapes", json_of(drawing_of(viewer_state))},
            {"bookmark", json_of(bookmark(viewer_state))},
            {"instructions", json_of(instructions())},
            {"legend",
             {{"title", viewer_state.shows_legend() ? legend.title : ""},
              {"ramp", json_of(legend.ramp)},
              {"swatches", json_of(legend.swatches)}}}};
}

std::string site_file_of(const Viewer& viewer) {
    const SceneBundle& bundle = viewer.viewer_state().bundle();
    std::string text =
        bundle.site_tables.empty()
            ? "## A view of a Sunfield site. Draw it with: sunfield render INPUT... THIS_FILE -o "
              "picture.png\n"
            : "## A view of a Sunfield site. Put this file where the page was written, and draw it with:\n"
              "## sunfield render THIS_FILE -o picture.png\n";
    text += "\nformat = 1\n";
    for (const Assignment& line : as_toml(bundle.settings + viewer.as_settings())) {
        text += fmt::format("{} = {}\n", line.key, line.value);
    }
    return text + bundle.site_tables;
}

class Bridge {
public:
    char* reserve(std::size_t size) {
        packed_.resize(size);
        return packed_.data();
    }

    Json answer(const Json& request) {
        const std::string what = request.at("do");
        if (what == "open") {
            viewer_ = std::make_unique<Viewer>(unpack_bundle(std::exchange(packed_, {})),
                                               pair_of(request.at("window")), pair_of(request.at("pixels")),
                                               gl::is_software(request.at("driver").get<std::string>()));
            return {};
        }
        if (!viewer_) {
            fail("no site is open.");
        }
        const std::optional<Json> heard = hear(what, request, *viewer_);
        return heard ? *heard : tell(what, request, *viewer_);
    }

private:
    /// Handles a request that passes on the user's input. Returns nothing for any other request.
    static std::optional<Json> hear(const std::string& what, const Json& request, Viewer& viewer) {
        if (what == "resize") {
            viewer.resize(pair_of(request.at("window")), pair_of(request.at("pixels")));
        } else if (what == "pointer") {
            viewer.pointer({request.at("kind"), request.at("id"), pair_of(request.at("pixel")),
                            request.at("turns"), request.at("time")});
        } else if (what == "wheel") {
            viewer.wheel(pair_of(request.at("pixel")), request.at("notches"));
        } else if (what == "key") {
            return Json(viewer.key(request.at("name"), request.at("down")));
        } else if (what == "blur") {
            viewer.release_keys();
        } else if (what == "operate") {
            operate(viewer.viewer_state(), request.at("id"), request.at("value"));
        } else if (what == "slide") {
            operate(viewer.viewer_state(), request.at("id"),
                    slider_value(request.at("id"), request.at("position")), Change::motion);
        } else if (what == "hold") {
            viewer.hold_still();
        } else {
            return std::nullopt;
        }
        return Json();
    }

    /// Handles a request in which the page asks for a frame or for information.
    Json tell(const std::string& what, const Json& request, Viewer& viewer) {
        if (what == "tick") {
            const bool drew = viewer.tick(request.at("time"));
            if (drew) {
                viewer.show();
            }
            return {{"drew", drew}, {"busy", viewer.is_busy()}};
        }
        if (what == "finish") {
            viewer.finish();
            viewer.show();
            return {};
        }
        if (what == "screenshot") {
            screenshot_ = viewer.screenshot();
            return {{"address", reinterpret_cast<std::uintptr_t>(screenshot_.bytes.data())},
                    {"width", screenshot_.size.x},
                    {"height", screenshot_.size.y},
                    {"channels", screenshot_.channels}};
        }
        if (what == "places") {
            return json_of(find_places(viewer.viewer_state(), request.at("search").get<std::string>()));
        }
        if (what == "settings") {
            return json_of(
                setting_controls(viewer.viewer_state(), false, request.at("search").get<std::string>()));
        }
        return what == "site" ? Json(site_file_of(viewer)) : describe(viewer.viewer_state());
    }

    std::string packed_;
    std::unique_ptr<Viewer> viewer_;
    Image screenshot_;
};

Bridge& bridge() {
    static Bridge one;
    return one;
}

}  // namespace
}  // namespace sunfield

extern "C" {

/// Allocates and returns the buffer for the packed scene bundle, which the "open" request reads.
char* sunfield_reserve(std::size_t size) {
    return sunfield::bridge().reserve(size);
}

/// Handles one request. The answer holds a "result" or an "error", and stays valid until the next call.
const char* sunfield_call(const char* request) {
    using sunfield::Json;
    static std::string text;
    Json answer;
    try {
        answer["result"] = sunfield::bridge().answer(Json::parse(request));
    } catch (const std::bad_alloc&) {
        answer = {{"error", "this device has too little memory for the site."}};
    } catch (const std::exception& error) {
        answer = {{"error", error.what()}};
    }
    text = answer.dump(-1, ' ', true, Json::error_handler_t::replace);
    return text.c_str();
}
}
