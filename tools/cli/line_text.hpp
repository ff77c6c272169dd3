// A car's line for the terminal.
#pragma once

#include <optional>
#include <string>

#include "solver/rules/referee.hpp"
#include "tools/cli/console.hpp"

namespace racetrack::cli {

/// "+1, 0"
std::string with_signs(Vec change);

/// Whether the last move of a finishing line would go on into a wall.
bool overshoots(const Referee& referee, const Path& line);

/// A row a move, to copy onto paper: where it ends, how to count there, and the gates it passes.
std::string move_table(const Referee& referee, const Path& line, const Console& console);

/// The whole track to put marks on, if it is small enough for the terminal.
std::optional<draw::TextPicture> small_picture(const Track& track, const Console& console);

/// What the letters in a track's picture mean.
std::string picture_key(const Referee& referee);

}  // namespace racetrack::cli
