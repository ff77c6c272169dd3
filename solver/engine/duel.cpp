// Two cars, each with best play.
#include "solver/engine/internal.hpp"

namespace racetrack {

void RaceStarts::declare(Options& options) {
    options.add("first", given[0], types::node(), "Start the car that moves first here");
    options.add("second", given[1], types::node(), "Start the car that moves second here");
    options.add({.name = "add-start",
                 .help = "One more start to pick from; it may be repeated",
                 .domain = types::node(),
                 .get = [] { return std::string(); },
                 .try_set =
                     [this](std::string_view text) {
                         const std::optional<Vec> node = types::node().parse(text);
                         if (node) more.push_back(*node);
                         return node.has_value();
                     },
                 .is_repeated = true});
}

void DuelRequest::declare(Options& options) {
    starts.declare(options);
    options.add("drive-on", drives_on, types::on_off(),
                "Show the race in which the loser makes its own best time");
}

void RaceStarts::take_start(LoadOptions& load, int seat) {
    const std::optional<Vec> own = std::exchange(load.start, std::nullopt);
    if (!own) return;
    if (given[seat].value_or(*own) != *own) {
        throw RequestError("two options place the same car",
                           {without("start"), without(std::string(seat_name(seat)))});
    }
    given[seat] = own;
}

TrackHandle RaceStarts::added_to(const TrackHandle& open, std::size_t cars) const {
    if (given[0] && given[0] == given[1]) {
        throw RequestError(fmt::format("both cars would start on {}; a race needs two starts",
                                       to_string(*given[0])));
    }
    std::vector<Vec> starts = open->track.starts;
    std::vector<std::optional<Vec>> added(given.begin(), given.end());
    added.insert(added.end(), more.begin(), more.end());
    for (const std::optional<Vec>& node : added) {
        if (!node || std::ranges::count(starts, *node) > 0) continue;
        if (!open->track.road.nodes.contains(*node)) {
            throw RequestError(fmt::format("a car cannot start on {}, which is not on the road",
                                           to_string(*node)));
        }
        starts.push_back(*node);
    }
    if (cars > 2 && starts.size() < cars) {
        throw InputError(
            open->file, "too-few-starts",
            fmt::format("{} cars need as many starts, and the track has {}; add nodes of the road",
                        cars, starts.size()),
            {{"add-start"}});
    }
    if (starts.size() < cars) {
        throw InputError(open->file, "too-few-starts",
                         "a race needs two starts, and the track has one; add another, or name a "
                         "node of the road",
                         {{"second"}});
    }
    return with_starts(open, std::move(starts));
}

DuelResult Engine::run(const DuelRequest& request, const Control& control) {
    constexpr std::size_t many_pairs = 10'000;
    DuelResult result{{request.starts.added_to(request.track)}};
    const OpenTrack& open = *result.track;
    if (const std::size_t count = open.track.starts.size();
        count > setup_.most_starts.value_or(count)) {
        throw InputError(open.file, "too-many-starts",
                         fmt::format("a duel needs 2 to {} starts here, and the track has {}",
                                     *setup_.most_starts, count));
    }
    const auto& [first, second] = request.starts.given;
    const Match match(open.referee, {{.start = first}, {.start = second}});
    const std::vector<State> firsts = match.free_starts(0);
    const std::vector<State> seconds = match.free_starts(1);
    note_ignored_chance(result);
    const Lease lease(
        *this, result.track, control,
        first && second ? std::optional(std::vector{firsts[0], seconds[0]}) : std::nullopt);
    result.limit = limit_of([&] {
        Duel& duel = lease.duel();
        result.starts = duel.choose_starts(firsts, seconds, [&](const StartPair& chosen) {
            const Referee& referee = open.referee;
            result.race = duel.play_out(
                {{referee.start_at(chosen.first), referee.start_at(chosen.second)}},
                chosen.assessment, request.drives_on ? Loser::drives_on : Loser::delays);
        });
    });
    result.stats = stats_of("duel", lease.context());
    if (result.limit) {
        if (const std::size_t pairs = firsts.size() * seconds.size(); pairs > many_pairs) {
            add_finding(*this, result.findings, open.file,
                        {.code = "many-starts",
                         .severity = Severity::note,
                         .message = fmt::format("there are {} of starts to weigh; name a start",
                                                counted(pairs, "pair")),
                         .cures = {{"first"}, {"second"}}});
        }
        const int bound = result.stats.counters.depth + 1;
        result.race.assessment = {.limit = result.limit, .bounds = {{bound, bound}}};
        return result;
    }
    result.limit = result.race.assessment.limit;
    if (limit_on_listing(result.starts.pairs.size(), lease.context())) {
        add_finding(
            *this, result.findings, open.file,
            {"pairs-not-listed", Severity::note,
             fmt::format("the limits leave no room to list {} of starts, only the chosen one",
                         counted(result.starts.pairs.size(), "pair"))});
        result.starts.pairs = std::vector{result.starts.chosen};
    }
    Game game = game_of(open.referee, result.race.paths);
    game.races_on = request.drives_on;
    result.match = std::make_shared<Match>(replay(open.referee, game));
    for (const int seat : {0, 1})
        result.moves_alone[seat] = lease.table().moves(result.race.paths[seat].front());
    return result;
}

Game game_of(const DuelResult& result) {
    Match match = *result.match;
    // The lines stop where they would repeat. A game is drawn when they have gone round once more.
    const std::vector<Ply> plies(match.plies().begin(), match.plies().end());
    for (auto ply = std::ranges::find(plies, match.position(), &Ply::before); ply != plies.end();
         ++ply)
        match.move(ply->turn.target);
    return match.game();
}

Json json_of(const DuelResult& result) {
    const auto& [chosen, pairs] = result.starts;
    const PlayedRace& race = result.race;
    const auto of_pair = [](const StartPair& pair) {
        return merged({{"first", json_of(pair.first)}, {"second", json_of(pair.second)}},
                      json_of(pair.assessment));
    };
    Json keys = json_of(race.assessment);
    if (pairs.empty()) keys["winner"] = nullptr;
    return reply(result, "solved",
                 merged(std::move(keys),
                        {{"result_proved", !pairs.empty() && chosen.assessment.proved()},
                         {"paths", Json::array({json_of(race.paths[0]), json_of(race.paths[1])})},
                         {"turns", result.match ? turns_of(*result.match) : Json::array()},
                         {"crashes", result.match ? Json::array({json_of(result.match->crashes(0)),
                                                                 json_of(result.match->crashes(1))})
                                                  : Json::array()},
                         {"out", race.is_out},
                         {"blocks", json_of(race.blocks)},
                         {"pairs", list_of(pairs, of_pair)},
                         {"stats", json_of(result.stats)}}));
}

std::string moves_in_words(const Assessment& race) {
    const int most = std::ranges::min(race.bounds.win_within);
    const bool is_range = race.bounds.sure_winner() && race.value.moves < most;
    return is_range ? fmt::format("{} to {}", race.value.moves, most)
                    : std::to_string(race.value.moves);
}

std::string in_words(const Assessment& race) {
    if (!race.value.winner) return "a draw";
    const std::string moves = moves_in_words(race);
    return fmt::format("the {} car wins in {} move{}", seat_name(race.value.winner), moves,
                       moves == "1" ? "" : "s");
}

std::string headline(const DuelResult& result) {
    if (result.race.paths[0].empty()) return "no answer";
    const Assessment& race = result.starts.chosen.assessment;
    std::string text =
        in_words(race) + (race.winner_proved() ? ", proved" : ", by an estimate: not proved");
    const Match& shown = *result.match;
    const Value played{shown.winner(), shown.winner() ? shown.moves_of(*shown.winner()) : 0};
    if (played != race.value) {
        return fmt::format("{}; the lines shown {}, and there {}", text,
                           result.limit ? "are not best play" : "have the loser drive on",
                           played.winner ? in_words(Assessment{played}) : "no car wins");
    }
    return race.winner_proved() && result.limit ? text + "; the lines shown may not be best play"
                                                : text;
}

draw::Scene scene_of(const DuelResult& result, const PrintedOn& paper) {
    std::array cars{driven_line(*result.match, 0), driven_line(*result.match, 1)};
    for (const Block& block : result.race.blocks) {
        cars[block.seat].detours.push_back(
            {block.move, block.wanted, block.kind == Block::Kind::blocked});
    }
    return race_scene(*result.track, cars, paper, headline(result));
}

}  // namespace racetrack
