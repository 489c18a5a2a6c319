#include "render/renderer.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <optional>

#include "render/gl/driver.h"
#include "render/passes/bloom_pass.h"
#include "render/passes/bounce_pass.h"
#include "render/passes/glass_pass.h"
#include "render/passes/lighting_pass.h"
#include "render/passes/open_ground.h"
#include "render/passes/output_pass.h"
#include "render/passes/streak_pass.h"
#include "render/passes/water_reflection.h"
#include "render/tiled_image.h"
#include "scene/picking.h"
#include "view/sampling.h"

namespace sunfield {
namespace {

/// With fewer samples than this, edges are smoothed by FXAA, which cannot be used on a picture with alpha.
constexpr int smooth_samples = 4;

/// Depth of field needs at least this many samples, or its blur shows as separate copies.
constexpr int lens_samples = 32;

int samples_of(const Settings& settings) {
    if (settings.pass != Pass::color) {
        return 1;
    }
    return std::max({settings.render.samples, settings.camera.aperture ? lens_samples : 1,
                     settings.picture.transparent == Transparency::none ? 1 : smooth_samples});
}

bool are_trees_bare(const Presentation& presentation, const Shot& shot, LatLon place) {
    if (!shot.season || presentation.bare_days.empty()) {
        return false;
    }
    namespace chrono = std::chrono;
    const chrono::year_month_day date(chrono::sys_days(chrono::days(
        static_cast<int>(std::floor(true_solar_time(*shot.season, place.lon) / seconds_per_day)))));
    const chrono::year leap(2024);
    return presentation.bare_days.at(static_cast<std::size_t>(
               (chrono::sys_days(leap / date.month() / date.day()) - chrono::sys_days(leap / 1 / 1))
                   .count())) != 0;
}

/// Returns the distance at which the picture is sharp.
double focus_of(const Scene& scene, const Camera& camera, const CameraSettings& chosen) {
    const glm::dvec3 ahead = camera.axes()[2];
    const std::optional<Hit> hit = chosen.focus_m ? std::nullopt : pick(scene, camera.eye, ahead);
    return chosen.focus_m.value_or(hit ? glm::distance(hit->point, camera.eye) : 1e5);
}

}  // namespace

void add_time(PassTimes& times, const std::string& name, double ms) {
    const auto known = std::ranges::find(times, name, &PassTimes::value_type::first);
    (known == times.end() ? times.emplace_back(name, 0) : *known).second += ms;
}

class Renderer::Passes {
public:
    struct Job {
        const Settings& settings;
        const Shot& shot;
        Encoding encoding;
        bool time_passes;
        std::function<void(double)> progress;
        std::function<void(const ImageTile&, int first_band)> on_tile;
    };

    void load(const Scene& scene, const Presentation& presentation) {
        planned_.clear();
        picture_.reset();
        scene_ = plain_scene_ = &scene;
        presentation_ = &presentation;
        gpu_scene_.reset();
        const Panorama& panorama = scene.land.images.sky;
        panorama_ = panorama.pixels.empty() ? nullptr : std::make_unique<PanoramaLight>(panorama);
        sky_.load(panorama);
        streaks_.load(presentation.streaks.get());
    }

    void recolour(const Presentation& presentation) {
        planned_.clear();
        picture_.reset();
        presentation_ = &presentation;
        if (scene_ != plain_scene_) {
            scene_ = plain_scene_;
            gpu_scene_.reset();
        } else if (gpu_scene_) {
            gpu_scene_->overlay = ResultTextures(presentation.overlay);
        }
        streaks_.load(presentation.streaks.get());
        glass_.forget();
    }

    [[nodiscard]] const Scene& scene() const { return *plain_scene_; }

    RenderStats run(const Job& job) {
        start(job.settings, job.shot, job.time_passes);
        const Picture& picture = *picture_;
        const int samples = samples_of(job.settings);
        double done = 0;
        for (const ImageTile& tile : picture.tiles) {
            plan_tile(tile);
            for (int sample = 0; sample < samples; ++sample) {
                plan_sample(job.encoding == Encoding::display && sample + 1 == samples);
                run_planned();
                if (job.progress) {
                    glFinish();
                    job.progress(++done / samples / static_cast<double>(picture.tiles.size()));
                }
            }
            deliver(job, tile);
        }
        static_cast<DrawCounts&>(stats_) = picture.counts;
        return stats_;
    }

