// One car under chance.
#include <cmath>

#include "solver/engine/internal.hpp"

namespace racetrack {
namespace {

constexpr std::int64_t runs_of_a_picture = 2000;

Json json_of_value(double value) {
    return value == policy::never ? Json() : Json(value);
}

/// With as many digits as the bounds are close.
std::string value_in_words(const PolicyResult& result) {
    const double gap = result.brackets.back().upper - result.brackets.back().lower;
    const int digits = std::clamp(static_cast<int>(-std::log10(gap + 1e-9)), 0, 8);
    if (result.counts_moves) return fmt::format("{:.{}f} moves expected", result.value, digits);
    return fmt::format("finishes with probability {:.{}f}", result.value, digits);
}

}  // namespace

void PolicyRequest::declare(Options& declared) {
    declared.add("algorithm", options.algorithm,
                 types::choice({algorithm_names.begin(), algorithm_names.end()}),
                 "The tuned one, or one from the textbooks");
    declared.add("epsilon", options.epsilon, types::between(1e-9, 1, "E"),
                 "How far apart the bounds may be");
    declared.add("simulate", runs, types::whole(1, 1'000'000'000), "Drive the policy this often");
    declared.add("seed", seed, types::seed(), "For the dice of those runs");
}

PolicyResult Engine::run(const PolicyRequest& request, const Control& control) const {
    const Referee& referee = request.track->referee;
    if (is_heuristic_search(request.options.algorithm) && referee.rules().crash == Crash::out) {
        throw RequestError("this one finds expected moves, and a car that is out has none",
                           {{"crash", "restart"}, {"algorithm", "vi"}}, "algorithm");
    }
    SearchContext context = control.context();
    const Policy policy(referee, context, request.options);
    PolicyResult result{{request.track,
                         {},
                         policy.limit(),
                         stats_of(algorithm_names[static_cast<int>(policy.algorithm())], context)},
                        policy.status(),
                        policy.counts_moves(),
                        policy.value(),
                        policy.brackets(),
                        policy.states()};
    if (result.limit) return result;
    for (const State& start : referee.starts())
        result.starts.emplace_back(start.at, policy.as_value(policy.worth(start).cost));
    if (result.status != Status::solved) return result;

    if (!request.table_type.empty())
        result.limit =
            limit_of([&] { result.table = policy_table(policy, request.table_type, context); });
    if (request.is_for_picture) result.plain_line = solve(referee, context).path;
    if (!result.limit && (request.runs || request.is_for_picture)) {
        result.simulation =
            simulate(policy, request.runs.value_or(runs_of_a_picture), request.seed, context);
        result.limit = result.simulation->limit;
    }
    if (result.limit) result.stats.seconds = context.seconds();
    return result;
}

Json json_of(const PolicyResult& result) {
    const auto of_start = [](const std::pair<Vec, double>& start) {
        return merged(json_of(start.first), {{"value", json_of_value(start.second)}});
    };
    Json keys{{"objective", objective_name(result.counts_moves)},
              {"value", json_of_value(result.value)},
              {"lower", json_of_value(result.brackets.back().lower)},
              {"upper", json_of_value(result.brackets.back().upper)},
              {"starts", list_of(result.starts, of_start)},
              {"simulation", nullptr},
              {"stats", merged(json_of(result.stats), {{"backups", result.stats.counters.expanded},
                                                       {"states", result.states}})}};
    if (const auto& driven = result.simulation) {
        keys["simulation"] = {{"runs", driven->runs},
                              {"mean", driven->mean},
                              {"standard_error", driven->standard_error},
                              {"crash_rate", driven->crash_rate},
                              {"crashes_a_run", driven->crashes_a_run}};
    }
    return reply(result, result.status == Status::solved ? "solved" : "unsolvable",
                 std::move(keys));
}

std::string in_words(const Odds& odds) {
    if (odds.moves) return fmt::format("{:.2f} moves, {:.1f}% risk", *odds.moves, 100 * odds.risk);
    return fmt::format("{:.2f}% to finish", 100 * (1 - odds.risk));
}

std::string headline(const PolicyResult& result) {
    if (result.status == Status::limit) return "no answer";
    if (result.status == Status::solved) return value_in_words(result);
    return result.counts_moves ? "unsolvable, no policy finishes for certain"
                               : "unsolvable, no line reaches the finish";
}

draw::Scene scene_of(const PolicyResult& result, const PrintedOn& paper) {
    const OpenTrack& open = *result.track;
    draw::Sheet sheet = sheet_of(open, result.plain_line, paper);
    if (const auto& driven = result.simulation) {
        struct Band {
            double least_share;
            double opacity;
            const char* meaning;
        };
        double most_share = policy::never;
        for (const auto& [least_share, opacity, meaning] :
             {Band{0.2, 1, "reached in 1 run of 5"}, Band{0.02, 0.55, "in 1 of 50"},
              Band{0, 0.2, "seldom"}}) {
            std::vector<Vec> nodes;
            for (const auto& [node, count] : driven->visits) {
                const double share = static_cast<double>(count) / static_cast<double>(driven->runs);
                if (share >= least_share && share < most_share) nodes.push_back(node);
            }
            if (!nodes.empty())
                draw::draw_nodes(sheet, nodes, draw::palette::corridor.faded(opacity), meaning);
            most_share = least_share;
        }
        std::vector<std::pair<Vec, double>> shares(driven->crashes.begin(), driven->crashes.end());
        for (auto& [node, share] : shares)
            share /= std::max(1.0, driven->crashes_a_run * static_cast<double>(driven->runs));
        draw::draw_crash_shares(sheet, shares);
    }
    draw::draw_line(sheet, result.plain_line,
                    {.colour = draw::palette::cars[0],
                     .name = "best without chance",
                     .thin = true,
                     .last_move_dashed = overshoots(open.referee, result.plain_line)});
    return captioned(std::move(sheet), open, headline(result));
}

}  // namespace racetrack
