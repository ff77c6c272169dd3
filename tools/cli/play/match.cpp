#include "tools/cli/play/match.hpp"

#include <algorithm>
#include <utility>

#include "tools/json/race.hpp"
#include "tools/json/results.hpp"

namespace racetrack::cli {

std::string_view name_of(const Player& player) {
    return player ? to_string(*player) : "human";
}

Match::Match(const Referee& referee, std::vector<Player> players, std::uint64_t seed,
             RaceStarts given_starts)
    : referee_(&referee), players_(std::move(players)), seed_(seed), given_starts_(given_starts) {}

std::vector<State> Match::free_starts(int seat) const {
    std::vector<State> starts = given_starts_.choices(*referee_, seat);
    if (seat == 1 && record_.start.cars[0]) std::erase(starts, *record_.start.cars[0]);
    return starts;
}

bool Match::has_fixed_start(int seat) const {
    return given_starts_.given[seat] || referee_->starts().size() == 1;
}

bool Match::has_human_on_track() const {
    return (position().cars[0] && is_human(0)) || (position().cars[1] && is_human(1));
}

bool Match::is_repeated() const {
    const auto seen = times_left_.find(position());
    return !has_human_on_track() && seen != times_left_.end() && seen->second >= 2;
}

std::string_view Match::status() const {
    if (!is_over()) return "unfinished";
    if (position().winner) return "finished";
    if (cars() == 2) return "draw";
    return position().is_over() ? "crashed" : "unfinished";
}

json::Value Match::result() const {
    const auto winner = position().winner;
    json::Value winner_name = status() == "draw" ? "draw" : json::Value();
    if (winner) winner_name = json::of_seat(*winner);
    json::Value paths = json::Value::array();
    json::Value is_out = json::Value::array();
    for (int seat = 0; seat < cars(); ++seat) {
        paths.push(json::of(record_.path(seat)));
        is_out.push(has_begun() && !position().cars[seat]);
    }
    return json::Value::object({{"status", status()},
                                {"winner", winner_name},
                                {"moves", winner ? json::Value(moves_[*winner]) : json::Value()},
                                {"paths", paths},
                                {"out", is_out},
                                {"players", json::Value::array(players_, name_of)},
                                {"seed", seed_}});
}

void Match::pick(const State& start) {
    record_.start.cars[seat()] = start;
    record_.end = record_.start;
}

const Ply& Match::move(std::optional<Vec> acceleration) {
    const Position before = position();
    const int seat = before.to_move;
    const Turn turn =
        acceleration ? take_turn(*referee_, before, *acceleration) : Turn{.after = retire(before)};
    ++times_left_[before];
    record_.end = turn.after;
    record_.plies.push_back({seat, moves_[seat] + 1, before, acceleration, turn});
    if (acceleration) ++moves_[seat];
    return record_.plies.back();
}

void Match::take_back_ply() {
    const Ply& last = record_.plies.back();
    if (last.acceleration) --moves_[last.seat];
    --times_left_[last.before];
    record_.end = last.before;
    record_.plies.pop_back();
}

bool Match::undo() {
    const auto own =
        std::find_if(record_.plies.rbegin(), record_.plies.rend(),
                     [&](const Ply& ply) { return ply.acceleration && is_human(ply.seat); });
    if (own != record_.plies.rend()) {
        for (auto count = own - record_.plies.rbegin() + 1; count > 0; --count) take_back_ply();
        return true;
    }
    for (int seat = cars() - 1; seat >= 0; --seat) {
        if (!record_.start.cars[seat] || !is_human(seat) || has_fixed_start(seat)) continue;
        while (!record_.plies.empty()) take_back_ply();
        std::fill(record_.start.cars.begin() + seat, record_.start.cars.end(), std::nullopt);
        record_.end = record_.start;
        return true;
    }
    return false;
}

Game Match::game() const {
    const std::array paths{record_.path(0), record_.path(1)};
    return game_of(std::span(paths).first(players_.size()));
}

Seating Match::seating() const {
    Seating seating{.seed = seed_};
    for (const Player& player : players_) seating.players.emplace_back(name_of(player));
    return seating;
}

}  // namespace racetrack::cli