    /// Begins a picture, and plans the passes that all its tiles share.
    void start(const Settings& settings, const Shot& shot, bool time_passes) {
        stats_ = {};
        timing_ = time_passes;
        planned_.clear();
        choose_scene(settings, shot.year);
        if (!scene_->groves.empty() || !scene_->prop_groups.empty()) {
            for_each_map(&DepthMaps::outdate);  // Trees change with the wind, and props with the camera.
        }
        picture_ = std::make_unique<Picture>(*this, settings, shot);
        const Frame& frame = picture_->frame;
        plan("preparation", [&] {
            sky_.update(frame.daylight);
            gpu_scene_->ground.prepare(frame);
            gpu_scene_->buildings.prepare(frame);
            gpu_scene_->facades.prepare(frame);
            gpu_scene_->street_lights.prepare(frame);
            gpu_scene_->highlights.prepare(frame);
        });
        run_planned();  // The rest of the plan depends on the preparation.
        plan("clouds", [this, frame] { clouds_.draw(frame, sky_); });
        if (settings.pass == Pass::color) {
            plan_whole_picture_effects(frame, picture_->tiles.size() == 1, picture_->sources);
        }
        if (scene_->land.has_water && settings.pass == Pass::color && settings.water.reflections > 0) {
            picture_->water = find_water(frame.view, scene_->land, gpu_scene_->ground.cover());
        }
    }

    Refined refine() {
        Picture& picture = *picture_;
        if (picture.samples_planned == 0) {
            plan_tile(picture.tiles.front());
        }
        if (picture.samples_planned == 0 || planned_.empty()) {
            plan_sample(true);
            plan_data(false, 0);
        }
        run_next();
        if (!planned_.empty()) {
            return Refined::pass;
        }
        if (picture.samples_planned < samples_of(picture.settings)) {
            return Refined::sample;
        }
        gl::check_errors();
        return Refined::picture;
    }

    [[nodiscard]] const gl::Target& output() const {
        return shows_streaks_ ? streaks_.result() : output_.result();
    }

    bool move_streaks(double elapsed_s) {
        if (!picture_ || !shows_streaks_ || !planned_.empty() || picture_->tiles.size() != 1) {
            return false;
        }
        picture_->settings.elapsed_s = elapsed_s;
        draw_streaks(picture_->frame);
        return true;
    }

    [[nodiscard]] Image fetch() const {
        Image image = blank_image(*scene_, picture_->settings, Encoding::display);
        output().bind_to_read();
        fetch_tile(picture_->tiles.front(), 0, image);
        return image;
    }

private:
    /// The state of the picture that is being drawn.
    struct Picture {
        Picture(Passes& passes, Settings wanted, const Shot& shot)
            : settings(std::move(wanted)),
              selection(shot.selection),
              daylight(passes.light_of(settings, shot)),
              tiles(split_into_image_tiles(shot.camera, settings)),
              frame{*passes.scene_,
                    *passes.presentation_,
                    settings,
                    daylight,
                    tiles.front().view,
                    daylight.to_sun,
                    0,
                    passes.programs_,
                    counts,
                    false,
                    selection ? &*selection : nullptr,
                    shot.is_draft,
                    are_trees_bare(*passes.presentation_, shot, passes.scene_->origin)},
              sources{*passes.gpu_scene_, passes.sky_, passes.clouds_, passes.direct_.surfaces,
                      passes.direct_.shadows} {}

        Settings settings;
        std::optional<Selection> selection;
        Daylight daylight;
        std::vector<ImageTile> tiles;
        DrawCounts counts;
        Frame frame;
        LightingPass::Sources sources;
        std::optional<SeenWater> water;
        MirrorImage reflection{};
        View tile_view{};  ///< The current tile's view from the middle of the lens.
        double focus_m = 0;
        int samples_planned = 0;  ///< The number of samples planned so far for the current tile.
    };

    /// The passes that each camera needs its own copy of.
    struct Eye {
        DepthMaps shadows{DepthMaps::Content::nearest};
        GBufferPass surfaces;
        LightingPass lighting;
    };

