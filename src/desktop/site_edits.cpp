#include "desktop/site_edits.h"

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "core/worker_thread.h"
#include "document/design_options.h"
#include "document/drawn_input.h"
#include "document/input_keys.h"
#include "geo/projection.h"
#include "import/models/design.h"
#include "import/models/placing.h"
#include "import/roles.h"
#include "site/attribute_query.h"
#include "site/building_edits.h"

namespace sunfield {

namespace {

/// Rounds to eight decimals of a degree, which is about a millimetre.
LatLon in_degrees(const Projection& projection, glm::dvec2 place) {
    const glm::dvec2 degrees = glm::round(projection.to_degrees(place) * 1e8) / 1e8;
    return {degrees.y, degrees.x};
}

std::vector<LatLon> in_degrees(const Ring& outline, LatLon origin) {
    const Projection projection(origin);
    std::vector<LatLon> corners(outline.size());
    std::ranges::transform(outline, corners.begin(),
                           [&](glm::dvec2 corner) { return in_degrees(projection, corner); });
    return corners;
}

LatLon moved_place(LatLon place, const RigidMove& move, LatLon origin) {
    const Projection projection(origin);
    Footprint point{{{{place.lon, place.lat}}}};
    projection.to_metres(point);
    return in_degrees(projection, move(point[0][0][0]));
}

DesignOption* option_named(const std::string& name, SiteFile& site) {
    const auto found = std::ranges::find(site.options, name, &DesignOption::name);
    return found == site.options.end() ? nullptr : &*found;
}

std::vector<Input*> all_inputs(SiteFile& site) {
    std::vector<Input*> all;
    std::ranges::transform(site.inputs, std::back_inserter(all), [](Input& input) { return &input; });
    for (DesignOption& option : site.options) {
        std::ranges::transform(option.inputs, std::back_inserter(all), [](Input& input) { return &input; });
    }
    return all;
}

std::string stated_crs(const SiteFile& site) {
    const auto found = std::ranges::find(site.settings, "import.crs", &Assignment::key);
    return found == site.settings.end() ? "" : found->value;
}

/// Finds the input of the site file that a loaded site has as `used`, whose role an option may have changed.
Input& own_input(const Input& used, SiteFile& site) {
    for (Input* input : all_inputs(site)) {
        Input same = used;
        same.role = input->role;
        if (same == *input) {
            return *input;
        }
    }
    refuse("{} has just changed. Try again.", used.path.string());
}

void add_option(Input input, SiteFile& site) {
    const std::string name = drawn_shape(input).value_or(DrawnShape{input.path.stem().string(), {}, {}}).name;
    if (find_option(site.options, name) != nullptr || site.options.size() == most_options) {
        refuse("there may be {} options, each with a name of its own, so {} cannot be one.", most_options,
               in_quotes(name));
    }
    input.role = "proposal";
    site.options.push_back(make_option(name, {{std::move(input)}, {}, {}, {}}));
}

/// Returns the id by which a [[building]] table finds the building. Where the data has none, the site goes
/// over to naming buildings by their index.
std::string id_for_edit(std::size_t building, const Site& loaded, SiteFile& site) {
    StyleSettings style = resolve(site.settings).style;
    const std::vector<std::string> fields = id_fields(loaded, style.id_field);
    BuildingEdit edit;
    edit.id = ids_of(loaded, fields).at(building);
    const auto is_alone = [&] {
        return std::ranges::all_of(targets_of({&edit, 1}, style, loaded).front(), [&](std::size_t other) {
            return loaded.buildings[other].group_id == loaded.buildings[building].group_id;
        });
    };
    const bool goes_by_index = fields == std::vector<std::string>{"index"};
    if (!goes_by_index && !edit.id.empty() && is_alone()) {
        return edit.id;
    }
    const bool has_edits =
        !site.edits.empty() ||
        std::ranges::any_of(site.options, [](const DesignOption& one) { return !one.edits.empty(); });
    if (!goes_by_index && (has_edits || !style.id_field.empty())) {
        refuse("this building has no {} of its own, so a change cannot name it. Give it one in its file.",
               join(fields, " or "));
    }
    replace(site.settings, {"style.id_field", "index"});
    return ids_of(loaded, {"index"}).at(building);
}

}  // namespace

void add_file(const std::filesystem::path& path, const std::string& role, SiteFile& site) {
    const Input input{path, role.empty() || role == option_role ? "buildings" : role};
    check_input(input);
    if (role == option_role) {
        add_option(input, site);
    } else {
        site.inputs.push_back(input);
    }
}

void set_role(std::size_t input, const std::string& role, SiteFile& site) {
    if (role == option_role) {
        add_option(site.inputs.at(input), site);
        site.inputs.erase(site.inputs.begin() + static_cast<std::ptrdiff_t>(input));
        return;
    }
    site.inputs.at(input).role = role;
    check_input(site.inputs[input]);
}

void add_block(const Ring& outline, double height_m, LatLon origin, const std::string& option,
               SiteFile& site) {
    const std::vector<Input*> inputs = all_inputs(site);
    DrawnShape shape{"", in_degrees(outline, origin), height_m};
    const auto has_name = [&](const Input* input) {
        return drawn_shape(*input).value_or(DrawnShape()).name == shape.name;
    };
    for (int number = 1; number == 1 || std::ranges::any_of(inputs, has_name); ++number) {
        shape.name = fmt::format("Block {}", number);
    }
    DesignOption* own = option_named(option, site);
    (own != nullptr ? own->inputs : site.inputs).push_back(drawn_input(shape, "proposal"));
}

void set_area(const Ring& outline, LatLon origin, SiteFile& site) {
    std::erase_if(site.inputs, [](const Input& input) { return lower(input.role) == "area"; });
    std::erase_if(site.settings, [](const Assignment& one) { return one.key == "study.area"; });
    site.inputs.push_back(drawn_input({"Study area", in_degrees(outline, origin), {}}, "area"));
}

std::optional<Input> movable_input(std::size_t building, const Site& loaded, std::span<const Input> inputs) {
    const SortedInputs sorted = sort_by_role(inputs);
    const std::size_t source = loaded.buildings.at(building).proposal_input;
    if (source < sorted.buildings.size()) {
        return drawn_shape(sorted.buildings[source]) ? std::optional(sorted.buildings[source]) : std::nullopt;
    }
    const std::size_t model = source - sorted.buildings.size();
    return model < sorted.models.size() ? std::optional(sorted.models[model]) : std::nullopt;
}

glm::dvec2 RigidMove::operator()(glm::dvec2 place) const {
    const glm::dvec2 out = place - pivot;
    return pivot + shift_m +
           glm::dvec2(out.x * direction_at(turn_deg + 90, 0) + out.y * direction_at(turn_deg, 0));
}

void move_input(const Input& moved, const RigidMove& move, LatLon origin, SiteFile& site) {
    Input& input = own_input(moved, site);
    if (std::optional<DrawnShape> shape = drawn_shape(input)) {
        std::ranges::transform(shape->outline, shape->outline.begin(),
                               [&](LatLon corner) { return moved_place(corner, move, origin); });
        input = drawn_input(*shape, input.role);
        return;
    }
    const Placing placing = placing_of(input);
    std::optional<LatLon> position = placing.position;
    double rotation_deg = placing.rotation_deg.value_or(0);
    if (!position || !placing.rotation_deg) {  // The file itself may say where it stands.
        RelayObserver silence(nullptr);
        const Design design = read_design(input, stated_crs(site), silence);
        position = design.position;
        rotation_deg = design.rotation_deg;
    }
    const LatLon place = moved_place(position.value_or(origin), move, origin);
    input.position = fmt::format("{},{}", place.lat, place.lon);
    input.rotation = to_toml(std::round(std::remainder(rotation_deg + move.turn_deg, 360) * 100) / 100);
}

void set_height(std::size_t building, double height_m, const Site& loaded, std::span<const Input> inputs,
                const std::string& option, SiteFile& site) {
    const std::optional<Input> source = movable_input(building, loaded, inputs);
    if (std::optional<DrawnShape> shape = source ? drawn_shape(*source) : std::nullopt; shape && source) {
        Input& input = own_input(*source, site);
        shape->height_m = height_m;
        input = drawn_input(*shape, input.role);
        return;
    }
    const std::string id = id_for_edit(building, loaded, site);
    DesignOption* own =
        loaded.buildings.at(building).phase == Phase::proposed ? option_named(option, site) : nullptr;
    std::vector<BuildingEdit>& edits = own != nullptr ? own->edits : site.edits;
    const auto known = std::ranges::find(edits, id, &BuildingEdit::id);
    BuildingEdit& edit = known != edits.end() ? *known : edits.emplace_back();
    edit.id = id;
    edit.height_m = height_m;
}

}  // namespace sunfield
