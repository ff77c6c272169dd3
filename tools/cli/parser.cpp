// Reads the command line. This is the only user of CLI11, which is slow to compile.
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "tools/cli/command.hpp"

namespace racetrack::cli {
namespace {

constexpr std::size_t help_column = 28;
constexpr std::size_t help_width = 80;

std::string wrapped(std::string text) {
    constexpr std::size_t room = help_width - help_column;
    for (std::size_t line = 0; text.size() - line > room;) {
        const std::size_t space = text.rfind(' ', line + room);
        if (space == std::string::npos || space < line) break;
        text[space] = '\n';
        line = space + 1;
    }
    return text;
}

class HelpFormatter : public CLI::Formatter {
public:
    explicit HelpFormatter(const std::vector<std::string>& examples)
        : examples_(fmt::format("\nExamples:\n  {}\n", fmt::join(examples, "\n  "))) {
        column_width(help_column);
        label("Positionals", "Arguments");
        label("SUBCOMMAND", "COMMAND");
    }
    // CLI11 leaves two empty lines between sections.
    std::string make_help(const CLI::App* app, std::string name,
                          CLI::AppFormatMode mode) const override {
        std::string help = Formatter::make_help(app, std::move(name), mode);
        for (std::size_t at = 0; (at = help.find("\n\n\n", at)) != std::string::npos;)
            help.erase(at, 1);
        return help;
    }
    std::string make_usage(const CLI::App* app, std::string name) const override {
        return Formatter::make_usage(app, std::move(name)) + examples_;
    }
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_type_name().empty() ? "" : " " + option->get_type_name();
    }

private:
    std::string examples_;
};

bool is_argument(const std::string& name) {
    return name != lower_case(name);
}

std::string spellings_of(const Option& option) {
    const std::string& name = option.name;
    if (is_argument(name)) return name;
    if (name == "output" || name == "quiet" || name == "verbose")
        return fmt::format("-{},--{}", name[0], name);
    return "--" + name + (option.alias.empty() ? "" : ",--" + option.alias);
}

std::string help_for(const Option& option) {
    std::string help = option.help;
    if (!option.domain.choices.empty()) help += ": " + option.domain.words;
    if (option.is_required) return is_argument(option.name) ? help : help + " (required)";
    const std::string usual = option.get();
    return usual.empty() ? help : fmt::format("{} (default {})", help, usual);
}

void declare(CLI::App& app, const Option& option) {
    const std::string& placeholder = option.domain.placeholder;
    const std::string names = spellings_of(option);
    const std::string help = wrapped(help_for(option));
    const auto set_all = [&option](const CLI::results_t& values) {
        for (const std::string& value : values) option.set(value);
        return true;
    };
    CLI::Option* added = placeholder.empty() ? app.add_flag_callback(
                                                   names, [&option] { option.set("true"); }, help)
                                             : app.add_option(names, set_all, help);
    if (placeholder == "...") {
        added->expected(1, -1)->allow_extra_args()->take_all();
    } else if (option.is_repeated) {
        added->trigger_on_parse()->type_name(placeholder);
    } else if (added->nonpositional() && !placeholder.empty()) {
        added->take_last()->type_name(placeholder);
    }
    added->group(option.section)->required(option.is_required);
}

/// Leaves in the help what a command needs, and the options that are `named`.
void shorten_help(CLI::App& app, const std::vector<std::string>& named) {
    for (CLI::Option* option : app.get_options()) {
        const bool is_shown = option->get_positional() || option->get_required() ||
                              std::ranges::count(named, option->get_lnames().front()) > 0;
        // CLI11 hides an option that has no group.
        option->group(is_shown ? "Options" : "");
    }
    app.footer("--help-all lists the other options.");
}

// CLI11 lists what is left over without saying why; the first of them is the cause.
std::string complain_of(const std::string& extra, bool has_command) {
    if (extra.size() > 1 && extra.front() == '-') return "there is no option " + in_quotes(extra);
    if (has_command) return in_quotes(extra) + " is one argument too many";
    return "there is no command " + in_quotes(extra) + "; choose " +
           either_of(names_of(all_commands));
}

}  // namespace

std::string as_flag_message(const RequestError& fault) {
    const std::string& name = fault.option();
    return name.empty()
               ? fault.what()
               : fmt::format("{}{}: {}", is_argument(name) ? "" : "--", name, fault.what());
}

void CommandLine::parse() const {
    bool version = false;
    Options alone;
    alone.add("version", version, types::on_off(), "Print the version");
    bool wants_json = false;
    bool quiet = false;
    bool verbose = false;
    Options common;
    common.section("Output");
    common.add("json", wants_json, types::on_off(), "Print one JSON object, for errors too");
    common.add("quiet", quiet, types::on_off(), "No progress, notes or warnings");
    common.add("verbose", verbose, types::on_off(), "Tell each step on standard error");
    const auto declare_all = [&common](CLI::App& app, const Options& own) {
        for (const Option& option : own.all()) declare(app, option);
        for (const Option& option : common.all()) declare(app, option);
        app.set_help_flag("-h,--help", "Print examples and the main options")->group("Output");
        app.set_help_all_flag("--help-all", "Print every option")->group("Output");
    };

    CLI::App app("Exact solver and analyzer for the pencil-and-paper game Racetrack", "racetrack");
    app.formatter(std::make_shared<HelpFormatter>(examples))
        ->require_subcommand(0, 1)
        ->allow_extras();
    for (const Command& each : all_commands) {
        CLI::App& own = *app.add_subcommand(each.name, each.summary)->group("Commands");
        if (each.name == command) declare_all(own, *this);
    }
    declare_all(app, alone);

    std::string fault;
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        if (!command.empty()) shorten_help(*app.get_subcommand(command), main_options);
        throw Information{app.help(), {{"help", app.help()}}};
    } catch (const CLI::CallForAllHelp&) {
        throw Information{app.help(), {{"help", app.help()}}};
    } catch (const CLI::ParseError& error) {
        fault = printable(error.what());
    } catch (const RequestError& error) {
        fault = as_flag_message(error);
    }
    std::vector<std::string> extras = app.remaining(true);
    std::erase(extras, "--");
    if (!extras.empty()) fault = complain_of(extras.front(), !command.empty());
    if (!fault.empty()) {
        throw RequestError(
            fmt::format("{}\nRun \"racetrack {}--help\" for the options and examples.", fault,
                        command.empty() ? "" : command + ' '));
    }
    log::set_volume(quiet, verbose);
    if (version)
        throw Information{"racetrack " RACETRACK_VERSION "\n", {{"version", RACETRACK_VERSION}}};
}

}  // namespace racetrack::cli
