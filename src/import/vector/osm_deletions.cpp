#include "import/vector/osm_deletions.h"

#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/owned.h"
#include "import/vector/encoding.h"

namespace sunfield {
namespace {

/// Adds an element to `deleted` if its tag marks it so. `markup` runs from one < to the next, so it holds the
/// whole of one tag: XML allows no < in a value.
void note_if_deleted(std::string_view markup, std::set<OsmElement>& deleted) {
    constexpr auto starts = std::to_array<std::string_view>({"<node", "<way", "<relation"});
    const auto* const start =
        std::ranges::find_if(starts, [&](std::string_view one) { return markup.starts_with(one); });
    if (start == starts.end() ||
        (markup.find("delete") == std::string::npos && markup.find("false") == std::string::npos)) {
        return;
    }
    const std::string alone = std::string(markup.substr(0, markup.find_last_of("\"'") + 1)) + "/>";
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    const Owned<CPLXMLNode*, CPLDestroyXMLNode> element(CPLParseXMLString(alone.c_str()));
    const auto value = [&](const char* name) { return CPLGetXMLValue(element.get(), name, ""); };
    if (std::string_view(value("action")) == "delete" || std::string_view(value("visible")) == "false") {
        deleted.emplace(static_cast<OsmType>(start - starts.begin()), CPLAtoGIntBig(value("id")));
    }
}

}  // namespace

std::set<OsmElement> deleted_elements(const std::string& path) {
    std::set<OsmElement> deleted;
    const Owned<VSILFILE*, VSIFCloseL> file(VSIFOpenL(path.c_str(), "rb"));
    if (!file || read_bytes(path, 64).find("OSMHeader") != std::string::npos) {
        return deleted;
    }
    std::vector<char> block(1U << 16U);
    std::string text;
    while (const std::size_t count = VSIFReadL(block.data(), 1, block.size(), file.get())) {
        const std::size_t searched = std::max<std::size_t>(text.size(), 1);
        text.append(block.data(), count);
        std::size_t start = 0;
        for (std::size_t next = text.find('<', searched); next != std::string::npos;
             next = text.find('<', start + 1)) {
            note_if_deleted(std::string_view(text).substr(start, next - start), deleted);
            start = next;
        }
        text.erase(0, start);
    }
    return deleted;
}

}  // namespace sunfield
