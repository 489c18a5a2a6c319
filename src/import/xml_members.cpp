#include "import/xml_members.h"

#include <expat.h>

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/owned.h"
#include "core/text.h"
#include "geo/streams.h"
#include "import/vector/encoding.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

constexpr std::size_t deepest = 200;
constexpr std::size_t largest_member = std::size_t{1} << 30U;

std::string_view without_prefix(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

void gather(const XmlElement& element, std::string_view wanted, std::vector<const XmlElement*>& found) {
    if (element.name == wanted) {
        found.push_back(&element);
        return;
    }
    for (const XmlElement& child : element.children) {
        gather(child, wanted, found);
    }
}

/// Builds elements from Expat's calls. Those come from C, so nothing that may throw on purpose runs in them.
struct TreeBuilder {
    XML_Parser parser;
    std::string_view skipped;
    std::vector<XmlElement> open{};
    std::vector<XmlElement> finished{};
    std::size_t skipped_depth = 0;
    std::size_t bytes = 0;  ///< The memory that the open member takes.

    [[nodiscard]] bool is_over_limit() const { return open.size() > deepest || bytes > largest_member; }

    void start(std::string_view name, const char** attributes) {
        if (skipped_depth > 0 || is_among(name, skipped)) {
            ++skipped_depth;
            return;
        }
        XmlElement& element = open.emplace_back(XmlElement{std::string(name)});
        for (; *attributes != nullptr; attributes += 2) {
            element.attributes.emplace_back(without_prefix(attributes[0]), attributes[1]);
        }
        count(sizeof(XmlElement) * (1 + element.attributes.size()));
    }

    void add_text(std::string_view text) {
        if (skipped_depth == 0 && open.size() > 1 && (!open.back().text.empty() || !trim(text).empty())) {
            open.back().text += text;
            count(text.size());
        }
    }

    void end() {
        if (skipped_depth > 0) {
            --skipped_depth;
        } else if (open.size() > 1 && !is_over_limit()) {
            (open.size() == 2 ? finished : open[open.size() - 2].children).push_back(std::move(open.back()));
            open.pop_back();
            bytes = open.size() == 1 ? 0 : bytes;
        }
    }

    void count(std::size_t more) {
        bytes += more;
        if (is_over_limit()) {
            XML_StopParser(parser, XML_FALSE);
        }
    }
};

TreeBuilder& builder_of(void* data) {
    return *static_cast<TreeBuilder*>(data);
}

}  // namespace

std::string_view XmlElement::attribute(std::string_view wanted) const {
    const auto found = std::ranges::find(attributes, wanted, &std::pair<std::string, std::string>::first);
    return found == attributes.end() ? std::string_view() : found->second;
}

const XmlElement& XmlElement::find(std::string_view wanted) const {
    static const XmlElement nothing{};
    std::vector<const XmlElement*> pending{this};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        if (pending[next]->name == wanted) {
            return *pending[next];
        }
        for (const XmlElement& child : pending[next]->children) {
            pending.push_back(&child);
        }
    }
    return nothing;
}

std::vector<const XmlElement*> XmlElement::find_all(std::string_view wanted) const {
    std::vector<const XmlElement*> found;
    gather(*this, wanted, found);
    return found;
}

std::string_view XmlElement::text_of(std::string_view wanted) const {
    return trim(find(wanted).text);
}

void read_xml_members(const std::string& path, const std::string& file, std::string_view skipped,
                      const std::function<void(const XmlElement&)>& take) {
    // With no handler for external entities, Expat opens nothing that a file refers to.
    const Owned<XML_Parser, XML_ParserFree> parser(XML_ParserCreate(nullptr));
    TreeBuilder builder{parser.get(), skipped};
    XML_SetUserData(parser.get(), &builder);
    XML_SetElementHandler(
        parser.get(),
        [](void* data, const char* name, const char** attributes) {
            builder_of(data).start(without_prefix(name), attributes);
        },
        [](void* data, const char* /*name*/) { builder_of(data).end(); });
    XML_SetCharacterDataHandler(parser.get(), [](void* data, const char* text, int length) {
        builder_of(data).add_text(std::string_view(text, length));
    });
    const auto parse = [&](std::string_view block) {
        if (XML_Parse(parser.get(), block.data(), static_cast<int>(block.size()), block.empty() ? 1 : 0) ==
            XML_STATUS_OK) {
            std::ranges::for_each(std::exchange(builder.finished, {}), take);
            return;
        }
        if (builder.is_over_limit()) {
            refuse("{}: an object in it takes over 1 GB, or is nested over {} deep, which are the limits.",
                   file, deepest);
        }
        const XML_Error error = XML_GetErrorCode(parser.get());
        const bool may_be_encoding = error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INVALID_TOKEN;
        refuse("{}: this XML is damaged or incomplete at line {}: {}. Download or export it again. {}", file,
               XML_GetCurrentLineNumber(parser.get()), XML_ErrorString(error),
               may_be_encoding ? encoding_advice() : "");
    };
    for_each_block(path, file, parse);
    parse("");
}

}  // namespace sunfield
