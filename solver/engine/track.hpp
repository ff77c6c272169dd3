// Tracks and games as the engine holds them.
#pragma once

#include <memory>

#include "solver/engine/pictures.hpp"
#include "solver/rules/match.hpp"

namespace racetrack {

/// What is known of a track beside its layout.
struct Origin {
    std::string file;
    std::string format;
    std::vector<Finding> findings;
    std::optional<double> cell_size;
    std::optional<draw::Underlay> underlay;
    /// What it takes to read the same walls and gates again.
    Settings shape;
    /// Its name, or else its file's. Printable.
    std::string title;
    /// For a picture's caption: "2 m a square · rules: standard".
    std::string conditions;
};

/// A track as it was read, errors and all.
struct Reading : Origin {
    explicit Reading(Source source, Settings shape_options = {});

    Draft draft;
};

/// A track without errors.
struct OpenTrack : Origin {
    OpenTrack(Origin origin, Track sound)
        : Origin(std::move(origin)), track(std::move(sound)), referee(track) {}
    OpenTrack(const OpenTrack&) = delete;
    OpenTrack& operator=(const OpenTrack&) = delete;

    const Track track;
    const Referee referee;
};

using TrackHandle = std::shared_ptr<const OpenTrack>;

TrackHandle with_starts(const TrackHandle& open, std::vector<Vec> starts);

/// The name of a player who is no engine. The others are `level_names`.
inline constexpr std::string_view human = "human";

struct OpenGame {
    /// Under a saved game's own rules and starts.
    TrackHandle track;
    /// It may be illegal.
    Match match;
    std::optional<Seating> seating;
    std::string file;
    /// About the game.
    std::vector<Finding> findings;
    /// As it was listed, with any moves whose turn never came.
    Game listed;
    /// If a lot was drawn: the player in each seat, from 0 in the order given.
    std::vector<int> lot;

    /// Throws an `InputError` that names the illegal start or move, if there is one.
    void require_legal() const;
    /// The same, and if the game is over.
    void require_next_move() const;
};

/// "Ann", "the second car" or "the car".
std::string name_of(const Match& match, int seat);
draw::Colour colour_of(const Match& match, int seat);

/// The content of a saved game's file. Each car has a start.
std::string saved_game(const OpenTrack& open, Game game, std::optional<Seating> seating = {});
/// The same for a ZHAW move list, of one car.
std::string move_list(const Game& game);

}  // namespace racetrack
