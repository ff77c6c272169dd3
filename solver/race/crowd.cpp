#include "solver/race/crowd.hpp"

#include <algorithm>
#include <numeric>

namespace racetrack {
namespace {

/// For each halving of the options. A fixed number makes the choice the same on every machine.
constexpr int races_a_halving = 2000;
/// After these, the times alone settle the places.
constexpr int rounds_played = 16;
/// What a move of its own time is worth to a car, in places.
constexpr double places_a_move = 0.05;

using Step = LookAhead::Step;

/// The races of one choice.
class Trials {
public:
    Trials(const FinishTable& table, const Match& match)
        : table_(table), match_(match), ahead_(table) {
        for (int seat = seat_ + 1; !match.has_begun() && seat < match.cars(); ++seat) {
            std::vector<State>& starts = free_starts_[seat] = match.free_starts(seat);
            std::ranges::stable_sort(starts, {},
                                     [&](const State& start) { return table.moves(start); });
        }
    }

    /// The car's place in one race after `option`, and a little for each move that it needs.
    double race(const Verdict& option, std::uint32_t seed) {
        dice_.seed(seed);
        times_.fill(doomed);
        int round = begin(option);
        while (round < rounds_played && position_.cars[seat_] && position_.has_rivals()) {
            const int seat = position_.to_move;
            play(seat == seat_ ? own_step() : rivals_step(), round);
            if (position_.to_move <= seat) ++round;
        }
        for (int seat = 0; seat < match_.cars(); ++seat) {
            const int left = position_.cars[seat] ? table_.moves(*position_.cars[seat]) : doomed;
            if (left != doomed) times_[seat] = round + left - (seat < position_.to_move ? 0 : 1);
        }
        if (times_[seat_] == doomed) return match_.cars() + 1 + places_a_move * worst_time_;
        double place = 1;
        for (int seat = 0; seat < match_.cars(); ++seat) {
            const bool is_level = times_[seat] == times_[seat_] && seat != seat_;
            if (times_[seat] < times_[seat_]) ++place;
            if (is_level && rules_.turns == Turns::equal) place += 0.5;
            if (is_level && rules_.turns == Turns::first && seat < seat_) ++place;
        }
        return place + places_a_move * times_[seat_];
    }

    /// Whether rivals that set out to could put the car out after `option`.
    bool exposes(const Verdict& option) {
        begin(option);
        return ahead_.can_be_shut_in(position_, seat_);
    }

    void bound_times_by(int moves) { worst_time_ = moves; }

private:
    /// Returns the round that is then under way, from 0.
    int begin(const Verdict& option) {
        if (match_.has_begun()) {
            position_ = match_.position();
            const Step step{option, 0};
            play(&step, 0);
            return position_.to_move <= seat_ ? 1 : 0;
        }
        position_ = {std::vector<std::optional<State>>(match_.cars())};
        for (int seat = 0; seat < seat_; ++seat) position_.cars[seat] = match_.path(seat).front();
        position_.cars[seat_] = option.next;
        for (position_.to_move = seat_ + 1; position_.to_move < match_.cars(); ++position_.to_move)
            position_.cars[position_.to_move] = rivals_start();
        position_.to_move = 0;
        return 0;
    }

    std::optional<State> rivals_start() {
        std::optional<State> picked;
        for (unsigned count = 0; const State& start : free_starts_[position_.to_move]) {
            if (picked && (count == most_starts || table_.moves(start) > table_.moves(*picked)))
                break;
            if (!position_.is_taken(start.at) && dice_() % ++count == 0) picked = start;
        }
        return picked;
    }

    void play(const Step* step, int round) {
        if (step == nullptr) {
            position_ = retire(std::move(position_));
            return;
        }
        if (step->verdict.outcome == Outcome::finish) times_[position_.to_move] = round;
        make_move(rules_, position_, step->verdict);
    }