    /// Uploads the scene that the settings call for: the decorated one or the plain one, and perhaps as of an
    /// earlier year.
    void choose_scene(const Settings& settings, std::optional<YearShown> year) {
        const bool is_decorated = presentation_->decorated && settings.decoration.enabled &&
                                  settings.pass == Pass::color && !presentation_->overlay.exists();
        const Scene* wanted = is_decorated ? presentation_->decorated.get() : plain_scene_;
        if (!year && settings.history.moment) {
            year = {*settings.history.moment};
        }
        picture_.reset();
        if (in_time_ && (!year || !gpu_scene_ || &in_time_->source() != wanted)) {
            gpu_scene_.reset();
            in_time_.reset();
        }
        if (year && !in_time_) {
            in_time_ = std::make_unique<SceneInTime>(*wanted);
        }
        wanted = in_time_ ? &in_time_->scene() : wanted;
        bool is_new = std::exchange(scene_, wanted) != wanted || !gpu_scene_;
        if (is_new) {
            gpu_scene_.reset();
            gpu_scene_ = std::make_unique<GpuScene>(*scene_, *presentation_);
        }
        if (const std::optional<SceneInTime::Changes> changes = year ? in_time_->show(*year) : std::nullopt) {
            gpu_scene_->follow(*scene_, *changes);
            is_new = true;
        }
        if (is_new) {
            glass_.forget();
            for_each_map(&DepthMaps::forget);
        }
    }

    void for_each_map(void (DepthMaps::*act)()) {
        for (DepthMaps* maps :
             {&direct_.shadows, &mirrored_.shadows, &whole_.shadows, &occlusion_.heights()}) {
            (maps->*act)();
        }
    }

    Daylight light_of(const Settings& settings, const Shot& shot) {
        if (!atmosphere_ || aerosols_ != settings.sky.aerosols) {
            aerosols_ = settings.sky.aerosols;
            atmosphere_ = std::make_unique<Atmosphere>(static_cast<float>(aerosols_));
        }
        return find_daylight(*atmosphere_, panorama_.get(), shot.to_sun, settings, shot.solar_hour);
    }

    void plan_tile(const ImageTile& tile) {
        Picture& picture = *picture_;
        picture.frame.view = picture.tile_view = tile.view;
        if (picture.settings.camera.aperture) {
            picture.focus_m = focus_of(*plain_scene_, tile.view.camera, picture.settings.camera);
        }
        picture.frame.sample = 0;
        picture.samples_planned = 0;
        if (picture.water) {
            picture.reflection = plan_reflection(picture.frame, *picture.water);
            picture.sources.reflection = &picture.reflection;
        }
    }

    void plan_shadows(const Frame& frame, Eye& eye, int map_size, int cascades) {
        const Pass wanted = frame.settings.pass;
        if (frame.has_casters() && (wanted == Pass::color || wanted == Pass::shadow)) {
            const CascadeRequest request{frame.to_sun, map_size, cascades, 0,
                                         wanted == Pass::color ? frame.settings.shadows.density : 0};
            const Cascades fitted = fit_cascades(frame.view, frame.scene, request);
            for (std::size_t map = 0; map < fitted.maps.size(); ++map) {
                plan("shadows", [=, this, &eye] { eye.shadows.draw_one(frame, *gpu_scene_, fitted, map); });
            }
        }
    }

    void plan_surfaces(const Frame& frame, Eye& eye, GBufferPass::Layer layer = GBufferPass::Layer::nearest) {
        plan("surfaces", [=, this, &eye] { eye.surfaces.draw_objects(frame, *gpu_scene_, layer); });
        if (scene_->land.exists()) {
            plan("ground", [=, this, &eye] { eye.surfaces.draw_ground(frame, *gpu_scene_); });
        }
    }

    /// Turns `frame` into a prepass of `view`, and plans its G-buffer and lighting.
    void plan_prepass(Frame& frame, const View& view, Eye& eye, const DepthMaps& shadows) {
        frame.view = view;
        frame.is_prepass = true;
        plan_surfaces(frame, eye);
        plan("lighting", [=, this, &eye, &shadows] {
            eye.lighting.draw(frame, {*gpu_scene_, sky_, clouds_, eye.surfaces, shadows},
                              LightingPass::Output::average);
        });
    }

