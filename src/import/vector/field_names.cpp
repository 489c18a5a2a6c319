#include "import/vector/field_names.h"

#include <glib.h>

#include <algorithm>
#include <memory>

#include "core/text.h"

namespace sunfield {
namespace {

/// Returns the text in Unicode's composed form (NFC), since macOS writes accents as characters of their own.
std::string composed(const std::string& text) {
    if (g_utf8_validate(text.c_str(), -1, nullptr) == 0) {
        return text;
    }
    const std::unique_ptr<char, void (*)(void*)> joined(g_utf8_normalize(text.c_str(), -1, G_NORMALIZE_NFC),
                                                        g_free);
    return joined ? joined.get() : text;
}

}  // namespace

std::string letters_of(std::string_view name) {
    std::string letters = lower(name);
    std::erase_if(letters, [](char c) {
        return static_cast<unsigned char>(c) < 0x80 && (c < 'a' || c > 'z') && (c < '0' || c > '9');
    });
    return letters;
}

std::string field_key(std::string_view name) {
    for (std::size_t mark = 0; (mark = name.find_first_of("./:_")) != std::string_view::npos;) {
        if (!is_among(lower(name.substr(0, mark)), "tag tags properties attributes")) {
            break;
        }
        name.remove_prefix(mark + 1);
    }
    // Headers that were pasted from a web page or a document bring these invisible characters along.
    const bool is_ascii = std::ranges::all_of(name, [](unsigned char c) { return c < 0x80; });
    return is_ascii ? letters_of(name)
                    : letters_of(composed(blanked(name, {"\u00A0", "\u202F", "\u200B", "\uFEFF"})));
}

bool is_among(std::string_view word, std::string_view words) {
    for (std::size_t at = 0; !word.empty() && (at = words.find(word, at)) != std::string_view::npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
            return true;
        }
    }
    return false;
}

bool is_placeholder(std::string_view value) {
    value = trim(value);
    return value.size() <= 6 && is_among(lower(value), "nan null <null> none na <na> n/a \\n");
}

bool is_affirmative(std::string_view value) {
    return !trim(value).empty() && !is_placeholder(value) && !is_among(lower(trim(value)), "no n false f") &&
           parse_decimal(value) != 0;
}

}  // namespace sunfield
