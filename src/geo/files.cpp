#include "geo/files.h"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <fstream>

#include "core/fail.h"
#include "core/owned.h"
#include "core/text.h"

namespace sunfield {

namespace fs = std::filesystem;

namespace {

bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

std::vector<std::string> data_in_archive(const std::string& root) {
    const Owned<char**, CSLDestroy> listing(VSIReadDirRecursive(root.c_str()));
    std::vector<std::string> members;
    for (const char* const* entry = listing.get(); entry != nullptr && *entry != nullptr; ++entry) {
        const std::string name = lower(*entry);
        const bool is_side_file = is_any(fs::path(name).extension().string(),
                                         {".dbf", ".shx", ".prj", ".cpg", ".xsd", ".gfs", ".mid", ".pdf"});
        const bool is_litter =
            name.starts_with("__macosx") || fs::path(name).filename().string().starts_with('.');
        const bool is_plain_file = !name.ends_with('/') && name.find(".gdb/") == std::string::npos;
        if (name.ends_with(".gdb/") || (is_plain_file && !is_side_file && !is_litter)) {
            members.push_back(root + "/" + *entry);
        }
    }
    return members;
}

}  // namespace

std::string first_bytes(const fs::path& path) {
    std::string bytes(4096, '\0');
    std::ifstream stream(path, std::ios::binary);
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(stream.gcount());
    return bytes;
}

std::string gdal_path(const fs::path& path) {
    return (first_bytes(path).starts_with("\x1F\x8B") ? "/vsigzip/" : "") + fs::absolute(path).string();
}

bool is_zip(const fs::path& path) {
    return first_bytes(path).starts_with("PK\3\4");
}

std::vector<std::string> data_in_zip(const fs::path& path) {
    return data_in_archive("/vsizip/{" + fs::absolute(path).string() + "}");
}

void require_file(const fs::path& path) {
    const std::string file = path.string();
    std::error_code missing;
    if (!fs::exists(path, missing)) {
        refuse("{}: there is no such file.", file);
    }
    if (fs::is_directory(path)) {
        return;
    }
    if (!fs::is_regular_file(path)) {
        refuse("{}: this is a pipe or a device. Save the data to a file first.", file);
    }
    if (!std::ifstream(path)) {
        refuse("{}: there is no permission to read this file.", file);
    }
    const std::string start = first_bytes(path);
    if (trim(start).empty() && start.size() == fs::file_size(path)) {
        refuse("{}: the file is empty.", file);
    }
}

void require_readable(const fs::path& path) {
    require_file(path);
    if (const std::string start = first_bytes(path);
        start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        refuse("{}: the text is UTF-16. Save it as UTF-8.", path.string());
    }
}

std::vector<std::string> members_of(const fs::path& path) {
    return is_zip(path) ? data_in_zip(path) : std::vector{gdal_path(path)};
}

}  // namespace sunfield
