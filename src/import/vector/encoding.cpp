#include "import/vector/encoding.h"

#include <cpl_string.h>
#include <cpl_vsi.h>
#include <glib.h>

#include <algorithm>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/gdal.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_converted = 1'000'000'000;

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// Tells whether a file leaves its encoding unstated. JSON and XML have their own rules, binary formats hold
/// UTF-8, and a Shapefile may have a .cpg file.
bool leaves_encoding_open(const std::string& path) {
    if (lower(path).ends_with(".shp")) {
        return std::ranges::all_of(std::array{".cpg", ".CPG"}, [&](const char* ending) {
            return read_bytes(fs::path(path).replace_extension(ending).string(), 1).empty();
        });
    }
    const std::string start = read_bytes(path, 256);
    return start.find('\0') == std::string::npos && !trim(start).starts_with('{') &&
           !trim(start).starts_with('<');
}

std::string to_utf8(const std::string& bytes, const std::string& encoding, const std::string& file) {
    gsize read = 0;
    gsize written = 0;
    const Owned<gchar*, g_free> text(
        g_convert(bytes.data(), std::ssize(bytes), "UTF-8", encoding.c_str(), &read, &written, nullptr));
    if (!text || read < bytes.size()) {
        refuse("{}: line {} is not text in {}. The file may be damaged, or have another encoding. {}", file,
               1 + std::ranges::count(std::string_view(bytes).substr(0, read), '\n'), encoding,
               encoding_advice());
    }
    return {text.get(), written};
}

/// Removes the encoding from an XML declaration, since a parser would otherwise apply it to the converted
/// text.
void drop_xml_declaration(std::string& text) {
    if (const std::size_t end = text.starts_with("<?xml") ? text.find("?>") : std::string::npos;
        end != std::string::npos) {
        text.replace(0, end, "<?xml version=\"1.0\"");
    }
}

}  // namespace

bool is_utf8(std::string_view text) {
    return is_ascii(text) || CPLIsUTF8(text.data(), static_cast<int>(text.size())) != 0;
}

std::string iconv_name(const std::string& encoding, const std::string& file) {
    std::string name = lower(trim(encoding));
    // A .cpg file and Excel give only a code page's number, and Python has some spellings of its own.
    name = name == "65001" || name == "utf-8-sig" || name == "utf8" ? "utf-8"
           : name == "latin-1"                                      ? "latin1"
           : parse_number(name)                                     ? "cp" + name
                                                                    : name;
    const Owned<gchar*, g_free> trial(g_convert("", 0, "UTF-8", name.c_str(), nullptr, nullptr, nullptr));
    if (!name.empty() && (!trial || name.find('/') != std::string::npos)) {
        refuse(
            "{}: {} is no known encoding. Common ones are windows-1252 (Western Europe and the Americas), "
            "windows-1250, windows-1251, GBK, Big5 and CP932; `iconv -l` lists them all.",
            file, in_quotes(encoding));
    }
    return name;
}

std::string_view encoding_advice() {
    return "Name its code page with --encoding, or with the key encoding of this input in a site file: for "
           "example windows-1252 for Excel in Western Europe and the Americas, or GBK in China. Or save it "
           "as "
           "UTF-8.";
}

void refuse_unknown_encoding(const std::string& file) {
    refuse("{}: its text is not UTF-8. {}", file, encoding_advice());
}

bool is_marked_utf16(const std::string& path) {
    const std::string start = read_bytes(path, 2);
    return start == "\xFF\xFE" || start == "\xFE\xFF";
}

std::vector<Input> with_encoding(std::span<const Input> inputs, const std::string& encoding) {
    std::vector<Input> all(inputs.begin(), inputs.end());
    if (iconv_name(encoding, "--encoding").empty()) {
        return all;
    }
    const GdalScope gdal;
    for (Input& input : all) {
        if (input.features) {
            continue;
        }
        require_file(input.path);
        if (all.size() == 1 ||
            (input.encoding.empty() && std::ranges::any_of(members_of(input.path), leaves_encoding_open))) {
            input.encoding = encoding;
        }
    }
    return all;
}

Utf8File::Utf8File(std::string path, const Input& input) : path_(std::move(path)) {
    const std::string file = input.path.string();
    const std::string encoding = is_marked_utf16(path_)              ? "utf-16"
                                 : read_bytes(path_, 3) == utf8_mark ? ""
                                                                     : iconv_name(input.encoding, file);
    if (encoding.empty() || encoding == "utf-8") {
        return;
    }
    const std::string bytes = read_bytes(path_, largest_converted + 1);
    if (bytes.size() > largest_converted) {
        refuse("{}: text that is not UTF-8 may be {} GB at most. Save it as UTF-8.", file,
               largest_converted / 1'000'000'000);
    }
    if (!is_ascii(bytes) && is_utf8(bytes)) {
        warning_ = fmt::format(
            "{}: it was read as {} as asked, but it is sound UTF-8, so its accents may be garbled. Give this "
            "input encoding = \"utf-8\" in a site file.",
            file, encoding);
    }
    text_ = to_utf8(bytes, encoding, file);
    drop_xml_declaration(text_);
    const fs::path name = fs::path(path_).filename();
    folder_ = fmt::format("/vsimem/sunfield/{}", static_cast<const void*>(this));
    path_ = folder_ + "/" + (lower(name.extension().string()) == ".gz" ? name.stem() : name).string();
    VSIFCloseL(
        VSIFileFromMemBuffer(path_.c_str(), reinterpret_cast<GByte*>(text_.data()), text_.size(), FALSE));
}

Utf8File::~Utf8File() {
    if (!folder_.empty()) {
        VSIUnlink(path_.c_str());
        VSIRmdir(folder_.c_str());
    }
}

}  // namespace sunfield
