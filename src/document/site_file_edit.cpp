#include "document/site_file_edit.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "core/text.h"
#include "document/site_file_writer.h"
#include "sunfield/error.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// A site file's lines, and where its keys and headings are among them.
class Document {
public:
    explicit Document(const fs::path& path) {
        std::ifstream stream(path);
        for (std::string line; std::getline(stream, line);) {
            lines_.push_back(line);
        }
        const toml::table root = toml::parse(join(lines_, "\n") + "\n");
        survey(root, "", nullptr);
        added_.resize(lines_.size());
        struck_.resize(lines_.size());
    }

    /// Comments out the lines of a setting. Returns the names of all the settings on those lines, of which an
    /// inline table may have several.
    std::vector<std::string> strike(const std::string& name) {
        std::vector<std::string> names;
        if (const auto found = spans_.find(name); found != spans_.end()) {
            for (std::size_t line = found->second.first; line <= found->second.second; ++line) {
                struck_.at(line) = true;
            }
            for (const auto& [other, span] : spans_) {
                if (span == found->second) {
                    names.push_back(other);
                }
            }
        }
        return names;
    }

    /// Adds a setting under the longest heading that its name starts with, or else after the `format` line.
    void add(const Assignment& setting) {
        std::size_t line = spans_.at("format").second;
        std::string key = setting.key;
        for (const auto& [heading, at] : headings_) {
            if (setting.key.starts_with(heading + ".")) {
                line = at;
                key = setting.key.substr(heading.size() + 1);
            }
        }
        added_.at(line) +=
            fmt::format("{} = {}{}\n", key, setting.value, lines_.front().ends_with('\r') ? "\r" : "");
    }

    [[nodiscard]] std::string text() const {
        std::string all;
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            const std::size_t mark = lines_[i].starts_with(utf8_mark) ? 3 : 0;
            all += std::string(lines_[i]).insert(mark, struck_[i] ? "# " : "") + "\n" + added_[i];
        }
        return all;
    }

private:
    void survey(const toml::table& table, const std::string& prefix, const toml::node* inline_table) {
        for (const auto& [key, node] : table) {
            const std::string name = prefix + lower(key.str());
            const toml::source_region& region = (inline_table != nullptr ? *inline_table : node).source();
            const toml::table* inner = node.as_table();
            if (inner == nullptr) {
                spans_[name] = {region.begin.line - 1,
                                std::min<std::size_t>(region.end.line, lines_.size()) - 1};
                continue;
            }
            std::string line = lower(lines_.at(region.begin.line - 1));
            std::erase_if(line, [](char letter) {
                return std::string_view(" \t\"'").find(letter) != std::string_view::npos;
            });
            if (line.starts_with("[" + name + "]")) {
                headings_[name] = region.begin.line - 1;
            }
            survey(*inner, name + ".", inline_table == nullptr && inner->is_inline() ? inner : inline_table);
        }
    }

    std::vector<std::string> lines_;
    std::vector<std::string> added_;  ///< The text to insert after each line.
    std::vector<bool> struck_;
    std::map<std::string, std::pair<std::size_t, std::size_t>> spans_;
    std::map<std::string, std::size_t> headings_;
};

/// Returns the settings spelled as TOML, with their paths made relative to `folder`.
Assignments spelled_from(const fs::path& folder, Assignments settings) {
    for (Assignment& one : settings) {
        one.value = files_named({one}).empty() ? one.value : path_from(folder, trim(one.value));
    }
    return as_toml(settings);
}

/// Reads a site file, or returns nothing if it is invalid, as it may be while the user is editing it.
std::optional<SiteFile> if_readable(const fs::path& path) {
    try {
        return read_site_file(path);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::string saved_view_text(const ProjectSpec& spec, const Assignments& changes, const fs::path& folder) {
    SiteFile whole = spec.whole();
    whole.settings = whole.settings + changes;
    const std::vector<fs::path> files = spec.site_files();
    const std::optional<SiteFile> own = files.size() == 1 ? if_readable(files.front()) : std::nullopt;
    if (!own) {
        return site_text(whole, folder);
    }
    const Assignments written = spelled_from(folder, own->settings);
    const Assignments wanted = spelled_from(folder, whole.settings);
    Document document(files.front());
    std::vector<std::string> struck;
    const auto is_new = [&](const Assignment& one) { return std::ranges::count(written, one) == 0; };
    for (const Assignment& one : wanted) {
        if (is_new(one)) {
            const std::vector<std::string> names = document.strike(one.key);
            struck.insert(struck.end(), names.begin(), names.end());
        }
    }
    for (const Assignment& one : wanted) {
        const bool goes_without_saying = one.key.starts_with("camera.") && one.value == "\"auto\"";
        if (!goes_without_saying && (is_new(one) || std::ranges::count(struck, one.key) > 0)) {
            document.add(one);
        }
    }
    return document.text() +
           site_tables({.inputs = spec.loose_inputs(), .settings{}, .edits{}, .keyframes{}}, folder);
}

}  // namespace sunfield
