#include "api/frame_writer.h"

#include <algorithm>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "export/film/film_file.h"
#include "export/image/annotations.h"
#include "export/image/picture_file.h"
#include "geo/time_zone.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

Image expose(OffscreenRenderer& offscreen, const FilmPlan::Still& still, Encoding encoding,
             const std::function<void(double)>& progress) {
    Shot shot{still.camera, still.sun.to_sun, still.sun.solar_hour};
    shot.year = still.year;
    if (!still.settings.sun.time.empty()) {
        shot.season = still.sun.instant;
    }
    if (const std::optional<int> selected = still.settings.style.selected) {
        shot.selection = {*selected, {}};
    }
    Image image;
    offscreen.use(
        [&](Renderer& renderer) { image = renderer.render(still.settings, shot, encoding, progress); });
    return image;
}

CaptionFacts caption_facts(const FilmPlan::Still& still, const LoadedScene& loaded, bool is_of_film) {
    CaptionFacts facts{still.sun.when, loaded.summary.credits, is_of_film};
    const HistorySettings& history = still.settings.history;
    if (const std::optional<double> moment = still.year ? still.year->year : history.moment) {
        facts.year = static_cast<int>(std::ceil(*moment));
    } else {
        facts.year = history.year;
    }
    if (const SunSettings& sun = still.settings.sun; sun.path) {
        const Calendar calendar = parse_moment(sun.time, sun.zone, loaded.scene.origin).calendar();
        facts.sun_path = {calendar, std::clamp(calendar.local(still.sun.instant).day, 0, calendar.days() - 1),
                          loaded.scene.origin, sun.refraction, still.sun.to_sun};
        facts.terrain = &loaded.scene.land.terrain;
    }
    return facts;
}

void check_selection(const Settings& settings, const Scene& scene) {
    if (settings.style.selected.value_or(-1) >= std::ssize(scene.buildings)) {
        refuse("style.selected is {}, but the site has only {}, numbered from 0.",
               settings.style.selected.value_or(0), counted(scene.buildings.size(), "building"));
    }
}

void fade_into(const Image& other, double fraction, Image& image) {
    std::ranges::transform(image.bytes, other.bytes, image.bytes.begin(), [&](double a, double b) {
        return static_cast<std::uint8_t>(std::lround(glm::mix(a, b, fraction)));
    });
    std::ranges::transform(image.floats, other.floats, image.floats.begin(),
                           [&](float a, float b) { return glm::mix(a, b, fraction); });
}

void pass(const ShardStream& shard_stream, std::size_t part, Image& image) {
    std::string bands = join(image.bands, "\n");
    std::array<std::size_t, 6> sizes{static_cast<std::size_t>(image.size.x),
                                     static_cast<std::size_t>(image.size.y),
                                     static_cast<std::size_t>(image.channels),
                                     image.bytes.size(),
                                     image.floats.size(),
                                     bands.size()};
    shard_stream.pass(part, std::span(sizes));
    image.size = {sizes[0], sizes[1]};
    image.channels = static_cast<int>(sizes[2]);
    image.bytes.resize(sizes[3]);
    image.floats.resize(sizes[4]);
    bands.resize(sizes[5]);
    shard_stream.pass(part, std::span(image.bytes));
    shard_stream.pass(part, std::span(image.floats));
    shard_stream.pass(part, std::span(bands));
    const std::vector<std::string_view> names = split(bands, "\n");
    image.bands.assign(names.begin(), bands.empty() ? names.begin() : names.end());
}

}  // namespace

void check_picture(const fs::path& output, const Settings& settings, const std::vector<fs::path>& inputs) {
    if (picture_format(output) == PictureFormat::jpeg && settings.picture.transparent != Transparency::none) {
        refuse("{}: a JPEG cannot be transparent. Write a .png, .tif or .exr.", output.string());
    }
    check_output(output, inputs);
}

void prepare_film(const fs::path& output, const Settings& settings, const std::vector<fs::path>& inputs) {
    static_cast<void>(Timeline(settings, {}));
    if (!settings.history.years.empty()) {
        static_cast<void>(parse_years(settings.history.years));
    }
    if (film_format(output) == FilmFormat::frames) {
        static_cast<void>(picture_format(output));
        std::error_code reported_below;
        fs::create_directories(output.parent_path(), reported_below);
        check_picture(frame_path(output, 1), settings, inputs);
    } else {
        check_output(output, inputs);
    }
    check_film(output, settings);
}

void FrameWriter::picture(const fs::path& output, const FilmPlan::Still& still) const {
    write_picture(output, image(still, encoding_for(picture_format(output), still.settings.pass)),
                  still.settings, still.camera, shown.loaded->site.origin);
}

Image FrameWriter::image(const FilmPlan::Still& still, Encoding encoding) const {
    check_selection(still.settings, shown.loaded->scene);
    observer.progress("Rendering", 0);
    Image image =
        expose(offscreen, still, encoding, [&](double done) { observer.progress("Rendering", done); });
    observer.progress("Writing", -1);
    if (const std::size_t crowded = draw_annotations(*shown.presentation, still.settings, still.camera,
                                                     caption_facts(still, *shown.loaded, false), image)) {
        observer.warning(
            fmt::format("there was no room for {}. Label fewer buildings, or lower caption.scale.",
                        counted(crowded, "label")));
    }
    return image;
}

