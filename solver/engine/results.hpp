// What the engine answers: as values, as JSON, in a headline and as a picture.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "solver/draw/pictures.hpp"
#include "solver/engine/requests.hpp"
#include "solver/policy/simulation.hpp"
#include "solver/race/hint.hpp"
#include "solver/race/review.hpp"
#include "solver/search/analyze.hpp"

namespace racetrack {

using Json = nlohmann::ordered_json;

/// What all searches of a track tell.
struct Answer {
    TrackHandle track;
    /// Beyond the track's own.
    std::vector<Finding> findings;
    /// What left the answer incomplete.
    std::optional<Limit> limit;
    Stats stats;
};

struct SolveResult : Answer {
    Solution solution;
    /// Those of its line, where a crash only stops the car.
    std::vector<Incident> crashes;
};

struct AnalyzeResult : Answer {
    /// Nothing at a limit.
    std::optional<Analysis> analysis;
};

struct PolicyResult : Answer {
    Status status = Status::limit;
    /// Otherwise the values are probabilities of finishing.
    bool counts_moves = true;
    /// As in `Policy`.
    double value = policy::never;
    std::vector<policy::Bracket> brackets;
    std::size_t states = 0;
    /// Each with its value, unless there was a limit.
    std::vector<std::pair<Vec, double>> starts;
    std::optional<Simulation> simulation;
    /// For a picture: an optimal line without chance.
    Path plain_line;
    std::string table;
};

struct HintResult : Answer {
    Position position;
    /// Nothing if not even the moves to the finish were counted.
    std::optional<Hint> hint;
    std::vector<draw::DrivenLine> cars;
};

struct MoveResult : Answer {
    /// Nothing at a limit.
    std::optional<Choice> choice;
    /// From there, alone.
    int moves_left = doomed;
};

struct DuelResult : Answer {
    /// No pairs if not even the moves to the finish were counted. Then the rest says nothing.
    /// Only the chosen one if the limits left no room to list all.
    StartChoice starts;
    PlayedRace race;
    /// What each car needs from its start with no rival.
    std::array<int, 2> moves_alone{};
    /// The lines of `race`, through the referee.
    std::shared_ptr<const Match> match;
};

struct ReviewResult : Answer {
    Review review;
    /// False if the limits left no room to list the moves.
    bool lists_moves = true;
};

struct CheckResult {
    std::shared_ptr<const Reading> track;
    CheckReport report;
    Stats stats;
};

/// One circuit, as both kinds of track.
struct Circuit {
    std::shared_ptr<const Reading> outline;
    std::shared_ptr<const Reading> grid;
};

struct File {
    std::string bytes;
    /// How a converted track differs from the original.
    std::vector<Finding> findings;
};

// Scripts rely on the keys: add to them, but change none.
Json json_of(const SolveResult& result);
Json json_of(const AnalyzeResult& result);
Json json_of(const PolicyResult& result);
Json json_of(const HintResult& result);
Json json_of(const MoveResult& result);
Json json_of(const DuelResult& result);
Json json_of(const ReviewResult& result);
Json json_of(const CheckResult& result);
/// How the game stands.
Json json_of(const OpenGame& game);
/// What every result says about its track, with `more` findings.
Json about(const Origin& origin, const Layout& layout, const std::vector<Finding>& more = {});
Json json_of(const InputError& fault);
Json json_of(const RequestError& fault);
Json failure(std::string_view cause, std::string_view message);
Json failure(Limit limit, std::string_view message);

/// For whichever exception is being handled.
Json failure_in_hand();

/// For `Engine::answer`, from a stranger's text. Throws `RequestError`.
Json parse_request(std::string_view text);
/// `object` with the members of `more`, which replace its own.
Json merged(Json object, Json more);
/// One line, all ASCII, so that no name can steer a terminal.
std::string to_line(const Json& json);

std::string headline(const SolveResult& result);
std::string headline(const AnalyzeResult& result);
std::string headline(const PolicyResult& result);
std::string headline(const DuelResult& result);
std::string headline(const ReviewResult& result);
std::string headline(const CheckResult& result);

/// The race, to be saved. It has lines.
Game game_of(const DuelResult& result);

/// How a car fared, and why: "2nd in 15 moves, 1 move behind Ann; blocked by Bob on move 9".
std::string result_in_words(const Review& review, int seat);
/// "the first car wins in 14 moves" or "a draw"
std::string in_words(const Assessment& race);
/// "13.27 moves, 4% risk" or "99.2% to finish".
std::string in_words(const Odds& odds);
/// The winner's: "80", or "80 to 83" while only the winner is proved.
std::string moves_in_words(const Assessment& race);
/// What the car did: "hits the wall at 7.5,3".
std::string in_words(const Incident& incident, const Referee& referee);
/// Whether the last move of a finishing line would go on into a wall.
bool overshoots(const Referee& referee, const Path& line);

/// With a paper, at true size.
using PrintedOn = std::optional<draw::Paper>;
draw::Scene scene_of(const SolveResult& result, const PrintedOn& paper);
draw::Scene scene_of(const AnalyzeResult& result, const PrintedOn& paper);
draw::Scene scene_of(const PolicyResult& result, const PrintedOn& paper);
draw::Scene scene_of(const HintResult& result, const PrintedOn& paper);
draw::Scene scene_of(const DuelResult& result, const PrintedOn& paper);
draw::Scene scene_of(const ReviewResult& result, const PrintedOn& paper);
draw::Scene scene_of(const CheckResult& result, const PrintedOn& paper);
/// Over its own picture, if it has one, and with its errors.
draw::Scene scene_of(const Reading& reading, const PrintedOn& paper);

}  // namespace racetrack
