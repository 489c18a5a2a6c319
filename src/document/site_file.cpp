#include "document/site_file.h"

#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <utility>

#include "core/fail.h"
#include "document/design_options.h"
#include "document/drawn_input.h"
#include "document/input_keys.h"
#include "geo/time_zone.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_site_file = 1U << 20U;

/// This limit leaves room for any CRS as WKT. One is needed because the parser recurses once for each dot in
/// a key.
constexpr std::size_t longest_line = 10'000;

/// Returns a value as `--set` would spell it, so that one parser serves both site files and the command line.
std::string text_of(const toml::node& node) {
    if (const toml::array* array = node.as_array()) {
        std::vector<std::string> items;
        for (const toml::node& item : *array) {
            items.push_back(text_of(item));
        }
        return join(items, ",");
    }
    if (const std::optional<std::string> text = node.value_exact<std::string>()) {
        return *text;
    }
    if (const std::optional<double> number = node.value_exact<double>()) {
        return fmt::format("{}", *number);
    }
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    node.visit([&](const auto& value) { stream << value; });
    return stream.str();
}

class Reader {
public:
    explicit Reader(fs::path path) : path_(std::move(path)) {}

    SiteFile read() {
        try {
            check_lines();
            const toml::table root = toml::parse_file(path_.string());
            check_format(root);
            read_table(root, "");
        } catch (const toml::parse_error& error) {
            refuse("{}:{}: this is not valid TOML. {}{}", path_.string(), error.source().begin.line,
                   error.description(),
                   error.description().find("escape") == std::string::npos
                       ? ""
                       : ". Write a path with /, not \\.");
        } catch (const InputError& error) {
            refuse("{}:{}: {}", path_.string(), line_, error.what());
        }
        return file_;
    }

private:
    void check_lines() {
        std::ifstream stream(path_);
        if (!stream) {
            refuse("there is no permission to read this file.");
        }
        for (std::string line; std::getline(stream, line); ++line_) {
            if (line.starts_with("\xFF\xFE") || line.starts_with("\xFE\xFF")) {
                refuse("the text is UTF-16. Save it as UTF-8.");
            }
            if (line.size() > longest_line) {
                refuse("a line may have {} characters at most.", grouped(longest_line));
            }
        }
        line_ = 1;
    }

    void check_format(const toml::table& root) {
        const auto format = std::find_if(
            root.begin(), root.end(), [](const auto& entry) { return lower(entry.first.str()) == "format"; });
        const std::optional<double> version =
            format == root.end() ? std::nullopt : parse_number(text_of(format->second));
        if (!version || *version < 1) {
            refuse("a site file starts with the line: format = {}", site_file_format);
        }
        if (*version > site_file_format) {
            line_ = format->second.source().begin.line;
            refuse(
                "the file has format {}, and this version of Sunfield reads format {}. Install a newer one.",
                *version, site_file_format);
        }
    }

    void read_table(const toml::table& table, const std::string& prefix) {
        for (const auto& [key, node] : table) {
            const std::string name = prefix + lower(key.str());
            line_ = node.source().begin.line;
            constexpr std::array lists{"input",  "inputs",  "keyframe", "keyframes", "building",
                                       "option", "options", "view",     "views"};
            if (std::ranges::count(lists, name) > 0 || (name == "buildings" && node.is_array_of_tables())) {
                read_list(name, node);
            } else if (node.is_table() && (prefix.empty() || prefix == "layers.")) {
                read_table(*node.as_table(), name + ".");
            } else if (name != "format") {
                read_setting(find_setting(name), node);
            }
        }
    }

