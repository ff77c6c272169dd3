#include "solver/io/games/game_file.hpp"

#include <fmt/core.h>

#include "solver/track/limits.hpp"

namespace racetrack {

std::string too_many_moves() {
    return fmt::format("the limit is {} moves a car; keep one game in a file", limits::game_moves);
}

GameFile parse_game(std::string_view bytes, const std::string& file, std::optional<Vec> start) {
    if (trim(bytes).empty()) {
        throw InputError(file, "empty-game", "the file is empty; list one x,y a line, start first");
    }
    const Text text(std::string(bytes), file);
    if (trim(text.all()).starts_with('{')) return read_saved_game(text, file);
    if (looks_like_move_list(text)) return read_move_list(text, file, start);
    return read_typed_game(text, file, start);
}

}  // namespace racetrack
