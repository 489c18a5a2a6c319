#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "cli/terminal.h"
#include "sunfield/flags.h"

// Commands describe their arguments as data. Only main.cpp includes the parser, which is slow to compile.

namespace sunfield::cli {

struct Option {
    enum class Use { optional, required, repeated };

    std::string names;  ///< "-o,--output", or a word in capitals for the positional arguments.
    std::string value;  ///< The name of the option's value in the help; empty for a switch.
    std::string help;
    Use use = Use::optional;
};

/// The values given for each option on the command line, keyed by the option's last name, such as "--output".
class Arguments {
public:
    std::map<std::string, std::vector<std::string>> given;

    [[nodiscard]] bool has(const std::string& name) const { return given.contains(name); }
    [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
        return has(name) ? given.at(name) : std::vector<std::string>();
    }
    [[nodiscard]] std::string one(const std::string& name) const {
        return has(name) ? given.at(name).back() : "";
    }

    /// Returns an option's value as a number. Throws InputError unless it is a whole number, zero or more.
    [[nodiscard]] int count(const std::string& name) const;
};

struct Command {
    std::string name;
    std::string summary;
    std::string examples;
    std::vector<Option> options;
    std::function<void(const Arguments&, Terminal&)> run;
};

Command render_command();
Command view_command();
Command export_command();
Command study_command();
Command grow_command();
Command rules_command();
Command materials_command();
Command styles_command();
Command info_command();
Command init_command();
Command sun_command();
Command bench_command();
Command settings_command();

/// Returns a command's full list of options: INPUT, then `own`, then the flags that stand for settings. The
/// flags for pictures and films are included only if `draws` is true.
[[nodiscard]] std::vector<Option> with_project_options(std::vector<Option> own, bool draws);
/// Returns a project with the inputs and settings that the arguments name. `work` is as for `set_flags`.
[[nodiscard]] Project open_project(const Arguments& arguments, Terminal& terminal,
                                   std::string_view work = {});

/// Adds --shard and --merge, which `shard_of` reads.
[[nodiscard]] std::vector<Option> with_shard_options(std::vector<Option> own);
[[nodiscard]] Shard shard_of(const Arguments& arguments);

/// Returns the name of every study, with the separator between them.
[[nodiscard]] std::string study_names(std::string_view separator);

}  // namespace sunfield::cli