    /// Plans reflections in glass and bloom. Both reach across tiles, so they come from one prepass of the
    /// whole picture.
    void plan_whole_picture_effects(Frame frame, bool is_one_tile, LightingPass::Sources& sources) {
        const Settings& settings = frame.settings;
        const Facades& facades = gpu_scene_->facades;
        const bool has_lights = !scene_->tiles.empty() || gpu_scene_->street_lights.are_on();
        const double bloom = settings.bloom.strength.value_or(
            0.8 * (facades.glow() ? 1 : frame.daylight.lights) * (has_lights ? 1 : 0));
        const bool has_glass = settings.facades.reflections > 0 && !scene_->tiles.empty() &&
                               settings.shading.model == ShadingModel::pbr &&
                               (facades.have_windows() || settings.buildings.roughness < 0.5);
        // WebGL promises too few samplers for bounced light together with a selection or a study's colours.
        const bool bounces = settings.occlusion.bounce_rays > 0 && !scene_->tiles.empty() &&
                             !settings.sky.ambient && settings.occlusion.method == OcclusionMethod::horizon &&
                             frame.selection == nullptr && !presentation_->overlay.exists() &&
                             !facades.are_see_through();
        if (bloom <= 0 && !has_glass && !bounces) {
            return;
        }
        const View view =
            frame.view.scaled_whole(has_glass ? std::max(settings.facades.reflections, 0.1) : 0.5);
        Eye& shading = is_one_tile ? direct_ : whole_;
        frame.view = is_one_tile ? frame.view : view;
        plan_shadows(frame, shading, std::min(settings.shadows.map_size, largest_texture_),
                     settings.shadows.cascades);
        plan_prepass(frame, view, whole_, shading.shadows);
        if (has_glass) {
            plan("glass", [=, this] {
                glass_.draw(frame, *gpu_scene_, sky_, whole_.surfaces, whole_.lighting.result());
            });
            sources.glass = &glass_.result();
        }
        if (bounces) {
            plan("bounce",
                 [=, this] { bounce_.draw(frame, *gpu_scene_, whole_.surfaces, whole_.lighting.result()); });
            sources.bounce = &bounce_.result();
        }
        if (bloom > 0) {
            plan("bloom", [=, this] { bloom_.draw(frame, whole_.lighting.result(), bloom); });
            sources.bloom = &bloom_.result();
        }
    }

    /// Plans the water's reflection, as one prepass that serves all of a tile's samples.
    MirrorImage plan_reflection(Frame frame, const SeenWater& water) {
        const View tile = frame.view;
        const bool is_cropped = frame.settings.render.shortcuts && picture_->tiles.size() == 1;
        const View part = is_cropped ? part_of(tile, water.pixels) : tile;
        frame.view = mirrored_view(part, water.z, std::max(frame.settings.water.reflections, 0.05));
        frame.to_sun = frame.daylight.to_sun;
        plan_shadows(frame, mirrored_, std::min(frame.settings.shadows.map_size / 2, largest_texture_), 1);
        plan_prepass(frame, frame.view, mirrored_, mirrored_.shadows);
        return {&mirrored_.lighting.result(), water.z, part.corner - tile.corner, part.size};
    }