    void read_list(const std::string& name, const toml::node& node) {
        if (name.ends_with('s') || !node.is_array_of_tables()) {
            refuse("each {0} is a table of its own, headed [[{0}]] with double brackets.",
                   name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0)));
        }
        for (const toml::node& item : *node.as_array()) {
            if (name == "input") {
                read_input(*item.as_table());
            } else if (name == "building") {
                read_edit(*item.as_table());
            } else if (name == "option") {
                read_option(*item.as_table());
            } else if (name == "view") {
                read_view(*item.as_table());
            } else {
                read_keyframe(*item.as_table());
            }
        }
    }

    struct Key {
        std::string name;
        bool is_required;
        std::function<void(std::string_view)> parse;
    };

    template <class Value>
    static Key key(const char* name, Value& value, Range range = {}, bool is_required = false) {
        return {name, is_required,
                [&value, range](std::string_view text) { parse_value(text, range, value); }};
    }

    void read_keys(const toml::table& table, std::string_view what, std::vector<Key> keys) {
        std::vector<std::string> names(keys.size());
        std::ranges::transform(keys, names.begin(), &Key::name);
        for (const auto& [name, node] : table) {
            line_ = node.source().begin.line;
            const auto known = std::ranges::find(keys, lower(name.str()), &Key::name);
            if (known == keys.end()) {
                refuse("a {} has no key {}. It takes {}. Settings go under their own heading.", what,
                       in_quotes(name.str()), join(names));
            }
            known->is_required = false;
            try {
                known->parse(text_of(node));
            } catch (const InputError& expected) {
                refuse("{} is {}, but must be {}.", known->name, in_quotes(text_of(node)), expected.what());
            }
        }
        line_ = table.source().begin.line;
        if (const auto missing = std::ranges::find(keys, true, &Key::is_required); missing != keys.end()) {
            refuse("this {} has no {}.", what, missing->name);
        }
    }

    void read_edit(const toml::table& table) {
        BuildingEdit& edit = file_.edits.emplace_back();
        read_keys(table, "building",
                  {key("id", edit.id, {}, true), key("remove", edit.remove),
                   key("height", edit.height_m, {0.1, 2000}), key("color", edit.color),
                   key("highlight", edit.highlight), key("label", edit.label), key("roof", edit.roof),
                   key("walls", edit.walls)});
    }

    /// Reads an option's own tables with the same functions as the site's, into a file of their own.
    void read_option(const toml::table& table) {
        SiteFile site = std::exchange(file_, {});
        std::string name;
        for (const auto& [key, node] : table) {
            const std::string word = lower(key.str());
            line_ = node.source().begin.line;
            if (word == "name") {
                name = trim(text_of(node));
            } else if (word == "path") {
                file_.inputs.push_back({locate(text_of(node))});
                check_input(file_.inputs.back());
            } else if (word == "input" || word == "building") {
                read_list(word, node);
            } else if (word == "clears_boundary" || word == "swap") {
                read_setting(find_setting("proposal." + word), node);
            } else if (word == "growth" && node.is_table()) {
                read_table(*node.as_table(), "growth.");
            } else {
                refuse(
                    "an option has no key {}. It takes name, path, clears_boundary, swap, [option.growth], "
                    "[[option.input]] and [[option.building]].",
                    in_quotes(word));
            }
        }
        line_ = table.source().begin.line;
        const DesignOption option = make_option(name, std::exchange(file_, std::move(site)));
        if (find_option(file_.options, name) != nullptr) {
            refuse("two options are named {}. Give each a name of its own.", in_quotes(name));
        }
        file_.options.push_back(option);
    }

    void read_view(const toml::table& table) {
        NamedView view;
        for (const auto& [key, node] : table) {
            line_ = node.source().begin.line;
            if (const std::string word = lower(key.str()); word == "name") {
                view.name = trim(text_of(node));
            } else if (word == "view") {
                refuse("a view cannot name another view.");
            } else {
                Settings trial;
                assign(trial, view.settings.emplace_back(
                                  Assignment{find_setting("camera." + word).name, text_of(node)}));
            }
        }
        line_ = table.source().begin.line;
        if (view.name.empty() || std::ranges::count(file_.views, view.name, &NamedView::name) > 0) {
            refuse("each view needs a name of its own.");
        }
        file_.views.push_back(view);
    }

    void read_keyframe(const toml::table& table) {
        constexpr Range anywhere{-500000, 500000};
        Keyframe frame;
        read_keys(
            table, "keyframe",
            {key("time", frame.time_s, {0, 3600}, true), key("position", frame.position, anywhere, true),
             key("target", frame.target, anywhere, true), key("fov", frame.fov_deg, {1, 140})});
        if (!file_.keyframes.empty() && frame.time_s <= file_.keyframes.back().time_s) {
            refuse("this keyframe's time is {} s, which is not after that of the one before it.",
                   frame.time_s);
        }
        if (frame.position == frame.target) {
            refuse("this keyframe's position and target are the same point. Move one of them.");
        }
        file_.keyframes.push_back(frame);
    }

    /// Resolves a path against the site file's folder, and refuses it if it does not exist. An empty name
    /// gives an empty path.
    [[nodiscard]] fs::path locate(const std::string& name) const {
        fs::path path = name.empty() ? fs::path() : path_.parent_path() / name;
        if (std::error_code missing; !name.empty() && !fs::exists(path, missing)) {
            refuse("there is no file {}. A path leads from this file's folder, with / between its parts.",
                   path.string());
        }
        return path;
    }

    void read_setting(const Setting& setting, const toml::node& node) {
        Settings trial;
        const std::string text = text_of(node);
        const std::string value =
            setting.type == ValueType::file ? locate(std::string(trim(text))).string() : text;
        assign(trial, file_.settings.emplace_back(Assignment{setting.name, value}));
        if (!trial.sun.time.empty() || !trial.sun.zone.empty()) {
            static_cast<void>(parse_moment(trial.sun.time, trial.sun.zone, {}));
        }
    }

    void read_drawn_input(const toml::table& table) {
        DrawnShape shape{"Outline", {}, {}};
        std::string role = "buildings";
        const auto read_outline = [&](std::string_view text) {
            const std::vector<std::string_view> numbers = split(text, ",");
            for (std::size_t i = 0; i < numbers.size(); i += 2) {
                parse_value(fmt::format("{},{}", numbers[i], i + 1 < numbers.size() ? numbers[i + 1] : ""),
                            {}, shape.outline.emplace_back());
            }
        };
        read_keys(table, "drawn input",
                  {{"outline", true, read_outline},
                   key("role", role),
                   key("name", shape.name),
                   key("height", shape.height_m, {0.1, 2000})});
        check_input(file_.inputs.emplace_back(drawn_input(shape, lower(trim(role)))));
    }

    void read_input(const toml::table& table) {
        if (std::any_of(table.begin(), table.end(),
                        [](const auto& entry) { return lower(entry.first.str()) == "outline"; })) {
            read_drawn_input(table);
            return;
        }
        Input input;
        for (const auto& [key, node] : table) {
            line_ = node.source().begin.line;
            read_input_key(lower(key.str()), text_of(node), input);
        }
        line_ = table.source().begin.line;
        check_input(input);
        file_.inputs.push_back(input);
    }

    void read_input_key(const std::string& name, const std::string& value, Input& input) const {
        if (name == "path") {
            input.path = locate(value);
        } else if (name == "swap_axes") {
            try {
                parse_value(value, {}, input.swap_axes);
            } catch (const InputError& expected) {
                refuse("swap_axes must be {}.", expected.what());
            }
        } else if (const auto* key = std::ranges::find(input_keys, name, &InputKey::name);
                   key != input_keys.end()) {
            input.*key->member = trim(value);
        } else {
            std::vector<std::string> names{"path", "swap_axes"};
            for (const InputKey& known : input_keys) {
                names.emplace_back(known.name);
            }
            refuse(
                "an input has no key {}. Did you mean {}? Settings go above the first [[input]], or under "
                "their own heading.",
                in_quotes(name), nearest_word(name, names));
        }
    }

    fs::path path_;
    SiteFile file_;
    std::uint32_t line_ = 1;
};

}  // namespace

