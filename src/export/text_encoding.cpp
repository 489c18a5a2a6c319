#include "export/text_encoding.h"

#include <glib.h>

#include "core/owned.h"

namespace sunfield {

using OwnedText = Owned<char*, g_free>;

std::string valid_text(const std::string& text) {
    return OwnedText(g_utf8_make_valid(text.data(), std::ssize(text))).get();
}

std::string as_html(const std::string& text) {
    return OwnedText(g_markup_escape_text(valid_text(text).c_str(), -1)).get();
}

std::string base64(std::string_view bytes) {
    return OwnedText(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())).get();
}

}  // namespace sunfield