    /// Plans the tile's next sample. With `to_display`, the samples so far are also tone-mapped for display.
    void plan_sample(bool to_display) {
        Frame& frame = picture_->frame;
        const Settings& settings = frame.settings;
        const int samples = samples_of(settings);
        frame.sample = picture_->samples_planned++;
        frame.view = picture_->tile_view;
        frame.view.jitter = pixel_jitter(frame.sample, samples);
        const std::optional<double> aperture =
            settings.pass == Pass::color ? settings.camera.aperture : std::nullopt;
        if (aperture && !frame.is_draft) {
            frame.view = through_lens(frame.view, *aperture, picture_->focus_m, frame.sample, samples);
        }
        frame.to_sun =
            point_on_sun(frame.daylight.to_sun, frame.sample, settings.shadows.penumbra ? samples : 1);
        plan_shadows(frame, direct_, std::min(settings.shadows.map_size, largest_texture_),
                     settings.shadows.cascades);
        LightingPass::Sources sources = picture_->sources;
        const Facades& facades = gpu_scene_->facades;
        const bool layered = facades.are_see_through() || facades.show_glass();
        const bool at_once = samples == 1 && to_display && !layered;
        if (const std::optional<OpenGround> parts = at_once && is_software_ && picture_->tiles.size() == 1
                                                        ? find_open_ground(frame)
                                                        : std::nullopt) {
            plan_in_parts(frame, sources, *parts);
            return;
        }
        plan_surfaces(frame, direct_);
        if (settings.pass != Pass::color) {
            return;
        }
        if (settings.occlusion.method == OcclusionMethod::horizon && !scene_->standing.empty()) {
            if (frame.sample == 0 || !settings.occlusion.coarse || aperture || facades.show_glass()) {
                plan("occlusion", [=, this] { occlusion_.draw(frame, *gpu_scene_, direct_.surfaces); });
            }
            sources.occlusion = &occlusion_;
        }
        if (layered) {
            plan_layers(frame, sources);
        } else {
            plan_light(frame, sources,
                       at_once ? LightingPass::Output::display : LightingPass::Output::average);
        }
        if (at_once) {
            plan("output", [=, this] {
                output_.smooth(frame, direct_.lighting.result());
                draw_streaks(frame);
            });
        } else if (to_display) {
            plan("output", [=, this] {
                output_.tone_map(frame, direct_.lighting.result(), frame.sample + 1 < smooth_samples);
                draw_streaks(frame);
            });
        }
    }

    /// Plans a picture of one sample, with its open ground at a lower
    /// resolution.
    void plan_in_parts(const Frame& frame, const LightingPass::Sources& sources, const OpenGround& parts) {
        const auto within = [&](const PixelBoxes& boxes) {
            Frame confined = frame;
            confined.covered = std::make_shared<PixelBoxes>(boxes);
            return confined;
        };
        plan_surfaces(within(parts.lit), direct_);
        Frame small = frame;
        small.view = frame.view.scaled_whole(1.0 / OpenGround::pixels_per_sample);
        small.final_pixel = 1.0 / OpenGround::pixels_per_sample;
        plan("lighting", [=, this] {
            open_.surfaces.clear(small);
            open_.lighting.draw(small,
                                {*gpu_scene_, sky_, clouds_, open_.surfaces, direct_.shadows, nullptr,
                                 nullptr, sources.glass, nullptr, sources.bloom},
                                LightingPass::Output::display);
        });
        plan_light(within(parts.lit), sources, LightingPass::Output::display);
        plan("output", [=, this, open = within(parts.open), busy = within(parts.busy)] {
            output_.stretch(open, open_.lighting.result());
            output_.smooth(busy, direct_.lighting.result());
            draw_streaks(frame);
        });
    }

    void draw_streaks(const Frame& frame) {
        shows_streaks_ = streaks_.has_work(frame.settings);
        if (shows_streaks_) {
            streaks_.draw(frame, output_.result().texture(), direct_.surfaces);
        }
    }

    void plan_light(const Frame& frame, const LightingPass::Sources& sources, LightingPass::Output output) {
        plan("lighting", [=, this] { direct_.lighting.draw(frame, sources, output); });
    }

    /// Plans depth peeling, in which each layer of translucent buildings is lit and blended under those in
    /// front. The glass of models needs only one more layer, which is all but the glass.
    void plan_layers(const Frame& frame, LightingPass::Sources sources) {
        plan_light(frame, sources, LightingPass::Output::nearest_layer);
        sources.glass = nullptr;
        if (gpu_scene_->facades.are_see_through()) {
            sources.occlusion = nullptr;
            for (int left = frame.settings.buildings.opacity_layers; left > 0; --left) {
                plan_surfaces(frame, direct_,
                              left > 1 ? GBufferPass::Layer::next : GBufferPass::Layer::behind_all);
                plan_light(frame, sources, LightingPass::Output::layer_behind);
            }
        } else {
            plan_surfaces(frame, direct_, GBufferPass::Layer::behind_glass);
            if (sources.occlusion != nullptr) {  // It is what makes a room darker than the street.
                plan("occlusion", [=, this] { occlusion_.draw(frame, *gpu_scene_, direct_.surfaces); });
            }
            plan_light(frame, sources, LightingPass::Output::layer_behind);
        }
        plan("lighting", [=, this] { direct_.lighting.average_layers(frame); });
    }

