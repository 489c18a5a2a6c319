#include "export/report/plan_painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "geo/polygon_areas.h"

namespace sunfield {

using glm::dvec2;

PlanPainter::PlanPainter(const Site& site, const Box2& ground, const Box2& frame, Canvas& canvas)
    : site_(site), ground_(ground), frame_(frame), canvas_(canvas) {
    canvas_.keep_within(frame_);
    canvas_.fill(frame_, 0, {0xf5f4f0});
    paint_land();
}

void PlanPainter::finish() {
    canvas_.keep_within({});
    canvas_.stroke(ring_around(frame_), true, 0.2 * mm, ink);
}

dvec2 PlanPainter::on_canvas(dvec2 place) const {
    return frame_.min + dvec2(place.x - ground_.min.x, ground_.max.y - place.y) * gain();
}

Ring PlanPainter::on_canvas(Ring line) const {
    std::ranges::transform(line, line.begin(), [&](dvec2 place) { return on_canvas(place); });
    return line;
}

bool PlanPainter::shows(const Footprint& shapes) const {
    return !bounds(shapes).overlap(ground_.grown(30)).empty();
}

void PlanPainter::fill(const Footprint& shapes, Srgb color, double opacity) {
    Footprint seen;
    std::ranges::copy_if(shapes, std::back_inserter(seen),
                         [&](const Polygon& polygon) { return shows({{polygon.front()}}); });
    if (!seen.empty()) {
        canvas_.fill(
            seen, [&](dvec2 place) { return on_canvas(place); }, color, opacity);
    }
}

void PlanPainter::outline(const Footprint& shapes, double width_mm, Srgb color, double dash_mm) {
    for (const Polygon& polygon : shapes) {
        for (const Ring& ring : polygon) {
            if (shows({{ring}})) {
                canvas_.stroke(on_canvas(ring), true, width_mm * mm, color, dash_mm * mm);
            }
        }
    }
}

void PlanPainter::line(const Ring& points, double width_m, Srgb color) {
    if (shows({{points}})) {
        canvas_.stroke(on_canvas(points), false, width_m * gain(), color);
    }
}

void PlanPainter::dot(dvec2 place, double radius_mm, Srgb color) {
    if (ground_.distance(place) == 0) {
        canvas_.fill(Box2{on_canvas(place), on_canvas(place)}.grown(radius_mm * mm), radius_mm * mm, color);
    }
}

void PlanPainter::paint_land() {
    constexpr std::array<Srgb, cover_kinds> colors{
        {{0xcfe3f2}, {0xe3e2df}, {0xedebe6}, {0xf5f4f0}, {0xe6efdd}, {0xe9efdc}, {0xd9e6d0}, {0xf3eddc}}};
    for (const CoverShape& shape : site_.cover.shapes) {
        const Srgb color = colors.at(static_cast<std::size_t>(shape.kind));
        if (shape.area.empty()) {
            line(shape.line, shape.width_m, color);
        } else if (shape.kind != CoverKind::building) {
            fill({shape.area}, color);
        }
    }
    for (const OpenSpace& space : site_.study_inputs.spaces) {
        fill(space.is_proposed ? Footprint() : space.area, space_fill);
    }
}

void PlanPainter::paint_trees() {
    for (const Tree& tree : site_.trees) {
        if (const double radius = tree.crown_m / 2 * gain(); ground_.distance(tree.place) < tree.crown_m) {
            canvas_.fill(Box2{on_canvas(tree.place), on_canvas(tree.place)}.grown(radius), radius, {0x8db380},
                         0.55);
        }
    }
}

void PlanPainter::paint_buildings(Phase phase, Srgb color) {
    std::vector<const Building*> shown;
    for (const Building& building : site_.buildings) {
        if (building.phase == phase && shows(building.footprint)) {
            shown.push_back(&building);
        }
    }
    std::ranges::stable_sort(shown, {}, &Building::top_m);
    for (const Building* building : shown) {
        fill(building->footprint, color);
        outline(building->footprint, phase == Phase::proposed ? 0.2 : 0.1,
                phase == Phase::proposed ? ink : soft_ink);
    }
}

void PlanPainter::outline_replaced() {
    for (const Building& building : site_.buildings) {
        if (building.phase == Phase::replaced) {
            outline(building.footprint, 0.25, ink, 0.7);
        }
    }
}

void PlanPainter::outline_spaces() {
    for (const OpenSpace& space : site_.study_inputs.spaces) {
        outline(space.is_proposed ? Footprint() : space.area, 0.25, space_green);
    }
    outline(site_.study_inputs.boundary, 0.45, boundary_red, 2);
}

bool PlanPainter::is_free(const Box2& box) const {
    return frame_.distance(box.min) + frame_.distance(box.max) == 0 &&
           std::ranges::all_of(taken_, [&](const Box2& other) { return other.overlap(box).empty(); });
}

bool PlanPainter::label(dvec2 place, const std::string& text, double size_mm, Srgb color, bool is_bold,
                        double angle) {
    if (ground_.distance(place) > 0) {
        return false;
    }
    const Canvas::Text words{text, size_mm * mm, is_bold, 1e4, 1};
    const dvec2 size = canvas_.measure(words);
    // A row of small squares stands for the text, so that one on a slant takes no more room than it needs.
    const int count = static_cast<int>(size.x / size.y) + 1;
    std::vector<Box2> squares;
    for (int i = 0; i < count; ++i) {
        const dvec2 centre =
            on_canvas(place) + dvec2(std::cos(angle), std::sin(angle)) * size.x * ((i + 0.5) / count - 0.5);
        squares.push_back(Box2{centre, centre}.grown(0.45 * size.y));
    }
    if (!std::ranges::all_of(squares, [&](const Box2& square) { return is_free(square); })) {
        return false;
    }
    taken_.insert(taken_.end(), squares.begin(), squares.end());
    canvas_.write_on_plan(words, on_canvas(place), angle, color);
    return true;
}

void PlanPainter::marker(dvec2 place, const std::string& text, Srgb color) {
    if (ground_.distance(place) > 0) {
        return;
    }
    const double radius = (text.size() > 2 ? 2.5 : 2) * mm;
    const dvec2 anchor = on_canvas(place);
    Box2 disc = Box2{anchor, anchor}.grown(radius);
    // The places that are tried lie on a sunflower's spiral.
    for (int tried = 1; tried < 200 && !is_free(disc); ++tried) {
        const dvec2 centre =
            anchor + 1.2 * radius * std::sqrt(tried) * dvec2(std::cos(2.4 * tried), std::sin(2.4 * tried));
        disc = Box2{centre, centre}.grown(radius);
    }
    taken_.push_back(disc);
    canvas_.stroke({anchor, disc.centre()}, false, 0.2 * mm, ink);
    canvas_.fill(disc.grown(0.25 * mm), radius + 0.25 * mm, paper_white);
    canvas_.fill(disc, radius, color);
    const Canvas::Text number{text, 2.3 * mm, true};
    canvas_.write(number, disc.centre() - canvas_.measure(number) / 2.0, paper_white);
}

void PlanPainter::label_streets() {
    struct Stretch {
        const std::string* name;
        dvec2 from;
        dvec2 to;
    };
    // A stretch is as much of a street as is nearly straight.
    std::vector<Stretch> stretches;
    for (const Street& street : site_.study_inputs.streets) {
        for (std::size_t first = 0, last = 1; last < street.line.size(); ++last) {
            const bool bends =
                last + 1 == street.line.size() ||
                distance_to_segment(street.line[last], street.line[first], street.line[last + 1]) > 2;
            if (bends && ground_.distance((street.line[first] + street.line[last]) / 2.0) == 0) {
                stretches.push_back({&street.name, street.line[first], street.line[last]});
            }
            first = bends ? last : first;
        }
    }
    std::ranges::stable_sort(stretches, std::greater(),
                             [](const Stretch& one) { return glm::distance(one.from, one.to); });
    std::map<std::string_view, bool> is_named;
    for (const auto& [name, from, to] : stretches) {
        const dvec2 along = from.x < to.x ? to - from : from - to;
        if (!is_named[*name] && glm::length(along) * gain() > 7 * mm) {
            is_named[*name] =
                label((from + to) / 2.0, *name, 1.9, soft_ink, false, -std::atan2(along.y, along.x));
        }
    }
}

void PlanPainter::label_places() {
    for (const OpenSpace& space : site_.study_inputs.spaces) {
        if (space.is_proposed || !shows(space.area)) {
            continue;
        }
        // A space that the frame cuts is named in the middle of the part that shows.
        const dvec2 middle = bounds(space.area).overlap(ground_).centre();
        const dvec2 place = contains(space.area, middle) ? middle : interior_point(space.area);
        for (const double up_mm : {0.0, 4.0, -4.0}) {
            if (label(place + dvec2(0, up_mm * mm / gain()), space.name, 2.1, {0x24652f}, true)) {
                break;
            }
        }
    }
    label_streets();
}

void PlanPainter::label_heights(Phase phase) {
    std::vector<const Building*> roomy;
    for (const Building& building : site_.buildings) {
        if (building.phase == phase && shows(building.footprint) &&
            std::sqrt(area(building.footprint)) * gain() > (phase == Phase::proposed ? 0 : 6 * mm)) {
            roomy.push_back(&building);
        }
    }
    std::ranges::stable_sort(roomy, std::greater(), &Building::top_m);
    std::vector<const Footprint*> taller;
    for (const Building* building : roomy) {
        // A podium's height is written beside its tower, and not on it.
        std::vector<const Footprint*> covers;
        std::ranges::copy_if(taller, std::back_inserter(covers), [&](const Footprint* other) {
            return !bounds(*other).overlap(bounds(building->footprint)).empty();
        });
        const Footprint open = difference(building->footprint, covers);
        if (phase == Phase::proposed && taller.size() < 200) {
            taller.push_back(&building->footprint);
        }
        if (open.empty()) {
            continue;
        }
        label(interior_point(open),
              fmt::format("{}{:.0f} m", building->height_is_guess ? "~" : "", building->top_m),
              phase == Phase::proposed ? 2.1 : 1.7, phase == Phase::proposed ? ink : soft_ink,
              phase == Phase::proposed);
    }
}

double draw_scale_bar(int scale, double longest_mm, dvec2 start, Canvas& canvas) {
    const double longest_m = longest_mm * scale / 1000;
    const double power = std::pow(10, std::floor(std::log10(longest_m)));
    const double times = longest_m / power;
    const double length_m = power * (times >= 5 ? 5 : times >= 2 ? 2 : 1);
    const double length = length_m * 1000 / scale * mm;
    for (int part = 0; part < 4; ++part) {
        canvas.fill(
            Box2{start + dvec2(part * length / 4, 0), start + dvec2((part + 1) * length / 4, 1.5 * mm)}, 0,
            part % 2 == 0 ? ink : paper_white);
    }
    canvas.stroke(ring_around({start, start + dvec2(length, 1.5 * mm)}), true, 0.15 * mm, ink);
    for (const double fraction : {0.0, 0.5, 1.0}) {
        const Canvas::Text text{fmt::format("{:g}{}", fraction * length_m, fraction == 1 ? " m" : ""),
                                2.4 * mm};
        if (fraction != 0.5 || length > 20 * mm) {
            canvas.write(text, start + dvec2(fraction * length - canvas.measure(text).x / 2, -3.6 * mm), ink);
        }
    }
    return length;
}

void draw_north_arrow(dvec2 north, double height_mm, dvec2 tip, Canvas& canvas) {
    const dvec2 up = north * dvec2(1, -1);  // The paper's y runs down.
    const auto on_arrow = [&](double right, double down) {
        return tip + (right * dvec2(-up.y, up.x) - down * up) * (height_mm / 11 * mm);
    };
    canvas.fill({tip, on_arrow(-3.2, 11), on_arrow(0, 8.4)}, ink);
    canvas.stroke({tip, on_arrow(-3.2, 11), on_arrow(0, 8.4), on_arrow(3.2, 11)}, true, 0.2 * mm, ink);
    const Canvas::Text letter{"N", std::max(0.31 * height_mm, 2.2) * mm, true};
    canvas.write(letter, tip - dvec2(canvas.measure(letter).x / 2, 1.35 * letter.size_px), ink);
}

}  // namespace sunfield
