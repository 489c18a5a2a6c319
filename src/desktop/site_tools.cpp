#include "desktop/site_tools.h"

#include <algorithm>

#include "core/fail.h"
#include "viewer/drawing.h"

namespace sunfield {

namespace {

constexpr double first_height_m = 15;
constexpr Range heights_m{0.1, 2000};

/// A click this near a corner means that corner.
constexpr double snap_px = 10;

std::vector<glm::dvec3> ring_at(const Ring& ring, const std::function<glm::dvec3(glm::dvec2)>& place) {
    std::vector<glm::dvec3> points(ring.size());
    std::ranges::transform(ring, points.begin(), place);
    points.push_back(points.at(0));
    return points;
}

void add_prism(const View& view, const Ring& ring, double foot_z, double top_z, Shapes& shapes) {
    constexpr std::size_t most_uprights = 40;
    for (const double z : {foot_z, top_z}) {
        add_line(view, ring_at(ring, [=](glm::dvec2 corner) { return glm::dvec3(corner, z); }), ink::amber, 2,
                 shapes);
    }
    for (std::size_t i = 0; i < ring.size(); i += ring.size() / most_uprights + 1) {
        add_line(view, {{ring[i], foot_z}, {ring[i], top_z}}, ink::amber, 1.5, shapes);
    }
}

}  // namespace

const Site& SiteTools::site() const {
    return session_.loaded().sites.at(state().site().option).loaded->site;
}

std::vector<Input> SiteTools::inputs() const {
    const ProjectSpec spec = session_.loaded().changed_spec();
    const std::string& option = state().site().option;
    return (option.empty() ? spec.narrowed() : spec.variant(option)).whole().inputs;
}

void SiteTools::toggle(Mode mode) {
    mode_ = mode == mode_ || (mode == Mode::block && mode_ == Mode::extrude) || session_.viewer() == nullptr
                ? Mode::none
                : mode;
    held_.reset();
    if (session_.viewer() != nullptr) {
        state().use(mode_ == Mode::block || mode_ == Mode::area ? Tool::outline : Tool::select);
    }
}

void SiteTools::follow_viewer() {
    if (mode_ != Mode::block && mode_ != Mode::area) {
        return;
    }
    if (session_.viewer() == nullptr || state().tool() != Tool::outline) {
        mode_ = Mode::none;
        return;
    }
    std::vector<glm::dvec3>& marks = state().marks;
    const View view = state().navigator().view();
    const auto is_at = [&](glm::dvec3 corner) {
        return glm::distance(view.place_in_picture(corner).value_or(glm::dvec2(-1e9)),
                             view.place_in_picture(marks.back()).value_or(glm::dvec2(1e9))) < snap_px;
    };
    if (marks.size() > 1 && (is_at(marks.front()) || is_at(marks[marks.size() - 2])) &&
        marks.size() != checked_marks_) {
        marks.pop_back();
        close_outline();
    }
    checked_marks_ = session_.viewer() != nullptr ? state().marks.size() : 0;
}

void SiteTools::close_outline() {
    if (state().marks.size() < 3) {
        return;
    }
    outline_.assign(state().marks.begin(), state().marks.end());
    state().use(Tool::select);
    if (std::exchange(mode_, Mode::none) == Mode::area) {
        session_.edit([&](SiteFile& file) { set_area(outline_, site().origin, file); });
        return;
    }
    mode_ = Mode::extrude;
    foot_z_ = site().terrain.z(outline_.front());
    height_m_ = first_height_m;
}

void SiteTools::finish_block() {
    mode_ = Mode::none;
    const double height_m = std::round(2 * height_m_) / 2;
    session_.edit(
        [&](SiteFile& file) { add_block(outline_, height_m, site().origin, state().site().option, file); });
}

bool SiteTools::take_hold(const PointerEvent& event) {
    const std::optional<Hit> hit = state().navigator().pick_at(event.pixel);
    const std::optional<Input> input = hit && hit->building && !session_.progress(0)
                                           ? movable_input(*hit->building, site(), inputs())
                                           : std::nullopt;
    if (!input || !hit || !hit->building) {
        return false;
    }
    const Footprint& footprint = site().buildings.at(*hit->building).footprint;
    const Box3 box = building_bounds(state().scene(), *hit->building);
    outline_ = footprint.size() == 1 ? footprint.front().front() : ring_around(bounds(footprint));
    foot_z_ = box.min.z;
    height_m_ = box.size().z;
    held_ = {*input, hit->point, event.turns, {centroid(footprint)}};
    return true;
}

void SiteTools::drag(glm::dvec2 pixel, Held& held) const {
    constexpr double degrees_per_px = 0.5;
    if (held.turns) {
        held.move.turn_deg += degrees_per_px * (pixel.x - pointer_.x);
        return;
    }
    const View view = state().navigator().view();
    pixel.y = view.size.y - pixel.y;
    const glm::dvec3 from = view.point(pixel, 0);
    const glm::dvec3 ahead = view.point(pixel, 1) - from;
    if (const double depth = (held.grip.z - from.z) / ahead.z; depth > 0 && depth < 1e5) {
        held.move.shift_m = from + depth * ahead - held.grip;
    }
}

bool SiteTools::pointer(const PointerEvent& event) {
    using Kind = PointerEvent::Kind;
    const bool is_for_tool = mode_ == Mode::extrude || held_ ||
                             (mode_ == Mode::move && event.kind == Kind::down && take_hold(event));
    if (mode_ == Mode::extrude && event.kind == Kind::move) {
        const View view = state().navigator().view();
        const double metres_per_px =
            view.metres_per_pixel(std::max(view.depth_of({outline_.front(), foot_z_}), 1.0));
        height_m_ = std::clamp(height_m_ + (pointer_.y - event.pixel.y) * metres_per_px, 1.0, heights_m.max);
    } else if (mode_ == Mode::extrude && event.kind == Kind::up) {
        finish_block();
    } else if (held_ && event.kind == Kind::move) {
        drag(event.pixel, *held_);
    } else if (held_ && event.kind == Kind::up) {
        const Held held = *held_;
        held_.reset();
        if (held.move.turn_deg != 0 || held.move.shift_m != glm::dvec2(0)) {
            session_.edit([&](SiteFile& file) { move_input(held.input, held.move, site().origin, file); });
        }
    }
    pointer_ = event.pixel;
    return is_for_tool;
}

bool SiteTools::key(const std::string& name) {
    static const std::map<std::string, Mode> tools{{"b", Mode::block}, {"x", Mode::area}, {"v", Mode::move}};
    const bool is_drawing = mode_ == Mode::block || mode_ == Mode::area;
    if (const auto tool = tools.find(name); tool != tools.end()) {
        toggle(tool->second);
    } else if (name == "escape" && mode_ != Mode::none) {
        toggle(Mode::none);
    } else if (name == "enter" && mode_ == Mode::extrude) {
        finish_block();
    } else if (name == "enter" && is_drawing) {
        close_outline();
    } else if (name == "backspace" && is_drawing && !state().marks.empty()) {
        state().marks.pop_back();
    } else {
        return false;
    }
    return true;
}

void SiteTools::set_selected_height(const std::string& text) {
    const std::string_view typed = trim(text);
    const double height_m =
        parse_decimal(trim(typed.substr(0, typed.size() - (typed.ends_with('m') ? 1 : 0)))).value_or(0);
    if (height_m < heights_m.min || height_m > heights_m.max) {
        refuse("{} is no height. Type one from {} to {} metres.", in_quotes(text), heights_m.min,
               heights_m.max);
    }
    if (const std::optional<std::size_t> building = state().selected()) {
        session_.edit([&](SiteFile& file) {
            set_height(*building, height_m, site(), inputs(), state().site().option, file);
        });
    }
}

Shapes SiteTools::shapes() const {
    Shapes shapes;
    if (session_.viewer() == nullptr) {
        return shapes;
    }
    const View view = state().navigator().view();
    for (const Polygon& polygon : site().study_inputs.area) {
        add_line(view,
                 ring_at(polygon.front(),
                         [&](glm::dvec2 corner) { return glm::dvec3(corner, site().terrain.z(corner)); }),
                 0x7fd4ffff, 2, shapes);
    }
    if (mode_ != Mode::extrude && !held_) {
        return shapes;
    }
    Ring ring = outline_;
    std::ranges::transform(ring, ring.begin(), held_ ? held_->move : RigidMove());
    add_prism(view, ring, foot_z_, foot_z_ + height_m_, shapes);
    const std::string text = !held_         ? fmt::format("{:g} m high", std::round(2 * height_m_) / 2)
                             : held_->turns ? fmt::format("{:+.1f}°", held_->move.turn_deg)
                                            : fmt::format("{:.1f} m", glm::length(held_->move.shift_m));
    shapes.push_back({Shape::Kind::label, {pointer_ - glm::dvec2(0, 14)}, ink::slate, 13, text});
    return shapes;
}

std::string SiteTools::hint() const {
    constexpr std::array hints{
        "", "Click the block's corners, and then the first one again or Enter. Backspace takes one back.",
        "Click the corners of the area to study, and then the first one again or Enter.",
        "Move the pointer up or down for the height, and click. The block's card takes an exact height.",
        "Drag a model or a drawn block to move it. Drag sideways with the right button or Shift to turn it."};
    return hints.at(static_cast<std::size_t>(mode_));
}

}  // namespace sunfield
