// A position or a line for the terminal: the cars and their targets on the track, and the keypad.
#pragma once

#include "tools/cli/console.hpp"

namespace racetrack::cli {

/// The key of each of `all_accelerations`: on a numeric keypad, and in a block of letters that has
/// the same place on QWERTY, QWERTZ and AZERTY keyboards.
inline constexpr std::string_view move_digits = "789456123";
inline constexpr std::string_view move_letters = "ertdfgcvb";

char key_of(Vec acceleration);

/// By seat.
inline constexpr std::string_view car_letters = "ABCDEFGH";
inline constexpr std::array<std::string_view, 8> trail_marks{"o", "+", "~", "=",
                                                             "%", ":", "&", "@"};
inline constexpr std::array<Tint, 8> car_tints{Tint::blue,  Tint::magenta, Tint::cyan, Tint::yellow,
                                               Tint::green, Tint::red,     Tint::bold, Tint::plain};
/// That, or the terminal's nearest to the car's own colour.
Tint tint_of(const Match& match, int seat);

struct Board {
    const Match& match;
    /// The car that is kept in view.
    int followed = 0;
    std::optional<Hint> targets;
    /// Numbered from 1.
    std::vector<State> starts;
};

/// At most `rows` lines: the whole track if it fits the terminal, else the part that matters.
std::string board_picture(const Board& board, const Console& console, int rows);

/// The cars with a place first.
std::vector<int> seats_by_place(const Match& match);

/// "the car" becomes "The car".
std::string capitalised(std::string text);

/// "14 moves", "crash", …
std::string rating(const MoveHint& option);
/// "win in 14", "loss in 12" or "draw" for `seat`, with a question mark unless it is proved.
std::string rating(const Assessment& race, int seat);

/// What to press and what it leads to, in a line.
std::string advice(const Hint& hint, int seat);

/// Three lines of three: each key, its target and its rating for the car in `seat`.
std::string keypad(const Hint& hint, int seat, const Console& console, bool with_letters);

/// Lines on what is proved of an unproved assessment.
std::string established(const Assessment& race);

/// "at 4,1, velocity 2,0", and how far it has come if the course has more than one gate to pass.
std::string whereabouts(const Course& course, const State& car);

/// "+1, 0"
std::string with_signs(Vec change);

/// The whole track with marks on it, and a `key` to them; or nothing, if the terminal is too small.
std::string marked_track(const Referee& referee, const Console& console, std::string_view key,
                         const std::function<void(draw::TextPicture&)>& mark);

/// What the letters in a track's picture mean.
std::string picture_key(const Referee& referee);

}  // namespace racetrack::cli
