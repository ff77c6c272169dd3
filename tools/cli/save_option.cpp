#include "tools/cli/save_option.hpp"

#include <fmt/core.h>

#include "solver/io/file_io.hpp"
#include "solver/io/games/game_file.hpp"
#include "solver/track/printable.hpp"
#include "tools/cli/log.hpp"
#include "tools/cli/output_file.hpp"

namespace racetrack::cli {
namespace {

bool names_move_list(std::string_view path) {
    return lower_case(path).ends_with(".moves");
}

}  // namespace

void save_game(const std::string& path, const OpenTrack& opened, const Game& game,
               const std::optional<Seating>& seating) {
    SavedGame saved = make_saved_game(opened.track, game, seating);
    saved.flags = opened.flags;
    write_file_atomically(path, write_saved_game(saved));
}

void SaveOption::declare(Options& options, std::string_view what) {
    const std::string help = fmt::format("Save {} as a game, which review reads{}", what,
                                         is_for_line_ ? "; FILE.moves is a ZHAW move list" : "");
    options.value("--save", "FILE", help, [this](std::string_view text) {
        if (text.empty() || text == "-") throw UsageError("expected a file's name");
        if (names_move_list(text) && !is_for_line_) {
            throw UsageError("only solve writes move lists; choose another suffix");
        }
        for (const std::string_view type : output_types()) {
            if (type != "json" && lower_case(text).ends_with(fmt::format(".{}", type))) {
                throw UsageError(fmt::format(
                    "a game is no .{} file; end its name in .json, or use --draw for a picture",
                    type));
            }
        }
        path_ = text;
    });
}

void SaveOption::declare_for_line(Options& options) {
    is_for_line_ = true;
    declare(options, "the line");
}

void SaveOption::check(const std::vector<std::string>& inputs) const {
    if (wanted()) check_output(path_, inputs);
}

void SaveOption::write(const OpenTrack& opened, const Game& game) const {
    if (!wanted()) return;
    if (names_move_list(path_)) {
        const std::vector<Vec>& line = game.cars.front();
        write_file_atomically(path_, write_move_list(line));
        log::note(fmt::format("saved {}, to be driven from {}", printable(path_),
                              to_string(line.front())));
        return;
    }
    save_game(path_, opened, game);
    log::note("saved " + printable(path_));
}

}  // namespace racetrack::cli