    /// Of the mover's fastest free moves, one with the highest `merit`. Null if it is stuck.
    template <class Merit>
    const Step* fastest(Merit&& merit) {
        const Step* best = nullptr;
        int highest = 0;
        for (unsigned count = 0; const Step& step : ahead_.steps(position_.mover())) {
            if (best != nullptr && step.moves_left > best->moves_left) break;
            if (collides(position_, step.verdict)) continue;
            const int own = merit(step);
            if (best == nullptr || own > highest) count = 0, highest = own;
            if (own == highest && dice_() % ++count == 0) best = &step;
        }
        return best;
    }

    const Step* rivals_step() {
        return fastest([](const Step& /*step*/) { return 0; });
    }

    /// It takes a rival's only fastest move where that is free, and else keeps its choices open.
    const Step* own_step() {
        boost::container::static_vector<Vec, limits::cars> needed;
        for (int seat = 0; seat < match_.cars(); ++seat) {
            if (seat == seat_ || !position_.cars[seat]) continue;
            const LookAhead::Steps& steps = ahead_.steps(*position_.cars[seat]);
            if (fastest_count(steps) == 1) needed.push_back(steps.front().verdict.next.at);
        }
        return fastest([&](const Step& step) {
            if (step.moves_left == 0) return 0;
            const auto blocked = static_cast<int>(std::ranges::count(needed, step.verdict.next.at));
            return 4 * blocked + std::min(3, fastest_count(ahead_.steps(step.verdict.next)));
        });
    }

    static int fastest_count(const LookAhead::Steps& steps) {
        if (steps.empty()) return 0;
        return static_cast<int>(
            std::ranges::count(steps, steps.front().moves_left, &Step::moves_left));
    }

    static constexpr unsigned most_starts = 32;

    const FinishTable& table_;
    const Match& match_;
    const Rules& rules_ = match_.referee().rules();
    const int seat_ = match_.seat();
    LookAhead ahead_;
    std::array<std::vector<State>, limits::cars> free_starts_;
    std::minstd_rand dice_;
    Position position_;
    /// The round in which each car finishes.
    std::array<int, limits::cars> times_{};
    int worst_time_ = 0;
};

}  // namespace

std::size_t choose_in_crowd(const FinishTable& table, SearchContext& context, const Match& match,
                            std::span<const Verdict> options, std::mt19937& dice) {
    constexpr std::size_t most_options = 16;
    Trials trials(table, match);
    const auto moves_left = [&](std::size_t index) { return table.moves(options[index].next); };
    std::vector<std::size_t> left(options.size());
    std::iota(left.begin(), left.end(), 0);
    std::ranges::stable_sort(left, {}, moves_left);
    left.resize(std::min(left.size(), most_options));
    const int fewest = moves_left(left.front());
    if (fewest == 0 || fewest == doomed) return left.front();
    std::erase_if(left, [&](std::size_t index) { return moves_left(index) == doomed; });
    trials.bound_times_by(moves_left(left.back()) + rounds_played);

    // The trial races have no rival that gives up time to put a car out. A person would.
    constexpr double places_at_risk = 0.1;
    std::vector<double> risks(options.size());
    for (const std::size_t index : left)
        risks[index] = trials.exposes(options[index]) ? places_at_risk : 0;
    std::vector<double> sums(options.size());
    for (bool has_time = true; left.size() > 1 && has_time; left.resize((left.size() + 1) / 2)) {
        for (std::size_t race = 0; race < races_a_halving / left.size() && has_time; ++race) {
            // The same luck for all, so that it cancels.
            const auto seed = static_cast<std::uint32_t>(dice());
            for (const std::size_t index : left)
                sums[index] += trials.race(options[index], seed) + risks[index];
            has_time = !limit_of([&] { context.check(); });
        }
        std::ranges::stable_sort(left, {}, [&](std::size_t index) { return sums[index]; });
    }
    return left.front();
}

}  // namespace racetrack
