#include "export/html.h"

#include <glib.h>

#include "import/gdal.h"

namespace sunfield {

using OwnedText = Owned<char*, g_free>;

std::string as_html(const std::string& text) {
    const OwnedText valid(g_utf8_make_valid(text.c_str(), -1));
    return OwnedText(g_markup_escape_text(valid.get(), -1)).get();
}

std::string base64(std::string_view bytes) {
    return OwnedText(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())).get();
}

}  // namespace sunfield
