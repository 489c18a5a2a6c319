#include "document/rule_file.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/fail.h"
#include "core/text.h"
#include "document/site_file.h"
#include "geo/files.h"

namespace sunfield {

namespace {

constexpr int rule_format = 1;

void read_key(const RuleKeys& keys, const char* kind, const Assignment& one) {
    if (!keys.contains(one.key)) {
        std::vector<std::string> names(keys.size());
        std::ranges::transform(keys, names.begin(), &RuleKeys::value_type::first);
        refuse("{} has no key {}. Did you mean {}?", kind, in_quotes(one.key), nearest_word(one.key, names));
    }
    try {
        keys.at(one.key)(one.value);
    } catch (const InputError& expected) {
        refuse("{} is {}, but must be {}.", one.key, in_quotes(one.value), expected.what());
    }
}

}  // namespace

std::string read_rule_file(const std::string& path, const char* what, std::uintmax_t most_bytes) {
    require_readable(path);
    if (!std::filesystem::is_regular_file(path) || std::filesystem::file_size(path) > most_bytes) {
        refuse("{}: {} is one file of at most {} bytes.", path, what, grouped(most_bytes));
    }
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

Assignments read_rule_keys(std::string_view text, const std::string& file, const char* kind, RuleKeys keys,
                           const std::function<void(const Assignment&)>& check) {
    int format = 0;
    keys["format"] = rule_key(format, {rule_format, rule_format});
    Assignments written;
    for (const auto& [line, one] : read_flat_toml(text, file)) {
        try {
            read_key(keys, kind, one);
            if (check) {
                check(one);
            }
        } catch (const InputError& error) {
            refuse("{}:{}: {}", file, line, error.what());
        }
        written.push_back(one);
    }
    if (format != rule_format) {
        refuse("{}: the file of {} starts with the line: format = {}", file, kind, rule_format);
    }
    return written;
}

}  // namespace sunfield