Image FrameWriter::frame(const FilmPlan& plan, FilmPlan::Still still, Encoding encoding,
                         bool repeats_view) const {
    check_selection(still.settings, shown.loaded->scene);
    Image image;
    if (repeats_view) {
        offscreen.use([&](Renderer& renderer) {
            image = renderer.move_streaks(still.settings.elapsed_s) ? renderer.fetch() : Image();
        });
    }
    if (image.bytes.empty()) {
        image = expose(offscreen, still, encoding, {});
    }
    if (still.fade > 0) {
        still.settings.elapsed_s -= plan.duration_s();
        fade_into(expose(offscreen, still, encoding, {}), still.fade, image);
    }
    still.sun.when = occasion.empty() ? still.sun.when : occasion;
    draw_annotations(*shown.presentation, still.settings, still.camera,
                     caption_facts(still, *shown.loaded, true), image);
    return image;
}

Image FrameWriter::lapse_frame(const FilmPlan& plan, int index, std::map<int, Image>& drawn) const {
    FilmPlan::Still still = plan.frame(index);
    const double fraction = static_cast<double>(index) / std::max(plan.frames() - 1, 1);
    const auto draw = [&](const FilmPlan::Still& view, double at) {
        const Presentation presentation = lapse.presentation_at(at);
        offscreen.use([&](Renderer& renderer) { renderer.recolour(presentation); });
        return expose(offscreen, view, Encoding::display, {});
    };
    const auto step_at = [&](int step) -> const Image& {
        if (!drawn.contains(step)) {
            drawn[step] = draw(plan.frame(0), static_cast<double>(step) / lapse.steps);
        }
        return drawn[step];
    };
    Image image;
    if (plan.has_fixed_camera() && plan.frames() > lapse.steps) {
        const double place = fraction * lapse.steps;
        drawn.erase(static_cast<int>(place) - 1);
        image = step_at(static_cast<int>(place));
        fade_into(step_at(static_cast<int>(std::ceil(place))), glm::fract(place), image);
    } else {
        image = draw(still, fraction);
    }
    still.sun.when = lapse.occasion_at(fraction);
    draw_annotations(*shown.presentation, still.settings, still.camera,
                     caption_facts(still, *shown.loaded, true), image);
    return image;
}

void FrameWriter::film(const fs::path& output, const FilmPlan& plan, const std::vector<fs::path>& inputs,
                       const ShardStream& shard_stream) const {
    const Settings settings = plan.frame(0).settings;
    const bool is_shard = shard_stream.is_shard();
    std::optional<Video> video;
    if (film_format(output) != FilmFormat::frames) {
        video.emplace(output, settings.film.fps);
    }
    for (int number = 1; !video && number <= plan.frames(); ++number) {
        check_output(frame_path(output, number), inputs);
    }
    const Encoding encoding = video ? Encoding::display : encoding_for(picture_format(output), settings.pass);
    observer.note(fmt::format("Film: {} at {} a second, {}x{}", counted(plan.frames(), "frame"),
                              settings.film.fps, settings.picture.size.x, settings.picture.size.y));
    observer.progress("Filming", 0);
    const std::size_t frames = plan.frames();
    const std::size_t first = shard_stream.start_of(shard_stream.first, frames);
    const std::size_t end = shard_stream.start_of(shard_stream.end, frames);
    std::map<int, Image> steps;
    for (std::size_t index = first, part = shard_stream.first; index < end; ++index) {
        while (index >= shard_stream.start_of(part + 1, frames)) {
            ++part;
        }
        const FilmPlan::Still still = plan.frame(static_cast<int>(index));
        const bool repeats_view = index > first && !plan.timeline().moves() &&
                                  still.camera == plan.frame(static_cast<int>(index) - 1).camera;
        Image image = shard_stream.is_merging ? Image{.encoding = encoding}
                      : lapse.presentation_at ? lapse_frame(plan, static_cast<int>(index), steps)
                                              : frame(plan, still, encoding, repeats_view);
        if (shard_stream.transfer) {
            pass(shard_stream, part, image);
        }
        if (video && !is_shard) {
            video->add(image);
        } else if (!is_shard) {
            write_picture(frame_path(output, static_cast<int>(index) + 1), image, still.settings,
                          still.camera, shown.loaded->site.origin);
        }
        observer.progress("Filming",
                          static_cast<double>(index + 1 - first) / static_cast<double>(end - first));
    }
    if (is_shard) {
        return;
    }
    if (video) {
        observer.progress("Writing", -1);
        video->finish();
    } else if (const fs::path next = frame_path(output, plan.frames() + 1); fs::exists(next)) {
        observer.warning(fmt::format(
            "{} and any later frames are left from another film. Remove them before you join these.",
            next.string()));
    }
}

}  // namespace sunfield
