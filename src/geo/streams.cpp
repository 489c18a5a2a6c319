#include "geo/streams.h"

#include <cpl_error.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"

namespace sunfield {
namespace {

void for_each_block_while(const std::string& path, const std::string& file,
                          const std::function<bool(std::string_view)>& take) {
    const Owned<VSILFILE*, VSIFCloseL> stream(VSIFOpenL(path.c_str(), "rb"));
    std::vector<char> block(1U << 18U);
    for (bool goes_on = true; goes_on;) {
        CPLErrorReset();
        const std::size_t count = stream ? VSIFReadL(block.data(), 1, block.size(), stream.get()) : 0;
        if (!stream || CPLGetLastErrorType() >= CE_Failure) {
            refuse(
                "{}: the file is damaged or incomplete, and cannot be unpacked. Download or copy it again.",
                file);
        }
        goes_on = count > 0 && take({block.data(), count});
    }
}

}  // namespace

void for_each_block(const std::string& path, const std::string& file,
                    const std::function<void(std::string_view)>& take) {
    for_each_block_while(path, file, [&](std::string_view block) {
        take(block);
        return true;
    });
}

void for_each_line(const std::string& path, const std::string& file, std::size_t longest,
                   const std::function<bool(std::string_view)>& take) {
    std::string line;
    bool goes_on = true;
    char last_ending = 0;
    for_each_block_while(path, file, [&](std::string_view block) {
        while (goes_on && !block.empty()) {
            const std::size_t end =
                std::ranges::find_if(block, [](char c) { return c == '\n' || c == '\r'; }) - block.begin();
            line += block.substr(0, end);
            if (line.size() > longest) {
                refuse("{}: a line of it is longer than {} bytes, which is the limit.", file,
                       grouped(longest));
            }
            if (end == block.size()) {
                break;
            }
            const bool completes_an_ending =
                std::exchange(last_ending, block[end]) == '\r' && block[end] == '\n' && line.empty();
            goes_on = completes_an_ending || take(without_utf8_mark(line));
            line.clear();
            block.remove_prefix(end + 1);
        }
        return goes_on;
    });
    if (goes_on && !line.empty()) {
        take(without_utf8_mark(line));
    }
}

std::string read_bytes(const std::string& path, std::size_t most) {
    const Owned<VSILFILE*, VSIFCloseL> file(VSIFOpenL(path.c_str(), "rb"));
    std::string bytes;
    std::vector<char> block(std::min<std::size_t>(most, 1U << 16U));
    while (const std::size_t count =
               file ? VSIFReadL(block.data(), 1, std::min(block.size(), most - bytes.size()), file.get())
                    : 0) {
        bytes.append(block.data(), count);
    }
    return bytes;
}

std::string opening_of(const std::filesystem::path& path) {
    std::error_code missing;
    if (!std::filesystem::is_regular_file(path, missing)) {
        return {};
    }
    const GdalScope gdal;
    const std::vector<std::string> members = members_of(path);
    std::string start = members.size() == 1 ? read_bytes(members.front(), 1U << 16U) : "";
    std::erase(start, '\0');
    return start;
}

}  // namespace sunfield
