#include <nlohmann/json.hpp>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "json/json.h"
#include "python/session.h"

// This is the compiled part of the Python package, sunfield._core, which python/sunfield/_core.pyi describes.
// It takes text as bytes, and returns JSON and raw numbers. The package makes Python's own types of those.

namespace sunfield {
namespace {

namespace py = pybind11;
using Released = py::call_guard<py::gil_scoped_release>;
using Texts = std::map<std::string, std::string>;
using Features = std::vector<std::pair<std::string, std::vector<std::pair<std::string, std::string>>>>;

template <class Value>
py::bytearray raw(const std::vector<Value>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)};
}

/// Returns text for Python, which refuses bytes that are not UTF-8.
py::object decoded(const std::string& text) {
    return py::bytes(text).attr("decode")("utf-8", "replace");
}

/// Returns a geometry as GeoJSON, or null if it is empty.
Json geometry_json(const PlanGeometry& geometry) {
    if (geometry.point) {
        return {{"type", "Point"}, {"coordinates", {geometry.point->x, geometry.point->y}}};
    }
    Json polygons;
    for (const auto& rings : geometry.polygons) {
        Json& polygon = polygons.emplace_back(Json::array());
        for (const std::vector<Coordinate>& ring : rings) {
            Json& points = polygon.emplace_back(Json::array());
            std::ranges::for_each(ring, [&](Coordinate point) { points.push_back({point.x, point.y}); });
        }
    }
    return polygons.is_null() ? Json() : Json{{"type", "MultiPolygon"}, {"coordinates", polygons}};
}

std::string rows_json(const DataTable& table) {
    Json json{{"names", Json::array()}, {"geometries", Json::array()}};
    std::ranges::transform(table.rows, std::back_inserter(json["names"]), &DataRow::name);
    std::ranges::transform(table.geometries, std::back_inserter(json["geometries"]), geometry_json);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void set_features(Input& input, const Features& given) {
    std::vector<InputFeature> features;
    for (const auto& [wkb, attributes] : given) {
        InputFeature& feature = features.emplace_back(InputFeature{.wkb = wkb});
        for (const auto& [name, value] : attributes) {
            feature.attributes.push_back({name, value});
        }
    }
    input.features = std::make_shared<const std::vector<InputFeature>>(std::move(features));
}

void declare_errors() {
    py::register_exception_translator(
        [](std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
            const auto raise = [](const char* type, const Error& error) {
                PyErr_SetObject(py::module_::import("sunfield.errors").attr(type).ptr(),
                                decoded(error.what()).ptr());
            };
            try {
                std::rethrow_exception(std::move(thrown));
            } catch (const InputError& error) {
                raise("InputError", error);
            } catch (const Cancelled& error) {
                raise("Cancelled", error);
            } catch (const Error& error) {
                raise("Error", error);
            }
        });
}

void declare_data(py::module_& module) {
    py::class_<Input> input(module, "Input");
    input.def(py::init([](const std::string& path) { return Input{.path = path}; }))
        .def_readwrite("swap_axes", &Input::swap_axes)
        .def("set_features", set_features);
    for (const auto& [name, member] : {std::pair("role", &Input::role),
                                       {"crs", &Input::crs},
                                       {"layer", &Input::layer},
                                       {"height_field", &Input::height_field},
                                       {"height_unit", &Input::height_unit},
                                       {"base_field", &Input::base_field},
                                       {"base_unit", &Input::base_unit},
                                       {"kind", &Input::kind},
                                       {"width", &Input::width},
                                       {"id_field", &Input::id_field},
                                       {"position", &Input::position},
                                       {"elevation", &Input::elevation},
                                       {"rotation", &Input::rotation},
                                       {"unit", &Input::unit},
                                       {"up", &Input::up},
                                       {"encoding", &Input::encoding}}) {
        input.def_readwrite(name, member);
    }
    py::class_<Picture>(module, "Picture")
        .def("shape", [](const Picture& own) { return std::tuple(own.height, own.width, own.channels); })
        .def("values",
             [](const Picture& own) { return own.numbers.empty() ? raw(own.bytes) : raw(own.numbers); });
    using Name = const std::string&;
    py::class_<StudyData>(module, "StudyData")
        .def("json", [](const StudyData& own) { return study_json(own, false); })
        .def("rows", [](const StudyData& own, Name table) { return rows_json(own.table(table)); })
        .def("numbers", [](const StudyData& own, Name table,
                           std::size_t column) { return raw(own.table(table).columns.at(column).numbers); })
        .def("texts", [](const StudyData& own, Name table, std::size_t column) {
            return json_text(own.table(table).columns.at(column).texts);
        });
}

void declare_session(py::module_& module) {
    using Text = const std::string&;
    using Paths = const std::vector<std::string>&;
    py::class_<Session>(module, "Session")
        .def(py::init())
        .def("start", &Session::start)
        .def("cancel", &Session::cancel)
        .def("take_events", &Session::take_events)
        .def("add", [](Session& own, const Input& input) { own.project().add(input); })
        .def("add_argument", [](Session& own, Text argument) { own.project().add(argument); })
        .def("add_option",
             [](Session& own, Text name, const Input& input) { own.project().add_option(name, input); })
        .def("add_option_argument",
             [](Session& own, Text name, Text argument) { own.project().add_option(name, argument); })
        .def("set", [](Session& own, Text key, Text value) { own.project().set(key, value); })
        .def("set_flags",
             [](Session& own, const Texts& flags, Text work) { set_flags(own.project(), flags, work); })
        .def("get", [](Session& own, Text key) { return decoded(own.project().get(key)); })
        .def(
            "refresh", [](Session& own) { own.project().refresh(); }, Released())
        .def(
            "summary", [](Session& own) { return summary_json(own.project().summary()); }, Released())
        .def(
            "render", [](Session& own, Text output) { own.project().render(output); }, Released())
        .def(
            "export", [](Session& own, Text output) { own.project().export_to(output); }, Released())
        .def(
            "save", [](Session& own, Text output) { own.project().write_site_file(output); }, Released())
        .def(
            "picture",
            [](Session& own, Text study, bool as_numbers) {
                return own.project().picture({study, as_numbers});
            },
            Released())
        .def(
            "study",
            [](Session& own, Text kind, Paths outputs, Text page) {
                own.project().study({kind, {outputs.begin(), outputs.end()}, page, false, {}, true});
            },
            Released())
        .def(
            "results", [](Session& own, Text kind) { return own.project().results(kind); }, Released())
        .def(
            "grow",
            [](Session& own, Paths outputs, Text page) {
                return growth_json(own.project().grow({{outputs.begin(), outputs.end()}, page}));
            },
            Released());
}

void declare_functions(py::module_& module) {
    using Text = const std::string&;
    module.def("version", [] { return std::string(version()); })
        .def("roles", input_roles)
        .def("settings", settings_json)
        .def("sun", [](Text place, Text time, Text zone) { return sun_json(locate_sun(place, time, zone)); })
        .def("flags", [](Text work) {
            Texts help;
            std::ranges::for_each(flags_of(work), [&](const Flag& flag) { help[flag.flag] = flag.help; });
            return help;
        });
}

}  // namespace
}  // namespace sunfield

PYBIND11_MODULE(_core, module) {
    sunfield::declare_errors();
    sunfield::declare_data(module);
    sunfield::declare_session(module);
    sunfield::declare_functions(module);
}