    void plan_data(bool as_numbers, int first_band) {
        if (picture_->settings.pass != Pass::color) {
            plan("output", [=, this] {
                output_.write_data(picture_->frame, gpu_scene_->ground, direct_.surfaces, direct_.shadows,
                                   as_numbers, first_band);
                shows_streaks_ = false;
            });
        }
    }

    void deliver(const Job& job, const ImageTile& tile) {
        const bool as_numbers = job.encoding == Encoding::numbers;
        const bool many = as_numbers && job.settings.pass == Pass::layers;
        for (int band = 0; band < (many ? std::ssize(layer_bands(*scene_, job.settings)) : 1); band += 4) {
            plan_data(as_numbers, band);
            run_planned();
            gl::check_errors();
            job.on_tile(tile, band);
        }
    }

    /// Queues a pass. Passes are planned first and run later, so that a viewer can stop between any two.
    void plan(const char* name, std::function<void()> work) { planned_.emplace_back(name, std::move(work)); }

    void run_next() {
        const auto start = std::chrono::steady_clock::now();
        const auto [name, work] = std::move(planned_.front());
        planned_.pop_front();
        std::optional<gl::Timer> timer;
        if (timing_ && gl::Timer::is_offered()) {
            timer.emplace();
        }
        work();
        if (timer) {
            add_time(stats_.gpu_passes_ms, name, timer->read_ms());
        }
        if (timing_) {
            glFinish();
            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
            add_time(stats_.passes_ms, name, taken.count());
        }
    }

    void run_planned() {
        while (!planned_.empty()) {
            run_next();
        }
    }

    const Scene* plain_scene_ = nullptr;
    const Scene* scene_ = nullptr;  ///< The one that is drawn, which may be the decorated one.
    const Presentation* presentation_ = nullptr;
    int largest_texture_ = gl::largest_texture();
    bool is_software_ = gl::is_software(gl::driver_name());
    std::unique_ptr<SceneInTime> in_time_;
    std::unique_ptr<GpuScene> gpu_scene_;
    std::unique_ptr<PanoramaLight> panorama_;
    std::unique_ptr<Atmosphere> atmosphere_;
    double aerosols_ = 0;
    gl::Programs programs_;
    SkyTextures sky_;
    Eye direct_;
    Eye mirrored_;
    Eye whole_;
    Eye open_;  ///< This sees only the open ground, and uses the shadows of `direct_`.
    Clouds clouds_;
    GlassPass glass_;
    BouncePass bounce_;
    BloomPass bloom_;
    OcclusionPass occlusion_;
    OutputPass output_;
    StreakPass streaks_;
    bool shows_streaks_ = false;  ///< Whether the last output has been through the pass of streaks.
    std::unique_ptr<Picture> picture_;
    std::deque<std::pair<const char*, std::function<void()>>> planned_;
    RenderStats stats_;
    bool timing_ = false;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::load(const Scene& scene, const Presentation& presentation) {
    passes_->load(scene, presentation);
}

void Renderer::recolour(const Presentation& presentation) {
    passes_->recolour(presentation);
}

void Renderer::load(const Scene& scene) {
    static const Presentation plain;
    load(scene, plain);
}

Image Renderer::render(const Settings& settings, const Shot& shot, Encoding encoding,
                       const std::function<void(double)>& progress) {
    Image image = blank_image(passes_->scene(), settings, encoding);
    passes_->run({settings, shot, encoding, false, progress,
                  [&](const ImageTile& tile, int first_band) { fetch_tile(tile, first_band, image); }});
    return image;
}

RenderStats Renderer::draw(const Settings& settings, const Shot& shot, bool time_passes) {
    return passes_->run(
        {settings, shot, Encoding::display, time_passes, {}, [](const ImageTile&, int) { glFinish(); }});
}

void Renderer::start(const Settings& settings, const Shot& shot) {
    Settings one_tile = settings;
    one_tile.render.tile_px = std::max(settings.picture.size.x, settings.picture.size.y);
    passes_->start(one_tile, shot, false);
}

Refined Renderer::refine() {
    return passes_->refine();
}

bool Renderer::move_streaks(double elapsed_s) {
    return passes_->move_streaks(elapsed_s);
}

void Renderer::show(glm::ivec2 window_px) const {
    passes_->output().stretch_over_window(window_px);
}

Image Renderer::fetch() const {
    return passes_->fetch();
}

}  // namespace sunfield
