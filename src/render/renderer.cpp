#include "render/renderer.h"

#include <algorithm>
#include <chrono>
#include <optional>

#include "render/lighting_pass.h"
#include "render/output_pass.h"
#include "render/poster.h"
#include "render/sampling.h"

namespace sunfield {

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
        std::function<void(const PosterTile&)> on_tile;
    };

    void load(const Scene& scene) {
        scene_ = &scene;
        meshes_ = std::make_unique<BuildingMeshes>(scene);
        surfaces_.load(scene);
        shadows_.forget();
        occlusion_.forget();
    }

    RenderStats run(const Job& job) {
        const Settings& settings = job.settings;
        if (!atmosphere_ || aerosols_ != settings.sky.aerosols) {
            aerosols_ = settings.sky.aerosols;
            atmosphere_.emplace(static_cast<float>(aerosols_));
        }
        const Daylight daylight = find_daylight(*atmosphere_, job.shot.to_sun, settings);
        lighting_.load(daylight);
        stats_ = {};
        timing_ = job.time_passes;

        DrawCounts counts;
        const std::vector<PosterTile> tiles = split_poster(job.shot.camera, settings);
        const int samples = settings.pass == Pass::color ? settings.render.samples : 1;
        double done = 0;
        for (const PosterTile& tile : tiles) {
            for (int sample = 0; sample < samples; ++sample) {
                View view = tile.view;
                view.jitter = pixel_jitter(sample, samples);
                const glm::dvec3 to_sun =
                    point_on_sun(daylight.to_sun, sample, settings.shadows.penumbra ? samples : 1);
                draw_frame({*scene_, settings, daylight, view, to_sun, sample, programs_, counts},
                           job.encoding);
                if (job.progress) {
                    glFinish();
                    job.progress(++done / samples / static_cast<double>(tiles.size()));
                }
            }
            gl::check_errors();
            job.on_tile(tile);
        }
        stats_.triangles = counts.triangles;
        stats_.draw_calls = counts.draw_calls;
        return stats_;
    }

private:
    void draw_frame(const Frame& frame, Encoding encoding) {
        const Settings& settings = frame.settings;
        if (frame.casts_shadows() && (settings.pass == Pass::color || settings.pass == Pass::shadow)) {
            pass("shadows", [&] {
                shadows_.draw(frame, *meshes_,
                              {frame.to_sun, settings.shadows.map_size, settings.shadows.cascades});
            });
        }
        pass("surfaces", [&] { surfaces_.draw(frame, *meshes_); });
        if (settings.pass != Pass::color) {
            pass("output",
                 [&] { output_.write_data(frame, surfaces_, shadows_, encoding == Encoding::numbers); });
            return;
        }
        if (settings.occlusion.method == OcclusionMethod::horizon) {
            pass("occlusion", [&] { occlusion_.draw(frame, *meshes_, surfaces_); });
        }
        const bool at_once = settings.render.samples == 1 && encoding == Encoding::display;
        pass("lighting", [&] {
            lighting_.draw(frame, surfaces_, shadows_, occlusion_,
                           at_once ? LightingPass::Output::display : LightingPass::Output::average);
        });
        if (at_once) {
            pass("output", [&] { output_.smooth(frame, lighting_.result()); });
        } else if (encoding == Encoding::display && frame.sample + 1 == settings.render.samples) {
            pass("output", [&] { output_.tone_map(frame, lighting_.result()); });
        }
    }

    void pass(const std::string& name, const std::function<void()>& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        if (timing_) {
            glFinish();
            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
            add_time(stats_.passes_ms, name, taken.count());
        }
    }

    const Scene* scene_ = nullptr;
    std::unique_ptr<BuildingMeshes> meshes_;
    std::optional<Atmosphere> atmosphere_;
    double aerosols_ = 0;
    gl::Programs programs_;
    DepthMaps shadows_{DepthMaps::Content::nearest};
    SurfacePass surfaces_;
    OcclusionPass occlusion_;
    LightingPass lighting_;
    OutputPass output_;
    RenderStats stats_;
    bool timing_ = false;
};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}

Renderer::~Renderer() = default;

void Renderer::load(const Scene& scene) {
    passes_->load(scene);
}

Image Renderer::render(const Settings& settings, const Shot& shot, Encoding encoding,
                       const std::function<void(double)>& progress) {
    Image image = blank_poster(settings, encoding);
    passes_->run({settings, shot, encoding, false, progress,
                  [&](const PosterTile& tile) { fetch_tile(tile, image); }});
    return image;
}

RenderStats Renderer::draw(const Settings& settings, const Shot& shot, bool time_passes) {
    return passes_->run(
        {settings, shot, Encoding::display, time_passes, {}, [](const PosterTile&) { glFinish(); }});
}

std::string Renderer::driver_name() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

}  // namespace sunfield