bool is_site_file(const fs::path& path) {
    if (lower(path.extension().string()) == ".toml") {
        return true;
    }
    std::error_code missing;
    if (!fs::is_regular_file(path, missing)) {
        return false;
    }
    std::string start(1U << 14U, '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start.find("\n[[input]]") != std::string::npos;
}

std::vector<std::pair<std::size_t, Assignment>> read_flat_toml(std::string_view text,
                                                               const std::string& file) {
    std::vector<std::pair<std::size_t, Assignment>> keys;
    try {
        for (const auto& [key, node] : toml::parse(text)) {
            if (!node.is_table()) {
                keys.emplace_back(node.source().begin.line, Assignment{lower(key.str()), text_of(node)});
                continue;
            }
            for (const auto& [inner, value] : *node.as_table()) {
                keys.emplace_back(value.source().begin.line,
                                  Assignment{lower(key.str()) + "." + lower(inner.str()), text_of(value)});
            }
        }
    } catch (const toml::parse_error& error) {
        refuse("{}:{}: this is not valid TOML. {}", file, error.source().begin.line, error.description());
    }
    std::ranges::sort(keys, {}, [](const auto& key) { return key.first; });
    return keys;
}

SiteFile read_site_file(const fs::path& path) {
    std::error_code missing;
    if (!fs::is_regular_file(path, missing)) {
        refuse("{}: there is no such file.", path.string());
    }
    if (fs::file_size(path) > largest_site_file) {
        refuse("{}: a site file may be {} MB at most.", path.string(), largest_site_file >> 20U);
    }
    return Reader(path).read();
}

}  // namespace sunfield
