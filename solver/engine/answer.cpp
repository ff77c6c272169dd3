// The use cases from JSON to JSON: a function for each reads the request, and runs it.
#include "solver/engine/deadline.hpp"
#include "solver/engine/internal.hpp"
#include "solver/track/limits.hpp"

#include <fmt/ranges.h>

namespace racetrack {
namespace {

/// A request being read. Declare its options, then call `read`, `reading`, `open` or `game`.
class Call {
public:
    Call(Engine& on, const Json& json, Control under)
        : engine(on), control(std::move(under)), json_(json) {}

    /// Sets the options, and those of a track if "track" is among the `other_keys`.
    void read(std::initializer_list<std::string_view> other_keys) {
        if (std::ranges::count(other_keys, "track") > 0) {
            track.options.declare(options);
            track.input = input("track");
        }
        for (const auto& [key, value] : json_.items()) {
            if (key == "command" || std::ranges::count(other_keys, key) > 0) continue;
            if (!value.is_null() || options.find(key) == nullptr) options.set(key, as_text(value));
        }
        for (const Option& option : options.all()) {
            if (option.is_required && !has(option.name))
                throw RequestError("expected " + option.domain.words, {}, option.name);
        }
    }

    /// A null counts as left out.
    bool has(const std::string& key) const { return json_.contains(key) && !json_[key].is_null(); }

    Input input(const std::string& key) const {
        if (!has(key) || !json_[key].is_string())
            throw RequestError("expected the text of a file, as a string", {}, key);
        return {key, json_[key].get<std::string>()};
    }

    /// Some of the options of `play`.
    void declare_play(std::initializer_list<std::string_view> names, bool are_required) {
        Options all;
        play.declare(all);
        for (const std::string_view name : names)
            options.add(*all.find(name)).is_required = are_required;
    }

    std::shared_ptr<const Reading> reading() {
        read({"track"});
        return std::make_shared<Reading>(engine.read(track));
    }

    TrackHandle open() {
        read({"track"});
        return engine.open(track);
    }

    /// The game in "cars". While the starts are being picked, the last cars are empty.
    OpenGame game(bool has_begun) {
        read({"track", "cars"});
        const Game nodes = cars();
        const bool is_short = std::ranges::count(nodes.cars, std::vector<Vec>{}) > 0;
        if (is_short && has_begun) throw RequestError("each must begin with its start", {}, "cars");
        if (is_short && (!nodes.cars.back().empty() || nodes.cars.front().size() > 1)) {
            throw RequestError(
                "the first car picks its start, then the second, and only then do they move");
        }
        TrackHandle open = engine.open(track);
        if (is_short && nodes.cars.size() > 1) open = RaceStarts().added_to(open);
        OpenGame game{.track = open,
                      .match = seat_players(open->referee, nodes.cars.size(), play.players),
                      .file = "cars",
                      .listed = nodes};
        game.match.replay(nodes);
        if (is_short) game.require_legal();
        return game;
    }

    /// With the time that reading has left, and at most `seconds`.
    auto run(const auto& request, std::optional<double> seconds = {}) {
        Control rest = control;
        rest.limits.seconds = deadline_.left();
        if (seconds) rest.limits.seconds = std::min(*seconds, deadline_.left().value_or(*seconds));
        return engine.run(request, rest);
    }

    /// For a move or a hint, once the track has been searched.
    double think_seconds() {
        const double seconds = std::min(2.0, control.limits.seconds.value_or(2));
        deadline_.excuse(seconds);
        return seconds;
    }

    Engine& engine;
    Control control;
    Options options;
    TrackRequest track;
    PlayRequest play;

private:
    static std::string as_text(const Json& value) {
        std::vector<std::string> items;
        for (const Json& item : value.is_array() ? value : Json::array({value})) {
            // JSON does not tell 2 from 2.0.
            items.push_back(item.is_string()         ? item.get<std::string>()
                            : item.is_number_float() ? fmt::format("{}", item.get<double>())
                                                     : std::string(trim(to_line(item))));
        }
        return fmt::to_string(fmt::join(items, ","));
    }

