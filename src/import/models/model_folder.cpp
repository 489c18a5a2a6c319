#include "import/models/model_folder.h"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <filesystem>
#include <span>

#include "core/fail.h"
#include "core/owned.h"
#include "core/text.h"
#include "geo/streams.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = std::size_t{1} << 30U;

bool is_file(const std::string& path) {
    VSIStatBufL status;
    return VSIStatExL(path.c_str(), &status, VSI_STAT_EXISTS_FLAG | VSI_STAT_NATURE_FLAG) == 0 &&
           VSI_ISREG(status.st_mode);
}

}  // namespace

std::optional<std::string> ModelFolder::find(std::string name) const {
    name = aliases.contains(name) ? aliases.at(name) : name;
    std::ranges::replace(name, '\\', '/');
    const Owned<char*, VSIFree> decoded(CPLUnescapeString(name.c_str(), nullptr, CPLES_URL));
    constexpr std::string_view gzip = "/vsigzip/";
    const std::size_t inner = path.starts_with("/vsizip/{") ? path.rfind("}/") + 1 : 0;
    const std::string archive = path.substr(0, inner);
    const fs::path folder = fs::path(path.substr(path.starts_with(gzip) ? gzip.size() : inner)).parent_path();
    for (const fs::path& named : {fs::path(name), fs::path(decoded.get())}) {
        for (const fs::path& tried : {folder / named, folder / named.filename()}) {
            // A model must not reach GDAL's virtual file systems, some of which are on the network.
            const std::string plain = tried.lexically_normal().string();
            if (!plain.starts_with("/vsi") && is_file(archive + plain)) {
                return archive + plain;
            }
        }
    }
    const Owned<char**, CSLDestroy> members(archive.empty() ? nullptr : VSIReadDirRecursive(archive.c_str()));
    for (const char* member : std::span(members.get(), CSLCount(members.get()))) {
        if (lower(fs::path(member).filename().string()) ==
            lower(fs::path(decoded.get()).filename().string())) {
            return archive + "/" + member;
        }
    }
    return std::nullopt;
}

std::string ModelFolder::read(const std::string& found) const {
    const auto require_modest = [&](std::uintmax_t size) {
        if (size > largest_file) {
            refuse("{}: each file of a model may be at most 1 GB.", file);
        }
    };
    require_modest(found.starts_with("/vsi") ? 0 : fs::file_size(found));
    std::string bytes;
    for_each_block(found, file, [&](std::string_view block) { require_modest(bytes.append(block).size()); });
    return bytes;
}

}  // namespace sunfield
