#include <CLI/CLI.hpp>

#include <csignal>

#include "cli/shell_help.h"
#include "sunfield/sunfield.h"

namespace sunfield::cli {
namespace {

void declare(CLI::App& app, const Command& command, Arguments& arguments, Terminal& terminal) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->footer("Examples:\n" + command.examples);
    for (const Option& option : command.options) {
        const std::string key = option.names.substr(option.names.find(',') + 1);
        const auto store = [&arguments, &terminal, key](const CLI::results_t& values) {
            arguments.given[key] = values;
            if (key == "--progress") {
                terminal.set_progress_format(values.back());
            }
            return true;
        };
        if (option.value.empty()) {
            parser->add_flag_callback(
                option.names, [store] { store({"true"}); }, option.help);
            continue;
        }
        CLI::Option* declared = parser->add_option(option.names, store, option.help);
        declared->type_name(option.value)->required(option.use == Option::Use::required);
        if (key == "--progress") {
            declared->trigger_on_parse();  // A mistake in a later argument is then reported in that format.
        } else if (declared->get_positional()) {
            declared->expected(1, -1)->allow_extra_args()->take_all();
        } else if (option.use == Option::Use::repeated) {
            declared->take_all();
        }
    }
    parser->callback([&] { command.run(arguments, terminal); });
}

void run(int argc, char** argv, Terminal& terminal) {
    const std::vector<Command> commands{
        render_command(), view_command(),      export_command(),  study_command(), grow_command(),
        rules_command(),  materials_command(), styles_command(),  info_command(),  init_command(),
        sun_command(),    bench_command(),     settings_command()};
    CLI::App app("Sunfield draws sunlit 3D sites from building footprints.", "sunfield");
    app.set_version_flag("--version", "sunfield " + std::string(version()));
    app.add_flag_callback(
        "--man", [&] { throw CLI::CallForVersion(man_page(commands), 0); }, "Print the man page, in roff");
    app.add_flag_callback(
        "--completion", [&] { throw CLI::CallForVersion(bash_completion(commands), 0); },
        "Print a script that completes commands in bash");
    app.footer(
        "Start with:  sunfield render buildings.geojson -o city.png\nEach command has its own --help.");
    app.get_formatter()->column_width(32);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
    app.get_formatter()->enable_footer_formatting(false);  // It would run the examples together.
#endif
    app.require_subcommand(0, 1);
    Arguments arguments;
    for (const Command& command : commands) {
        declare(app, command, arguments, terminal);
    }
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        throw InputError(std::string(error.what()) + ". See: sunfield " +
                         (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help");
    }
    if (app.get_subcommands().empty()) {
        throw InputError("name a command.\n\n" + app.help());
    }
}

void tidy_and_end(int signal) {
    discard_unfinished_output();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace
}  // namespace sunfield::cli

int main(int argc, char** argv) {
    // Ignoring this signal makes a file over its size limit fail, and be removed, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, sunfield::cli::tidy_and_end) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    sunfield::cli::Terminal terminal;
    try {
        sunfield::cli::run(argc, argv, terminal);
        return 0;
    } catch (const sunfield::InputError& error) {
        terminal.error(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        terminal.error("there is not enough memory. Read less with --around, or choose a smaller --size.");
    } catch (const std::exception& error) {
        terminal.error(error.what());
    }
    return 1;
}