    Game cars() const {
        const auto is_list = [](const Json& json) { return json.is_array(); };
        if (!has("cars") || !is_list(json_["cars"]) || json_["cars"].empty() ||
            json_["cars"].size() > 2 || !std::ranges::all_of(json_["cars"], is_list)) {
            throw RequestError("expected a list of one car or two, each a list of nodes", {},
                               "cars");
        }
        const auto is_coordinate = [](const Json& part) {
            return part.is_number() && part == std::floor(part.get<double>()) &&
                   std::abs(part.get<double>()) <= limits::coordinate;
        };
        Game game;
        for (const Json& car : json_["cars"]) {
            if (car.size() > limits::game_moves + 1) {
                throw RequestError(
                    fmt::format("a car may make up to {} moves", limits::game_moves));
            }
            std::vector<Vec>& nodes = game.cars.emplace_back();
            for (const Json& node : car) {
                if (!is_list(node) || node.size() != 2 ||
                    !std::ranges::all_of(node, is_coordinate)) {
                    throw RequestError("each node must be two whole numbers, as in [4, 7]", {},
                                       "cars");
                }
                nodes.push_back({node[0].get<int>(), node[1].get<int>()});
            }
        }
        return game;
    }

    const Json& json_;
    Deadline deadline_{control.limits.seconds};
    Heeding heeding_{[this] {
        if (const auto limit = deadline_.overrun(control.stop.stop_requested()))
            throw LimitReached(*limit);
    }};
};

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
    return merged(json_of(call.run(request)), geometry_of(request.track->draft));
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

Json answer_duel(Call& call) {
    RaceStarts starts;
    starts.declare(call.options);
    call.read({"track"});
    starts.take_start(call.track.options, 0);
    return json_of(call.run(DuelRequest{call.engine.open(call.track), starts}));
}

Json answer_lot(Call& call) {
    call.declare_play({"seed"}, true);
    call.read({});
    return ok({{"first", draw_lot(*call.play.seed)}});
}

/// The lap that a car is on, and the numbers of the checkpoints that count next.
Json standing_of(const Course& course, const std::optional<State>& car) {
    if (!car) return {};
    Json due = Json::array();
    for (int gate = 0; gate < course.finish_index(); ++gate) {
        if (course.is_due(car->stage, gate)) due.push_back(course.number_of_checkpoint(gate));
    }
    return {{"lap", course.laps_done(car->stage) + 1}, {"laps", course.laps()}, {"due", due}};
}

Json answer_position(Call& call) {
    call.declare_play({"players"}, false);
    const OpenGame game = call.game(false);
    const Match& match = game.match;
    if (!match.has_begun()) {
        const auto node_of = [](const State& start) { return json_of(start.at); };
        return {{"status", "starting"},
                {"to_move", seat_name(match.seat())},
                {"starts", list_of(match.free_starts(match.seat()), node_of)},
                {"match", json_of(match)}};
    }
    if (const auto limit = limit_on_listing(match.plies().size(), call.control.context()))
        throw LimitReached(*limit);
    Json json = json_of(ReviewResult{{game.track}, Review(match)});
    if (match.is_over()) return json;
    const Course& course = match.referee().course();
    const Position& now = match.position();
    return merged(std::move(json),
                  {{"next", ok(json_of(look_at_moves(match.referee(), now), course, now))},
                   {"standings", Json::array({standing_of(course, now.car(0)),
                                              standing_of(course, now.car(1))})}});
}

Json answer_take_back(Call& call) {
    call.declare_play({"players"}, false);
    OpenGame game = call.game(false);
    game.match.take_back();
    return ok({{"cars", list_of(game.match.game().cars, as_pairs)}});
}

Json answer_engine(Call& call) {
    call.declare_play({"level", "seed"}, true);
    const OpenGame game = call.game(false);
    return json_of(
        call.run(MoveRequest{game, *call.play.level, *call.play.seed, call.think_seconds()}));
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
    const OpenGame game = call.game(true);
    return json_of(call.run(ReviewRequest{game}, seconds));
}

Json answer_open_game(Call& call) {
    call.read({"track", "game"});
    const OpenGame game = call.engine.open(GameRequest{call.track, call.input("game")});
    // The caller goes on with its own text of the track, which a saved game cannot change.
    if (const Rules& own = game.track->track.rules;
        own != call.engine.open(call.track)->track.rules) {
        throw InputError(game.file, "other-rules",
                         fmt::format("this game was played under other rules ({}); set those first",
                                     to_string(own)));
    }
    return ok({{"cars", list_of(game.listed.cars, as_pairs)},
               {"players", game.seating ? Json(game.seating->players) : Json()},
               {"findings", json_of(game.findings)}});
}

Json answer_export_game(Call& call) {
    const OpenGame game = call.game(true);
    return ok({{"type", "game"}, {"bytes", saved_game(*game.track, game.listed)}});
}

constexpr auto commands = std::to_array<std::pair<std::string_view, Json (*)(Call&)>>({
    {"about", answer_about},
    {"open", answer_open},
    {"generate", answer_generate},
    {"check", answer_check},
    {"export", answer_export},
    {"solve", answer_solve},
    {"analyze", answer_analyze},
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
