// Game files, saved or typed. The readers throw `InputError`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "solver/io/text.hpp"
#include "solver/rules/match.hpp"
#include "solver/track/game.hpp"

namespace racetrack {

/// 16 hex digits that depend on a track's walls and gates, and not on how they were written down,
/// nor on its name, starts or rules. Saved games hold it, so it must never change.
std::string fingerprint(const Layout& layout);

/// Each car has a start.
SavedGame make_saved_game(const Layout& layout, Game game, std::optional<Seating> seating = {});

/// Records the luck of the move whose number is written `move`, or else says why it cannot be.
std::optional<std::string> add_luck(Game& game, std::string_view move, Luck luck);

/// For `SavedGame::track_text`. Empty for a track of over 1 MiB.
std::string text_to_carry(const Layout& layout);

bool looks_like_saved_game(const Text& text);
std::string write_saved_game(const SavedGame& saved);
SavedGame read_saved_game(const Text& text);

/// A ZHAW move list names one acceleration a line, and no start.
bool looks_like_move_list(const Text& text);
TypedGame read_move_list(const Text& text, std::optional<Vec> start);
/// `nodes` are a legal line of one car, start first.
std::string write_move_list(std::span<const Vec> nodes);

using GameFile = std::variant<SavedGame, TypedGame>;

/// Whichever kind `bytes` are. With `start`, a typed list may hold steps.
GameFile parse_game(std::string_view bytes, const std::string& file, std::optional<Vec> start = {});

/// The game that a typed list means. Adds to `findings` how a doubtful list was read, and throws an
/// `InputError` about `file` if there is no telling.
Game settle(const Referee& referee, TypedGame typed, const std::string& file,
            std::vector<Finding>& findings);

/// The text of a `Livery`. Both may be empty.
Type<std::string> car_name_type();
Type<std::string> car_colour_type();

/// What each reader says past `limits::game_moves`.
std::string too_many_moves();

}  // namespace racetrack
