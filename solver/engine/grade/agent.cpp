#include "solver/engine/grade/agent.hpp"

#include "solver/engine/deadline.hpp"
#include "solver/engine/grade/answer.hpp"
#include "solver/engine/internal.hpp"
#include "solver/io/formats/formats.hpp"
#include "solver/track/limits.hpp"

namespace racetrack::grade {
namespace {

constexpr double seconds_to_leave = 0.5;

/// In the native format, whatever it was read from.
Json json_of_track(const OpenTrack& open) {
    const Track& track = open.track;
    Json json{{"name", open.title}, {"file", open.file}, {"text", nullptr}, {"rows", nullptr}};
    if (track.grid() == nullptr) {
        json["text"] = write_outline(track);
        return json;
    }
    try {
        const std::string text = write_grid(track);
        json["rows"] = grid_rows(text, track);
        json["text"] = text;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the options still tell the way.
    }
    return json;
}

Json move_question(const Match& match) {
    const Hint seen = look_at_moves(match.referee(), match.position());
    Json position = json_of(seen, match.referee().course(), match.position());
    const auto of_option = [](const MoveHint& option) {
        return merged({{"ax", option.acceleration.x},
                       {"ay", option.acceleration.y},
                       {"outcome", to_string(option.prospect)}},
                      json_of(option.target));
    };
    return {{"ask", "move"},
            {"move", match.moves_of(match.seat()) + 1},
            {"car", std::move(position["car"])},
            {"others", std::move(position["rivals"])},
            {"options", list_of(seen.options, of_option)}};
}

}  // namespace

std::optional<Vec> read_answer(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    return types::node().parse(line);
}

void AgentOptions::declare(Options& options, bool is_required) {
    options.section("Agents");
    options.add({.name = "agent",
                 .help = fmt::format("A shell command that drives a car; repeat it for more. "
                                     "Beware, {}",
                                     rights_warning),
                 .domain = {"COMMAND", "a command"},
                 .get = [] { return ""; },
                 .try_set =
                     [this](std::string_view text) {
                         if (trim(text).empty()) return false;
                         commands.emplace_back(text);
                         return true;
                     },
                 .is_required = is_required,
                 .is_repeated = true});
    options.add("answer-time", answer_seconds, types::positive("SECONDS"),
                "For each answer; the first includes starting up");
    options.add("race-time", race_seconds, types::positive("SECONDS"),
                "For all of an agent's answers in a race");
    options.add("max-moves", most_moves, types::whole(1, limits::game_moves),
                fmt::format("End an agent's race after so many (default {}, or in grading ten "
                            "times the optimum if that is more)",
                            usual_most_moves));
}

Agent::Agent(const std::string& command, AgentOptions options, const OpenGame& game, int seat)
    : options_(std::move(options)), match_(game.match), seat_(seat), child_(command) {
    child_.send(to_line({{"ask", "nothing"},
                         {"track", json_of_track(*game.track)},
                         {"rules", json_of(game.track->track.rules)},
                         {"cars", match_.cars()},
                         {"seat", seat}}));
}

std::optional<Vec> Agent::ask(const Json& question, const std::stop_token& stop) {
    child_.send(to_line(question));
    const double left = options_.race_seconds - seconds_taken_;
    const Deadline clock(std::nullopt);
    const Child::Heard heard = child_.next_line(std::min(options_.answer_seconds, left), stop);
    seconds_taken_ += clock.seconds();
    using Kind = Child::Heard::Kind;
    switch (heard.kind) {
        case Kind::line:
            if (const auto answer = read_answer(heard.text)) return answer;
            failure_ = {"illegal",
                        fmt::format("answered {} where {} was due", in_quotes(heard.text),
                                    match_.has_begun() ? "ax,ay" : "x,y")};
            break;
        case Kind::too_long:
            failure_ = {"illegal", "wrote a line of over " + counted(Child::longest_line, "byte")};
            break;
        case Kind::overdue:
            failure_ = {"timeout",
                        left < options_.answer_seconds
                            ? fmt::format("used up its {} s for the race", options_.race_seconds)
                            : fmt::format("gave no answer in {} s; does it flush each line?",
                                          options_.answer_seconds)};
            break;
        case Kind::ended:
            failure_ = {"died", fmt::format("ended without an answer ({})", heard.text)};
            if (const std::string_view last = trim(split(trim(log()), '\n').back()); !last.empty())
                failure_->reason += ": " + printable(last.substr(0, 160));
            break;
        case Kind::stopped:
            break;
    }
    return std::nullopt;
}

std::optional<Vec> Agent::choose(const std::stop_token& stop) {
    if (!match_.has_begun()) {
        const std::vector<State> starts = match_.free_starts(seat_);
        const auto node = ask({{"ask", "start"}, {"starts", nodes_of(starts)}}, stop);
        if (node && std::ranges::count(starts, *node, &State::at) == 0)
            failure_ = {"illegal", fmt::format("chose {}, which is not among the starts offered",
                                               to_string(*node))};
        return node;
    }
    if (const int most = options_.most_moves.value_or(AgentOptions::usual_most_moves);
        match_.moves_of(seat_) >= most) {
        failure_ = {"timeout", "had not finished after " + counted(most, "move")};
        return std::nullopt;
    }
    const auto acceleration = ask(move_question(match_), stop);
    if (!acceleration) return std::nullopt;
    const State& car = match_.position().mover();
    const Ply ply = match_.try_move(car.at + car.velocity + *acceleration);
    if (ply.is_illegal()) {
        const Referee& referee = match_.referee();
        failure_ = {"illegal", fmt::format("answered {}: the car {}", to_string(*acceleration),
                                           in_words(*incident_of(referee, ply), referee))};
    }
    return ply.turn.target;
}

std::string_view Agent::status() const {
    return failure_ ? failure_->status : to_string(match_.status_of(seat_));
}

void Agent::dismiss() {
    const Json result{{"status", status()},
                      {"moves", match_.moves_of(seat_)},
                      {"place", json_of(match_.place(seat_))}};
    child_.send(to_line({{"ask", "nothing"}, {"result", result}}));
    child_.dismiss(seconds_to_leave);
}

std::vector<std::unique_ptr<Agent>> seat_agents(const AgentOptions& options, const OpenGame& game) {
    const std::vector<std::string>& players = game.seating->players;
    std::vector<int> seats;
    for (int seat = 0; seat < std::ssize(players); ++seat) {
        if (players[seat] == agent_player) seats.push_back(seat);
    }
    if (seats.size() != options.commands.size()) {
        throw RequestError(fmt::format("the players include {}, and there must be a command for "
                                       "each, not {}",
                                       counted(seats.size(), "agent"), options.commands.size()),
                           {{"agent"}, {"players"}});
    }
    if (!game.lot.empty()) std::ranges::sort(seats, {}, [&](int seat) { return game.lot[seat]; });
    std::vector<std::unique_ptr<Agent>> agents(players.size());
    for (auto command = options.commands.begin(); const int seat : seats)
        agents[seat] = std::make_unique<Agent>(*command++, options, game, seat);
    return agents;
}

}  // namespace racetrack::grade
