#include "import/vector/nested_tags.h"

#include <cpl_error.h>
#include <cpl_json.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/text.h"

namespace sunfield {
namespace {

/// Returns the prefix for the members of a nested object. Those of a container such as "tags" describe the
/// feature and get none, while the height in "roof" or "image" is that of something else.
std::string prefix_for(std::string_view name) {
    constexpr auto bags = std::to_array<std::string_view>(
        {"tag", "tags", "properties", "props", "attributes", "attrs", "osm", "data", "meta", "info"});
    const std::string word = lower(name);
    const bool is_bag = std::ranges::any_of(bags, [&](std::string_view bag) { return word.ends_with(bag); });
    return is_bag ? "" : std::string(name) + ":";
}

void add_members(const std::string& prefix, const CPLJSONObject& object, AttributeTable& attributes) {
    using Type = CPLJSONObject::Type;
    for (const CPLJSONObject& member : object.GetChildren()) {
        if (member.GetType() == Type::Object) {
            add_members(prefix + prefix_for(member.GetName()), member, attributes);
        } else if (member.GetType() != Type::Null) {
            attributes.add(prefix + member.GetName(), member.ToString());
        }
    }
}

/// Trims `text`, and removes `mark` from its front if it is there. Tells whether it was.
bool take(std::string_view& text, std::string_view mark) {
    text = trim(text);
    const bool found = text.starts_with(mark);
    text.remove_prefix(found ? mark.size() : 0);
    return found;
}

std::optional<std::string> take_quoted(std::string_view& text) {
    if (!take(text, "\"")) {
        return std::nullopt;
    }
    std::string word;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"') {
            text.remove_prefix(i + 1);
            return word;
        }
        i += text[i] == '\\' && i + 1 < text.size() ? 1 : 0;
        word += text[i];
    }
    return std::nullopt;
}

Nesting add_hstore(std::string_view text, AttributeTable& attributes) {
    std::size_t pairs = 0;
    bool is_whole = true;
    do {
        const std::optional<std::string> key = take_quoted(text);
        if (!key || !take(text, "=>")) {
            return pairs > 0 ? Nesting::cut_short : Nesting::none;
        }
        const std::optional<std::string> value = take(text, "NULL") ? "" : take_quoted(text);
        is_whole = value.has_value();
        attributes.add(*key, value.value_or(""));
        ++pairs;
    } while (is_whole && take(text, ","));
    return is_whole && text.empty() ? Nesting::whole : Nesting::cut_short;
}

/// Closes a JSON object that breaks off, after its last complete member. Returns nothing for other text.
std::optional<std::string> closed_early(std::string_view text) {
    if (!trim(text.substr(1)).starts_with('"')) {
        return std::nullopt;
    }
    std::string closers;
    std::size_t end = 0;
    std::string end_closers;
    char before = 0;
    for (std::string_view rest = text; !(rest = trim(rest)).empty();) {
        const char mark = rest.front();
        if (mark != '"') {
            rest.remove_prefix(1);
        } else if (!take_quoted(rest)) {
            break;
        }
        if (mark == '{' || mark == '[') {
            closers.insert(0, 1, mark == '{' ? '}' : ']');
        } else if (mark == '}' || mark == ']') {
            closers.erase(0, 1);
        } else if (mark == ',' || (mark == '"' && before == ':')) {
            end = static_cast<std::size_t>(rest.data() - text.data()) - (mark == ',' ? 1 : 0);
            end_closers = closers;
        }
        before = mark;
    }
    if (closers.empty()) {
        return std::nullopt;
    }
    return end == 0 ? "{}" : std::string(text.substr(0, end)) + end_closers;
}

}  // namespace

Nesting add_nested_tags(std::string_view name, std::string_view text, AttributeTable& attributes) {
    if (text.starts_with('"')) {
        return add_hstore(text, attributes);
    }
    if (!text.starts_with('{')) {
        return Nesting::none;
    }
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    CPLJSONDocument document;
    if (!document.LoadMemory(std::string(text))) {
        const std::optional<std::string> closed = closed_early(text);
        if (!closed || !document.LoadMemory(*closed)) {
            return Nesting::none;
        }
        add_members(prefix_for(name), document.GetRoot(), attributes);
        attributes.add(name, text);  // The text shows where the tags break off.
        return Nesting::cut_short;
    }
    add_members(prefix_for(name), document.GetRoot(), attributes);
    return Nesting::whole;
}

}  // namespace sunfield
