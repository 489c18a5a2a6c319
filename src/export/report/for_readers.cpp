#include "export/report/for_readers.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "settings/table.h"

namespace sunfield {
namespace {

bool is_advice(std::string_view sentence, bool is_first) {
    constexpr auto openings =
        std::to_array<std::string_view>({"To ", "Add ", "Name ", "Give ", "Choose ", "Widen ", "Convert ",
                                         "Get ", "If they ", "Use ", "Study ", "Say ", "Check "});
    constexpr auto marks = std::to_array<std::string_view>({" --", "`", "=FILE", "[["});
    const auto has = [&](std::string_view part) { return sentence.find(part) != std::string_view::npos; };
    return (!is_first &&
            std::ranges::any_of(openings,
                                [&](std::string_view opening) { return sentence.starts_with(opening); })) ||
           std::ranges::any_of(marks, has) ||
           std::ranges::any_of(setting_table(), [&](const Setting& setting) {
               return setting.name.find('.') != std::string::npos && has(setting.name);
           });
}

}  // namespace

std::string for_readers(std::string text, std::span<const std::filesystem::path> files) {
    for (const std::filesystem::path& file : files) {
        for (const std::filesystem::path& path : {std::filesystem::absolute(file), file}) {
            const std::string name = path.filename().string();
            for (std::size_t at = 0;
                 path.has_parent_path() && (at = text.find(path.string(), at)) != std::string::npos;
                 at += name.size()) {
                text.replace(at, path.string().size(), name);
            }
        }
    }
    std::vector<std::string> kept;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(". ", start), text.size() - 1) + 1;
        if (const std::string_view sentence = trim(std::string_view(text).substr(start, end - start));
            !is_advice(sentence, start == 0)) {
            kept.emplace_back(sentence);
        }
        start = end + 1;
    }
    text = join(kept, " ");
    // A file's name keeps its letter case.
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z' && text.find('.') > text.find(' ')) {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

}  // namespace sunfield
