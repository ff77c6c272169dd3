#include "solver/engine/grade/grading.hpp"

#include <boost/math/statistics/univariate_statistics.hpp>
#include <cmath>

#include "solver/engine/internal.hpp"
#include "solver/rules/chance.hpp"
#include "solver/track/limits.hpp"

namespace racetrack::grade {
namespace {

OpenGame lone_game(const TrackHandle& track, std::optional<Vec> start = {}) {
    return {track, Match(track->referee, {{.is_person = false, .start = start}})};
}

Standard standard_of(Engine& engine, const TrackHandle& track, const Control& control) {
    if (!track->track.rules.needs_dice()) {
        const ReviewResult result = engine.run(ReviewRequest{lone_game(track), false}, control);
        return {.value = result.review.optimum, .limit = result.limit};
    }
    const PolicyResult result = engine.run(PolicyRequest{track}, control);
    return {true, result.counts_moves,
            result.status == Status::solved ? std::optional(result.value) : std::nullopt,
            result.limit};
}

void drive(Agent& agent, Match& match, std::uint64_t seed, const std::stop_token& stop) {
    while (!match.is_over() && !agent.failure()) {
        if (match.has_begun() && match.play_forced_turn()) continue;
        const std::optional<Vec> node = agent.choose(stop);
        if (stop.stop_requested()) throw LimitReached(Limit::stopped);
        if (!node) break;
        if (match.has_begun()) {
            match.move_with_dice(*node, seed);
        } else {
            match.pick(*node);
        }
    }
    agent.dismiss();
}

std::optional<CostlyMove> first_costly_move(const Review& review) {
    const ReviewedCar& car = review.cars.front();
    if (review.optimum && review.match->start().car(0) && car.start_optimum != review.optimum) {
        return CostlyMove{0, car.start_optimum ? *car.start_optimum - *review.optimum : doomed,
                          car.best_line.front().at};
    }
    for (const ReviewedMove& move : review.moves) {
        if (move.loss > 0 && move.better) return CostlyMove{move.ply.move, move.loss, *move.better};
    }
    return std::nullopt;
}

void take_mean(Run& run) {
    namespace statistics = boost::math::statistics;
    std::vector<double> scores;
    scores.reserve(run.races.size());
    for (const std::optional<int>& moves : run.races)
        scores.push_back(run.standard.counts_moves ? moves.value_or(0) : moves.has_value());
    run.mean = statistics::mean(scores);
    if (scores.size() > 1)
        run.standard_error = std::sqrt(statistics::sample_variance(scores) / scores.size());
}

void fill_in(Run& run, Engine& engine, const Request& request, const Control& control) {
    const TrackHandle& track = request.tracks[run.track];
    const Standard& standard = run.standard;
    AgentOptions options = request.agents;
    options.most_moves = options.most_moves.value_or(std::clamp<double>(
        10 * standard.value.value_or(0), AgentOptions::usual_most_moves, limits::game_moves));
    // Every agent gets the same starts and dice.
    Dice dice(request.seed);
    for (int race = 0; race < (standard.has_dice ? request.races : 1); ++race) {
        // The value is a mean over the starts, so under chance they are drawn.
        const auto starts = track->referee.starts();
        const Vec drawn = starts[dice() % starts.size()].at;
        const std::uint64_t seed = dice() >> 32;
        OpenGame game = lone_game(track, standard.has_dice ? std::optional(drawn) : std::nullopt);
        Agent agent(options.commands[run.agent], options, game, 0);
        drive(agent, game.match, seed, control.stop);

        const bool has_finished = game.match.place(0).has_value();
        run.races.push_back(has_finished ? std::optional(game.match.moves_of(0)) : std::nullopt);
        if (race == 0 || has_finished || agent.failure()) run.status = agent.status();
        if (run.costly && !agent.failure()) continue;
        // A search that has met a limit would meet it again.
        ReviewResult review = standard.limit ? ReviewResult{{track}, Review(game.match)}
                                             : engine.run(ReviewRequest{game, false}, control);
        if (review.limit) run.standard.limit = review.limit;
        run.costly = first_costly_move(review.review);
        if (race == 0 || run.costly || agent.failure()) {
            run.shown = std::move(review);
            run.seed = seed;
            run.log = agent.log();
        }
        if (agent.failure()) {
            run.note = agent.failure()->reason;
            return;
        }
    }
    if (standard.has_dice) return take_mean(run);
    if (const auto crash = run.shown->review.match->incident(0))
        run.note = in_words(*crash, track->referee);
}

}  // namespace

void Request::declare(Options& options) {
    agents.declare(options, true);
    options.add("races", races, types::whole(1, 1'000'000), "On each track that has chance");
    options.add("seed", seed, types::seed(), "For the dice of those races");
}

Grading run(Engine& engine, const Request& request, const Control& control,
            const std::function<void(std::string_view)>& on_step) {
    Grading grading{request};
    const auto limit = limit_of([&] {
        for (std::size_t track = 0; track < request.tracks.size(); ++track) {
            const Standard standard = standard_of(engine, request.tracks[track], control);
            for (std::size_t agent = 0; agent < request.agents.commands.size(); ++agent) {
                if (control.stop.stop_requested()) throw LimitReached(Limit::stopped);
                on_step(printable(fmt::format("{} on {}", request.agents.commands[agent],
                                              request.tracks[track]->file)));
                Run run{agent, track, standard};
                fill_in(run, engine, request, control);
                if (run.standard.limit) grading.limit = run.standard.limit;
                grading.runs.push_back(std::move(run));
            }
        }
    });
    if (limit) grading.limit = limit;
    return grading;
}

std::optional<std::string> game_of(const Run& run) {
    const Match& match = *run.shown->review.match;
    if (!match.has_begun()) return std::nullopt;
    return saved_game(*run.shown->track, match.game(),
                      Seating{{std::string(agent_player)}, run.seed});
}

}  // namespace racetrack::grade
