#include "cli/shell_help.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "sunfield/sunfield.h"

namespace sunfield::cli {
namespace {

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        escaped += letter == '-'    ? "\\-"
                   : letter == '\\' ? "\\e"
                   : letter == '\'' ? "\\(aq"
                                    : std::string(1, letter);
    }
    return escaped;
}

constexpr const char* man_end = R"(.SH EXIT STATUS
0 when done, 1 after a failure, and 2 for bad usage or input. Outputs appear whole or not at all.
.SH FILES
.TP
/usr/share/doc/sunfield/README.md
The start of the manual.
.TP
/usr/share/sunfield/examples
Site files to try, with their data.
)";

constexpr const char* completion = R"(_sunfield() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words
    case ${{COMP_WORDS[1]}} in
{}    esac
    if ((COMP_CWORD == 1)); then
        words='{}--help --version'
    elif [[ $word == -* ]]; then
        words+=' --help'
    elif [[ $3 == study ]]; then
        words='{}'
    elif [[ $3 == --rule || $3 == rules ]]; then
        words=$("$1" rules | cut -d ' ' -f 1)
    elif [[ $3 == --set ]]; then
        words=$("$1" settings | sed -n 's/^| `\([a-z_.]*\)` .*/\1=/p')
        compopt -o nospace 2>/dev/null
    else
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _sunfield sunfield
)";

}  // namespace

std::string man_page(std::span<const Command> commands) {
    std::string page = fmt::format(
        ".TH SUNFIELD 1 \"\" \"sunfield {}\"\n.SH NAME\nsunfield \\- sunlit 3D sites and sun studies from "
        "building footprints\n"
        ".SH SYNOPSIS\n.B sunfield\n.I COMMAND\n[\\fIINPUT\\fR...] [\\fIOPTION\\fR...]\n.SH COMMANDS\n",
        version());
    for (const Command& command : commands) {
        page += fmt::format(".SS {}\n{}.\n.PP\n.nf\n{}\n.fi\n", command.name, roff(command.summary),
                            roff(command.examples));
        for (const Option& option : command.options) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.names), roff(option.value),
                                roff(option.help));
        }
    }
    return page + man_end;
}

std::string bash_completion(std::span<const Command> commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        std::string flags;
        for (const Option& option : command.options) {
            flags += option.names.starts_with('-') ? " " + option.names : "";
        }
        std::ranges::replace(flags, ',', ' ');
        names += command.name + " ";
        cases += fmt::format("    {}) words='{}' ;;\n", command.name, flags);
    }
    return fmt::format(completion, cases, names, study_names(" "));
}

}  // namespace sunfield::cli
