#include "export/page/page_file.h"

#include <zlib.h>

#include "core/fail.h"
#include "core/output_file.h"
#include "document/site_file_writer.h"
#include "export/text_encoding.h"
#include "scene/bundle_bytes.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// The limit on a packed site. A browser holds it in one string, and a page's memory ends at 2 GB.
constexpr std::size_t largest_packed = 400'000'000;

/// Compresses bytes with deflate and encodes them in base64, in which nothing can close a script element.
std::string embedded(std::string_view bytes) {
    std::vector<Bytef> deflated(compressBound(bytes.size()));
    uLongf size = deflated.size();
    if (compress2(deflated.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), 6) !=
        Z_OK) {
        throw std::bad_alloc();
    }
    return base64({reinterpret_cast<const char*>(deflated.data()), size});
}

}  // namespace

void check_page_support() {
    if (page_part("viewer.wasm").empty()) {
        fail(
            "this Sunfield was built without its web viewer. Build it with ./run build, which installs "
            "Emscripten.");
    }
}

std::size_t write_page(const fs::path& output, SceneBundle bundle, const SiteFile& source) {
    const Settings settings = resolve(bundle.settings);
    const fs::path folder = fs::absolute(output).parent_path();
    const bool has_paths = settings.exported.paths && can_be_written(source);
    Assignments told;
    for (const Assignment& one : bundle.settings) {
        if (files_named({one}).empty()) {
            replace(told, one);
        } else if (has_paths) {
            replace(told, {one.key, path_from(folder, trim(one.value))});
        }
    }
    bundle.settings = told;
    bundle.site_tables = has_paths ? site_tables(source, folder) : "";
    bundle.name = output.stem().string();

    const std::string packed = pack_bundle(bundle);
    if (packed.size() > largest_packed) {
        refuse("{}: the site comes to {} MB, and a browser can open {} MB at most. Read less with --around.",
               output.string(), packed.size() / 1'000'000, largest_packed / 1'000'000);
    }
    const std::string page = fmt::format(
        fmt::runtime(page_part("page.html")),
        fmt::arg("title", as_html(settings.caption.title.empty() ? bundle.name : settings.caption.title)),
        fmt::arg("style", page_part("page.css")), fmt::arg("runtime", page_part("viewer.js")),
        fmt::arg("script", page_part("page.js")), fmt::arg("program", embedded(page_part("viewer.wasm"))),
        fmt::arg("site", embedded(packed)));
    write_bytes(output, page);
    return page.size();
}

}  // namespace sunfield
