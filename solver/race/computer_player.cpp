#include "solver/race/computer_player.hpp"

#include <algorithm>
#include <cassert>
#include <random>

namespace racetrack {
namespace {

// Of a hundred turns, how many a level wastes if it can.
constexpr std::array<unsigned, level_names.size()> slips_in_hundred{50, 30, 12, 0, 0};

// Turns count from 0, so these have dice of their own.
constexpr int turn_of_lot = -2;
constexpr int turn_of_start = -1;

// The standard fixes this generator and its seeding, but not its distributions: so none is used.
std::mt19937 dice_for(std::uint64_t seed, int turn) {
    std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
                        static_cast<std::uint32_t>(turn)};
    return std::mt19937(words);
}

}  // namespace

std::string_view to_string(Level level) {
    return level_names[static_cast<std::size_t>(level)];
}

std::optional<Level> find_level(std::string_view name) {
    const auto* found = std::ranges::find(level_names, name);
    if (found == level_names.end()) return std::nullopt;
    return static_cast<Level>(found - level_names.begin());
}

int draw_lot(std::uint64_t seed) {
    return static_cast<int>(dice_for(seed, turn_of_lot)() % 2);
}

Engine::Engine(Duel& duel, SearchContext& context, Level level, std::uint64_t seed,
               std::optional<double> seconds)
    : duel_(duel), context_(context), level_(level), seed_(seed), seconds_(seconds) {}

// The index of one of the fastest `ends` or, on a slip, of one that is a move slower. A slip is
// never a halt, which would look like no move at all. A car that cannot finish brakes.
std::size_t Engine::choose(std::span<const State> ends, int turn) const {
    assert(!ends.empty());
    const auto moves_left = [&](const State& end) { return duel_.table().moves(end); };
    const auto speed = [](const State& end) { return king_length(end.velocity); };
    const int fewest = moves_left(std::ranges::min(ends, {}, moves_left));
    if (fewest == doomed) {
        return std::ranges::min_element(ends, {}, speed) - ends.begin();
    }
    std::vector<std::size_t> fastest;
    std::vector<std::size_t> slower;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const int cost = moves_left(ends[i]) - fewest;
        if (cost == 0) fastest.push_back(i);
        if (cost == 1 && (turn == turn_of_start || speed(ends[i]) > 0)) slower.push_back(i);
    }
    std::mt19937 dice = dice_for(seed_, turn);
    const bool slips = dice() % 100 < slips_in_hundred[static_cast<std::size_t>(level_)];
    const auto& choices = slips && fewest > 0 && !slower.empty() ? slower : fastest;
    return choices[dice() % choices.size()];
}

EngineStart Engine::pick_alone(std::span<const State> starts) {
    EngineStart picked{starts[choose(starts, turn_of_start)]};
    if (level_ == Level::perfect) {
        context_.allow_seconds(seconds_);
        picked.assessment = duel_.assess({.cars = {picked.start, std::nullopt}});
    }
    return picked;
}

EngineStart Engine::pick_first(std::span<const State> firsts, std::span<const State> seconds) {
    if (level_ != Level::perfect) {
        std::vector<State> fair(firsts.begin(), firsts.end());
        std::erase_if(fair, [&](const State& first) {
            return std::ranges::all_of(seconds, [&](const State& s) { return s.at == first.at; });
        });
        return pick_alone(fair);
    }
    context_.allow_seconds(seconds_);
    const StartPair pair = duel_.choose_starts(firsts, seconds).chosen;
    return {*std::ranges::find(firsts, pair.first, &State::at), pair.assessment};
}

EngineStart Engine::pick_second(const State& first, std::span<const State> starts) {
    std::vector<State> left(starts.begin(), starts.end());
    std::erase_if(left, [&](const State& start) { return start.at == first.at; });
    if (level_ != Level::perfect) return pick_alone(left);
    context_.allow_seconds(seconds_);
    const StartPair pair = duel_.choose_starts({&first, 1}, left).chosen;
    return {*std::ranges::find(left, pair.second, &State::at), pair.assessment};
}

EngineMove Engine::move(const Position& position, int turn) {
    if (level_ == Level::perfect) {
        context_.allow_seconds(seconds_);
        const BestMove best = duel_.best_move(position);
        return {best.acceleration, best.assessment};
    }
    std::vector<State> ends;
    for (const Vec acceleration : duel_.referee().accelerations()) {
        const Turn tried = take_turn(duel_.referee(), position, acceleration);
        if (tried.survives()) ends.push_back(tried.verdict.next);
    }
    if (ends.empty()) return {};
    return {ends[choose(ends, turn)].velocity - position.mover().velocity};
}

}  // namespace racetrack
