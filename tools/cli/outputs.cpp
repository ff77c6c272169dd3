#include "tools/cli/outputs.hpp"

#include "solver/engine/system.hpp"
#include "tools/cli/log.hpp"

namespace racetrack::cli {
namespace {

namespace fs = std::filesystem;

bool has_suffix(std::string_view path, const std::string& type) {
    return lower_case(path).ends_with('.' + type);
}

/// The one of `types` that `path` ends in.
std::string type_by_suffix(const std::string& path, std::vector<std::string> types) {
    for (std::string& type : types) {
        if (has_suffix(path, type)) return type;
        type.insert(0, 1, '.');
    }
    throw RequestError(
        fmt::format("the name \"{}\" must end in {}", printable(path), either_of(types)));
}

}  // namespace

void check_output(const std::string& path, const std::vector<std::string>& inputs,
                  const Cures& cures) {
    if (path.empty()) return;
    std::error_code fault;
    for (const std::string& input : inputs) {
        if (fs::is_regular_file(path, fault) &&
            fs::equivalent(path, input == "-" ? "/dev/stdin" : bundled_path_or(input), fault)) {
            throw InputError(
                path, "replaces-input",
                fmt::format("writing here would replace the input; choose another name{}",
                            cures.empty() ? "" : ", or insist"),
                cures);
        }
    }
    check_writable(path);
}

void check_apart(const std::string& path, const std::string& other) {
    if (path.empty() || other.empty()) return;
    std::error_code fault;
    if (fs::is_other(path, fault)) return;  // A device or a pipe takes both.
    const auto place = [&](const std::string& name) {
        return fs::weakly_canonical(fs::absolute(name, fault), fault);
    };
    if (place(path) == place(other) && !fault) {
        throw RequestError(
            fmt::format("two outputs would be \"{}\"; they need a file each", printable(path)));
    }
}

void write_output(const std::string& path, std::string_view bytes) {
    write_file_atomically(path, bytes);
    log::detail("wrote " + printable(path));
}

void write_output(Console& console, const std::string& path, std::string_view bytes) {
    path == "-" ? console.print(bytes) : write_output(path, bytes);
}

DrawOption::DrawOption(Options& options, std::string_view what) {
    options.add("draw", path, types::file_name(),
                fmt::format("Draw {} in this file ({})", what, either_of(picture_types)));
    format.declare(options);
}

void DrawOption::check(const std::vector<std::string>& inputs, const std::string& other_output,
                       std::string_view other_type) {
    if (!path.empty()) format.type = type_by_suffix(path, picture_types);
    if ((format.paper || format.square) && format.type != "pdf" && other_type != "pdf") {
        log::warning(fmt::format("--paper{} has no effect: no PDF is written",
                                 format.paper ? "" : "-square"));
    }
    check_output(path, inputs);
    check_apart(path, other_output);
}

TrackRequest DrawOption::showing_errors(const Engine& engine, const TrackArgument& track) const {
    const auto show = [this, &engine](const Reading& reading) { write(engine, reading); };
    return {track_input(track.file), track.load, show};
}

SaveOption::SaveOption(Options& options, std::string_view what, bool may_be_move_list) {
    const auto parse = [may_be_move_list](std::string_view text) -> std::optional<std::string> {
        if (has_suffix(text, "moves") && !may_be_move_list) {
            throw RequestError("only solve writes move lists; choose another suffix", {}, "save");
        }
        for (const std::string& type : track_types) {
            if (type == "json" || !has_suffix(text, type)) continue;
            throw RequestError(
                fmt::format(
                    "a game is no .{} file; end its name in .json, or use --draw for a picture",
                    type),
                {}, "save");
        }
        return text == "-" ? std::nullopt : types::file_name().parse(text);
    };
    options.add("save", path, Type<std::string>{types::file_name(), parse},
                fmt::format("Save {} as a game, which review reads{}", what,
                            may_be_move_list ? "; FILE.moves is a ZHAW move list" : ""));
}

void SaveOption::write(const OpenTrack& open, const Game& game) const {
    if (path.empty()) return;
    const bool is_list = has_suffix(path, "moves");
    if (is_list && open.referee.crashes_stop())
        throw RequestError("a move list knows no house rules; save the line as a .json game", {},
                           "save");
    write_file_atomically(path, is_list ? move_list(game) : saved_game(open, game));
    log::note("saved " + printable(path) +
              (is_list ? ", to be driven from " + to_string(game.cars[0][0]) : ""));
}

MoveListOption::MoveListOption(Options& options) {
    options.add("all-moves", wants_all, types::on_off(),
                fmt::format("List the moves even if there are over {}", most_moves));
}

std::string MoveListOption::shown(std::size_t moves,
                                  const std::function<std::string()>& list) const {
    return wants_all || moves <= most_moves ? list() : "--all-moves lists the moves.\n";
}

TrackOutput::TrackOutput(Options& options) {
    options
        .add("output", path, types::file_name(),
             "The file to write, or - for standard output. Its suffix tells the type: .track is a "
             "grid, .json an outline, and the others are pictures")
        .is_required = true;
    options.add("to", type, types::word(track_types, "TYPE"), "The type, whatever the suffix");
}

void TrackOutput::check(const Console& console, const std::vector<std::string>& inputs) {
    if (path != "-") {
        if (type.empty()) type = type_by_suffix(path, track_types);
        check_output(path, inputs, {{"force"}});
    } else if (type.empty()) {
        throw RequestError("-o - needs --to " + either_of(track_types));
    } else if (console.wants_json()) {
        throw RequestError("-o - and --json both want standard output; name a file");
    }
}

void TrackOutput::write(Console& console, const std::string& bytes, const Json& about) const {
    if (path == "-") return console.print(bytes);
    write_output(path, bytes);
    console.report(merged({{"status", "ok"}, {"output", path}, {"type", type}}, about));
}

}  // namespace racetrack::cli
