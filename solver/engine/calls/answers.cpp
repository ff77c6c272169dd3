// The use cases from JSON to JSON: a function for each reads the request, and runs it.
#include <ranges>

#include "solver/engine/calls/call.hpp"
#include "solver/engine/calls/editable.hpp"
#include "solver/engine/grade/agent.hpp"
#include "solver/track/limits.hpp"

namespace racetrack {
namespace {

Json ok(Json keys) {
    return merged({{"status", "ok"}}, std::move(keys));
}

Json json_of_option(const Option& option) {
    const auto& [placeholder, words, choices, range] = option.domain;
    return {{"name", option.name},
            {"meaning", option.help},
            {"values", words},
            {"default", option.get()},
            {"placeholder", placeholder},
            {"choices", choices.empty() ? Json() : Json(choices)},
            {"min", range ? Json(range->first) : Json()},
            {"max", range ? Json(range->second) : Json()}};
}

Json answer_about(Call& call) {
    call.read({});
    call.track.options.declare(call.options);
    return ok({{"levels", level_names},
               {"colours", list_of(draw::palette::cars, in_hex)},
               {"rules", list_of(rule_options().all(), json_of_option)},
               {"reading", list_of(call.options.all(), json_of_option)}});
}

Json answer_open(Call& call) {
    return ok(editable(*call.reading()));
}

Json answer_generate(Call& call) {
    GenerateRequest request;
    request.declare(call.options);
    const auto side = types::whole(1, GenerateOptions::longest_side);
    call.options.add("columns", request.wanted.size.x, side, "The first half of size");
    call.options.add("rows", request.wanted.size.y, side, "The second half of size");
    call.read({});
    try {
        return ok(editable(*call.run(request).outline));
    } catch (const RequestError& fault) {
        // Each option is sound, but no circuit meets them all.
        return failure("input", fault.what());
    }
}

Json answer_check(Call& call) {
    // The two-car proof would hold up the answer to every stroke of a pen.
    CheckRequest request{.no_duel = true};
    request.declare(call.options);
    request.track = call.reading();
    const Draft& draft = request.track->draft;
    return merged(merged(json_of(call.run(request)), geometry_of(draft)),
                  {{"dice", draft.layout.rules.needs_dice()}});
}

Json answer_export(Call& call) {
    ExportRequest request;
    call.options.add("type", request.format.type, types::word(track_types), "Of the file")
        .is_required = true;
    call.options.add("lap", request.lap, types::on_off(), "A picture shows an optimal line");
    request.format.declare(call.options);
    request.track = call.reading();
    return ok({{"type", request.format.type}, {"bytes", call.run(request).bytes}});
}

Json answer_solve(Call& call) {
    SolveRequest request;
    request.strategy.declare(call.options, false);
    request.track = call.open();
    return json_of(call.run(request));
}

Json answer_analyze(Call& call) {
    const AnalyzeResult result = call.run(AnalyzeRequest{call.open()});
    if (!result.analysis) return json_of(result);
    return merged(json_of(result), {{"path", json_of(result.analysis->line)},
                                    {"corridor", as_pairs(result.analysis->corridor)}});
}

Json answer_policy(Call& call) {
    PolicyRequest request;
    request.declare(call.options);
    call.options.add("places", request.is_for_picture, types::on_off(),
                     "Tell where the policy drives and crashes");
    call.track.options.is_for_planning = true;
    request.track = call.open();
    const PolicyResult result = call.run(request);
    if (!request.is_for_picture || !result.simulation) return json_of(result);
    const auto of_place = [](const auto& place) {
        return Json{place.first.x, place.first.y, place.second};
    };
    return merged(json_of(result), {{"path", json_of(result.plain_line)},
                                    {"visits", list_of(result.simulation->visits, of_place)},
                                    {"crashes", list_of(result.simulation->crashes, of_place)}});
}

/// What a caller must hand back, to go on with the game.
Json lists_of(const Game& game, const char* key_of_nodes) {
    const auto of_move = [](const auto& entry) {
        return merged({{"move", entry.first}}, json_of(entry.second));
    };
    return {{key_of_nodes, list_of(game.cars, as_pairs)}, {"luck", list_of(game.luck, of_move)}};
}

Json answer_duel(Call& call) {
    DuelRequest request;
    request.declare(call.options);
    call.read({"track"});
    request.starts.take_start(call.track.options, 0);
    request.track = call.engine.open(call.track);
    return json_of(call.run(request));
}

Json answer_lot(Call& call) {
    call.declare_play({"seed"}, true);
    int cars = 2;
    call.options.add("cars", cars, types::whole(1, limits::cars), "How many draw");
    call.read({});
    const std::vector<int> order = draw_lot(*call.play.seed, cars);
    return ok({{"first", order.front()}, {"order", order}});
}

/// The lap that a car is on, and the numbers of the checkpoints that count next.
Json standing_of(const Course& course, const std::optional<State>& car) {
    if (!car) return {};
    Json due = Json::array();
    for (int gate = 0; gate < course.finish_index(); ++gate) {
        if (course.is_due(car->stage, gate)) due.push_back(course.number_of_checkpoint(gate));
    }
    return {{"lap", course.laps_done(car->stage) + 1},
            {"laps", course.laps()},
            {"due", due},
            {"wait", car->wait}};
}

Json answer_position(Call& call) {
    call.declare_play({"players", "seed"}, false);
    std::optional<Vec> target;
    call.options.add("move", target, types::node(), "To play now, with the dice of the seed");
    OpenGame game = call.game(false);
    Match& match = game.match;
    if (target && match.has_begun()) {
        game.require_next_move();
        match.move_with_dice(*target, call.play.seed.value_or(0));
        match.replay({std::vector<std::vector<Vec>>(match.cars())});
    }
    if (!match.has_begun()) {
        return {{"status", "starting"},
                {"to_move", seat_name(match.seat())},
                {"starts", nodes_of(match.free_starts(match.seat()))},
                {"match", json_of(match)}};
    }
    if (const auto limit = limit_on_listing(match.plies().size(), call.control.context()))
        throw LimitReached(*limit);
    Json json = json_of(ReviewResult{{game.track}, Review(match)});
    json.update(lists_of(match.game(), "nodes"));
    if (match.is_over()) return json;
    const Course& course = match.referee().course();
    const Position& now = match.position();
    const auto of_seat = [&](int seat) { return standing_of(course, now.car(seat)); };
    const Hint next = look_at_moves(match.referee(), now);
    const auto is_legal = [&](const MoveHint& move) {
        return !match.try_move(move.target).is_illegal();
    };
    return merged(
        std::move(json),
        {{"next", ok(json_of(next, course, now))},
         {"dice", has_dice(match)},
         {"legal", list_of(next.options, is_legal)},
         {"standings", list_of(std::views::iota(0, std::max(2, match.cars())), of_seat)}});
}

Json answer_take_back(Call& call) {
    call.declare_play({"players"}, false);
    OpenGame game = call.game(false);
    game.match.take_back();
    return ok(lists_of(game.match.game(), "cars"));
}

Json answer_engine(Call& call) {
    call.declare_play({"level", "seed"}, true);
    call.declare_play({"blocks"}, false);
    const OpenGame game = call.game(false);
    return json_of(
        call.run(MoveRequest{game, *call.play.level, *call.play.seed, call.think_seconds(),
                             call.play.blocks ? Loser::delays : Loser::drives_on}));
}

Json answer_hint(Call& call) {
    bool race = false;
    call.options.add("race", race, types::on_off(), "Solve the race against the rival");
    const OpenGame game = call.game(true);
    return json_of(call.run(HintRequest{game, race, call.think_seconds(), true}));
}

Json answer_review(Call& call) {
    std::optional<double> seconds;
    call.options.add("seconds", seconds, types::whole(1, 1'000'000),
                     "What the positions share, within the time limit");
    bool race = true;
    call.options.add("race", race, types::on_off(), "Solve the race of two cars");
    const OpenGame game = call.game(true);
    return json_of(call.run(ReviewRequest{game, race}, seconds));
}

Json answer_open_game(Call& call) {
    GameRequest request;
    request.declare(call.options);
    bool takes_rules = false;
    call.options.add("own-rules", takes_rules, types::on_off(),
                     "The caller goes on with the game's rules and starts");
    call.read({"track", "game"});
    request.track = call.track;
    request.game = call.input("game");
    const OpenGame game = call.engine.open(request);
    // Otherwise the caller goes on with its own text of the track, which a saved game cannot
    // change.
    const Track& own = game.track->track;
    if (!takes_rules && own.rules != call.engine.open(call.track)->track.rules) {
        throw InputError(game.file, "other-rules",
                         fmt::format("this game was played under other rules ({}); set those first",
                                     to_string(own.rules)));
    }
    const auto part_of_each = [&](std::string Livery::* part) {
        return list_of(game.listed.liveries, [&](const Livery& livery) { return livery.*part; });
    };
    // The server never starts an agent, so its seat goes to a person.
    std::vector<std::string> players = game.seating.value_or(Seating{}).players;
    std::ranges::replace(players, grade::agent_player, human);
    return merged(ok(lists_of(game.listed, "cars")),
                  {{"players", game.seating ? Json(players) : Json()},
                   {"seed", game.seating ? Json(game.seating->seed) : Json()},
                   {"blocks", game.seating && game.seating->blocks},
                   {"names", part_of_each(&Livery::name)},
                   {"colours", part_of_each(&Livery::colour)},
                   {"race_on", game.listed.races_on},
                   {"rules", json_of(own.rules)},
                   {"starts", as_pairs(own.starts)},
                   {"findings", json_of(game.findings)}});
}

Json answer_export_game(Call& call) {
    call.declare_play({"players", "seed", "blocks"}, false);
    const OpenGame game = call.game(true);
    const PlayRequest& play = call.play;
    std::optional<Seating> seating;
    if (!play.players.empty()) seating = {play.players, play.seed.value_or(0), play.blocks};
    return ok({{"type", "game"}, {"bytes", saved_game(*game.track, game.listed, seating)}});
}

constexpr auto commands = std::to_array<std::pair<std::string_view, Json (*)(Call&)>>({
    {"about", answer_about},
    {"open", answer_open},
    {"generate", answer_generate},
    {"check", answer_check},
    {"export", answer_export},
    {"solve", answer_solve},
    {"analyze", answer_analyze},
    {"policy", answer_policy},
    {"duel", answer_duel},
    {"lot", answer_lot},
    {"position", answer_position},
    {"take-back", answer_take_back},
    {"engine", answer_engine},
    {"hint", answer_hint},
    {"review", answer_review},
    {"open-game", answer_open_game},
    {"export-game", answer_export_game},
});

}  // namespace

bool Engine::knows(std::string_view command) {
    return std::ranges::any_of(commands, [&](const auto& known) { return known.first == command; });
}

Json Engine::answer(const Json& request, const Control& control) try {
    Call call(*this, request, control);
    for (const auto& [name, run] : commands) {
        if (call.has("command") && request["command"] == name) return run(call);
    }
    return failure("request", "command: expected the name of a use case, such as solve");
} catch (const std::exception&) {
    return failure_in_hand();
}

}  // namespace racetrack
