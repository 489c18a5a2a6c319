#include "export/film/film_file.h"

#include <fstream>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// The largest frame that any H.264 level allows.
constexpr int most_side_px = 8192;
constexpr int most_pixels = 8192 * 4320;

/// Browsers slow a GIF that is faster than this down to 10 frames a second.
constexpr int most_gif_fps = 50;

struct Counter {
    std::size_t start;
    std::size_t length;
    int digits;
};

std::optional<Counter> find_counter(const std::string& name) {
    for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
        const std::size_t end = name.find_first_not_of("0123456789", at + 1);
        // Neither "50%done" nor the "%20d" of a URL counts as a frame counter.
        if (end != std::string::npos && name[end] == 'd' && (name[end + 1] < 'a' || name[end + 1] > 'z') &&
            (end - at < 3 || (end - at == 3 && name[at + 1] == '0'))) {
            return Counter{at, end + 1 - at, end > at + 1 ? name[end - 1] - '0' : 1};
        }
    }
    return std::nullopt;
}

std::vector<std::string> words(const std::string& line) {
    const std::vector<std::string_view> pieces = split(line, " ");
    return {pieces.begin(), pieces.end()};
}

std::string encoder_options(FilmFormat format, bool has_alpha) {
    // From version 7.1, ffmpeg takes the colour tags from the frames, which setparams marks.
    const std::string colors = fmt::format(
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,format={},"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv",
        has_alpha ? "yuva420p" : "yuv420p");
    if (format == FilmFormat::mp4) {
        return colors + " -c:v libx264 -crf 17 -aq-mode 3 -movflags +faststart -f mp4";
    }
    if (format == FilmFormat::webm) {
        return colors + " -c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    }
    // A GIF's palette depends on every frame, so the frames are first stored on disk, losslessly.
    return "-c:v ffv1 -f nut";
}

NamelessFile to_gif(const NamelessFile& frames) {
    const NamelessFile palette = nameless_file();
    NamelessFile gif = nameless_file();
    Ffmpeg(words("-i {0} -vf palettegen -f image2pipe -c:v png {1}"), {frames, palette}).finish();
    Ffmpeg(words("-i {0} -f png_pipe -i {1} -lavfi paletteuse=dither=bayer:bayer_scale=4 -f gif {2}"),
           {frames, palette, gif})
        .finish();
    return gif;
}

}  // namespace

std::optional<FilmFormat> film_format(const fs::path& path) {
    const std::string ending = ending_of(path);
    for (const auto& [known, format] :
         {std::pair(".mp4", FilmFormat::mp4), {".webm", FilmFormat::webm}, {".gif", FilmFormat::gif}}) {
        if (ending == known) {
            return format;
        }
    }
    return find_counter(path.filename().string()) ? std::optional(FilmFormat::frames) : std::nullopt;
}

fs::path frame_path(const fs::path& pattern, int number) {
    std::string name = pattern.filename().string();
    if (const std::optional<Counter> counter = find_counter(name)) {
        name.replace(counter->start, counter->length,
                     fmt::format("{:0{}}", number, std::max(counter->digits, 1)));
    }
    return pattern.parent_path() / name;
}

void check_film(const fs::path& path, const Settings& settings) {
    const std::optional<FilmFormat> format = film_format(path);
    const glm::ivec2 size = settings.picture.size;
    if (format == FilmFormat::frames) {
        return;
    }
    if (std::max(size.x, size.y) > most_side_px || size.x * size.y > most_pixels) {
        refuse(
            "{}: no player shows a film larger than 8192x4320. Choose a smaller --size, or write numbered "
            "frames.",
            path.string());
    }
    if (format == FilmFormat::gif && settings.film.fps > most_gif_fps) {
        refuse("{}: a GIF plays {} frames a second at most. Lower --fps.", path.string(), most_gif_fps);
    }
    if (format != FilmFormat::webm && settings.picture.transparent != Transparency::none) {
        refuse("{}: a transparent film must be .webm, or numbered .png frames.", path.string());
    }
    static_cast<void>(nameless_file());
    Ffmpeg({"-version"}, {}).finish();
}

glm::ivec2 film_size(FilmFormat format, glm::ivec2 wanted) {
    return format == FilmFormat::mp4 || format == FilmFormat::webm ? wanted + wanted % 2 : wanted;
}

Video::Video(fs::path path, int fps) : path_(std::move(path)), fps_(fps) {}

void Video::add(const Image& frame) {
    if (!encoder_) {
        const char* color = frame.has_alpha() ? "rgba" : "rgb24";
        encoder_ = std::make_unique<Ffmpeg>(
            words(fmt::format("-f rawvideo -pix_fmt {} -s {}x{} -r {} -i pipe:0 {} {{0}}",
                              frame.channels == 1 ? "gray" : color, frame.size.x, frame.size.y, fps_,
                              encoder_options(film_format(path_).value(), frame.has_alpha()))),
            std::vector{encoded_});
    }
    encoder_->send(frame.bytes);
}

void Video::finish() {
    encoder_->finish();
    const NamelessFile film = film_format(path_) == FilmFormat::gif ? to_gif(encoded_) : encoded_;
    write_whole(path_, [&](const fs::path& temporary) {
        const fs::path source = film.path();
        std::ofstream copy(temporary, std::ios::binary);
        copy << std::ifstream(source, std::ios::binary).rdbuf();
        copy.close();
        // A stream reports no failure once it has copied some bytes, so compare the sizes too.
        if (!copy || fs::file_size(temporary) != fs::file_size(source)) {
            fail("the disk may be full.");
        }
    });
}

}  // namespace sunfield
