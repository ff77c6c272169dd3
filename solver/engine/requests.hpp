// What the engine can be asked. `declare` lists the options of a request, for every front end.
#pragma once

#include "solver/check/check.hpp"
#include "solver/check/generator/generate.hpp"
#include "solver/engine/track.hpp"
#include "solver/policy/policy.hpp"
#include "solver/race/computer_player.hpp"
#include "solver/search/solve.hpp"

namespace racetrack {

struct Input {
    /// As the user named it; "-" is standard input.
    std::string file;
    /// If given, the file is not opened.
    std::optional<std::string> bytes;
};

/// Is shown what was made of a picture that has errors, before they are thrown.
using OnMisread = std::function<void(const Reading&)>;

struct TrackRequest {
    Input input;
    LoadOptions options;
    OnMisread on_misread;
};

struct CheckRequest {
    std::shared_ptr<const Reading> track;
    int cars = CheckOptions{}.cars;
    bool no_duel = false;

    void declare(Options& options);
};

struct GenerateRequest {
    GenerateOptions wanted;

    void declare(Options& options);
};

inline const std::vector<std::string> picture_types{"svg", "png", "pdf"};
inline const std::vector<std::string> track_types{"track", "json", "svg", "png", "pdf"};

struct PictureFormat {
    std::string type;
    /// Into `draw::papers`.
    std::optional<int> paper;
    /// In millimetres, if not the paper's usual one.
    std::optional<double> square;

    void declare(Options& options);
    /// Nothing unless it is a PDF.
    std::optional<draw::Paper> printed_on() const;
};

/// A track as a file of one of the `track_types`. With errors it can be saved, to be mended later,
/// but not converted.
struct ExportRequest {
    std::shared_ptr<const Reading> track;
    PictureFormat format;
    /// A picture shows an optimal line.
    bool lap = false;
};

/// A strategy with its options.
struct Contender {
    std::string name;  ///< Such as "bucket-astar:road".
    const Strategy* strategy = nullptr;
    SearchOptions options;

    /// The strategy's own option and its value, as in "weight 2". Empty if it has none.
    std::string tuning() const;
};

struct StrategyRequest {
    /// A strategy each, with or without a heuristic as in "astar:road"; or "all", or "exact".
    std::vector<std::string> names{"auto"};
    SearchOptions tuning;

    void declare(Options& options, bool takes_several);
    /// Throws for an option that none of them would heed.
    std::vector<Contender> contenders() const;
};

struct SolveRequest {
    TrackHandle track;
    StrategyRequest strategy;
};

struct AnalyzeRequest {
    TrackHandle track;
};

/// For a track that was read with `is_for_planning`, if its format's own chance is to count.
struct PolicyRequest {
    TrackHandle track;
    PolicyOptions options;
    std::optional<std::int64_t> runs;
    std::uint64_t seed = 0;
    /// It drives some runs even if none are asked for.
    bool is_for_picture = false;
    /// "csv" or "npy" for a file with each state's value and move, or nothing.
    std::string table_type;

    void declare(Options& declared);
};

/// What a game has beside its moves.
struct RaceOptions {
    std::vector<std::string> names;
    std::vector<std::string> colours;
    bool races_on = false;

    void declare(Options& options);
    /// Over what `game` has. Throws unless each list has an item for each car, or none.
    void apply_to(Game& game) const;
};

/// A saved or typed game, with its track. An option that contradicts a saved game is refused.
struct GameRequest {
    TrackRequest track;
    Input game;
    RaceOptions race;
    /// Under the track's rules and starts, and not those that a saved game brings.
    bool by_track = false;

    void declare(Options& options);
};

/// A car anywhere on a track.
struct CarRequest {
    /// The option for the node, and what the names of the others begin with.
    std::string node_option;
    std::string prefix;
    std::optional<Vec> at;
    std::optional<Vec> velocity;
    std::optional<int> gates;
    std::optional<std::vector<std::string>> collected;
    std::optional<bool> behind_line;

    bool is_given() const { return at || velocity || gates || collected || behind_line; }
};

struct PositionRequest {
    TrackRequest track;
    CarRequest car{"at", ""};
    /// The last rival. An option that it has already begins the next one.
    CarRequest rival{"rival", "rival-"};
    std::vector<CarRequest> earlier_rivals;

    void declare(Options& options);
};

/// Where the cars of a race start, if the players are not to pick: any nodes of the road.
struct RaceStarts {
    std::array<std::optional<Vec>, 2> given;
    /// For any car to pick.
    std::vector<Vec> more;

    void declare(Options& options);
    /// The option `start` would leave the track only one, so here it becomes the start of `seat`.
    void take_start(LoadOptions& load, int seat);
    /// The track with the given nodes among its starts. Throws if there is not one for each car.
    TrackHandle added_to(const TrackHandle& open, std::size_t cars = 2) const;
};

/// A game to play: a new one, or one to go on with.
struct PlayRequest {
    TrackRequest track;
    std::optional<Input> resumed;
    std::vector<std::string> players;
    std::optional<Level> level;
    std::optional<std::uint64_t> seed;
    bool no_lot = false;
    bool blocks = false;
    RaceStarts starts;
    RaceOptions race;

    void declare(Options& options);
};

struct HintRequest {
    const OpenGame& game;
    /// Of two cars. Otherwise rivals only stand in the way.
    bool solves_race = true;
    /// For the race, once the track has been searched. Otherwise it gets the time that is left.
    std::optional<double> think_seconds;
    /// Searches the whole track, for the hints to come, and not only from the cars on.
    bool is_one_of_many = false;
};

/// The computer's start or move.
struct MoveRequest {
    const OpenGame& game;
    Level level = Level::perfect;
    std::uint64_t seed = 0;
    double think_seconds = 1;
    Loser loser = Loser::drives_on;
};

struct DuelRequest {
    TrackHandle track;
    RaceStarts starts;
    /// In the race that is shown. The value is the same.
    bool drives_on = false;

    void declare(Options& options);
};

struct ReviewRequest {
    /// For each position of a race, if there is no time limit to share.
    static constexpr double position_seconds = 2;

    const OpenGame& game;
    /// Of two cars. Otherwise rivals only stand in the way.
    bool solves_race = true;
};

}  // namespace racetrack
